// The JavaScript API, for browsers and Node. ../inquest.d.mts documents it.
import { filesInRole, makeRequest } from "../engine/request.mjs";
import { engine } from "./start.mjs";
/** @import * as Api from "../inquest.mjs" */
/** @import { RequestFile } from "../engine/request.mjs" */

export { configure } from "../engine/binary.mjs";
export { InquestError } from "../engine/error.mjs";

/**
 * @param {RequestFile[]} files
 * @param {Api.Options} [options]
 */
async function loadRoles(files, options) {
  return (await engine()).load(makeRequest(files, options), options?.onProgress);
}

/** @type {typeof Api.load} */
export async function load(files, options) {
  return loadRoles(filesInRole("input", files), options);
}

/** @type {typeof Api.compare} */
export async function compare(base, candidate, options) {
  const files = [...filesInRole("base", base), ...filesInRole("candidate", candidate)];
  return loadRoles(files, options);
}

/** @type {typeof Api.history} */
export async function history(files, options) {
  return load(files, { ...options, history: true });
}

/** @type {typeof Api.calibrate} */
export async function calibrate(real, sim, options) {
  return loadRoles([...filesInRole("real", real), ...filesInRole("sim", sim)], options);
}

/** @type {typeof Api.verify} */
export async function verify(pdf, sources = [], options = {}) {
  const files = [...filesInRole("input", pdf, "report.pdf"), ...filesInRole("input", sources)];
  return (await engine()).verify(makeRequest(files), options.onProgress);
}

/** @type {typeof Api.site} */
export async function site(files, options) {
  const request = makeRequest(filesInRole("input", files), options);
  return (await engine()).site(request, options?.onProgress);
}

/** @type {typeof Api.formats} */
export async function formats() {
  return (await engine()).formats();
}

/** @type {typeof Api.templates} */
export async function templates() {
  return (await engine()).templates();
}

/** @type {typeof Api.version} */
export async function version() {
  return (await engine()).version();
}
