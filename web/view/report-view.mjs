// Puts the core's HTML on the page, and makes it interactive.
import { find, findAll, targetOf } from "./dom.mjs";
import { Figure } from "./figure.mjs";
import { Inspector } from "./inspector.mjs";
import { enhanceNumbers } from "./numbers.mjs";
import { enhanceTable } from "./table.mjs";
/** @import { HostedReport } from "../host/host.mjs" */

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
   * @param {{ section?: string, signal: AbortSignal }} options
   */
  async show(report, { section, signal }) {
    const fragment = await report.text("fragment", { section });
    signal.throwIfAborted();
    this.clear();
    // The core escapes all that comes from a file.
    this.#container.innerHTML = fragment;
    this.setTheme(this.#theme);

    const article = find("article", this.#container);
    const inspector = new Inspector(article, report);
    enhanceNumbers(article, inspector);
    article.addEventListener("click", (event) => followLink(article, event));
    const isAnchored = !this.#hasShown && location.hash !== "";
    this.#hasShown = true;
    if (isAnchored) {
      this.#addControls(article, report, inspector);
      reveal(article, location.hash);
      return;
    }
    // Laying out a whole report takes longer than making it, so what is off screen waits a frame.
    article.classList.add("arriving");
    requestAnimationFrame(() => setTimeout(() => this.#addControls(article, report, inspector)));
  }

  /**
   * @param {HTMLElement} article
   * @param {HostedReport} report
   * @param {Inspector} inspector
   */
  #addControls(article, report, inspector) {
    article.classList.remove("arriving");
    if (!this.#container.contains(article) || this.#container.inert) {
      return;
    }
    findAll("figure.table", article).forEach((table) => enhanceTable(table, article));
    this.#figures = findAll("figure.chart", article).map(
      (figure) => new Figure(figure, report, inspector),
    );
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
