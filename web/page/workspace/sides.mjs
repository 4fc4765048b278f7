// Puts the files of a comparison or a calibration on their sides. What the user set stays; the rest
// is guessed from the set-ups that the core finds and from names, or else left for the user to say.
import { sharedFolders } from "./names.mjs";
import { dataOf, SIDES } from "./state.mjs";
/** @import { Entry, Side, Task, Workspace } from "./state.mjs" */
/** @import { Survey } from "./survey.mjs" */

/**
 * Files that go on one side together.
 * @typedef {{ name: string, entries: Entry[] }} Group
 */

/**
 * @typedef {object} Placing
 * @property {Map<number, Side>} sides by the entry's id
 * @property {Set<number>} guessed
 * @property {Group[]} unsure those that the user must place
 */

/** @typedef {(entry: Entry) => string} PathOf */

/** @param {string} words */
const anyWord = (words) => new RegExp(`(^|[^a-z])(${words})([^a-z]|$)`, "i");

const SIDE_WORDS = {
  base: anyWord("base|baseline|before|old|default|control|main|master"),
  candidate: anyWord("candidate|cand|after|new|treatment|patched"),
  real: anyWord("real|trials?|measured"),
  sim: anyWord("sim|simulat[a-z]+|vidur"),
};
const NUMBERED_REPEAT = /(^|[^a-z])(r|run|rep|repeat|trial|seed)[-_ ]?\d/i;
const SIMULATOR_FORMATS = ["vidur", "frontier"];

/** @type {Placing} */
export const NO_PLACING = { sides: new Map(), guessed: new Set(), unsure: [] };

/**
 * The side that all of the paths name, if they name no other.
 * @param {string[]} paths
 * @param {Side[]} sides
 */
function sideNamedBy(paths, sides) {
  const named = sides.filter((side) => paths.every((path) => SIDE_WORDS[side].test(path)));
  return named.length === 1 ? named[0] : undefined;
}

/**
 * A file that holds several set-ups joins them, since it cannot be on two sides.
 * @param {Entry[]} entries
 * @param {Survey} survey
 * @param {PathOf} pathOf
 * @returns {Group[]} in the order of their first files
 */
function groupsOf(entries, { setups, formats }, pathOf) {
  /** @type {Map<number, { names: string[], ids: number[] }>} */
  const joined = new Map();
  for (const { name, ids } of setups) {
    const parts = [...new Set(ids.flatMap((id) => joined.get(id) ?? []))];
    const whole = {
      names: [...parts.flatMap((part) => part.names), name],
      ids: [...new Set([...parts.flatMap((part) => part.ids), ...ids])],
    };
    whole.ids.forEach((id) => joined.set(id, whole));
  }
  /** @type {Map<unknown, Group>} */
  const groups = new Map();
  for (const entry of entries) {
    const whole = joined.get(entry.id);
    if (whole || (setups.length === 0 && formats.has(entry.id))) {
      const group = groups.get(whole) ?? { name: whole?.names.join(", ") ?? "", entries: [] };
      group.name ||= pathOf(entry);
      group.entries.push(entry);
      groups.set(whole, group);
    }
  }
  return [...groups.values()];
}

/**
 * Two parts that the groups plainly fall into, if there are such.
 * @param {Group[]} groups
 * @param {PathOf} pathOf
 * @returns {Entry[][] | undefined}
 */
function twoParts(groups, pathOf) {
  if (groups.length === 2) {
    return groups.map((group) => group.entries);
  }
  const entries = groups.flatMap((group) => group.entries);
  const folderOf = (/** @type {Entry} */ entry) => pathOf(entry).replace(/(\/.*|[^/]*)$/s, "");
  const folders = [...new Set(entries.map(folderOf))];
  const areRepeats = entries.every((entry) => NUMBERED_REPEAT.test(folderOf(entry) || entry.name));
  if (groups.length === 1 && areRepeats) {
    return undefined;
  }
  if (folders.length === 2 && !folders.includes("")) {
    return folders.map((folder) => entries.filter((entry) => folderOf(entry) === folder));
  }
  return groups.length === 1 && entries.length === 2 ? entries.map((entry) => [entry]) : undefined;
}

/**
 * @typedef {object} Guessing
 * @property {Map<number, Side>} sides so far
 * @property {(entries: Entry[], side: Side) => void} put places those that have no side yet
 * @property {PathOf} pathOf
 */

/**
 * @param {Group[]} groups
 * @param {Guessing} guessing
 */
