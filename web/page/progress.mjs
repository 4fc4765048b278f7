// The progress bar and its Cancel button.
import { find } from "../view/dom.mjs";
/** @import { Progress } from "../inquest.mjs" */

export class ProgressBar {
  #box = find("#viewer-progress");
  #label = find("span", this.#box);
  /** @type {HTMLProgressElement} */
  #bar = find("progress", this.#box);

  /** @param {() => void} onCancel */
  constructor(onCancel) {
    find("button", this.#box).addEventListener("click", onCancel);
  }

  /** @param {Partial<Progress> & { stage: string }} progress */
  show({ stage, done = 0, total = 0 }) {
    const label = `${stage.charAt(0).toUpperCase()}${stage.slice(1)}…`;
    this.#box.hidden = false;
    if (this.#label.textContent !== label) {
      this.#label.textContent = label;
    }
    if (total > 1) {
      this.#bar.value = done / total;
    } else {
      this.#bar.removeAttribute("value");
    }
  }

  hide() {
    this.#box.hidden = true;
  }
}
