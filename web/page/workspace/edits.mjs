// What the user can do to a workspace, apart from bringing files. Each gives a new workspace.
import { dataOf, isData, SIDES } from "./state.mjs";
/** @import { Role } from "../../engine/options.mjs" */
/** @import { Placing } from "./sides.mjs" */
/** @import { Answer, Entry, Side, Task, Workspace } from "./state.mjs" */

/** These speak of the user and not of the files, so they outlast the files. */
const PERSONAL_OPTIONS = ["author", "paper"];

/**
 * @template T
 * @param {Record<string, T>} record
 * @param {(key: string) => boolean} isKept
 */
export const keeping = (record, isKept) =>
  Object.fromEntries(Object.entries(record).filter(([key]) => isKept(key)));

/**
 * @param {Workspace} workspace
 * @param {number[]} ids
 * @param {(entry: Entry) => Partial<Entry>} changeOf
 * @returns {Workspace}
 */
export function changeEntries(workspace, ids, changeOf) {
  const chosen = new Set(ids);
  const entries = workspace.entries.map((entry) =>
    chosen.has(entry.id) ? { ...entry, ...changeOf(entry) } : entry,
  );
  return { ...workspace, entries };
}

/**
 * What was said about a set of files goes with the last of them.
 * @param {Workspace} workspace
 * @param {number[]} ids
 * @returns {Workspace}
 */
export function removeEntries(workspace, ids) {
  const removed = new Set(ids);
  const entries = workspace.entries.filter((entry) => !removed.has(entry.id));
  if (entries.some(isData) || dataOf(workspace).length === 0) {
    return { ...workspace, entries };
  }
  return {
    ...workspace,
    entries: entries.filter((entry) => entry.role === "font"),
    options: keeping(workspace.options, (key) => PERSONAL_OPTIONS.includes(key)),
    drafts: {},
    part: undefined,
  };
}

/**
 * @param {Workspace} workspace
 * @param {Task} task
 * @returns {Workspace}
 */
export const setTask = (workspace, task) => ({ ...showInquiry(workspace, false), task });

/**
 * @param {Workspace} workspace
 * @param {number} id
 * @param {Role} role
 */
export const setRole = (workspace, id, role) =>
  changeEntries(workspace, [id], () => ({ role, answers: [], sides: {}, mayBeWriteUp: false }));

/**
 * @param {Workspace} workspace
 * @param {number[]} ids
 * @param {(entry: Entry) => Side | undefined} sideOf
 */
const pinSides = (workspace, ids, sideOf) =>
  changeEntries(workspace, ids, (entry) => ({
    sides: { ...entry.sides, [workspace.task]: sideOf(entry) },
  }));

/**
 * Makes the sides that are shown the user's own, so that no later guess moves them.
 * @param {Workspace} workspace
 * @param {Placing} placing
 */
export const confirmSides = (workspace, { sides }) =>
  pinSides(workspace, [...sides.keys()], ({ id }) => sides.get(id));

/**
 * The other files stay where they are shown.
 * @param {Workspace} workspace
 * @param {Placing} placing
 * @param {number[]} ids
 * @param {Side} side
 */
export const moveToSide = (workspace, placing, ids, side) =>
  pinSides(confirmSides(workspace, placing), ids, () => side);

/**
 * @param {Workspace} workspace
 * @param {Placing} placing
 */
export function swapSides(workspace, { sides }) {
  const [first, second] = SIDES[workspace.task] ?? [];
  return pinSides(workspace, [...sides.keys()], ({ id }) => {
    const side = sides.get(id);
    return side === first ? second : side === second ? first : side;
  });
}

/**
 * @param {Workspace} workspace
 * @param {number} id
 * @param {Answer[]} answers
 */
export const addAnswers = (workspace, id, answers) =>
  changeEntries(workspace, [id], (entry) => ({ answers: [...entry.answers, ...answers] }));

/**
 * @param {Workspace} workspace
 * @param {number} id
 * @param {Answer} answer
 */
export const removeAnswer = (workspace, id, answer) =>
  changeEntries(workspace, [id], (entry) => ({
    answers: entry.answers.filter((other) => other !== answer),
  }));

/**
 * The values of an option that all of the files have, each for the whole file.
 * @param {Entry[]} entries
 * @param {Answer["option"]} option
 */
export function commonAnswers(entries, option) {
  const valuesOf = (/** @type {Entry} */ { answers }) =>
    answers.filter((each) => each.option === option && !each.member).map(({ value }) => value);
  const [first = [], ...others] = entries.map(valuesOf);
  return first.filter((value) => others.every((values) => values.includes(value)));
}

/**
 * Replaces the values that the files have in common. What one of them has alone stays.
 * @param {Workspace} workspace
 * @param {Entry[]} entries
 * @param {Answer["option"]} option
 * @param {string[]} values
 */
export function setCommonAnswers(workspace, entries, option, values) {
  const replaced = [...commonAnswers(entries, option), ...values];
  const isReplaced = (/** @type {Answer} */ answer) =>
    answer.option === option && !answer.member && replaced.includes(answer.value);
  const ids = entries.map(({ id }) => id);
  return changeEntries(workspace, ids, ({ answers }) => ({
    answers: [
      ...answers.filter((answer) => !isReplaced(answer)),
      ...values.map((value) => ({ option, value })),
    ],
  }));
}

/**
 * @param {Workspace} workspace
 * @param {string} key
 * @param {string | string[] | boolean} value an empty one removes the option
 * @returns {Workspace}
 */
export function setOption(workspace, key, value) {
  const others = keeping(workspace.options, (other) => other !== key);
  const isSet = typeof value === "boolean" ? value : `${value}`.trim() !== "";
  const options = isSet ? { ...workspace.options, [key]: value } : others;
  return { ...workspace, options, isTyped: true };
}

/**
 * @param {Workspace} workspace
 * @param {string} field
 * @param {string | undefined} text
 * @returns {Workspace}
 */
export function setDraft(workspace, field, text) {
  const others = keeping(workspace.drafts, (other) => other !== field);
  return { ...workspace, drafts: text === undefined ? others : { ...others, [field]: text } };
}

/**
 * @param {Workspace} workspace
 * @param {boolean} isShown
 * @returns {Workspace}
 */
export const showInquiry = (workspace, isShown) => ({
  ...workspace,
  inquiry: workspace.inquiry && { ...workspace.inquiry, isShown },
});

/**
 * @param {Workspace} workspace
 * @returns {Workspace}
 */
export const closeInquiry = (workspace) => ({ ...workspace, inquiry: null });
