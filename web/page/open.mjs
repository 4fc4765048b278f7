// Makes a report from the files that can be read, and notes on each of the others why not.
import { asInquestError, InquestError } from "../engine/error.mjs";
import { makeRequest } from "../engine/request.mjs";
import { isData, TASK_ROLES } from "./workspace.mjs";
/** @import { Options, OutputFile } from "../inquest.mjs" */
/** @import { Host, HostedReport } from "../host/host.mjs" */
/** @import { Role } from "../engine/request.mjs" */
/** @import { Entry, Workspace } from "./workspace.mjs" */

/**
 * @typedef {object} Opened
 * @property {HostedReport | null} report
 * @property {{ passed: boolean, text: string }} [verdict] of a PDF
 * @property {OutputFile[]} [site]
 * @property {Role} [lacking] a role that the task needs, and that no readable file has
 */

/** Each failure costs another load. Past this many, the core skips the rest in one pass. */
const MAX_RELOADS = 8;

/** @param {Entry[]} entries */
const filesOf = (entries) =>
  entries.map(({ role, name, bytes, unavailable }) => ({
    role,
    name,
    bytes,
    problem: unavailable,
  }));

/**
 * A report names its files without the folders that they share.
 * @param {Entry[]} entries
 * @param {string | undefined} name
 */
function entryNamed(entries, name) {
  const endings = entries.filter((entry) => `/${entry.name}`.endsWith(`/${name}`));
  return endings.sort((left, right) => left.name.length - right.name.length)[0];
}

/**
 * @param {Host} host
 * @param {Entry} pdf
 * @param {Entry[]} entries
 * @param {Options} options
 * @returns {Promise<Opened>}
 */
async function verify(host, pdf, entries, options) {
  const files = filesOf([pdf, ...entries.filter((entry) => !entry.isPdf)]);
  const request = makeRequest(files.map((file) => ({ ...file, role: "input" })));
  const { report, ...verdict } = await host.verify(request, options.onProgress);
  for (const other of entries.filter((entry) => entry.isPdf && entry !== pdf)) {
    other.problem = new InquestError("usage", `${other.name}: PDFs are verified one at a time`);
  }
  return { report, verdict };
}

/**
 * @param {Host} host
 * @param {Entry[]} entries
 * @param {Options} options
 * @returns {Promise<Opened>}
 */
async function load(host, entries, options) {
  const report = await host.load(makeRequest(filesOf(entries), options), options.onProgress);
  for (const error of options.skipUnreadable ? await report.unreadable() : []) {
    entryNamed(entries, error.file).problem = error;
  }
  return { report };
}

/**
 * The command line names a site's files from within the folder that it is given.
 * @param {Host} host
 * @param {Entry[]} entries
 * @param {Options} options
 * @returns {Promise<Opened>}
 */
async function buildSite(host, entries, options) {
  const names = entries.filter(isData).map((entry) => entry.name);
  const top = names[0].replace(/\/.*|$/s, "/");
  const skipped = names.every((name) => name.startsWith(top)) ? top.length : 0;
  const files = entries.map((entry) =>
    isData(entry) ? { ...entry, name: entry.name.slice(skipped) } : entry,
  );
  const site = await host.site(makeRequest(filesOf(files), options), options.onProgress);
  return { report: null, site };
}

/**
 * Sets `problem` on each entry that is left out. Throws when no one file is at fault.
 * @param {Host} host
 * @param {Workspace} workspace
 * @param {Options} options
 * @param {AbortSignal} signal
 * @returns {Promise<Opened>}
 */
export async function openEntries(host, { task, entries }, options, signal) {
  entries.forEach((entry) => (entry.problem = entry.refusal));
  for (let failures = 0; ; failures++) {
    signal.throwIfAborted();
    const usable = entries.filter((entry) => !entry.problem);
    const lacking = TASK_ROLES[task].find((role) => !usable.some((entry) => entry.role === role));
    if (lacking) {
      return { report: null, lacking };
    }
    const pdf = usable.find((entry) => entry.isPdf);
    // The command line, too, skips what it cannot read in a folder.
    const skipUnreadable = failures >= MAX_RELOADS || usable.some((entry) => entry.isFromFolder);
    try {
      if (pdf) {
        return await verify(host, pdf, usable, options);
      }
      return await (task === "site"
        ? buildSite(host, usable, options)
        : load(host, usable, { skipUnreadable, ...options }));
    } catch (thrown) {
      const error = asInquestError(thrown);
      const culprit = entryNamed(usable, error.file) ?? pdf;
      if (!culprit || ["cancelled", "engine"].includes(error.code)) {
        throw error;
      }
      culprit.problem = error;
      if (culprit.isRequired) {
        return { report: null };
      }
    }
  }
}
