// Follows the links of a report.
import { targetOf } from "./dom.mjs";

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
 * A browser does not follow "#id" into a shadow root. In a page of the viewer's own, the place that
 * is left enters the history before anything scrolls, so that Back returns to it.
 * @param {HTMLElement} article
 * @param {string} hash
 * @param {Event} event
 */
export function followAnchor(article, hash, event) {
  event.preventDefault();
  if (article.getRootNode() === document) {
    const state = { ...history.state, scrollY: undefined };
    history.replaceState({ ...state, scrollY }, "");
    // A frame that is filled by srcdoc has no address to add a hash to.
    history.pushState(state, "", location.protocol === "about:" ? undefined : hash);
  }
  reveal(article, hash);
}

/**
 * Any other link opens a window of its own: in a frame it would replace the report.
 * @param {HTMLElement} article
 * @param {MouseEvent} event
 */
export function followLink(article, event) {
  const link = targetOf(event, "a[href]");
  const href = link?.getAttribute("href");
  if (href?.startsWith("#")) {
    followAnchor(article, href, event);
  } else {
    link?.setAttribute("target", "_blank");
  }
}
