// What the page's URL asks for.
/** @import { Role } from "../engine/request.mjs" */

/** @type {Map<string, Role>} */
const FILE_PARAMETERS = new Map([
  ["src", "input"],
  ["base", "base"],
  ["candidate", "candidate"],
  ["real", "real"],
  ["sim", "sim"],
  ["meta", "meta"],
]);

const OPTION_PARAMETERS = {
  slo: "slo",
  sloTarget: "slo-target",
  unit: "unit",
  column: "column",
  groupBy: "group-by",
};

/** @typedef {ReturnType<typeof readSettings>} Settings */

/** @param {string} search */
export function readSettings(search) {
  const parameters = new URLSearchParams(search);
  const options = Object.entries(OPTION_PARAMETERS).map(([option, name]) => [
    option,
    parameters.getAll(name).join("\n"),
  ]);
  return {
    sources: [...parameters].flatMap(([name, address]) => {
      const role = FILE_PARAMETERS.get(name);
      return role && address ? [{ role, address }] : [];
    }),
    hashes: parameters.getAll("sha256"),
    section: parameters.get("section") || undefined,
    theme: parameters.get("theme") ?? undefined,
    isEmbedded: ["1", "true"].includes(parameters.get("embed") ?? ""),
    /** @type {Record<string, string>} */
    options: Object.fromEntries(options),
  };
}
