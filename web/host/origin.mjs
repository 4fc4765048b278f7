// Where the engine's two files come from: beside the script, or inside the single-file viewer.
import { BINARY_NAME, fetchBinary } from "../engine/compile.mjs";

/** @typedef {{ binary(): Promise<BufferSource>, workerUrl(): string }} Origin */

const WORKER_NAME = "inquest-worker.js";

/** @param {string} source */
const scriptUrl = (source) => URL.createObjectURL(new Blob([source], { type: "text/javascript" }));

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

/** @returns {Origin} */
export function besideScript() {
  const base = ownAddress();
  return {
    binary: () => fetchBinary(new URL(BINARY_NAME, base)),
    workerUrl() {
      // A worker must start from the page's own origin, but may then import from any.
      const url = new URL(WORKER_NAME, base);
      const isOwn = url.origin === window.origin;
      return isOwn ? url.href : scriptUrl(`importScripts(${JSON.stringify(url.href)})`);
    },
  };
}

/** @param {string} base64 of gzipped bytes */
async function unpack(base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) {
    packed[i] = text.charCodeAt(i);
  }
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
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
    ? { binary: () => unpack(binary), workerUrl: () => scriptUrl(worker) }
    : null;
}
