// Turns the API's files and options into the library's roles and named strings.
import { bytesOrBlob, isBlob, isContent } from "./bytes.mjs";
import { InquestError } from "./error.mjs";
/** @import { Options } from "../inquest.mjs" */

/** @typedef {"input" | "base" | "candidate" | "real" | "sim" | "meta" | "notes" | "template" | "font"} Role */
/** @typedef {{ role: Role, name: string, bytes: Uint8Array | Blob }} RequestFile */
/** @typedef {{ files: RequestFile[], options: [name: string, value: string][] }} Request */

/** @type {Map<string, { role: Role, defaultName?: string }>} */
const FILE_OPTIONS = new Map([
  ["meta", { role: "meta", defaultName: "meta.json" }],
  ["notes", { role: "notes", defaultName: "notes.md" }],
  ["templates", { role: "template" }],
  ["fonts", { role: "font" }],
]);

const TEXT_OPTIONS = new Map([
  ...["title", "author", "date", "paper", "attach", "slo", "unit", "column"].map(
    (name) => /** @type {const} */ ([name, name]),
  ),
  ["sloTarget", "slo-target"],
  ["failOn", "fail-on"],
  ["groupBy", "group-by"],
  ["skipUnreadable", "skip-unreadable"],
]);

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

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {Request["options"]}
 */
function textOptions(key, value) {
  const name = TEXT_OPTIONS.get(key);
  if (!name) {
    const known = [...TEXT_OPTIONS.keys(), ...FILE_OPTIONS.keys(), "onProgress"];
    throw usage(`unknown option "${key}"; expected one of ${known.join(", ")}`);
  }
  if (key === "attach" && typeof value === "boolean") {
    return [[name, value ? "always" : "never"]];
  }
  if (key === "skipUnreadable") {
    return value ? [[name, "true"]] : [];
  }
  return [value].flat().map((item) => {
    if (!["string", "number"].includes(typeof item) || String(item).includes("\0")) {
      throw usage(`the option "${key}" takes text, without NUL characters`);
    }
    return [name, String(item)];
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
    const kind = FILE_OPTIONS.get(key);
    if (kind) {
      request.files.push(...filesInRole(kind.role, value, kind.defaultName));
    } else {
      request.options.push(...textOptions(key, value));
    }
  }
  return request;
}
