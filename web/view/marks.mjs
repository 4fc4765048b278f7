// Shows a chart mark's exact value on hover, tap or focus. A chart is one stop for the Tab key.
import { findAll, make } from "./dom.mjs";
import { placeBeside } from "./place.mjs";
/** @import { Inspector } from "./inspector.mjs" */

const MARK = "[data-tip]";
const FINGER_RADIUS = 24;
const HINT = "The arrow keys move among its marks, and Enter shows where one came from.";

/**
 * @param {Element} mark
 * @param {MouseEvent} event
 */
function distanceTo(mark, { clientX: x, clientY: y }) {
  const { left, right, top, bottom } = mark.getBoundingClientRect();
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

export class Marks {
  #plot;
  #inspector;
  #tip = make("div", { class: "tip", role: "status" });
  /** @type {Element | undefined} */
  #current;

  /**
   * @param {HTMLElement} plot holds the chart, and has a parent
   * @param {Inspector} inspector
   */
  constructor(plot, inspector) {
    this.#plot = plot;
    this.#inspector = inspector;
    plot.after(this.#tip);
    plot.addEventListener("pointerover", (event) => this.#select(this.#markAt(event)));
    plot.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType === "mouse") {
        this.#select(undefined);
      }
    });
    plot.addEventListener("click", (event) => this.#click(event));
    plot.addEventListener("keydown", (event) => this.#press(event));
    plot.addEventListener("blur", () => this.#select(undefined));
    plot.addEventListener("focus", () => {
      if (plot.matches(":focus-visible")) {
        this.#select(this.#marks[0]);
      }
    });
    this.adopt();
  }

  /** Call it after the chart is drawn. Takes the tips over from the browser's slower ones. */
  adopt() {
    this.#select(undefined);
    const titles = findAll("svg title", this.#plot);
    for (const title of titles) {
      title.parentElement?.setAttribute("data-tip", title.textContent ?? "");
      title.remove();
    }
    if (titles.length > 0) {
      this.#plot.tabIndex = 0;
      this.#plot.setAttribute("role", "application");
      this.#plot.setAttribute("aria-label", `Chart. ${HINT}`);
    }
  }

  /** Those of the visible drawing: the core gives a wide one and a narrow one. */
  get #marks() {
    const drawing = findAll("svg", this.#plot).find((svg) => svg.getClientRects().length > 0);
    return drawing ? findAll(MARK, drawing) : [];
  }

  /** @param {Event} event */
  #markAt({ target }) {
    return (target instanceof Element && target.closest(MARK)) || undefined;
  }

  /** @param {MouseEvent} event */
  #nearestMark(event) {
    const near = this.#marks
      .map((mark) => ({ mark, distance: distanceTo(mark, event) }))
      .filter(({ distance }) => distance <= FINGER_RADIUS);
    return near.sort((left, right) => left.distance - right.distance).at(0)?.mark;
  }

  /** @param {Element | undefined} mark */
  #select(mark) {
    this.#current?.classList.remove("current");
    this.#current = mark;
    this.#tip.textContent = mark?.getAttribute("data-tip") ?? "";
    if (mark) {
      mark.classList.add("current");
      placeBeside(this.#tip, mark, "above");
      this.#explain(mark);
    }
  }

  /** @param {Element} mark its tip gains its run and its caveats */
  async #explain(mark) {
    const id = mark.getAttribute("data-value");
    const lines = id ? await this.#inspector.summarise(id) : [];
    if (mark === this.#current) {
      this.#tip.replaceChildren(mark.getAttribute("data-tip") ?? "", ...lines);
      placeBeside(this.#tip, mark, "above");
    }
  }

  #inspect() {
    if (this.#current?.hasAttribute("data-value")) {
      this.#inspector.open(this.#current, this.#plot);
    }
  }

  /** @param {MouseEvent} event a finger's shows the tip, since it cannot hover */
  #click(event) {
    const mark = this.#markAt(event);
    this.#select(mark ?? this.#nearestMark(event));
    if (mark && /** @type {PointerEvent} */ (event).pointerType !== "touch") {
      this.#inspect();
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const marks = this.#marks;
    const at = marks.findIndex((mark) => mark === this.#current);
    const moveTo = (/** @type {number} */ index) => this.#select(marks.at(index % marks.length));
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowRight: () => moveTo(at + 1),
      ArrowDown: () => moveTo(at + 1),
      ArrowLeft: () => moveTo(Math.max(at, 0) - 1),
      ArrowUp: () => moveTo(Math.max(at, 0) - 1),
      Home: () => moveTo(0),
      End: () => moveTo(-1),
      Enter: () => this.#inspect(),
      Escape: () => this.#select(undefined),
    };
    if (event.key in actions && !event.altKey) {
      event.preventDefault();
      actions[event.key]();
    }
  }
}
