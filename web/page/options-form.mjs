// The options in the side panel. A field's name is its option's. It is no <form>, because a
// sandboxed frame may not submit one.
import { find, findAll } from "../view/dom.mjs";
/** @import { Options } from "../inquest.mjs" */
/** @import { Task } from "./workspace.mjs" */

export class OptionsForm {
  /** @type {HTMLInputElement[]} */
  #fields = findAll("#viewer-options [name]");
  /**
   * What a URL or a message asked for, which the fields may be unable to hold. Each stands until
   * its field is changed.
   * @type {Record<string, unknown>}
   */
  #given = {};

  /** @param {() => void} onChange */
  constructor(onChange) {
    find("#viewer-options").addEventListener("change", ({ target }) => {
      delete this.#given[/** @type {HTMLInputElement} */ (target).name];
      onChange();
    });
  }

  /**
   * @param {Task} task a field with `data-tasks` counts only for those
   * @returns {Options}
   */
  read(task) {
    const linesOf = (/** @type {string} */ text) => text.split("\n").filter((line) => line.trim());
    const typed = Object.fromEntries(
      this.#fields
        .filter(({ value, dataset }) => value.trim() && (dataset.tasks?.includes(task) ?? true))
        .map(({ name, value, dataset }) => [name, "lines" in dataset ? linesOf(value) : value]),
    );
    return { ...typed, ...this.#given };
  }

  /**
   * Empties every field that is not named.
   * @param {Record<string, unknown>} options
   */
  reset(options) {
    this.#given = { ...options };
    const attach = options.attach === true ? "always" : options.attach === false && "never";
    for (const field of this.#fields) {
      const value = (field.name === "attach" && attach) || options[field.name];
      field.value = [value ?? []]
        .flat()
        .filter((item) => typeof item !== "object")
        .join("\n");
      if (field instanceof HTMLSelectElement && field.selectedIndex < 0) {
        field.selectedIndex = 0;
      }
    }
  }

  /** @param {string[]} units each "COLUMN=UNIT" */
  addUnits(units) {
    /** @type {HTMLTextAreaElement} */
    const field = find("#viewer-options [name=unit]");
    field.value = [field.value, ...units].join("\n").trim();
    delete this.#given.unit;
  }
}
