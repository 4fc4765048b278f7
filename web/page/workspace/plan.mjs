// The request that a workspace stands for. The report, the downloads and the command all follow it.
import { makeRequest } from "../../engine/request.mjs";
import { commonAnswers } from "./edits.mjs";
import { ANSWER_OPTIONS, isData, SIDES } from "./state.mjs";
/** @import { Role } from "../../engine/options.mjs" */
/** @import { Request } from "../../engine/request.mjs" */
/** @import { Placing } from "./sides.mjs" */
/** @import { Entry, Task, Workspace } from "./state.mjs" */

/**
 * @typedef {object} Plan
 * @property {Task} task
 * @property {{ role: Role, entry: Entry }[]} files
 * @property {Record<string, unknown>} options
 */

/**
 * The options and roles that only some tasks take. They stay in the workspace meanwhile.
 * @type {Record<string, Task[]>}
 */
const TASKS_THAT_TAKE = {
  failOn: ["compare", "history"],
  failUnclear: ["compare"],
  slo: ["report", "compare", "calibrate", "site"],
  sloTarget: ["report", "compare", "calibrate", "site"],
  hide: ["report"],
  rename: ["report"],
  axes: ["report"],
  price: ["report", "compare"],
  gpus: ["report", "compare"],
  notes: ["report", "compare", "calibrate", "history"],
  "write-up": ["report", "compare", "calibrate", "history"],
};

/**
 * @param {Task} task
 * @param {string} key an option's, or a role
 */
export const takes = (task, key) => TASKS_THAT_TAKE[key]?.includes(task) ?? true;

/**
 * An answer names its file, unless every file has it.
 * @param {Entry[]} data
 */
function answerOptions(data) {
  const pairs = ANSWER_OPTIONS.map((option) => {
    const common = commonAnswers(data, option);
    const own = data.flatMap(({ name, answers }) =>
      answers
        .filter((each) => each.option === option && (each.member || !common.includes(each.value)))
        .map(({ member = "", value }) => `${name}${member}:${value}`),
    );
    return /** @type {const} */ ([option, [...common, ...own]]);
  });
  return Object.fromEntries(pairs.filter(([, values]) => values.length > 0));
}

/**
 * The command line names a site's files from within the folder that it is given.
 * @param {Entry[]} entries
 */
function withinTheirFolder(entries) {
  const data = entries.filter(isData);
  const top = data[0]?.name.replace(/\/.*|$/s, "/");
  const isOneFolder = data.every((entry) => entry.name.startsWith(top));
  return entries.map((entry) =>
    isOneFolder && isData(entry) ? { ...entry, name: entry.name.slice(top.length) } : entry,
  );
}

/**
 * @param {Workspace} workspace
 * @param {Placing} placing
 * @returns {Plan}
 */
export function planOf({ task, entries, options, isAsSupplied }, { sides }) {
  const files = (task === "site" ? withinTheirFolder(entries) : entries).flatMap((entry) => {
    const role = isData(entry) && SIDES[task] ? sides.get(entry.id) : entry.role;
    return role && takes(task, role) ? [{ role, entry }] : [];
  });
  const data = files.map(({ entry }) => entry).filter(isData);
  // An option that a URL or a message gave to the wrong task gets the core's error.
  const taken = Object.entries(options).filter(([key]) => isAsSupplied || takes(task, key));
  const implied = task === "history" ? { history: true } : {};
  const own = Object.fromEntries(taken);
  return { task, files, options: { ...implied, ...own, ...answerOptions(data) } };
}

/**
 * @param {Plan} plan
 * @returns {Request}
 */
export function requestOf({ files, options }) {
  const given = files.map(({ role, entry: { name, bytes, unavailable } }) => ({
    role,
    name,
    bytes: unavailable ? new Uint8Array() : bytes,
    problem: unavailable,
  }));
  return makeRequest(given, options);
}
