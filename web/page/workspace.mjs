// The files that are open, and the part that each plays.
import { guessCandidates, guessSimulated, seemsSimulated } from "./sides.mjs";
/** @import { InquestError } from "../engine/error.mjs" */
/** @import { Role } from "../engine/request.mjs" */

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {Blob} bytes
 * @property {Role} role
 * @property {string} [opening] how its text starts
 * @property {boolean} [isPdf]
 * @property {boolean} [isExample]
 * @property {boolean} [isFromFolder]
 * @property {boolean} [isRequired] a URL or a message named it, so no report is made without it
 * @property {string} [unavailable] why it could not be fetched
 * @property {string} [origin] where it came from, unless the user gave it
 * @property {InquestError} [refusal] why the browser did not hand it over
 * @property {InquestError} [problem] why it is left out
 */

/** @typedef {keyof typeof TASK_ROLES} Task */

export const TASK_ROLES = /** @satisfies {Record<string, Role[]>} */ ({
  report: ["input"],
  compare: ["base", "candidate"],
  calibrate: ["real", "sim"],
  site: ["input"],
});

const TASKS = /** @type {Task[]} */ (Object.keys(TASK_ROLES));

/** @param {Role} role */
const taskOf = (role) => TASKS.find((task) => TASK_ROLES[task].some((own) => own === role));

/** @param {Entry} entry */
export const isData = (entry) => taskOf(entry.role) !== undefined;

/** @param {Entry} entry */
const fingerprint = ({ role, name, bytes, opening }) =>
  bytes instanceof File ? [role, name, bytes.size, bytes.lastModified, opening].join() : "";

export class Workspace {
  /** @type {Task} */
  task = "report";
  /** @type {Entry[]} */
  entries = [];

  get data() {
    return this.entries.filter(isData);
  }

  /** @param {Entry[]} entries in the roles that they already have */
  replace(entries) {
    this.entries = [];
    this.task = entries.map((entry) => taskOf(entry.role)).find(Boolean) ?? "report";
    this.#append(entries);
  }

  /** @param {Entry[]} entries */
  add(entries) {
    if (entries.some((entry) => entry.role === "meta")) {
      this.entries = this.entries.filter((entry) => entry.role !== "meta");
    }
    const withRole = (/** @type {Entry} */ entry) => ({ ...entry, role: this.#roleFor(entry) });
    this.#append(entries.map((entry) => (isData(entry) ? withRole(entry) : entry)));
  }

  /** @param {Entry} entry */
  remove(entry) {
    this.entries = this.entries.filter((other) => other !== entry);
  }

  /**
   * Gives the files their likeliest roles, which the list shows and the user may change.
   * @param {Task} task
   */
  setTask(task) {
    this.task = task;
    const { data } = this;
    const guess = task === "compare" ? guessCandidates : guessSimulated;
    guess(data.map((entry) => entry.name)).forEach((isSecond, index) => {
      data[index].role = TASK_ROLES[task][Number(isSecond)] ?? "input";
    });
  }

  /**
   * @param {Entry} added
   * @returns {Role}
   */
  #roleFor(added) {
    const has = (/** @type {Role} */ role) => this.entries.some((entry) => entry.role === role);
    if (this.task === "compare") {
      return has("base") ? "candidate" : "base";
    }
    if (this.task === "calibrate") {
      return !has("sim") && (has("real") || seemsSimulated(added.name)) ? "sim" : "real";
    }
    return "input";
  }

  /**
   * The same file is taken once. Another with the same name, as when two runs each wrote
   * "results.json", gets a number.
   * @param {Entry[]} entries
   */
  #append(entries) {
    const known = new Set(this.entries.map(fingerprint));
    const names = new Set(this.entries.map((entry) => entry.name));
    for (const entry of entries) {
      if (fingerprint(entry) && known.has(fingerprint(entry))) {
        continue;
      }
      let { name } = entry;
      for (let copy = 2; names.has(name); copy++) {
        name = entry.name.replace(/(\.[^./]*)?$/, ` (${copy})$1`);
      }
      names.add(name);
      this.entries.push({ ...entry, name });
    }
  }
}
