// Compiles the WebAssembly, and says what to change when that is refused.
import { BINARY_NAME } from "./binary.mjs";
import { InquestError, messageOf } from "./error.mjs";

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
