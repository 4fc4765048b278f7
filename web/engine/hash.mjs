// SHA-256 by the host, which has the processor's instructions for it. WebAssembly has none.
/** @import { Bytes } from "../inquest.mjs" */

/** @typedef {{ getBuiltinModule?: (name: "crypto") => typeof import("node:crypto") }} NodeProcess */

const LEAST_BYTES = 1 << 20;

/** Web Crypto takes a copy of what it hashes. */
const MOST_COPIED_BYTES = 256 << 20;

/**
 * In hexadecimal. Undefined leaves it to the engine, as on a page that is no secure context.
 * @param {Bytes} bytes
 */
export async function hashByHost(bytes) {
  if (bytes.length < LEAST_BYTES) {
    return undefined;
  }
  // Asked for so, and not imported, it gives a bundler nothing to resolve.
  const node = /** @type {NodeProcess | undefined} */ (globalThis.process)?.getBuiltinModule?.(
    "crypto",
  );
  if (node) {
    return node.createHash("sha256").update(bytes).digest("hex");
  }
  const subtle = globalThis.crypto?.subtle;
  if (!subtle || bytes.length > MOST_COPIED_BYTES) {
    return undefined;
  }
  const digest = new Uint8Array(await subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
