// Carries out a plan with the files that can be read. The others stay in the request, so that every
// output names them.
import { asInquestError } from "../../engine/error.mjs";
import { entryFinder } from "./names.mjs";
import { requestOf } from "./plan.mjs";
import { isData } from "./state.mjs";
/** @import { OnProgress } from "../../engine/engine.mjs" */
/** @import { InquestError } from "../../engine/error.mjs" */
/** @import { Host, HostedReport } from "../../host/host.mjs" */
/** @import { OutputFile } from "../../inquest.mjs" */
/** @import { Plan } from "./plan.mjs" */
/** @import { Entry } from "./state.mjs" */

/** @typedef {{ host: Host, signal: AbortSignal, onProgress?: OnProgress }} Work */

/**
 * Why a file, or a file in an archive, is left out.
 * A log or a licence beside the results is `harmless`.
 * @typedef {{ id: number, member: string, error: InquestError, harmless?: boolean }} Problem
 */

/**
 * @typedef {object} Loaded
 * @property {Plan} plan as it was carried out
 * @property {Problem[]} problems
 * @property {HostedReport} [report]
 * @property {OutputFile[]} [site]
 */

const FILE_FAULTS = ["input", "units", "limit", "memory"];

/**
 * @param {Plan} plan
 * @returns {(error: InquestError) => Problem | undefined}
 */
function blamer({ files }) {
  const find = entryFinder(files.map(({ entry }) => entry));
  return (error) => {
    const { file = "", code } = error;
    const entry = FILE_FAULTS.includes(code) ? find(file) : undefined;
    return entry && { id: entry.id, member: file.slice(entry.name.length), error };
  };
}

/**
 * @param {Plan} plan
 * @returns {Plan}
 */
const skipping = (plan) => ({ ...plan, options: { ...plan.options, skipUnreadable: true } });

/**
 * The core is told why, in place of being given the bytes.
 * @param {Plan} plan
 * @param {Problem} problem
 * @returns {Plan}
 */
function withheld(plan, { id, error }) {
  const unavailable = error.message.replace(`${error.file}: `, "");
  const files = plan.files.map((file) =>
    file.entry.id === id ? { ...file, entry: { ...file.entry, unavailable } } : file,
  );
  return { ...plan, files };
}

/**
 * @param {Plan} plan
 * @param {Work} work
 * @returns {Promise<Loaded>}
 */
async function loadOnce(plan, { host, signal, onProgress }) {
  signal.throwIfAborted();
  if (plan.task === "site") {
    return { plan, problems: [], site: await host.site(requestOf(plan), onProgress) };
  }
  const report = await host.load(requestOf(plan), onProgress);
  const errors = plan.options.skipUnreadable ? await report.unreadable() : [];
  const blame = blamer(plan);
  const warnings = errors.length > 0 ? (await report.warnings("html")).join("\n") : "";
  const problems = errors
    .flatMap((error) => blame(error) ?? [])
    .map((problem) => ({ ...problem, harmless: !warnings.includes(problem.error.message) }));
  return { plan, problems, report };
}

/**
 * When no file can be read the core gives the first error only, so each is tried alone.
 * @param {Plan} plan
 * @param {Work} work
 */
async function problemsOfEach({ files, options }, work) {
  const problems = [];
  for (const { entry } of files.filter((file) => isData(file.entry))) {
    const valuesOf = (/** @type {string} */ option) =>
      entry.answers
        .filter((answer) => answer.option === option)
        .map(({ member, value }) => (member ? `${entry.name}${member}:${value}` : value));
    const own = { unit: valuesOf("unit"), column: valuesOf("column") };
    /** @type {Plan} */
    const alone = {
      task: "report",
      files: [{ role: "input", entry }],
      options: { ...own, groupBy: valuesOf("groupBy"), skipUnreadable: options.skipUnreadable },
    };
    const failure = await loadOnce(alone, work).then(
      ({ report }) => report?.close(),
      (thrown) => asInquestError(thrown),
    );
    work.signal.throwIfAborted();
    problems.push(failure && blamer(alone)(failure));
  }
  return problems.flatMap((problem) => problem ?? []);
}

/**
 * No report is made without a sidecar, notes or a required file. Throws when no one file is at
 * fault.
 * @param {Plan} given
 * @param {Work} work
 * @returns {Promise<Loaded>}
 */
export async function load(given, work) {
  const blame = blamer(given);
  const entries = new Map(given.files.map(({ entry }) => [entry.id, entry]));
  const isNeeded = (/** @type {Entry | undefined} */ entry) =>
    !entry || !isData(entry) || (entry.isRequired && !given.options.skipUnreadable);
  // The command line, too, skips what it cannot read in a folder.
  const hasFolder = given.files.some(
    ({ entry }) => isData(entry) && (entry.folder || entry.isArchive),
  );
  let plan = hasFolder && given.task !== "site" ? skipping(given) : given;
  /** @type {Map<number, Problem>} */
  const refused = new Map();
  for (;;) {
    try {
      const loaded = await loadOnce(plan, work);
      const problems = loaded.problems.filter(({ id }) => !refused.has(id));
      return { ...loaded, problems: [...refused.values(), ...problems] };
    } catch (thrown) {
      const problem = blame(asInquestError(thrown));
      if (!problem) {
        throw thrown;
      }
      if (isNeeded(entries.get(problem.id)) || entries.size === 1) {
        return { plan, problems: [problem] };
      }
      if (refused.has(problem.id)) {
        return { plan, problems: await problemsOfEach(skipping(given), work) };
      }
      if (plan.options.skipUnreadable || plan.task === "site") {
        refused.set(problem.id, problem);
        plan = withheld(plan, problem);
      } else {
        plan = skipping(plan);
      }
    }
  }
}
