// Takes files that are dropped, chosen or pasted.
import { InquestError, messageOf } from "../engine/error.mjs";
import { findAll, find, targetOf } from "../view/dom.mjs";
/** @import { Role } from "../engine/request.mjs" */
/** @import { Entry } from "./workspace.mjs" */

/** @typedef {Pick<Entry, "name" | "bytes" | "isFromFolder" | "refusal">} Found */

const OPENING_BYTES = 4096;
const SIDECAR = /^\s*\{\s*"schema"\s*:\s*"inquest\.meta\//;

/** How inquest's outputs are named and how they start, as in src/cli/own_output.c. */
const OWN_OUTPUTS = [
  [".pdf", "%pdf-"],
  [".html", "<!doctypehtml"],
  [".svg", "<svg"],
  [".json", '{"schema":"inquest.report/'],
  [".csv", "id,group,metric,stat,value,unit,n,"],
];

/**
 * @param {string} name
 * @param {string} opening
 */
function isOwnOutput(name, opening) {
  const start = opening.replace(/\s/g, "").toLowerCase();
  return OWN_OUTPUTS.some(
    ([end, first]) => name.toLowerCase().endsWith(end) && start.startsWith(first),
  );
}

/**
 * A file that cannot be read has no opening here; the engine says why.
 * @param {Blob} bytes
 */
const openingOf = (bytes) =>
  bytes
    .slice(0, OPENING_BYTES)
    .text()
    .catch(() => "");

/**
 * @param {Found[]} files
 * @param {Role} [role]
 * @returns {Promise<Entry[]>}
 */
export async function makeEntries(files, role = "input") {
  const entries = await Promise.all(
    files.map(async (file) => {
      const opening = await openingOf(file.bytes);
      if (file.isFromFolder && isOwnOutput(file.name, opening)) {
        return [];
      }
      const isSidecar = !file.isFromFolder && SIDECAR.test(opening);
      const isPdf = opening.startsWith("%PDF-");
      return [{ ...file, role: isSidecar ? "meta" : role, opening, isPdf }];
    }),
  );
  return entries.flat();
}

/**
 * A folder's files as the command line takes them: in order, and without hidden ones.
 * @param {Found[]} files
 * @returns {Found[]}
 */
function asFolder(files) {
  const keyOf = (/** @type {Found} */ file) => file.name.replaceAll("/", "\0");
  return files
    .filter((file) => !file.name.includes("/."))
    .sort((left, right) => (keyOf(left) < keyOf(right) ? -1 : 1))
    .map((file) => ({ ...file, isFromFolder: true }));
}

/**
 * What the browser will not hand over, such as a broken link, stays in the list with its reason.
 * @param {FileSystemEntry} entry
 * @returns {Promise<Found[]>}
 */
async function walk(entry) {
  const name = entry.fullPath.slice(1);
  try {
    if (entry.isDirectory) {
      return await walkFolder(/** @type {FileSystemDirectoryEntry} */ (entry));
    }
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [{ name, bytes: await new Promise((resolve, reject) => file.file(resolve, reject)) }];
  } catch (error) {
    const message = `${name}: the browser cannot open it (${messageOf(error)})`;
    const refusal = new InquestError("input", message, { file: name });
    return [{ name, bytes: new Blob(), refusal }];
  }
}

/**
 * @param {FileSystemDirectoryEntry} folder
 * @returns {Promise<Found[]>}
 */
async function walkFolder(folder) {
  const reader = folder.createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) {
      return found.flat(2);
    }
    found.push(await Promise.all(batch.filter(({ name }) => !name.startsWith(".")).map(walk)));
  }
}

/**
 * The transfer is readable only during its event, so every item is taken before the first wait.
 * @param {DataTransfer} transfer
 */
async function readTransfer(transfer) {
  const found = [...transfer.items].map(async (item) => {
    const [entry, bytes] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) {
      return asFolder(await walk(entry));
    }
    return bytes ? [{ name: bytes.name, bytes }] : [];
  });
  return makeEntries((await Promise.all(found)).flat());
}

/** @typedef {(entries: Promise<Entry[]>) => void} Receiver */

/** @param {Receiver} receive */
function listenForDrops(receive) {
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  const highlight = (/** @type {boolean} */ on) => document.body.classList.toggle("dragging", on);
  addEventListener("dragover", (event) => {
    if (hasFiles(event)) {
      event.preventDefault();
      highlight(true);
    }
  });
  addEventListener("dragleave", (event) => event.relatedTarget || highlight(false));
  addEventListener("drop", (event) => {
    highlight(false);
    if (event.dataTransfer && hasFiles(event)) {
      event.preventDefault();
      receive(readTransfer(event.dataTransfer));
    }
  });
}

/** @param {Receiver} receive */
function listenForPastes(receive) {
  addEventListener("paste", (event) => {
    const transfer = event.clipboardData;
    const text = transfer?.getData("text/plain") ?? "";
    if (transfer?.files.length) {
      event.preventDefault();
      receive(readTransfer(transfer));
    } else if (text.trim() && !targetOf(event, "input:not([type=radio]), textarea")) {
      receive(makeEntries([{ name: "pasted", bytes: new Blob([text]) }]));
    }
  });
}

/** @param {Receiver} receive */
function listenForChoices(receive) {
  for (const button of findAll("[data-opens]")) {
    button.addEventListener("click", () => find(`#${button.dataset.opens}`).click());
  }
  for (const input of /** @type {HTMLInputElement[]} */ (findAll("input[type=file]"))) {
    input.addEventListener("change", () => {
      const files = [...(input.files ?? [])].map((bytes) => ({
        name: bytes.webkitRelativePath || bytes.name,
        bytes,
      }));
      const role = /** @type {Role | undefined} */ (input.dataset.role);
      input.value = "";
      if (files.length > 0) {
        receive(makeEntries(input.webkitdirectory ? asFolder(files) : files, role));
      }
    });
  }
}

/** @param {Receiver} receive */
export function listenForFiles(receive) {
  listenForChoices(receive);
  listenForDrops(receive);
  listenForPastes(receive);
}
