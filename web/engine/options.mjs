// The one table of options. The API, the element, the viewer's URL and its messages all read it.

/**
 * @typedef {"input" | "base" | "candidate" | "real" | "sim"} DataRole
 * @typedef {DataRole | Extract<(typeof TABLE)[number], { role: string }>["role"]} Role
 */

/**
 * @typedef {object} Option
 * @property {string} name the command line's flag, and the URL's parameter
 * @property {"text" | "list" | "switch" | "file"} kind a list is text that may repeat
 * @property {string} key in the API's options; by default the name in camel case
 * @property {string} attribute of the element; by default the name
 * @property {Role} [role] of a file
 * @property {string} [defaultName] lets bare content stand for a file
 * @property {readonly [string, string]} [words] what false and true stand for
 */

/** A row for each flag of src/cli/flags.c that shapes a report. */
const TABLE = /** @type {const} */ ([
  { name: "history", kind: "switch" },
  { name: "slo", kind: "list" },
  { name: "slo-target", kind: "text" },
  { name: "fail-on", kind: "list" },
  { name: "fail-unclear", kind: "switch" },
  { name: "fail-on-diagnosis", kind: "list" },
  { name: "write-up", kind: "file", role: "write-up", defaultName: "write-up.md" },

  { name: "column", kind: "list" },
  { name: "unit", kind: "list" },
  { name: "group-by", kind: "list" },
  { name: "setup", kind: "list" },
  { name: "pool", kind: "switch" },
  { name: "rename", kind: "list" },
  { name: "hide", kind: "list" },
  { name: "price", kind: "list" },
  { name: "gpus", kind: "list" },
  { name: "axes", kind: "text" },
  { name: "meta", kind: "file", role: "meta", defaultName: "meta.json" },
  { name: "skip-unreadable", kind: "switch" },

  // Every HTML element has a "title" already: its tooltip.
  { name: "title", kind: "text", attribute: "report-title" },
  { name: "author", kind: "text" },
  { name: "date", kind: "text" },
  { name: "notes", kind: "file", role: "notes", defaultName: "notes.md" },
  { name: "templates", kind: "file", role: "template" },

  { name: "detail", kind: "text" },
  { name: "paper", kind: "text" },
  { name: "font", kind: "file", role: "font", key: "fonts" },
  { name: "show", kind: "list" },
  { name: "attach", kind: "text", words: ["never", "always"] },
]);

/** @param {string} name */
export const camelCase = (name) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

/** @type {Option[]} */
export const OPTIONS = TABLE.map((row) => ({
  key: camelCase(row.name),
  attribute: row.name,
  ...row,
}));

/**
 * The roles of the files that hold measurements, by the parameter or attribute that names them.
 * @type {Map<string, DataRole>}
 */
export const DATA_ROLES = new Map([
  ["src", "input"],
  ["base", "base"],
  ["candidate", "candidate"],
  ["real", "real"],
  ["sim", "sim"],
]);
