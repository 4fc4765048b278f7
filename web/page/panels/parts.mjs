// Pieces that several panels use.
import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
/** @import { Side } from "../workspace/state.mjs" */

/** @type {Record<Side, string>} */
export const SIDE_LABELS = { base: "Base", candidate: "Candidate", real: "Real", sim: "Simulated" };

const MAX_NAMED = 3;

/** @param {{ name: string }[]} items */
export function namesOf(items) {
  const names = items.slice(0, MAX_NAMED).map(({ name }) => name);
  const rest = items.length - names.length;
  return rest > 0 ? `${names.join(", ")} and ${rest} more` : names.join(", ");
}

/** @param {Event} event */
export const controlOf = (event) => /** @type {HTMLInputElement} */ (event.currentTarget);

/**
 * @param {string} text
 * @param {(event: MouseEvent) => unknown} onClick
 * @param {string} [style] a class
 */
export const button = (text, onClick, style = "") =>
  html`<button type="button" class=${style} @click=${onClick}>${text}</button>`;

/**
 * The next item slides under the pointer, so the second click of a double click is passed over.
 * @param {string} what
 * @param {() => void} remove
 */
export function removeButton(what, remove) {
  const onClick = (/** @type {MouseEvent} */ { detail }) => detail <= 1 && remove();
  return html`<button
    type="button"
    class="quiet remove"
    aria-label="Remove ${what}"
    @click=${onClick}
  >
    ×
  </button>`;
}

/**
 * @param {string} text
 * @param {string} chooser the end of a file input's id
 */
export const chooserButton = (text, chooser) =>
  html`<button type="button" data-opens=${chooser}>${text}</button>`;

/**
 * @param {[value: string, label: string][]} choices
 * @param {string} chosen
 */
export const choicesOf = (choices, chosen) =>
  choices.map(
    ([value, label]) =>
      html`<option value=${value} .selected=${live(value === chosen)}>${label}</option>`,
  );
