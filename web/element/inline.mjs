// One value in the host's own sentence. It opens a card with its caveats in full and its source.
import { make, makeButton } from "../view/dom.mjs";
import { ReportView } from "../view/report-view.mjs";
import { inAttributeWords } from "./attributes.mjs";
/** @import { View } from "../inquest.mjs" */
/** @import { HostedReport } from "../host/host.mjs" */

export class InlineValue {
  #card = make("div");
  #view = new ReportView(this.#card, inAttributeWords);
  #button = make("span", { class: "inline", role: "button", tabindex: "0", part: "value" });
  #dialog = make("dialog", { "aria-label": "This value's caveats and source" });
  /** @type {(() => Promise<void>) | undefined} */
  #fillCard;

  /** @param {ParentNode} parent */
  constructor(parent) {
    const close = makeButton("×", () => this.#dialog.close(), { "aria-label": "Close" });
    this.#dialog.append(close, this.#card);
    this.#dialog.addEventListener("click", ({ target }) => {
      if (target === this.#dialog) {
        this.#dialog.close();
      }
    });
    // A <button> would not break across lines with the sentence.
    this.#button.setAttribute("aria-haspopup", "dialog");
    this.#button.addEventListener("click", () => this.#open());
    this.#button.addEventListener("keydown", (event) => {
      if (["Enter", " "].includes(event.key)) {
        event.preventDefault();
        this.#open();
      }
    });
    parent.append(this.#button, this.#dialog);
    this.clear();
  }

  /** @param {string | null} theme */
  setTheme(theme) {
    this.#view.setTheme(theme);
  }

  /**
   * @param {HostedReport} report
   * @param {{ part: View, signal: AbortSignal }} options
   */
  async show(report, { part, signal }) {
    const phrase = await report.text("inline", part);
    signal.throwIfAborted();
    this.#button.innerHTML = phrase; // The core has escaped all that comes from a file.
    this.#button.hidden = false;
    this.#fillCard = () => this.#view.show(report, { part, signal });
  }

  clear() {
    this.#dialog.close();
    this.#view.clear();
    this.#button.replaceChildren();
    this.#button.hidden = true;
  }

  async #open() {
    await this.#fillCard?.();
    this.#dialog.showModal();
  }
}
