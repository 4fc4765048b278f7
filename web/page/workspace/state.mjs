// The workspace: all that the user has brought, answered and typed. It is never changed in place,
// so that an earlier one can be kept for undo. The page is drawn from it, and holds nothing else.
/** @import { View } from "../../inquest.mjs" */
/** @import { Role } from "../../engine/options.mjs" */

/** @typedef {"report" | "compare" | "calibrate" | "history" | "site"} Task */
/** @typedef {"base" | "candidate" | "real" | "sim"} Side */

/**
 * What the user said about how to read one file.
 * @typedef {object} Answer
 * @property {(typeof ANSWER_OPTIONS)[number]} option
 * @property {string} value
 * @property {string} [member] the path within an archive, from its first slash
 */

/**
 * @typedef {object} Entry
 * @property {number} id the same id means the same bytes
 * @property {string} name
 * @property {Uint8Array | Blob} bytes
 * @property {Role} role "input" for measurements, whichever side they are on
 * @property {Answer[]} answers
 * @property {Partial<Record<Task, Side>>} sides those that were set by hand
 * @property {{ name: string, fileCount: number }} [folder] the one that it came in
 * @property {number} [modifiedAt] by the file system
 * @property {number} [openedAt]
 * @property {boolean} [isOnDisk] under this name, so that a command can name it
 * @property {boolean} [isArchive]
 * @property {boolean} [mayBeWriteUp] Markdown with a heading, whose role the user has not chosen
 * @property {boolean} [isPdf]
 * @property {boolean} [isPasted]
 * @property {boolean} [isExample]
 * @property {boolean} [isRequired] a URL or a message named it, so no report is made without it
 * @property {string} [unavailable] why it could not be fetched or opened
 * @property {string} [origin] where it came from, unless the user gave it
 */

/**
 * A PDF that is verified beside the work.
 * @typedef {object} Inquiry
 * @property {Entry} pdf
 * @property {Entry[]} sources
 * @property {boolean} isShown in place of the work's own report
 */

/**
 * @typedef {object} Workspace
 * @property {Task} task
 * @property {Entry[]} entries
 * @property {Record<string, unknown>} options as the JavaScript API takes them
 * @property {Record<string, string>} drafts what stands in a field that has not been left yet
 * @property {number} [answering] the one file that the fields about tables speak of
 * @property {Inquiry | null} inquiry
 * @property {boolean} isTyped whether the user has typed any of the options
 * @property {boolean} [isAsSupplied] a URL or a message made it, and the user has changed nothing
 * @property {View} [part] of the report, if they asked for one alone
 */

export const ANSWER_OPTIONS = /** @type {const} */ (["unit", "column", "groupBy"]);

/** @type {Partial<Record<Task, [Side, Side]>>} */
export const SIDES = { compare: ["base", "candidate"], calibrate: ["real", "sim"] };

/** @type {Workspace} */
export const EMPTY = {
  task: "report",
  entries: [],
  options: {},
  drafts: {},
  inquiry: null,
  isTyped: false,
};

let lastId = 0;

/**
 * @param {Pick<Entry, "name" | "bytes"> & Partial<Entry>} file
 * @returns {Entry}
 */
export const makeEntry = (file) => ({
  role: "input",
  answers: [],
  sides: {},
  ...file,
  id: ++lastId,
});

/** @param {Entry} entry */
export const isData = (entry) => entry.role === "input";

/** @param {{ name: string }} file */
export const isMarkdown = ({ name }) => /\.(md|markdown)$/i.test(name);

/** @param {Workspace} workspace */
export const dataOf = (workspace) => workspace.entries.filter(isData);

/**
 * @param {Workspace} workspace
 * @param {string} key an option's
 * @returns {string[]}
 */
export const valuesOf = ({ options }, key) => [options[key] ?? []].flat().map(String);

/** @param {Workspace} workspace */
export const isEmpty = ({ task, entries, inquiry }) =>
  task === "report" && entries.length === 0 && !inquiry;

/** @param {Workspace} workspace */
export const showsInquiry = (workspace) =>
  !!workspace.inquiry && (workspace.inquiry.isShown || dataOf(workspace).length === 0);

/**
 * Whether leaving the page would lose words that exist nowhere else.
 * @param {Workspace} workspace
 */
export const holdsTypedText = ({ isTyped, options, drafts, entries }) =>
  (isTyped && Object.keys(options).length > 0) ||
  Object.values(drafts).some((draft) => draft.trim()) ||
  entries.some((entry) => entry.isPasted);
