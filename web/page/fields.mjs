// The options that the page has a field for, and what it calls them.
import { camelCase } from "../engine/options.mjs";
import { renameFlags } from "../view/flags.mjs";

/**
 * @typedef {object} Field
 * @property {string} key the option's
 * @property {string} label
 * @property {string} [hint]
 * @property {"line" | "lines" | "text" | "date" | "switch" | "choice"} control
 * @property {Record<string, string>} [choices] labels by value; the default's value is empty
 */

/** @type {Record<string, Field[]>} */
export const GROUPS = {
  "Title and notes": [
    { key: "title", label: "Title", control: "line" },
    { key: "author", label: "Author", control: "line" },
    { key: "date", label: "Date", control: "date" },
    { key: "paper", label: "Paper", control: "choice", choices: { "": "A4", letter: "Letter" } },
    {
      key: "notes",
      label: "Notes",
      hint: "Markdown. {{value-id}} prints a computed value.",
      control: "text",
    },
    {
      key: "attach",
      label: "Sources inside the PDF",
      control: "choice",
      choices: { "": "Cleaned copies", always: "Originals", never: "None" },
    },
    {
      key: "show",
      label: "Withheld text to show",
      hint: "One place a line, such as /description",
      control: "lines",
    },
  ],
  Objectives: [
    {
      key: "slo",
      label: "Objectives to meet",
      hint: "One a line, such as ttft_ms<=1000 or p99(tpot_ms)<=20",
      control: "lines",
    },
    { key: "sloTarget", label: "Target share", hint: "Such as 0.95", control: "line" },
    {
      key: "failOn",
      label: "Fail on a change of",
      hint: "One a line, such as ttft:p95:5%",
      control: "lines",
    },
    { key: "failUnclear", label: "Fail an unclear change too", control: "switch" },
  ],
  "Set-ups": [
    {
      key: "setup",
      label: "Set-ups by path",
      hint: "One a line, such as h100=results/h100",
      control: "lines",
    },
    { key: "pool", label: "Pool runs as repeats", control: "switch" },
    {
      key: "price",
      label: "Prices",
      hint: "Dollars a GPU-hour, such as h100=2.49",
      control: "lines",
    },
    { key: "gpus", label: "GPU counts", hint: "One a line, such as h100=8", control: "lines" },
  ],
  "Table columns": [
    { key: "unit", label: "Units", hint: "One a line, such as latency=ms", control: "lines" },
    {
      key: "column",
      label: "Column names",
      hint: "One a line, such as ttft=first_byte",
      control: "lines",
    },
    { key: "groupBy", label: "Group by", hint: "One column a line", control: "lines" },
  ],
};

/** @type {Field} */
export const DETAIL = {
  key: "detail",
  label: "Detail",
  control: "choice",
  choices: { brief: "Brief", "": "Standard", full: "Full" },
};

/** @type {Field[]} */
const FIELDS = [...Object.values(GROUPS).flat(), DETAIL];

/** The flags whose controls are no fields of their own. */
const OTHER_CONTROLS = new Map([
  ["meta", "Add a sidecar"],
  ["font", "Add a font"],
  ["write-up", "Add a write-up"],
  ["no-attach", "Sources inside the PDF"],
  ["hide", "Explore"],
  ["rename", "Explore"],
  ["axes", "Explore"],
  ["base", "Base"],
  ["candidate", "Candidate"],
  ["real", "Real"],
  ["sim", "Simulated"],
]);

export const isEmbedded = () => document.body.classList.contains("embedded");

/** @param {string} flag without its dashes */
export const fieldFor = (flag) => FIELDS.find((field) => field.key === camelCase(flag));

/**
 * The core speaks of flags. An embedded page has no controls, and is steered by its address.
 * @param {string} text
 */
export function inPageWords(text) {
  if (isEmbedded()) {
    return renameFlags(text, (flag) => `the “${flag}” parameter`);
  }
  return renameFlags(text, (flag) => {
    const label = fieldFor(flag)?.label ?? OTHER_CONTROLS.get(flag);
    return label && `“${label}”`;
  });
}
