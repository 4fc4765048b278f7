// A chart's controls. The core draws it again for each change, and for the width that it has.
import { messageOf } from "../engine/error.mjs";
import { findAll, make, makeButton, saveFile } from "./dom.mjs";
import { Marks } from "./marks.mjs";
/** @import { HostedReport } from "../host/host.mjs" */
/** @import { Inspector } from "./inspector.mjs" */

/** A drawing may be scaled down, or leave room beside it, by this share of its width. */
const WIDTH_TOLERANCE = 0.06;
const MAX_HIDDEN_INDEX = 31;

/**
 * @param {string} label
 * @param {boolean} isOn
 * @param {(box: HTMLInputElement) => void} onChange
 */
function makeSwitch(label, isOn, onChange) {
  const box = make("input", { type: "checkbox" });
  box.checked = isOn;
  box.addEventListener("change", () => onChange(box));
  return make("label", {}, box, label);
}

export class Figure {
  #element;
  #report;
  #plot = make("div", { class: "plot" });
  #status = make("span", { role: "status", class: "bad" });
  #marks;
  #fullWidth;
  /** @type {Set<number>} */
  #hidden = new Set();
  #flipScale = false;
  #drawings = 0;
  #isNear = false;
  #resizes = new ResizeObserver(() => this.#fit());
  #approaches = new IntersectionObserver(
    (entries) => {
      this.#isNear = entries[entries.length - 1].isIntersecting;
      this.#fit();
    },
    { rootMargin: "100%" },
  );

  /**
   * @param {HTMLElement} element
   * @param {HostedReport} report
   * @param {Inspector} inspector
   */
  constructor(element, report, inspector) {
    const drawings = findAll(":scope > [data-width]", element);
    this.#element = element;
    this.#report = report;
    this.#fullWidth = Math.max(...drawings.map((drawing) => Number(drawing.dataset.width)));
    this.#plot.append(...drawings);
    element.prepend(this.#plot, this.#makeTools());
    this.#marks = new Marks(this.#plot, inspector);
    this.#resizes.observe(element);
    this.#approaches.observe(element);
  }

  release() {
    this.#drawings++;
    this.#resizes.disconnect();
    this.#approaches.disconnect();
  }

  get #view() {
    const { figure } = this.#element.dataset;
    return { figure, hidden: [...this.#hidden], flipScale: this.#flipScale };
  }

  get #width() {
    return Math.min(Math.floor(this.#element.clientWidth), this.#fullWidth);
  }

  #makeTools() {
    const canFlip = "canFlip" in this.#element.dataset;
    const isLog = this.#plot.querySelector("svg")?.dataset.scale === "log";
    const flip = () => {
      this.#flipScale = !this.#flipScale;
      this.#draw();
    };
    return make(
      "div",
      { class: "tools" },
      ...this.#makeSeriesSwitches(),
      canFlip ? makeSwitch("Log axis", isLog, flip) : "",
      makeButton("Save chart", () => this.#save()),
      this.#status,
    );
  }

  #makeSeriesSwitches() {
    /** @type {(string | null)[]} */
    const names = JSON.parse(this.#element.dataset.series ?? "[]");
    const named = [...names.entries()].filter(([index, name]) => name && index <= MAX_HIDDEN_INDEX);
    const toggle = (/** @type {number} */ index, /** @type {HTMLInputElement} */ box) => {
      const wouldEmpty = !box.checked && this.#hidden.size === named.length - 1;
      if (wouldEmpty) {
        box.checked = true;
        return;
      }
      this.#hidden[box.checked ? "delete" : "add"](index);
      this.#draw();
    };
    return named.length < 2
      ? []
      : named.map(([index, name]) => makeSwitch(`${name}`, true, (box) => toggle(index, box)));
  }

  #fit() {
    if (!this.#isNear || this.#width === 0) {
      return;
    }
    const drawing = findAll("svg", this.#plot).find((svg) => svg.getClientRects().length > 0);
    const drawnWidth = Number(drawing?.getAttribute("width"));
    if (Math.abs(drawnWidth - this.#width) > WIDTH_TOLERANCE * this.#width) {
      this.#draw();
    }
  }

  async #draw() {
    const drawing = ++this.#drawings;
    const view = { ...this.#view, width: this.#width, bare: true };
    const svg = await this.#report.text("svg", view).catch((error) => this.#complain(error));
    if (svg && drawing === this.#drawings) {
      this.#plot.innerHTML = svg;
      this.#marks.adopt();
    }
  }

  /** The file is not bare: it carries the caption, the source and the caveats. */
  #save() {
    const view = this.#view;
    this.#report.render("svg", view).then(
      (bytes) => saveFile(`${view.figure}.svg`, bytes),
      (error) => this.#complain(error),
    );
  }

  /** @param {unknown} error */
  #complain(error) {
    this.#status.textContent = messageOf(error);
  }
}
