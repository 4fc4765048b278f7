// Where a page's engine and worker come from.
import {
  BINARY_NAME,
  engineUrl,
  fetchBinary,
  unpackBinary,
  Unreachable,
} from "../engine/binary.mjs";

/** @typedef {{ binary(): Promise<BufferSource>, workerUrl(): string }} Origin `binary` comes first */

/**
 * Both as text, for where no file can be fetched.
 * @typedef {{ binary: string, worker: string }} Packed
 */

const WORKER_NAME = "inquest-worker.js";
const PACKED_NAME = "inquest-engine.js";

/** @param {string} source */
export const scriptUrl = (source) =>
  URL.createObjectURL(new Blob([source], { type: "text/javascript" }));

/**
 * The running script's address. Call it while the script first runs. A script that was loaded as a
 * module has no `currentScript`, and one that may be either cannot use `import.meta`.
 */
function ownAddress() {
  const script = /** @type {HTMLScriptElement | null} */ (document.currentScript);
  return (
    script?.src || new Error().stack?.match(/https?:\/\/\S+?(?=:\d+:\d+)/)?.[0] || document.URL
  );
}

/**
 * Unlike a fetch, a classic script needs no CORS header, and loads from disk and into a sandbox.
 * This one leaves what it holds on its own element.
 * @param {URL} url
 * @returns {Promise<Packed | undefined>}
 */
function loadPacked(url) {
  /** @type {HTMLScriptElement & { packed?: Packed }} */
  const script = document.createElement("script");
  return new Promise((resolve) => {
    script.onload = script.onerror = () => {
      script.remove();
      resolve(script.packed);
    };
    script.src = url.href;
    document.head.append(script);
  });
}

/**
 * A worker must start from the page's own origin, but may then import from any.
 * @param {URL} url
 */
const workerUrlFor = (url) =>
  url.origin === window.origin ? url.href : scriptUrl(`importScripts(${JSON.stringify(url.href)})`);

/** @returns {Origin} */
export function besideScript() {
  const base = ownAddress();
  /** @type {Packed | undefined} */
  let packed;
  /** @param {unknown} error */
  async function unpackInstead(error) {
    packed =
      error instanceof Unreachable ? await loadPacked(new URL(PACKED_NAME, base)) : undefined;
    if (!packed) {
      throw error;
    }
    return unpackBinary(packed.binary);
  }
  return {
    binary: () =>
      engineUrl
        ? fetchBinary(engineUrl)
        : fetchBinary(new URL(BINARY_NAME, base)).catch(unpackInstead),
    workerUrl: () => (packed ? scriptUrl(packed.worker) : workerUrlFor(new URL(WORKER_NAME, base))),
  };
}

/**
 * Null unless this is the single-file viewer, which holds each file in an element of its name.
 * @returns {Origin | null}
 */
export function insideDocument() {
  const [binary, worker] = [BINARY_NAME, WORKER_NAME].map(
    (name) => document.getElementById(name)?.textContent,
  );
  return binary && worker
    ? { binary: () => unpackBinary(binary), workerUrl: () => scriptUrl(worker) }
    : null;
}
