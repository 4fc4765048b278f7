// What the page's URL or an element's attributes ask for. Both use the command line's names.
import { InquestError } from "../engine/error.mjs";
import { DATA_ROLES, OPTIONS } from "../engine/options.mjs";
/** @import { Options } from "../inquest.mjs" */
/** @import { Option, Role } from "../engine/options.mjs" */

/** @typedef {ReturnType<typeof readSettings>} Settings */

/** @type {Map<string, Role>} */
const FILE_ROLES = new Map(DATA_ROLES);
OPTIONS.forEach(({ name, role }) => role && FILE_ROLES.set(name, role));

/**
 * A switch is on when it is merely there, as HTML's own are.
 * @param {string | null} text
 */
export const isOn = (text) => text !== null && !/^(0|false|no|off)$/i.test(text.trim());

/**
 * @param {Option} option
 * @param {URLSearchParams} parameters
 */
function valueOf({ name, kind }, parameters) {
  const texts = parameters.getAll(name).filter(Boolean);
  if (kind === "switch") {
    return isOn(parameters.get(name)) || undefined;
  }
  return kind === "list" && texts.length > 0 ? texts : texts.at(-1);
}

/**
 * @param {URLSearchParams} parameters
 * @returns {Options & Record<string, unknown>}
 */
function readOptions(parameters) {
  const pairs = OPTIONS.filter((option) => option.kind !== "file").map((option) => [
    option.key,
    valueOf(option, parameters),
  ]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
}

/** @param {URLSearchParams} parameters */
export function readSettings(parameters) {
  return {
    sources: [...parameters].flatMap(([name, address]) => {
      const role = FILE_ROLES.get(name);
      return role && address ? [{ role, address }] : [];
    }),
    hashes: parameters.getAll("sha256"),
    section: parameters.get("section") || undefined,
    theme: parameters.get("theme") ?? undefined,
    isEmbedded: isOn(parameters.get("embed")),
    options: readOptions(parameters),
  };
}

/**
 * One hash for each file, or none at all.
 * @param {Settings} settings
 */
export function checkHashCount({ sources, hashes }) {
  if (hashes.length > 0 && hashes.length !== sources.length) {
    const counts = `${hashes.length} for ${sources.length}`;
    throw new InquestError("usage", `Give one sha256 for each file, in order: found ${counts}.`);
  }
}
