// Adds search and sorting to a site's index, which is complete without them.
"use strict";

(() => {
  const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

  /**
   * Hides the rows that lack any of the words in the search box.
   * @param {HTMLElement} search
   * @param {HTMLTableRowElement[]} rows
   */
  function enableSearch(search, rows) {
    const input = /** @type {HTMLInputElement} */ (search.querySelector("input"));
    const status = /** @type {HTMLElement} */ (search.querySelector("[role=status]"));
    const texts = rows.map((row) =>
      Array.from(row.cells, (cell) => cell.textContent)
        .join(" ")
        .toLowerCase(),
    );
    // The audit says "contradicted", and a headline may say "no contradiction".
    const has = (/** @type {number} */ index, /** @type {string} */ word) =>
      /^contradict(|s|ed|i|io|ions?)$/.test(word)
        ? rows[index].querySelector(".counts .bad") !== null
        : texts[index].includes(word);
    const filter = () => {
      const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
      rows.forEach((row, index) => {
        row.hidden = !words.every((word) => has(index, word));
      });
      const shown = rows.filter((row) => !row.hidden).length;
      status.textContent = words.length > 0 ? `${shown} of ${rows.length} shown` : "";
    };
    input.addEventListener("input", filter);
    // A browser refills the box when the reader comes back from a report.
    window.addEventListener("pageshow", filter);
    search.hidden = false;
  }

  /**
   * Rows without a value stay last in both directions.
   * @param {HTMLTableRowElement[]} rows
   * @param {number} column
   * @param {number} direction 1 or -1
   */
  function sorted(rows, column, direction) {
    const keyed = rows.map((row) => {
      const cell = row.cells[column];
      return { row, key: cell.dataset.sort ?? cell.textContent ?? "" };
    });
    keyed.sort(
      (a, b) => Number(!a.key) - Number(!b.key) || direction * collator.compare(a.key, b.key),
    );
    return keyed.map(({ row }) => row);
  }

  /**
   * @param {HTMLTableElement} table
   * @param {HTMLTableRowElement[]} rows
   */
  function enableSorting(table, rows) {
    const headers = Array.from(table.rows[0].cells);
    for (const header of headers) {
      const button = document.createElement("button");
      button.append(...header.childNodes);
      header.append(button);
      button.addEventListener("click", () => {
        const isAscending = header.getAttribute("aria-sort") !== "ascending";
        headers.forEach((other) => other.removeAttribute("aria-sort"));
        header.setAttribute("aria-sort", isAscending ? "ascending" : "descending");
        table.tBodies[0].replaceChildren(...sorted(rows, header.cellIndex, isAscending ? 1 : -1));
      });
    }
  }

  function enhance() {
    const table = document.getElementById("investigations");
    const search = document.getElementById("search");
    if (table instanceof HTMLTableElement && search) {
      const rows = Array.from(table.tBodies[0].rows);
      enableSearch(search, rows);
      enableSorting(table, rows);
    }
  }

  enhance();
  // The viewer says so when it shows a site's index.
  document.addEventListener("inquest:index", enhance);
})();
