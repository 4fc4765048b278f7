// What the page's URL or an element's attributes ask for. Both use the command line's names.
import { DATA_ROLES, OPTIONS } from "../engine/options.mjs";
/** @import { Options, View } from "../inquest.mjs" */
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

/**
 * The part of a report that a URL, an element or a message asks for.
 * @param {Record<string, any>} fields
 * @returns {View | undefined} undefined for the whole
 */
export const partOf = ({ section, figure, value }) =>
  section || figure || value ? { section, figure, value } : undefined;

/** @param {URLSearchParams} parameters */
export function readSettings(parameters) {
  return {
    sources: [...parameters].flatMap(([name, address]) => {
      const role = FILE_ROLES.get(name);
      return role && address ? [{ role, address }] : [];
    }),
    hashes: parameters.getAll("sha256"),
    timeout: parameters.get("timeout") || undefined,
    part: partOf(Object.fromEntries(parameters)),
    theme: parameters.get("theme") ?? undefined,
    isEmbedded: isOn(parameters.get("embed")),
    options: readOptions(parameters),
  };
}
