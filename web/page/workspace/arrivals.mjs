// Brings files into a workspace.
import { isBlob, sizeOf } from "../../engine/bytes.mjs";
import { removeEntries } from "./edits.mjs";
import { isData, showsInquiry, SIDES } from "./state.mjs";
/** @import { Entry, Side, Task, Workspace } from "./state.mjs" */

/** @typedef {Side | "sources"} Zone */

/**
 * @typedef {object} Circumstances
 * @property {Zone} [zone] where the files were dropped
 * @property {Side} [vacant] a side that has no file yet, while the other has
 * @property {Set<number>} [leftOut] the open files that cannot be read
 * @property {boolean} [awaitsSources] a PDF lacks the files that it was made from
 * @property {boolean} [replaces] the user's own word on files whose names are taken
 */

/**
 * A file or folder whose name was taken.
 * @typedef {{ name: string, wasReplaced: boolean }} Clash
 */

/** A report takes one file in each of these roles. */
const SINGLE_ROLES = ["notes", "write-up"];

/** @param {Entry} entry the folder that it came in, or else its own name */
const parcelName = (entry) => entry.folder?.name ?? entry.name;

/**
 * @param {Entry[]} entries
 * @returns {Map<string, Entry[]>}
 */
function byParcel(entries) {
  const parcels = new Map();
  for (const entry of entries) {
    const name = parcelName(entry);
    parcels
      .set(name, parcels.get(name) ?? [])
      .get(name)
      .push(entry);
  }
  return parcels;
}

/**
 * Each folder's files together, and each loose file alone, even beside another of its name.
 * @param {Entry[]} entries
 */
function parcelsOf(entries) {
  /** @type {Entry[][]} */
  const parcels = [];
  for (const entry of entries) {
    const last = parcels.at(-1);
    if (entry.folder && last?.[0].folder === entry.folder) {
      last.push(entry);
    } else {
      parcels.push([entry]);
    }
  }
  return parcels;
}

/**
 * Files too large to hold in memory are told apart by their size and time.
 * @param {Entry} one
 * @param {Entry | undefined} other
 */
function isSameFile({ bytes, modifiedAt, role }, other) {
  if (other?.role !== role || sizeOf(bytes) !== sizeOf(other.bytes)) {
    return false;
  }
  const theirs = other.bytes;
  return isBlob(bytes) || isBlob(theirs)
    ? modifiedAt === other.modifiedAt
    : bytes.every((byte, at) => byte === theirs[at]);
}

/**
 * Two runs may each have written "results.json", so a name alone does not make a correction. The
 * old file must be unreadable, or the new one saved since the old one was opened.
 * @param {Entry[]} parcel
 * @param {Entry[]} old
 * @param {Task} task
 * @param {Circumstances} circumstances
 */
function isCorrection(parcel, old, task, { zone, vacant, leftOut }) {
  if (old.every((entry) => leftOut?.has(entry.id) || !isData(entry))) {
    return true;
  }
  const isForOtherSide = zone ? old.some((entry) => entry.sides[task] !== zone) : !!vacant;
  const { openedAt = Infinity } = old[0];
  return !isForOtherSide && parcel.some(({ modifiedAt = 0 }) => modifiedAt > openedAt);
}

/**
 * @param {Entry[]} parcel
 * @param {(name: string) => boolean} isTaken
 * @returns {Entry[]}
 */
function numbered(parcel, isTaken) {
  const { folder } = parcel[0];
  const given = parcelName(parcel[0]);
  let name = given;
  for (let copy = 2; isTaken(name); copy++) {
    name = given.replace(folder ? /()$/ : /(\.[^./]*)?$/, ` (${copy})$1`);
  }
  const renamed = folder && { ...folder, name };
  return parcel.map((entry) => ({
    ...entry,
    name: name + entry.name.slice(given.length),
    folder: renamed,
    isOnDisk: false,
  }));
}

/**
 * A file keeps its side when it is replaced, and its answers only if its bytes are the same.
 * @param {Entry[]} parcel
 * @param {Map<string, Entry>} old by name
 */
const inheriting = (parcel, old) =>
  parcel.map((entry) => {
    const before = old.get(entry.name);
    const kept = before && isSameFile(entry, before) ? before : entry;
    return { ...kept, sides: { ...before?.sides, ...entry.sides } };
  });

