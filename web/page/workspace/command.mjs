// The command line that makes the same report as a plan.
import { DATA_ROLES, OPTIONS } from "../../engine/options.mjs";
import { requestOf } from "./plan.mjs";
/** @import { RequestFile } from "../../engine/request.mjs" */
/** @import { Plan } from "./plan.mjs" */
/** @import { Entry } from "./state.mjs" */

/**
 * @typedef {object} Command
 * @property {string[]} words after the program's name, and without the outputs
 * @property {RequestFile[]} unsaved what it names, but what exists only in this page
 */

const ATTACH_FLAGS = new Map([
  ["always", "--attach"],
  ["never", "--no-attach"],
]);

/** Where the files of a site go, unless they are one whole folder already. */
const SITE_FOLDER = "results";

/** @param {string} word */
const quoted = (word) =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** @param {string[]} words */
export const shellLine = (words) => ["inquest", ...words].map(quoted).join(" ");

/** @param {string} name */
const asPath = (name) => (name.startsWith("-") ? `./${name}` : name);

/**
 * A folder stands for its files where all of them are there.
 * @param {Entry[]} entries
 */
function pathsOf(entries) {
  const counts = new Map();
  entries.forEach(({ folder }) => counts.set(folder?.name, (counts.get(folder?.name) ?? 0) + 1));
  const paths = entries.map(({ name, folder }) =>
    folder && counts.get(folder.name) === folder.fileCount ? `${folder.name}/` : name,
  );
  return [...new Set(paths)].map(asPath);
}

/**
 * @param {[name: string, value: string]} option
 * @returns {string[]}
 */
function optionWords([name, value]) {
  // The command's own name says it.
  if (name === "history") {
    return [];
  }
  if (name === "attach") {
    return [ATTACH_FLAGS.get(value) ?? []].flat();
  }
  if (OPTIONS.find((option) => option.name === name)?.kind === "switch") {
    return [`--${name}`];
  }
  return value.startsWith("--") ? [`--${name}=${value}`] : [`--${name}`, value];
}

/**
 * @param {Plan} plan
 * @param {RequestFile[]} files
 */
function dataPart(plan, files) {
  const entriesIn = (/** @type {string} */ role) =>
    plan.files.filter((file) => file.role === role).map(({ entry }) => entry);
  const isUnsaved = (/** @type {Entry} */ entry) => !entry.isOnDisk;
  if (plan.task === "site") {
    const [path, ...others] = pathsOf(entriesIn("input"));
    const isWhole =
      path.endsWith("/") && others.length === 0 && !entriesIn("input").some(isUnsaved);
    const moved = files.map((file) => ({ ...file, name: `${SITE_FOLDER}/${file.name}` }));
    return isWhole
      ? { words: [path], unsaved: [] }
      : { words: [`${SITE_FOLDER}/`], unsaved: moved };
  }
  const words = [...DATA_ROLES.values()].flatMap((role) => {
    const paths = pathsOf(entriesIn(role));
    return role === "input" || paths.length === 0 ? paths : [`--${role}`, ...paths];
  });
  const names = new Set(plan.files.flatMap(({ entry }) => (isUnsaved(entry) ? [entry.name] : [])));
  return { words, unsaved: files.filter(({ name }) => names.has(name)) };
}

/**
 * @param {Plan} plan
 * @returns {Command}
 */
export function commandOf(plan) {
  const { files, options } = requestOf(plan);
  const flagOf = (/** @type {RequestFile} */ { role }) =>
    OPTIONS.find((option) => option.role === role)?.name;
  const companions = files.filter(flagOf);
  const onDisk = new Set(plan.files.flatMap(({ entry }) => (entry.isOnDisk ? [entry.name] : [])));
  const data = dataPart(
    plan,
    files.filter((file) => !flagOf(file)),
  );
  return {
    words: [
      plan.task,
      ...data.words,
      ...companions.flatMap((file) => [`--${flagOf(file)}`, asPath(file.name)]),
      ...options.flatMap(optionWords),
    ],
    unsaved: [...data.unsaved, ...companions.filter(({ name }) => !onDisk.has(name))],
  };
}
