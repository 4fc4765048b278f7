// From the names that the core gives files back to the workspace's entries.
/** @import { Entry } from "./state.mjs" */

/**
 * The leading folders, with their slashes, that all the files share. A report leaves them out.
 * @param {{ name: string }[]} files
 */
export function sharedFolders(files) {
  let shared = files[0]?.name.replace(/[^/]*$/, "") ?? "";
  for (const { name } of files) {
    while (!name.startsWith(shared)) {
      shared = shared.replace(/[^/]*\/$/, "");
    }
  }
  return shared;
}

/**
 * Finds the entry that has a whole name, or that is an archive which holds a file of that name.
 * @param {Entry[]} entries
 * @returns {(name: string | undefined) => Entry | undefined}
 */
export function entryFinder(entries) {
  const byName = new Map(entries.map((entry) => [entry.name, entry]));
  return (name = "") => {
    let path = name;
    while (path && !byName.has(path)) {
      path = path.replace(/\/?[^/]*$/, "");
    }
    return byName.get(path);
  };
}