/**
 * A loose file may mend the one file of its name that is left out of a folder.
 * @param {Entry} entry
 * @param {Entry[]} leftOut
 */
function mendedBy(entry, leftOut) {
  const namesakes = leftOut.filter(({ name }) => name.endsWith(`/${entry.name}`));
  return namesakes.length === 1 ? namesakes[0] : undefined;
}

/**
 * @param {Workspace} workspace
 * @param {Entry[]} arrivals
 * @param {Circumstances} circumstances
 */
function merge({ task, entries }, arrivals, circumstances) {
  const parcels = byParcel(entries);
  const leftOut = entries.filter((entry) => circumstances.leftOut?.has(entry.id));
  const isTaken = (/** @type {string} */ name) => parcels.has(name);
  const brought = new Set();
  /** @type {Clash[]} */
  const clashes = [];
  for (const parcel of parcelsOf(arrivals)) {
    const [first] = parcel;
    const name = parcelName(first);
    const old = parcels.get(name) ?? [];
    const byName = new Map(old.map((entry) => [entry.name, entry]));
    const mended = circumstances.replaces === false ? undefined : mendedBy(first, leftOut);
    const isSame = parcel.every((entry) => isSameFile(entry, byName.get(entry.name)));
    if (old.length === 0 && mended) {
      const siblings = parcels.get(parcelName(mended)) ?? [];
      const { folder, sides } = mended;
      const moved = { ...first, name: mended.name, folder, sides, isOnDisk: false };
      siblings[siblings.indexOf(mended)] = moved;
      leftOut.splice(leftOut.indexOf(mended), 1);
      clashes.push({ name: mended.name, wasReplaced: true });
    } else if (old.length === 0 || isSame) {
      parcels.set(name, inheriting(parcel, byName));
    } else if (brought.has(name) || first.isPasted) {
      const renamed = numbered(parcel, isTaken);
      parcels.set(parcelName(renamed[0]), renamed);
    } else {
      const wasReplaced = circumstances.replaces ?? isCorrection(parcel, old, task, circumstances);
      const placed = wasReplaced ? inheriting(parcel, byName) : numbered(parcel, isTaken);
      parcels.set(parcelName(placed[0]), placed);
      clashes.push({ name, wasReplaced });
    }
    brought.add(name);
  }
  return { entries: [...parcels.values()].flat(), clashes };
}

/**
 * The example, and a file in a role that only one can have, make way for what arrives.
 * @param {Workspace} workspace
 * @param {Entry[]} arrivals
 */
function makeWay(workspace, arrivals) {
  const roles = new Set(arrivals.map((entry) => entry.role));
  const going = workspace.entries.filter(
    ({ role, isExample }) => roles.has(role) && (isExample || SINGLE_ROLES.includes(role)),
  );
  const inquiry = roles.has("input") && showsInquiry(workspace) ? null : workspace.inquiry;
  const ids = going.map(({ id }) => id);
  return { ...removeEntries(workspace, ids), inquiry };
}

/**
 * A PDF, with what comes along with it, goes beside the work and changes nothing in it.
 * @param {Workspace} workspace
 * @param {Entry[]} arrivals
 * @param {Circumstances} [circumstances]
 * @returns {{ workspace: Workspace, clashes: Clash[] }}
 */
export function addEntries(workspace, arrivals, circumstances = {}) {
  const { zone, awaitsSources } = circumstances;
  const { inquiry, task } = workspace;
  const pdf = arrivals.find((entry) => entry.isPdf);
  if (pdf) {
    const sources = arrivals.filter((entry) => !entry.isPdf);
    return { workspace: { ...workspace, inquiry: { pdf, sources, isShown: false } }, clashes: [] };
  }
  if (inquiry && (zone === "sources" || (awaitsSources && showsInquiry(workspace)))) {
    const sources = [...inquiry.sources, ...arrivals];
    return { workspace: { ...workspace, inquiry: { ...inquiry, sources } }, clashes: [] };
  }
  const side = SIDES[task]?.find((each) => each === zone);
  const placed = arrivals.map((entry) =>
    side && isData(entry) ? { ...entry, sides: { [task]: side } } : entry,
  );
  const cleared = makeWay(workspace, arrivals);
  const { entries, clashes } = merge(cleared, placed, circumstances);
  return { workspace: { ...cleared, entries }, clashes };
}
