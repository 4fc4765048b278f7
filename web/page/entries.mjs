// Makes the workspace's entries from files: reads them, and sees what each is.
import { decode } from "../engine/bytes.mjs";
import { asInquestError } from "../engine/error.mjs";
import { makeRequest } from "../engine/request.mjs";
import { isData, isMarkdown, makeEntry } from "./workspace/state.mjs";
/** @import { Host } from "../host/host.mjs" */
/** @import { Entry } from "./workspace/state.mjs" */

/** @typedef {Partial<Entry> & { name: string, bytes: Blob }} Found */

const OPENING_BYTES = 64 << 10;
const HEADING = /^(#{1,6} |={3,}\s*$)/m;
const SIDECAR = /"schema"\s*:\s*"inquest\.meta\//;

/** A small file is kept in memory: it is read once, and outlasts a change on the disk. */
const MAX_HELD_BYTES = 1 << 20;
const MAX_HELD_TOTAL = 64 << 20;

/**
 * A file that cannot be read has no opening here; the engine says why.
 * @param {Found} file
 * @param {boolean} isHeld
 */
async function read(file, isHeld) {
  try {
    const part = isHeld ? file.bytes : file.bytes.slice(0, OPENING_BYTES);
    const bytes = new Uint8Array(await part.arrayBuffer());
    return { bytes: isHeld ? bytes : file.bytes, opening: bytes.slice(0, OPENING_BYTES) };
  } catch {
    return { bytes: file.bytes, opening: new Uint8Array() };
  }
}

/**
 * Cancelling other work stops the thread, and this call with it.
 * @param {Host} host
 * @param {{ name: string, bytes: Uint8Array }[]} openings
 * @returns {Promise<string[]>}
 */
const kindsOf = (host, openings) =>
  host.kinds(openings).catch((error) => {
    if (asInquestError(error).code !== "cancelled") {
      throw error;
    }
    return kindsOf(host, openings);
  });

/**
 * @param {Entry} entry
 * @param {Uint8Array} opening
 * @returns {Entry}
 */
function recognised(entry, opening) {
  const text = decode(opening).trimStart();
  if (isData(entry) && isMarkdown(entry)) {
    return { ...entry, mayBeWriteUp: HEADING.test(text) };
  }
  if (!isData(entry) || entry.folder) {
    return entry;
  }
  if (text.startsWith("{") && SIDECAR.test(text) && !text.includes('"inquest.report/')) {
    return { ...entry, role: "meta" };
  }
  return { ...entry, isPdf: text.startsWith("%PDF-") };
}

/**
 * Passes over inquest's own outputs in a folder, as the command line does.
 * @param {Host} host
 * @param {Found[]} files
 * @returns {Promise<Entry[]>}
 */
export async function makeEntries(host, files) {
  let total = 0;
  const isHeld = (/** @type {Found} */ { bytes: { size } }) =>
    size <= MAX_HELD_BYTES && (total += size) <= MAX_HELD_TOTAL;
  const contents = await Promise.all(files.map((file) => read(file, isHeld(file))));
  const openings = files.map(({ name }, index) => ({ name, bytes: contents[index].opening }));
  const kinds = await kindsOf(host, openings);
  return files.flatMap((file, index) => {
    if (file.folder && kinds[index] === "output") {
      file.folder.fileCount--;
      return [];
    }
    const entry = makeEntry({
      ...file,
      bytes: contents[index].bytes,
      modifiedAt: file.bytes instanceof File ? file.bytes.lastModified : undefined,
      openedAt: Date.now(),
      isArchive: kinds[index] === "archive",
    });
    return [recognised(entry, contents[index].opening)];
  });
}

/**
 * Loose Markdown is a write-up if it is an article beside results, or if it holds no results.
 * @param {Host} host
 * @param {Entry} entry
 * @param {Entry[]} company the files that are open, and those that came with it
 * @returns {Promise<Entry>}
 */
export async function withLikelyRole(host, entry, company) {
  if (!isData(entry) || entry.folder || !isMarkdown(entry)) {
    return entry;
  }
  // A report takes one, so among several the user chooses.
  if (company.some((other) => other.name !== entry.name && !other.folder && isMarkdown(other))) {
    return entry;
  }
  if (entry.mayBeWriteUp && company.some((other) => isData(other) && !isMarkdown(other))) {
    return { ...entry, role: "write-up" };
  }
  const { role, name, bytes } = entry;
  try {
    await (await host.load(makeRequest([{ role, name, bytes }]))).close();
    return entry;
  } catch (error) {
    return asInquestError(error).code === "input" ? { ...entry, role: "write-up" } : entry;
  }
}
