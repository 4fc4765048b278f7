// Takes files that are dropped, chosen or pasted.
import { messageOf } from "../engine/error.mjs";
import { findAll, find, targetOf } from "../view/dom.mjs";
/** @import { Role } from "../engine/request.mjs" */
/** @import { Found } from "./entries.mjs" */
/** @import { Zone } from "./workspace/arrivals.mjs" */

/** @typedef {(files: Promise<Found[]> | Found[], zone?: Zone) => void} Receiver */

const TEXT_FIELD = "textarea, input:not([type=radio], [type=checkbox], [type=range])";

/** @param {Event} event */
export const isInTextField = (event) => targetOf(event, TEXT_FIELD) !== null;

/** @param {Event} event */
const zoneOf = (event) =>
  /** @type {Zone | undefined} */ (targetOf(event, "[data-zone]")?.dataset.zone);

/**
 * A folder's files as the command line takes them: in order, and without hidden ones.
 * @param {Found[]} files
 * @returns {Found[]}
 */
function asFolder(files) {
  const keyOf = (/** @type {Found} */ file) => file.name.replaceAll("/", "\0");
  const visible = files.filter((file) => !file.name.includes("/."));
  const folder = { name: files[0]?.name.replace(/\/.*/s, ""), fileCount: visible.length };
  return visible
    .sort((left, right) => (keyOf(left) < keyOf(right) ? -1 : 1))
    .map((file) => ({ ...file, folder, isOnDisk: true }));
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
    const unavailable = `the browser cannot open it (${messageOf(error)})`;
    // Chromium gives no name for one that is not valid UTF-8.
    return [{ name: name.replace(/\/$/, "/unnamed"), bytes: new Blob(), unavailable }];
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
    return bytes ? [{ name: bytes.name, bytes, isOnDisk: true }] : [];
  });
  return (await Promise.all(found)).flat();
}

/** @param {Element | null} target a drop zone, or the whole page */
function highlight(target) {
  findAll(".dragging").forEach((each) => each.classList.toggle("dragging", each === target));
  target?.classList.add("dragging");
}

/** @param {Receiver} receive */
function listenForDrops(receive) {
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (hasFiles(event)) {
      event.preventDefault();
      highlight(targetOf(event, "[data-zone]") ?? document.body);
    }
  });
  addEventListener("dragleave", (event) => event.relatedTarget || highlight(null));
  addEventListener("drop", (event) => {
    highlight(null);
    if (event.dataTransfer && hasFiles(event)) {
      event.preventDefault();
      receive(readTransfer(event.dataTransfer), zoneOf(event));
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
    } else if (text.trim() && !isInTextField(event)) {
      receive([{ name: "pasted", bytes: new Blob([text]), isPasted: true }]);
    }
  });
}

/**
 * A button with `data-opens` opens that chooser, for the drop zone that the button stands in.
 * @param {Receiver} receive
 */
function listenForChoices(receive) {
  /** @type {Zone | undefined} */
  let zone;
  addEventListener("click", (event) => {
    const button = targetOf(event, "[data-opens]");
    if (button) {
      zone = zoneOf(event);
      find(`#viewer-choose-${button.dataset.opens}`).click();
    }
  });
  for (const input of /** @type {HTMLInputElement[]} */ (findAll("input[type=file]"))) {
    input.addEventListener("change", () => {
      const role = /** @type {Role} */ (input.dataset.role ?? "input");
      const files = [...(input.files ?? [])].map((bytes) => ({
        name: bytes.webkitRelativePath || bytes.name,
        bytes,
        role,
        isOnDisk: true,
      }));
      input.value = "";
      if (files.length > 0) {
        receive(input.webkitdirectory ? asFolder(files) : files, zone);
      }
      zone = undefined;
    });
  }
}

/** @param {Receiver} receive */
export function listenForFiles(receive) {
  listenForChoices(receive);
  listenForDrops(receive);
  listenForPastes(receive);
}
