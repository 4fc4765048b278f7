// The box that opens beside a selected number.
import { messageOf } from "../engine/error.mjs";
import { analysisOf } from "./analysis.mjs";
import { make, makeButton } from "./dom.mjs";
import { rewordAdvice } from "./flags.mjs";
import { placeBeside } from "./place.mjs";
import { describeValue, summariseValue } from "./provenance.mjs";
/** @import { HostedReport } from "../host/host.mjs" */
/** @import { Wording } from "./flags.mjs" */

export class Inspector {
  #article;
  #report;
  #wording;
  /** @type {HTMLElement | undefined} */
  #box;

  /**
   * @param {HTMLElement} article
   * @param {HostedReport} report
   * @param {Wording} wording
   */
  constructor(article, report, wording) {
    this.#wording = wording;
    this.#article = article;
    this.#report = report;
  }

  /**
   * @param {Element} anchor a number or a mark, with `data-value`
   * @param {HTMLElement} opener takes the focus back
   */
  async open(anchor, opener) {
    const content = await analysisOf(this.#report)
      .then((analysis) => describeValue(analysis, anchor.getAttribute("data-value") ?? ""))
      .catch((error) => [make("p", { class: "bad" }, messageOf(error))]);
    this.#close();
    const box = (this.#box = this.#makeBox(content, opener));
    rewordAdvice(box, this.#wording);
    this.#article.append(box);
    placeBeside(box, anchor, "below");
    box.focus({ preventScroll: true });
    box.scrollIntoView({ block: "nearest" });
  }

  /**
   * A value's run and caveats, in a few lines.
   * @param {string} id
   */
  summarise(id) {
    return analysisOf(this.#report).then(
      (analysis) => summariseValue(analysis, id),
      () => [],
    );
  }

  /**
   * @param {HTMLElement[]} content
   * @param {HTMLElement} opener
   */
  #makeBox(content, opener) {
    const dismiss = () => {
      this.#close();
      opener.focus({ preventScroll: true });
    };
    const label = "Where this number came from";
    const attributes = { class: "inspector", role: "dialog", "aria-label": label, tabindex: "-1" };
    const button = makeButton("×", dismiss, { "aria-label": "Close" });
    const box = make("div", attributes, button, ...content);
    box.addEventListener("keydown", (event) => {
      const isLeaving = event.key === "Tab" && (event.shiftKey || event.target === button);
      if (event.key === "Escape" || isLeaving) {
        event.preventDefault();
        dismiss();
      }
    });
    box.addEventListener("focusout", ({ relatedTarget }) => {
      const staysInside = relatedTarget instanceof Node && box.contains(relatedTarget);
      if (!staysInside && document.hasFocus()) {
        this.#close();
      }
    });
    return box;
  }

  /** Removing the box moves the focus, which calls this again. */
  #close() {
    const box = this.#box;
    this.#box = undefined;
    box?.remove();
  }
}
