// Places a floating box beside what it describes.

const GAP = 8;

/**
 * Goes through the CSS object model, which a policy against inline styles still allows.
 * @param {HTMLElement} box absolutely positioned within its parent
 * @param {Element} anchor
 * @param {"above" | "below"} preferred
 */
export function placeBeside(box, anchor, preferred) {
  box.style.left = "0";
  const frame = /** @type {HTMLElement} */ (box.parentElement).getBoundingClientRect();
  const target = anchor.getBoundingClientRect();
  const { width, height } = box.getBoundingClientRect();

  const centred = target.left + target.width / 2 - width / 2 - frame.left;
  const fitsAbove = target.top - GAP - height >= Math.max(0, preferred === "below" ? frame.top : 0);
  const fitsBelow = target.bottom + GAP + height <= Math.min(frame.bottom, window.innerHeight);
  const isAbove = fitsAbove && (preferred === "above" || !fitsBelow);
  box.style.left = `${Math.max(GAP, Math.min(centred, frame.width - width - GAP))}px`;
  box.style.top = `${(isAbove ? target.top - GAP - height : target.bottom + GAP) - frame.top}px`;
}
