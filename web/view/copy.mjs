// Puts a table on the clipboard with its caption, source and caveats, as text and as HTML.
import { find, findAll, make } from "./dom.mjs";

const PLAIN_NUMBER = /^[-+]?[\d,.]+( ?%)?$/;
const STARTS_FORMULA = /^[-+=@]/;

/**
 * One line of text. A raised note number goes in brackets, so that it cannot join a figure.
 * @param {Element} element
 * @param {{ withMarks: boolean }} [options]
 */
export function plainText(element, { withMarks } = { withMarks: true }) {
  const copy = /** @type {Element} */ (element.cloneNode(true));
  for (const marks of findAll(".marks", copy)) {
    marks.replaceWith(withMarks ? ` [${marks.textContent}]` : "");
  }
  findAll("br", copy).forEach((lineBreak) => lineBreak.replaceWith(" "));
  return (copy.textContent ?? "").replace(/[\t\r\n]+/g, " ").trim();
}

/**
 * A spreadsheet must read a negative number as a number, and text never as a formula.
 * @param {HTMLTableCellElement} cell
 */
function cellText(cell) {
  const text = plainText(cell);
  const number = text.replace("−", "-");
  if (PLAIN_NUMBER.test(number)) {
    return number;
  }
  return STARTS_FORMULA.test(text) ? `'${text}` : text;
}

/** @param {string} text */
const tabField = (text) => (text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text);

/**
 * @param {HTMLElement} figure
 * @param {HTMLElement} article
 */
function notesOf(figure, article) {
  return (figure.dataset.notes?.match(/\d+/g) ?? []).flatMap((number) => {
    const note = article.querySelector(`[data-note="${number}"] > :last-child`);
    return note ? [`[${number}] ${plainText(note)}`] : [];
  });
}

/** @param {HTMLElement} figure */
function legendOf({ nextElementSibling: next }) {
  const text = next?.matches("p.aside") ? plainText(next) : "";
  return text.startsWith("A dash") ? [text] : [];
}

/**
 * Resolves to false where the clipboard is refused. The copy event works on plain http and in
 * frames, where navigator.clipboard is withheld.
 * @param {string} text
 * @param {string} [html]
 */
export async function writeClipboard(text, html) {
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    if (html) {
      event.clipboardData?.setData("text/html", html);
    }
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const wasCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  try {
    if (!wasCopied) {
      await navigator.clipboard.writeText(text);
    }
    return true;
  } catch {
    return false;
  }
}

/**
 * Resolves to false where the clipboard is refused.
 * @param {HTMLElement} figure
 * @param {HTMLElement} article
 */
export function copyTable(figure, article) {
  /** @type {HTMLTableElement} */
  const table = find("table", figure);
  const rows = [...table.rows].map((row) => [...row.cells].map(cellText));
  const caption = plainText(find("figcaption", figure));
  const notes = [...legendOf(figure), ...notesOf(figure, article)];

  const lines = [caption, ...rows.map((row) => row.map(tabField).join("\t")), "", ...notes];
  const htmlRows = rows.map((row, index) =>
    make("tr", {}, ...row.map((text) => make(index === 0 ? "th" : "td", {}, text))),
  );
  const blocks = [
    make("p", {}, caption),
    make("table", {}, ...htmlRows),
    ...notes.map((note) => make("p", {}, note)),
  ];
  return writeClipboard(lines.join("\n"), blocks.map((block) => block.outerHTML).join(""));
}
