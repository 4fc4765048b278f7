// What a campaign offers to explore: its set-ups and its figures, before any is hidden or renamed.
import { analysisOf } from "../../view/analysis.mjs";
import { valuesOf } from "./state.mjs";
/** @import { HostedReport } from "../../host/host.mjs" */
/** @import { Workspace } from "./state.mjs" */

/** @typedef {{ id: string, name: string, system: string, sources: number[] }} Setup */

/**
 * The set-ups of one engine or machine, which differ in their models.
 * @typedef {object} System
 * @property {string} name
 * @property {Setup[]} setups
 * @property {string[] | undefined} files none if one of them holds another system too
 */

/**
 * @typedef {object} Figure
 * @property {string} title
 * @property {Map<string, [least: number, most: number]>} spans by statistic
 */

/** @typedef {{ systems: System[], figures: Map<string, Figure> }} Roster */

/**
 * The parts of docs/report.schema.json that are needed.
 * @typedef {object} Analysis
 * @property {Setup[]} [setups]
 * @property {{ name: string }[]} sources
 * @property {Record<string, { title: string }>} metrics
 * @property {{ metric: string, stat: string, value: number | null, setup?: string }[]} values
 */

/** The options that speak of what a roster lists. */
export const EXPLORING = ["hide", "rename", "price", "gpus", "axes"];

/** @type {Roster} */
export const NO_ROSTER = { systems: [], figures: new Map() };

/** @param {Analysis} analysis */
function systemsOf({ setups = [], sources }) {
  /** @type {Map<string, Setup[]>} */
  const bySystem = new Map();
  /** @type {Map<number, Set<string>>} */
  const systemsIn = new Map();
  for (const setup of setups) {
    bySystem.set(setup.system, [...(bySystem.get(setup.system) ?? []), setup]);
    for (const source of setup.sources) {
      systemsIn.set(source, (systemsIn.get(source) ?? new Set()).add(setup.system));
    }
  }
  return [...bySystem].map(([name, own]) => {
    const indices = [...new Set(own.flatMap((setup) => setup.sources))];
    const isApart = indices.every((index) => systemsIn.get(index)?.size === 1);
    return { name, setups: own, files: isApart ? indices.map((i) => sources[i].name) : undefined };
  });
}

/** @param {Analysis} analysis */
function figuresOf({ values, metrics }) {
  /** @type {Map<string, Figure>} */
  const figures = new Map();
  for (const { metric, stat, value, setup } of values) {
    if (setup && value !== null && value > 0) {
      const figure = figures.get(metric) ?? { title: metrics[metric].title, spans: new Map() };
      const [least, most] = figure.spans.get(stat) ?? [value, value];
      figure.spans.set(stat, [Math.min(least, value), Math.max(most, value)]);
      figures.set(metric, figure);
    }
  }
  return figures;
}

/**
 * @param {HostedReport} report made without any of EXPLORING
 * @returns {Promise<Roster>}
 */
export async function rosterOf(report) {
  const analysis = await analysisOf(report);
  return { systems: systemsOf(analysis), figures: figuresOf(analysis) };
}

/** @param {Roster} roster */
export const namesIn = ({ systems }) =>
  systems.flatMap(({ name, setups }) => [name, ...setups.map(({ id }) => id)]);

/**
 * "NAME=VALUE", or a value for all, whose name is then empty.
 * @param {string} line
 */
export function splitNamed(line) {
  const equals = line.lastIndexOf("=");
  return { name: line.slice(0, Math.max(equals, 0)).trim(), value: line.slice(equals + 1).trim() };
}

/**
 * The workspace as the core must be given it. What was said of a set-up rests while its files are
 * away, and a price follows its set-up to a new name.
 * @param {Workspace} workspace
 * @param {Roster} roster
 * @param {Set<string>} met the names of every roster so far; any other is the core's to refuse
 * @returns {Workspace}
 */
export function fittedTo(workspace, roster, met) {
  const present = new Set(namesIn(roster));
  const applies = (/** @type {string} */ name) => present.has(name) || !met.has(name);
  const named = (/** @type {string} */ key) =>
    valuesOf(workspace, key).filter((line) => applies(splitNamed(line).name));
  const rename = named("rename");
  const newNames = new Map(rename.map(splitNamed).map(({ name, value }) => [name, value]));
  const followed = (/** @type {string} */ line) => {
    const { name, value } = splitNamed(line);
    return newNames.has(name) ? `${newNames.get(name)}=${value}` : line;
  };
  const hide = valuesOf(workspace, "hide").filter(applies);
  const leavesOne = shownIds(roster, hide).length > 0;
  const options = {
    ...workspace.options,
    rename,
    hide: leavesOne ? hide : [],
    price: named("price").map(followed),
    gpus: named("gpus").map(followed),
  };
  return { ...workspace, options };
}

/**
 * @param {Roster} roster
 * @param {string[]} hide
 */
export function shownIds({ systems }, hide) {
  const hidden = new Set(hide.map((name) => name.toLowerCase()));
  return systems
    .flatMap((system) => system.setups)
    .filter(({ id, name, system }) => ![id, name, system].some((n) => hidden.has(n.toLowerCase())))
    .map(({ id }) => id);
}
