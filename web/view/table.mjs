// Sorts a table by a column, and offers to copy it.
import { copyTable, plainText } from "./copy.mjs";
import { find, findAll, make, makeButton, targetOf } from "./dom.mjs";

const FEWEST_SORTED_ROWS = 2;
const collator = new Intl.Collator("en", { numeric: true });

/** The third press restores the report's own order. */
const NEXT_ORDER = { none: "ascending", ascending: "descending", descending: "none" };

/**
 * Undefined for a missing value, which goes last in both directions.
 * @param {HTMLTableCellElement} cell
 * @returns {number | string | undefined}
 */
function sortKeyOf(cell) {
  if (cell.dataset.sort) {
    return Number(cell.dataset.sort);
  }
  const text = plainText(cell, { withMarks: false });
  if (text === "" || text === cell.querySelector(".missing")?.textContent) {
    return undefined;
  }
  const number = Number.parseFloat(text.replace("−", "-").replaceAll(",", ""));
  return cell.classList.contains("number") && !Number.isNaN(number) ? number : text;
}

/**
 * Numbers go before text.
 * @param {number | string} left
 * @param {number | string} right
 */
function compareKeys(left, right) {
  if (typeof left === "number") {
    return typeof right === "number" ? left - right : -1;
  }
  return typeof right === "number" ? 1 : collator.compare(left, right);
}

/**
 * @param {HTMLTableRowElement[]} rows
 * @param {number} column
 * @param {1 | -1} direction
 */
function sortRows(rows, column, direction) {
  const keyed = rows.map((row) => ({ row, key: sortKeyOf(row.cells[column]) }));
  keyed.sort(({ key: left }, { key: right }) =>
    left === undefined || right === undefined
      ? Number(left === undefined) - Number(right === undefined)
      : direction * compareKeys(left, right),
  );
  return keyed.map(({ row }) => row);
}

/** @param {HTMLTableElement} table */
function makeSortable(table) {
  const [body] = table.tBodies;
  const rows = [...body.rows];
  /** @type {HTMLTableCellElement[]} */
  const headers = rows.length < FEWEST_SORTED_ROWS ? [] : findAll("thead th", table);
  for (const header of headers) {
    const label = `Sort by ${plainText(header, { withMarks: false })}`;
    const button = make("button", { type: "button", class: "sort", "aria-label": label });
    header[header.classList.contains("number") ? "prepend" : "append"](button);
    header.addEventListener("click", (event) => {
      if (targetOf(event, "a, [data-value]")) {
        return;
      }
      const present = header.getAttribute("aria-sort") ?? "none";
      const order = NEXT_ORDER[/** @type {keyof NEXT_ORDER} */ (present)];
      const direction = order === "ascending" ? 1 : -1;
      headers.forEach((other) => other.removeAttribute("aria-sort"));
      header.setAttribute("aria-sort", order);
      for (const row of order === "none" ? rows : sortRows(rows, header.cellIndex, direction)) {
        body.append(row);
      }
    });
  }
}

/**
 * @param {HTMLElement} figure holds the table and its caption
 * @param {HTMLElement} article holds the notes
 */
export function enhanceTable(figure, article) {
  const status = make("span", { role: "status" });
  const copy = makeButton("Copy table", async () => {
    status.textContent = (await copyTable(figure, article))
      ? "Copied, with its source and caveats."
      : "This page is not allowed to use the clipboard.";
  });
  copy.addEventListener("blur", () => (status.textContent = ""));
  makeSortable(find("table", figure));
  figure.append(make("div", { class: "tools" }, copy, status));
}
