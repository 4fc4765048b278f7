// Gets the WebAssembly's bytes: from an address, or from text that travels as a script.
import { InquestError } from "./error.mjs";
/** @import * as Api from "../inquest.mjs" */

export const BINARY_NAME = "inquest.wasm";

const TIMEOUT_SECONDS = 60;

/** @type {string | URL | undefined} The address that the host named, if it did. */
export let engineUrl;

/** @type {typeof Api.configure} */
export function configure(settings) {
  const unknown = Object.keys(settings).find((key) => key !== "engineUrl");
  if (unknown !== undefined) {
    throw new InquestError("usage", `unknown setting "${unknown}"; expected engineUrl`);
  }
  engineUrl = settings.engineUrl;
}

/** The browser refused the request, or no server took it. */
export class Unreachable extends InquestError {}

/** @param {string | URL} url */
export async function fetchBinary(url) {
  const because = (/** @type {string} */ cause) => `Cannot fetch the engine, ${url}: ${cause}.`;
  const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
  const fail = () => {
    if (signal.aborted) {
      throw new InquestError("engine", because(`it did not arrive in ${TIMEOUT_SECONDS} s`));
    }
    const cause =
      'the server cannot be reached, or does not send "Access-Control-Allow-Origin: *", ' +
      "or the page's Content Security Policy (connect-src) forbids it";
    throw new Unreachable("engine", because(cause));
  };
  const response = await fetch(url, { signal }).catch(fail);
  if (!response.ok) {
    throw new InquestError("engine", because(`the server answered ${response.status}`));
  }
  return response.arrayBuffer().catch(fail);
}

/** @param {string} packed gzipped, in base64 */
export async function unpackBinary(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) {
    bytes[i] = text.charCodeAt(i);
  }
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}
