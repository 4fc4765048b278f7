// The options in the side panel. A field's name is its option's. It is no <form>, because a
// sandboxed frame may not submit one.
import { find, findAll } from "../view/dom.mjs";
/** @import { Options } from "../inquest.mjs" */
/** @import { Task } from "./workspace.mjs" */

export class OptionsForm {
  /** @type {HTMLInputElement[]} */
  #fields = findAll("#viewer-options [name]");

  /** @param {() => void} onChange */
  constructor(onChange) {
    find("#viewer-options").addEventListener("change", onChange);
  }

  /**
   * @param {Task} task a field with `data-tasks` counts only for those
   * @returns {Options}
   */
  read(task) {
    const linesOf = (/** @type {string} */ text) => text.split("\n").filter((line) => line.trim());
    return Object.fromEntries(
      this.#fields
        .filter(({ value, dataset }) => value.trim() && (dataset.tasks?.includes(task) ?? true))
        .map(({ name, value, dataset }) => [name, "lines" in dataset ? linesOf(value) : value]),
    );
  }

  /**
   * Empties every field that is not named.
   * @param {Record<string, unknown>} options
   */
  reset(options) {
    const attach = options.attach === true ? "always" : options.attach === false && "never";
    for (const field of this.#fields) {
      const value = (field.name === "attach" && attach) || options[field.name];
      field.value = [value ?? []].flat().join("\n");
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
  }
}
