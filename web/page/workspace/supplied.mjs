// The workspace that a URL or a message asks for.
import { filesInRole, findOption } from "../../engine/request.mjs";
import { claimName } from "../../host/names.mjs";
import { addEntries } from "./arrivals.mjs";
import { ANSWER_OPTIONS, EMPTY, isData, makeEntry, SIDES } from "./state.mjs";
/** @import { Entry, Side, Task, Workspace } from "./state.mjs" */

/**
 * A role that is a side becomes that side, set by hand.
 * @param {Entry} entry
 * @returns {Entry}
 */
function withSide(entry) {
  const side = /** @type {Side} */ (entry.role);
  const [task] = Object.entries(SIDES).find(([, sides]) => sides.includes(side)) ?? [];
  return task ? { ...entry, role: "input", sides: { [task]: side } } : entry;
}

/**
 * Hands the options on how to read tables to the files that they came with.
 * @param {Entry} entry
 * @param {Record<string, unknown>} options
 * @param {string[]} names of all the files
 * @returns {Entry}
 */
function withAnswers(entry, options, names) {
  const answers = ANSWER_OPTIONS.flatMap((option) =>
    /** @type {string[]} */ ([options[option] ?? []].flat()).flatMap((text) => {
      const [, path = "", value] = /^(?:(.*?):)?(.*)$/s.exec(text) ?? [];
      const leadsTo = (/** @type {string} */ name) =>
        path.endsWith("/") ? `/${name}`.includes(`/${path}`) : `/${name}`.endsWith(`/${path}`);
      if (!names.some(leadsTo)) {
        return [{ option, value: text }];
      }
      return leadsTo(entry.name) ? [{ option, value }] : [];
    }),
  );
  return isData(entry) ? { ...entry, answers } : entry;
}

/**
 * Throws on an option that does not exist.
 * @param {Record<string, unknown>} given
 */
function sortOptions(given) {
  /** @type {Record<string, unknown>} */
  const options = {};
  /** @type {Record<string, unknown>} */
  const answers = {};
  /** @type {Entry[]} */
  const files = [];
  for (const [name, value] of Object.entries(given)) {
    if (value === undefined || value === null) {
      continue;
    }
    const { key, role, defaultName } = findOption(name);
    const isText = [value].flat().every((item) => typeof item === "string");
    if (role) {
      files.push(...filesInRole(role, value, defaultName).map(makeEntry));
    } else if (isText && ANSWER_OPTIONS.some((option) => option === key)) {
      answers[key] = value;
    } else {
      options[key] = value;
    }
  }
  return { options, answers, files };
}

/**
 * @param {Entry[]} supplied
 * @param {Record<string, unknown>} given
 * @returns {Workspace}
 */
export function suppliedWorkspace(supplied, given) {
  const { options, answers, files } = sortOptions(given);
  if (supplied.some((entry) => entry.isPdf)) {
    return addEntries(EMPTY, supplied).workspace;
  }
  const names = supplied.map((entry) => entry.name);
  const taken = new Set();
  const entries = [...supplied, ...files].map((entry) => ({
    ...withAnswers(withSide(entry), answers, names),
    name: claimName(entry.name, taken),
  }));
  const [sided] = /** @type {Task[]} */ (entries.flatMap(({ sides }) => Object.keys(sides)));
  const { history, ...others } = options;
  const task = sided ?? (history ? "history" : "report");
  return { ...EMPTY, task, entries, options: sided ? options : others, isAsSupplied: true };
}