function guessComparison(groups, { sides, put, pathOf }) {
  const sidesOf = (/** @type {Entry[]} */ entries) =>
    new Set(entries.flatMap(({ id }) => sides.get(id) ?? []));
  const namedSide = (/** @type {Entry[]} */ entries) =>
    sideNamedBy(entries.map(pathOf), ["base", "candidate"]);
  const open = groups.filter((group) => sidesOf(group.entries).size === 0);
  for (const { entries } of groups) {
    const [side, another] = sidesOf(entries);
    if (side && !another) {
      put(entries, side);
    }
  }

  const files = open.flatMap((group) => group.entries);
  const taken = sidesOf(groups.flatMap((group) => group.entries));
  const vacant = /** @type {Side[]} */ (["base", "candidate"]).filter((side) => !taken.has(side));
  const named = files.map((entry) => namedSide([entry]));
  const parts = vacant.length === 2 ? twoParts(open, pathOf) : undefined;
  const namesSuffice = open.length === 1 || vacant.every((side) => named.includes(side));
  if (named.every(Boolean) && namesSuffice) {
    files.forEach((entry, index) => put([entry], named[index] ?? "base"));
  } else if (parts) {
    const [first, second] = parts.map(namedSide);
    const isReversed = first !== second && (first === "candidate" || second === "base");
    put(parts[Number(isReversed)], "base");
    put(parts[Number(!isReversed)], "candidate");
  } else if (open.length === 1 && vacant.length > 0) {
    put(files, vacant[0]);
  }
}

/**
 * A replay looks like a trial, so only its format or its name can show what it is.
 * @param {Group[]} groups
 * @param {Guessing} guessing
 * @param {Survey} survey
 */
function guessCalibration(groups, { sides, put, pathOf }, { formats }) {
  const files = groups.flatMap((group) => group.entries);
  const namedAs = (/** @type {Side} */ side, /** @type {string} */ path) =>
    sideNamedBy([path], ["real", "sim"]) === side;
  /** @type {((entry: Entry) => boolean)[]} */
  const signs = [
    ({ id }) => SIMULATOR_FORMATS.includes(formats.get(id) ?? ""),
    ({ name }) => namedAs("sim", name.replace(/^.*\//s, "")),
    (entry) => namedAs("sim", pathOf(entry)),
  ];
  const hasReplay = () => files.some(({ id }) => sides.get(id) === "sim");
  const marked = signs.map((isSign) => files.filter(isSign)).find((found) => found.length > 0);
  if (marked && !hasReplay() && (marked.length < files.length || files.length === 1)) {
    put(marked, "sim");
  }
  put(
    files.filter((entry) => hasReplay() || groups.length === 1 || namedAs("real", pathOf(entry))),
    "real",
  );
}

/**
 * A log or a side file goes with the files of the nearest folder that has any.
 * @param {Entry[]} followers
 * @param {Entry[]} leaders
 * @param {Guessing} guessing
 * @param {Side} otherwise
 */
function follow(followers, leaders, { sides, put }, otherwise) {
  const foldersOf = (/** @type {Entry} */ { name }) =>
    [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index)).reverse();
  /** @type {Map<string, Set<Side | undefined>>} */
  const sidesIn = new Map();
  for (const leader of leaders) {
    for (const folder of foldersOf(leader)) {
      sidesIn.set(folder, (sidesIn.get(folder) ?? new Set()).add(sides.get(leader.id)));
    }
  }
  for (const entry of followers) {
    const [nearest] = foldersOf(entry).flatMap((folder) => sidesIn.get(folder) ?? []);
    const [side] = nearest?.size === 1 ? nearest : [otherwise];
    if (side) {
      put([entry], side);
    }
  }
}

/**
 * @param {Task} task
 * @param {Entry[]} entries the data files
 * @param {Survey} survey
 * @returns {Placing}
 */
export function placeOnSides(task, entries, survey) {
  const shared = sharedFolders(entries).length;
  /** @type {Map<number, Side>} */
  const sides = new Map();
  const guessed = new Set();
  for (const entry of entries) {
    const side = entry.sides[task];
    if (side) {
      sides.set(entry.id, side);
    }
  }
  const isOpen = (/** @type {Entry} */ entry) => !sides.has(entry.id);
  /** @type {Guessing} */
  const guessing = {
    sides,
    pathOf: (entry) => entry.name.slice(shared),
    put(files, side) {
      for (const { id } of files.filter(isOpen)) {
        sides.set(id, side);
        guessed.add(id);
      }
    },
  };

  const groups = groupsOf(entries, survey, guessing.pathOf);
  const leaders = new Set(groups.flatMap((group) => group.entries));
  (task === "compare" ? guessComparison : guessCalibration)(groups, guessing, survey);
  const followers = entries.filter((entry) => !leaders.has(entry));
  follow(followers, [...leaders], guessing, task === "compare" ? "base" : "real");
  const unsure = groups
    .map((group) => ({ ...group, entries: group.entries.filter(isOpen) }))
    .filter((group) => group.entries.length > 0);
  return { sides, guessed, unsure };
}

/**
 * An earlier placing, as far as it still holds for a workspace that has changed since.
 * @param {Placing} placing
 * @param {Workspace} workspace
 * @returns {Placing}
 */
export function placingFor(placing, workspace) {
  const { task } = workspace;
  const sides = new Map();
  const guessed = new Set();
  for (const { id, sides: chosen } of dataOf(workspace)) {
    const guess = SIDES[task]?.find((side) => side === placing.sides.get(id));
    if (chosen[task]) {
      sides.set(id, chosen[task]);
    } else if (guess) {
      sides.set(id, guess);
      guessed.add(id);
    }
  }
  return { ...placing, sides, guessed };
}
