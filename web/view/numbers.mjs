// Lets every number be selected, by pointer or by keyboard.
import { findAll, targetOf } from "./dom.mjs";
/** @import { Inspector } from "./inspector.mjs" */

const NUMBER = "span[data-value]:not(a *, summary *)";

/** @type {Record<string, [rows: number, along: number]>} */
const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/**
 * The nearest number in a direction, within a table's body.
 * @param {HTMLElement} number
 * @param {[rows: number, along: number]} step
 */
function neighbourOf(number, [rows, along]) {
  const cell = /** @type {HTMLTableCellElement} */ (number.closest("td, th"));
  const body = /** @type {HTMLTableSectionElement} */ (cell.closest("tbody"));
  if (along !== 0) {
    const numbers = findAll(NUMBER, body);
    return numbers[numbers.indexOf(number) + along];
  }
  const start = /** @type {HTMLTableRowElement} */ (cell.parentElement).sectionRowIndex;
  for (let row = start + rows; body.rows[row]; row += rows) {
    const [found] = findAll(NUMBER, body.rows[row].cells[cell.cellIndex]);
    if (found) {
      return found;
    }
  }
  return undefined;
}

/**
 * @param {KeyboardEvent} event
 * @param {Inspector} inspector
 */
function handleKey(event, inspector) {
  const number = targetOf(event, NUMBER);
  if (number && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    inspector.open(number, number);
  } else if (number?.closest("tbody") && event.key in STEPS && !event.altKey) {
    event.preventDefault();
    neighbourOf(number, STEPS[event.key])?.focus();
  }
}

/**
 * A table's numbers are one stop for the Tab key, and the arrow keys move among them.
 * @param {HTMLElement} article
 * @param {Inspector} inspector
 */
export function enhanceNumbers(article, inspector) {
  let lastBody = null;
  for (const number of findAll(NUMBER, article)) {
    const body = number.closest("tbody");
    number.tabIndex = body && body === lastBody ? -1 : 0;
    number.setAttribute("role", "button");
    number.setAttribute("aria-haspopup", "dialog");
    lastBody = body;
  }
  article.addEventListener("keydown", (event) => handleKey(event, inspector));
  article.addEventListener("click", (event) => {
    const number = targetOf(event, NUMBER);
    if (number) {
      inspector.open(number, number);
    }
  });
}
