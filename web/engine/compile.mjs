// Fetches and compiles the WebAssembly, and says what to change when either is refused.
import { InquestError, messageOf } from "./error.mjs";

export const BINARY_NAME = "inquest.wasm";

/** @param {URL} url */
export async function fetchBinary(url) {
  const response = await fetch(url).catch(() => {
    const cause = "the server cannot be reached, or CORS or the page's policy forbids the request";
    throw new InquestError("engine", `Cannot fetch the engine, ${url}: ${cause}.`);
  });
  if (!response.ok) {
    const cause = `the server answered ${response.status}`;
    throw new InquestError("engine", `Cannot fetch the engine, ${url}: ${cause}.`);
  }
  return response.arrayBuffer();
}

/**
 * Compiling from bytes works whatever content type the server gave them.
 * @param {BufferSource} bytes
 */
export async function compile(bytes) {
  if (typeof WebAssembly !== "object") {
    throw new InquestError("engine", "WebAssembly is turned off in this browser.");
  }
  try {
    return await WebAssembly.compile(bytes);
  } catch (error) {
    const detail = messageOf(error);
    const message = /security policy|CSP|unsafe-eval|disallowed/i.test(detail)
      ? "This page's Content Security Policy blocks WebAssembly. " +
        "Add 'wasm-unsafe-eval' to its script-src."
      : `${BINARY_NAME} is damaged, or the server sent something else in its place (${detail}).`;
    throw new InquestError("engine", message);
  }
}
