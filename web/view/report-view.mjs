// Puts the core's HTML on the page, and makes it interactive.
import { find, findAll, targetOf } from "./dom.mjs";
import { Figure } from "./figure.mjs";
import { Inspector } from "./inspector.mjs";
import { enhanceNumbers } from "./numbers.mjs";
import { enhanceTable } from "./table.mjs";
/** @import { View } from "../inquest.mjs" */
/** @import { HostedReport } from "../host/host.mjs" */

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

/**
 * @param {HTMLElement} article
 * @param {string} hash "#id"
 */
export function reveal(article, hash) {
  const target = hash.length > 1 && article.querySelector(`#${CSS.escape(hash.slice(1))}`);
  if (!(target instanceof HTMLElement)) {
    return;
  }
  const fold = target.closest("details") ?? target.querySelector(":scope > details");
  fold?.setAttribute("open", "");
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}

/**
 * A browser does not follow "#id" into a shadow root, and sends a link in a frame to that frame.
 * @param {HTMLElement} article
 * @param {MouseEvent} event
 */
function followLink(article, event) {
  const link = targetOf(event, "a[href]");
  const href = link?.getAttribute("href");
  if (href?.startsWith("#")) {
    if (article.getRootNode() !== document) {
      event.preventDefault();
    }
    reveal(article, href);
  } else {
    link?.setAttribute("target", "_blank");
  }
}

export class ReportView {
  #container;
  /** @type {string | null} */
  #theme = null;
  /** @type {Figure[]} */
  #figures = [];
  #hasShown = false;

  /** @param {HTMLElement} container */
  constructor(container) {
    this.#container = container;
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

    const inspector = new Inspector(article, report);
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
