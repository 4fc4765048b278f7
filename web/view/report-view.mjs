// Puts the core's HTML on the page, and makes it interactive.
import { find, findAll } from "./dom.mjs";
import { Figure } from "./figure.mjs";
import { rewordAdvice } from "./flags.mjs";
import { Inspector } from "./inspector.mjs";
import { followLink, reveal } from "./links.mjs";
import { enhanceNumbers } from "./numbers.mjs";
import { enhanceTable } from "./table.mjs";
/** @import { View } from "../inquest.mjs" */
/** @import { HostedReport } from "../host/host.mjs" */
/** @import { Wording } from "./flags.mjs" */

/** What follows a report's opening. */
const CONTENTS = '<details class="contents"';

/** A hidden page paints nothing, so the wait has an end. */
const MAX_PAINT_WAIT_MS = 100;

function afterPaint() {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, MAX_PAINT_WAIT_MS);
  });
}

export class ReportView {
  #container;
  #wording;
  /** @type {string | null} */
  #theme = null;
  /** @type {Figure[]} */
  #figures = [];
  #hasShown = false;

  /**
   * @param {HTMLElement} container
   * @param {Wording} wording
   */
  constructor(container, wording) {
    this.#container = container;
    this.#wording = wording;
  }

  get title() {
    return this.#container.querySelector("h1")?.textContent ?? "";
  }

  /** @param {string | null} theme "light" or "dark"; anything else follows the system */
  setTheme(theme) {
    this.#theme = theme;
    this.#container.firstElementChild?.setAttribute("data-theme", theme ?? "");
  }

  /**
   * @param {HostedReport} report
   * @param {{ part?: View, signal: AbortSignal }} options
   */
  async show(report, { part, signal }) {
    const fragment = await report.text("fragment", part);
    signal.throwIfAborted();
    const article = await this.#insert(fragment);
    signal.throwIfAborted();

    rewordAdvice(article, this.#wording);
    const inspector = new Inspector(article, report, this.#wording);
    enhanceNumbers(article, inspector);
    findAll("figure.table", article).forEach((table) => enhanceTable(table, article));
    this.#figures = findAll("figure.chart", article).map(
      (figure) => new Figure(figure, report, inspector),
    );
    article.addEventListener("click", (event) => followLink(article, event));
    if (!this.#hasShown && article.getRootNode() === document) {
      reveal(article, location.hash);
    }
    this.#hasShown = true;
  }

  /**
   * Parsing and laying out a report take longer than making it, so its opening is painted first.
   * A report that replaces another goes in whole, which keeps the reader's place.
   * @param {string} fragment in which the core has escaped all that comes from a file
   */
  async #insert(fragment) {
    const split = this.#container.firstChild ? -1 : fragment.indexOf(CONTENTS);
    this.clear();
    this.#container.innerHTML = split < 0 ? fragment : fragment.slice(0, split);
    this.setTheme(this.#theme);
    const article = find("article", this.#container);
    if (split >= 0) {
      await afterPaint();
      article.insertAdjacentHTML("beforeend", fragment.slice(split));
    }
    return article;
  }

  /** Leaves the report in place, out of reach, until the next one is ready. */
  freeze() {
    this.#figures.forEach((figure) => figure.release());
    this.#figures = [];
    this.#container.inert = true;
  }

  clear() {
    this.freeze();
    this.#container.replaceChildren();
    this.#container.inert = false;
  }
}
