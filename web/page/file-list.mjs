// The list of open files, with the choice of task and of each file's role.
import { find, findAll, make, makeButton } from "../view/dom.mjs";
import { isData, TASK_ROLES } from "./workspace.mjs";
/** @import { Role } from "../engine/request.mjs" */
/** @import { Entry, Task, Workspace } from "./workspace.mjs" */

/** @type {Partial<Record<Role, string>>} */
const ROLE_LABELS = {
  base: "Base",
  candidate: "Candidate",
  real: "Real",
  sim: "Simulated",
  meta: "sidecar",
  font: "font",
};

const SIZE_UNITS = ["bytes", "KB", "MB", "GB"];

/** @param {number} bytes */
function describeSize(bytes) {
  const power = Math.min(Math.floor(Math.log10(bytes || 1) / 3), SIZE_UNITS.length - 1);
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${SIZE_UNITS[power]}`;
}

export class FileList {
  #list = find("#viewer-files");
  /** @type {HTMLInputElement[]} */
  #tasks = findAll("#viewer-task input");
  #workspace;
  #onChange;

  /**
   * @param {Workspace} workspace
   * @param {() => void} onChange
   */
  constructor(workspace, onChange) {
    this.#workspace = workspace;
    this.#onChange = onChange;
    for (const radio of this.#tasks) {
      radio.addEventListener("change", () => {
        workspace.setTask(/** @type {Task} */ (radio.value));
        onChange();
      });
    }
  }

  /** Keeps the keyboard's place in the list. */
  draw() {
    const controls = () => findAll("button, select", this.#list);
    const focused = controls().findIndex((control) => control === document.activeElement);
    this.#tasks.forEach((radio) => (radio.checked = radio.value === this.#workspace.task));
    this.#list.replaceChildren(...this.#workspace.entries.map((entry) => this.#drawEntry(entry)));
    if (focused >= 0) {
      (controls()[focused] ?? controls().at(-1))?.focus();
    }
  }

  /** @param {Entry} entry */
  #drawEntry(entry) {
    const remove = () => {
      this.#workspace.remove(entry);
      this.#onChange();
    };
    const facts = [
      describeSize(entry.bytes.size),
      !isData(entry) && ROLE_LABELS[entry.role],
      entry.problem && (entry.problem.code === "units" ? "needs units" : "not read"),
    ];
    const hasSides = isData(entry) && TASK_ROLES[this.#workspace.task].length > 1;
    return make(
      "li",
      entry.problem ? { class: "left-out" } : {},
      make("span", { class: "name" }, entry.name),
      make("small", {}, facts.filter(Boolean).join(" · ")),
      hasSides ? this.#drawRole(entry) : "",
      makeButton("×", remove, { class: "quiet", "aria-label": `Remove ${entry.name}` }),
    );
  }

  /** @param {Entry} entry */
  #drawRole(entry) {
    const choices = TASK_ROLES[this.#workspace.task].map(
      (role) => new Option(ROLE_LABELS[role], role, false, role === entry.role),
    );
    const select = make("select", { "aria-label": `Role of ${entry.name}` }, ...choices);
    select.addEventListener("change", () => {
      entry.role = /** @type {Role} */ (select.value);
      this.#onChange();
    });
    return select;
  }
}
