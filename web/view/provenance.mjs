// Says where a value came from, in the words of the JSON output.
import { make } from "./dom.mjs";

/**
 * The parts of docs/report.schema.json that are shown.
 * @typedef {object} Value
 * @property {string} id
 * @property {number[]} sources
 * @property {Record<string, string | number>} group
 * @property {string} metric
 * @property {string} stat
 * @property {number | null} value
 * @property {string | null} unit
 * @property {number | null} n
 * @property {[number, number] | null} interval
 * @property {string | null} missing
 * @property {string | null} formula
 * @property {string | null} pointer
 * @property {string | null} verdict
 * @property {string[]} caveats
 *
 * @typedef {object} Analysis
 * @property {Value[]} values
 * @property {{ name: string, sha256: string }[]} sources
 * @property {Record<string, { title: string, definition: string | null }>} metrics
 * @property {{ source: number, pointer: string, rule: string | null, detail: string | null }[]} checks
 * @property {{ id: string, author: string, label: string | null, text: string }[]} caveats
 */

/** @typedef {[term: string, ...content: (Node | string)[]]} Fact */

const SHORT_HASH_LENGTH = 12;
const MAX_LISTED_SOURCES = 6;
const MAX_SUMMARISED = 4;

/** A double holds 15 digits or more, and arithmetic blurs the last of them. */
const SHOWN_DIGITS = 10;

/** @param {number | string} value */
const withoutNoise = (value) =>
  typeof value === "number" && !Number.isInteger(value)
    ? Number(value.toPrecision(SHOWN_DIGITS))
    : value;

/**
 * The audit's reasons quote computed figures in full.
 * @param {string} text
 */
const textWithoutNoise = (text) =>
  text.replace(/\d+\.\d{11,}/g, (number) => `${withoutNoise(Number(number))}`);

/** @param {string} text */
const code = (text) => make("code", {}, text);

/**
 * @param {Analysis} analysis
 * @param {Value} value
 */
function describeSources(analysis, { sources }) {
  const lines = sources.slice(0, MAX_LISTED_SOURCES).map((index) => {
    const { name, sha256 } = analysis.sources[index];
    return make("div", {}, `${name} (SHA-256 ${sha256.slice(0, SHORT_HASH_LENGTH)})`);
  });
  const rest = sources.length - lines.length;
  return [...lines, rest > 0 ? `and ${rest} more` : ""];
}

/**
 * @param {Analysis} analysis
 * @param {Value} value
 */
function describeAudit(analysis, { verdict, formula, sources, pointer }) {
  if (!verdict) {
    return [formula ? "No stated figure is checked against it." : "Taken as stated; not checked."];
  }
  const check = analysis.checks.find((c) => c.pointer === pointer && sources.includes(c.source));
  const reasons = [check?.rule, check?.detail].map((text) =>
    text ? make("div", {}, textWithoutNoise(text)) : "",
  );
  return [make("strong", verdict === "contradicted" ? { class: "bad" } : {}, verdict), ...reasons];
}

/**
 * @param {Analysis} analysis
 * @param {Value} value
 * @returns {Fact[]}
 */
function factsOf(analysis, value) {
  const { group, interval, n, formula, pointer } = value;
  const definition = analysis.metrics[value.metric]?.definition;
  const withUnit = (/** @type {unknown} */ number) => `${number} ${value.unit ?? ""}`.trim();
  const labels = Object.entries(group).map(([name, label]) => `${name} ${withoutNoise(label)}`);
  /** @type {(Fact | false)[]} */
  const facts = [
    [
      "Value",
      value.value === null ? `missing: ${value.missing}` : withUnit(withoutNoise(value.value)),
    ],
    interval !== null && ["95 % interval", withUnit(interval.map(withoutNoise).join(" to "))],
    n !== null && ["Count", `${n}`],
    labels.length > 0 && ["Of", labels.join(", ")],
    ["Source", ...describeSources(analysis, value)],
    !!pointer && ["Pointer", code(pointer)],
    !!formula && ["Formula", formula],
    !!definition && ["Definition", definition],
    ["Audit", ...describeAudit(analysis, value)],
    ["Id", code(value.id)],
  ];
  return facts.filter((fact) => fact !== false);
}

/**
 * @param {Analysis} analysis
 * @param {Value} value
 */
function describeCaveats(analysis, value) {
  const ids = new Set(value.caveats);
  const items = analysis.caveats
    .filter((caveat) => ids.has(caveat.id))
    .map(({ author, label, text }) =>
      make(
        "li",
        {},
        label ? `${label}: ` : "",
        author === "archive" ? make("span", { class: "quotation" }, `“${text}”`) : text,
      ),
    );
  return items.length > 0
    ? [make("strong", {}, "Caveats"), make("ul", {}, ...items)]
    : [make("p", { class: "aside" }, "No caveat applies.")];
}

/**
 * @param {Analysis} analysis
 * @param {string} id
 */
export function describeValue(analysis, id) {
  const value = analysis.values.find((candidate) => candidate.id === id);
  if (!value) {
    return [make("p", {}, "The report's JSON output has no value ", code(id), ".")];
  }
  const title = analysis.metrics[value.metric]?.title ?? value.metric;
  const facts = factsOf(analysis, value).flatMap(([term, ...content]) => [
    make("dt", {}, term),
    make("dd", {}, ...content),
  ]);
  return [
    make("p", { class: "title" }, value.stat === "value" ? title : `${title}, ${value.stat}`),
    make("dl", { class: "facts" }, ...facts),
    ...describeCaveats(analysis, value),
  ];
}

/**
 * @param {string} heading
 * @param {string[]} items
 */
function summaryLine(heading, items) {
  const rest = items.length - MAX_SUMMARISED;
  const listed = [...items.slice(0, MAX_SUMMARISED), ...(rest > 0 ? [`and ${rest} more`] : [])];
  return make("div", {}, make("strong", {}, heading), " ", listed.join("; ") || "none");
}

/**
 * @param {Analysis} analysis
 * @param {string} id
 */
export function summariseValue(analysis, id) {
  const value = analysis.values.find((candidate) => candidate.id === id);
  if (!value) {
    return [];
  }
  const files = value.sources.map((index) => analysis.sources[index].name);
  const labels = analysis.caveats
    .filter((caveat) => value.caveats.includes(caveat.id))
    .map(({ label, text }) => label ?? text);
  return [summaryLine("From", files), summaryLine("Caveats", [...new Set(labels)])];
}
