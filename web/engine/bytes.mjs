// Conversions between text, blobs and bytes.
/** @import { Bytes, Content } from "../inquest.mjs" */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @param {string} text */
export const encode = (text) => encoder.encode(text);

/** @param {Uint8Array} bytes */
export const decode = (bytes) => decoder.decode(bytes);

/**
 * `instanceof` would miss objects from another frame.
 * @param {unknown} value
 */
const classOf = (value) => Object.prototype.toString.call(value).slice("[object ".length, -1);

/**
 * @param {unknown} value
 * @returns {value is Blob}
 */
export const isBlob = (value) => ["Blob", "File"].includes(classOf(value));

/**
 * @param {unknown} value
 * @returns {value is Content}
 */
export function isContent(value) {
  const isBinary = ArrayBuffer.isView(value) || classOf(value).endsWith("ArrayBuffer");
  return isBinary || isBlob(value) || typeof value === "string";
}

/**
 * A blob stays unread, so that its size can be checked first.
 * @param {Content} content
 * @returns {Uint8Array | Blob}
 */
export function bytesOrBlob(content) {
  if (typeof content === "string") {
    return encode(content);
  }
  if (ArrayBuffer.isView(content)) {
    return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  }
  return isBlob(content) ? content : new Uint8Array(content);
}

/** @param {Uint8Array | Blob} content */
export const sizeOf = (content) => (isBlob(content) ? content.size : content.length);

/** @param {Bytes[]} parts */
export function concatenate(parts) {
  if (parts.length === 1) {
    return parts[0];
  }
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}
