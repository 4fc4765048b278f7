// Keeps the place that the page's address names in view, while reports above it take up their room.

/** Charts are drawn again at their width a moment after a report has loaded. */
const SETTLING_MS = 1500;
const READER_EVENTS = ["wheel", "touchmove", "keydown", "mousedown"];

let hasReaderMoved = false;

export function watchReader() {
  for (const type of READER_EVENTS) {
    addEventListener(type, () => (hasReaderMoved = true), { capture: true, passive: true });
  }
  addEventListener("hashchange", () => (hasReaderMoved = false));
}

/** The page's own element of that name, which goes before any in a report. */
export const pageTarget = () =>
  document.querySelector(":target") ?? document.getElementById(location.hash.slice(1));

/** @param {HTMLElement} element one that is about to change its height */
export function holdAnchorBelow(element) {
  const observer = new ResizeObserver(() => {
    const target = pageTarget();
    const position = target ? element.compareDocumentPosition(target) : 0;
    if (position & Node.DOCUMENT_POSITION_FOLLOWING && !hasReaderMoved) {
      target?.scrollIntoView({ behavior: "instant" });
    }
  });
  observer.observe(element);
  return () => setTimeout(() => observer.disconnect(), SETTLING_MS);
}
