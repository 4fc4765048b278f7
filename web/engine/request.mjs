// Turns the API's files and options into the library's roles and named strings.
import { bytesOrBlob, isBlob, isContent } from "./bytes.mjs";
import { InquestError } from "./error.mjs";
import { OPTIONS } from "./options.mjs";
/** @import { Options } from "../inquest.mjs" */
/** @import { Option } from "./options.mjs" */

/** @typedef {import("./options.mjs").Role} Role */

/**
 * @typedef {object} RequestFile
 * @property {Role} role
 * @property {string} name
 * @property {Uint8Array | Blob} bytes
 * @property {string} [problem] why the host could not get it; every output then says so
 */

/** @typedef {{ files: RequestFile[], options: [name: string, value: string][] }} Request */

/** @param {string} message */
const usage = (message) => new InquestError("usage", message);

/**
 * One file, or any collection of them.
 * @param {any} files
 * @returns {unknown[]}
 */
const listOf = (files) => (files?.[Symbol.iterator] && !isContent(files) ? [...files] : [files]);

/**
 * @param {Role} role
 * @param {unknown} files
 * @param {string} [defaultName] lets bare content stand for a file
 * @returns {RequestFile[]}
 */
export function filesInRole(role, files, defaultName) {
  return listOf(files).map((/** @type {any} */ file) => {
    const isBare = isBlob(file) || (defaultName !== undefined && isContent(file));
    const name = file?.name ?? defaultName;
    const content = isBare ? file : file?.bytes;
    if (typeof name !== "string" || !isContent(content)) {
      throw usage(`each ${role} file must be a File, or { name, bytes } with a Uint8Array`);
    }
    return { role, name, bytes: bytesOrBlob(content) };
  });
}

/** @param {string} key the API's spelling, or the command line's */
export function findOption(key) {
  const option = OPTIONS.find((row) => row.key === key || row.name === key);
  if (!option) {
    const known = [...OPTIONS.map((row) => row.key), "onProgress"];
    throw usage(`unknown option "${key}"; expected one of ${known.join(", ")}`);
  }
  return option;
}

/**
 * @param {Option} option
 * @param {unknown} value
 * @returns {string[]}
 */
function textsOf({ key, kind, words }, value) {
  if (kind === "switch") {
    return value ? ["true"] : [];
  }
  if (words && typeof value === "boolean") {
    return [words[Number(value)]];
  }
  return [value].flat().map((item) => {
    if (!["string", "number"].includes(typeof item) || String(item).includes("\0")) {
      throw usage(`the option "${key}" takes text, without NUL characters`);
    }
    return String(item);
  });
}

/**
 * @param {RequestFile[]} files
 * @param {Options} [options]
 * @returns {Request}
 */
export function makeRequest(files, options) {
  /** @type {Request} */
  const request = { files: [...files], options: [] };
  for (const [key, value] of Object.entries(options ?? {})) {
    if (value === undefined || value === null || key === "onProgress") {
      continue;
    }
    const option = findOption(key);
    if (option.role) {
      request.files.push(...filesInRole(option.role, value, option.defaultName));
    } else {
      textsOf(option, value).forEach((text) => request.options.push([option.name, text]));
    }
  }
  return request;
}
