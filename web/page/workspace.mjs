// The files that are open, and the part that each plays.
/** @import { InquestError } from "../engine/error.mjs" */
/** @import { Role } from "../engine/request.mjs" */

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {Blob} bytes
 * @property {Role} role
 * @property {boolean} [isPdf]
 * @property {boolean} [isExample]
 * @property {boolean} [isFromFolder]
 * @property {string} [origin] where it came from, unless the user gave it
 * @property {InquestError} [problem] why it is left out
 */

/** @typedef {keyof typeof TASK_ROLES} Task */

export const TASK_ROLES = /** @satisfies {Record<string, Role[]>} */ ({
  report: ["input"],
  compare: ["base", "candidate"],
  calibrate: ["real", "sim"],
});

const TASKS = /** @type {Task[]} */ (Object.keys(TASK_ROLES));
const NAMED_AS_SIMULATED = /(^|[^a-z])sim/i;

/** @param {Role} role */
const taskOf = (role) => TASKS.find((task) => TASK_ROLES[task].some((own) => own === role));

/** @param {Entry} entry */
export const isData = (entry) => taskOf(entry.role) !== undefined;

/** @param {Entry} entry */
const fingerprint = ({ bytes, name }) =>
  bytes instanceof File ? `${name}\n${bytes.size}\n${bytes.lastModified}` : undefined;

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
    const role = this.#roleForMore();
    this.#append(entries.map((entry) => (isData(entry) ? { ...entry, role } : entry)));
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
    const named = data.findIndex((entry) => NAMED_AS_SIMULATED.test(entry.name));
    const simulated = named >= 0 ? named : Math.max(data.length - 1, 1);
    data.forEach((entry, index) => {
      const isSecond = task === "compare" ? index >= data.length / 2 : index === simulated;
      entry.role = TASK_ROLES[task][Number(isSecond)] ?? "input";
    });
  }

  /** @returns {Role} */
  #roleForMore() {
    const has = (/** @type {Role} */ role) => this.entries.some((entry) => entry.role === role);
    if (this.task === "compare") {
      return has("base") ? "candidate" : "base";
    }
    if (this.task === "calibrate") {
      return has("real") && !has("sim") ? "sim" : "real";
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
