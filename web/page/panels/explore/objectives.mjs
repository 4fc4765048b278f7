// A slider for each objective that ends in a number.
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";

import { setOption } from "../../workspace/edits.mjs";
import { valuesOf } from "../../workspace/state.mjs";
import { choicesOf, controlOf, removeButton } from "../parts.mjs";
import { numberField } from "./number.mjs";
/** @import { App } from "../../app.mjs" */
/** @import { Roster } from "../../workspace/roster.mjs" */
/** @import { Workspace } from "../../workspace/state.mjs" */

const LIMITED = /^\s*(.*[<>]=?)\s*([\d.]+)\s*$/;
const SUBJECT = /^(?:(\w+)\()?([a-z0-9_]+?)_(ms|s)\b/;
const LATENCIES = ["ttft", "tpot", "e2e"];
const STATISTICS = ["mean", "p50", "p90", "p95", "p99", "max"];

const STEPS = 100;
const DIGITS = 3;
/** The slider goes this many times past the runs' figures. */
const OVERSHOOT = 2;
const WIDEST_MS = [1, 100_000];

/**
 * The least and the greatest limit worth trying, in the objective's own unit.
 * @param {Roster} roster
 * @param {string} rule
 */
function spanOf({ figures }, rule) {
  const [, stat, metric, unit] = SUBJECT.exec(rule) ?? [];
  const spans = figures.get(metric)?.spans;
  const ends = spans?.get(stat) ?? STATISTICS.flatMap((each) => spans?.get(each) ?? []);
  const [least, most] = ends.length > 0 ? [Math.min(...ends), Math.max(...ends)] : WIDEST_MS;
  return [least / OVERSHOOT, most * OVERSHOOT].map((ms) => (unit === "s" ? ms / 1000 : ms));
}

/**
 * The scale is logarithmic, as a sweep's latencies span orders of magnitude.
 * @param {number[]} span
 * @param {number} step
 */
const limitAt = ([least, most], step) =>
  Number((least * (most / least) ** (step / STEPS)).toPrecision(DIGITS));

/**
 * @param {number[]} span
 * @param {number} limit
 */
const stepOf = ([least, most], limit) =>
  Math.round((STEPS * Math.log(limit / least)) / Math.log(most / least));

/**
 * A target without objectives is an error, so it goes with the last of them.
 * @param {Workspace} workspace
 * @param {number} index
 * @param {string | undefined} line
 */
function withObjective(workspace, index, line) {
  const lines = valuesOf(workspace, "slo").flatMap((old, at) =>
    at === index ? (line ?? []) : old,
  );
  const changed = setOption(workspace, "slo", lines);
  return lines.length > 0 ? changed : setOption(changed, "sloTarget", "");
}

/**
 * @param {App} app
 * @param {string} line
 * @param {number} index
 */
function slider(app, line, index) {
  const [, rule, limit] = LIMITED.exec(line) ?? [];
  if (!rule) {
    return nothing;
  }
  const span = spanOf(app.roster, rule);
  const write = (/** @type {Workspace} */ before, /** @type {string | number} */ to) =>
    withObjective(before, index, `${to}`.trim() ? `${rule}${to}` : undefined);
  const move = (/** @type {Event} */ event) => {
    const moved = write(app.workspace, limitAt(span, Number(controlOf(event).value)));
    app.change(`move ${rule}`, moved, { continues: true });
  };
  const remove = () => app.change(`remove ${line}`, write(app.workspace, ""));
  return html`<div class="objective">
    <code>${rule}</code>
    ${numberField(app, { name: `slo ${index}`, label: `Limit of ${rule}`, text: limit, write })}
    ${removeButton(line, remove)}
    <input
      type="range"
      max=${STEPS}
      aria-label="Move ${rule}"
      aria-valuetext=${limit}
      .value=${live(`${stepOf(span, Number(limit))}`)}
      @input=${move}
    />
  </div>`;
}

/** @param {App} app */
export function objectiveControls(app) {
  const { figures } = app.roster;
  /** @type {[string, string][]} */
  const offers = LATENCIES.flatMap((metric) =>
    STATISTICS.filter((stat) => figures.get(metric)?.spans.has(stat)).map(
      (stat) =>
        /** @type {[string, string]} */ ([
          `${stat}(${metric}_ms)<=`,
          `${stat} ${figures.get(metric)?.title}`,
        ]),
    ),
  );
  const add = (/** @type {Event} */ event) => {
    const rule = controlOf(event).value;
    const line = `${rule}${limitAt(spanOf(app.roster, rule), STEPS / 2)}`;
    const lines = [...valuesOf(app.workspace, "slo"), line];
    app.change(`add ${line}`, setOption(app.workspace, "slo", lines));
  };
  const adder = html`<select aria-label="Add an objective" @change=${add}>
    ${choicesOf([["", "Add an objective…"], ...offers], "")}
  </select>`;
  return html`${valuesOf(app.workspace, "slo").map((line, index) => slider(app, line, index))}
  ${offers.length > 0 ? adder : nothing}`;
}
