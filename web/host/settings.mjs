// What the page's URL or an element's attributes ask for. Both use the command line's names.
import { InquestError } from "../engine/error.mjs";
/** @import { Role } from "../engine/request.mjs" */

/** @type {Map<string, Role>} */
const FILE_ROLES = new Map([
  ["src", "input"],
  ["base", "base"],
  ["candidate", "candidate"],
  ["real", "real"],
  ["sim", "sim"],
  ["meta", "meta"],
]);

const OPTION_NAMES = ["slo", "slo-target", "fail-on", "unit", "column", "group-by"];

/** The settings that decide what a report holds. */
export const CONTENT_SETTINGS = [...FILE_ROLES.keys(), "sha256", ...OPTION_NAMES];

/** @typedef {ReturnType<typeof readSettings>} Settings */

/** @param {string} name */
export const camelCase = (name) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

/** @param {URLSearchParams} parameters */
export function readSettings(parameters) {
  const given = OPTION_NAMES.filter((name) => parameters.get(name));
  return {
    sources: [...parameters].flatMap(([name, address]) => {
      const role = FILE_ROLES.get(name);
      return role && address ? [{ role, address }] : [];
    }),
    hashes: parameters.getAll("sha256"),
    section: parameters.get("section") || undefined,
    theme: parameters.get("theme") ?? undefined,
    isEmbedded: ["1", "true"].includes(parameters.get("embed") ?? ""),
    options: Object.fromEntries(given.map((name) => [camelCase(name), parameters.getAll(name)])),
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
