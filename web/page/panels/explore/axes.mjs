// The choice of the frontier chart's axes, and of their statistics.
import { html, nothing } from "lit-html";

import { setOption } from "../../workspace/edits.mjs";
import { valuesOf } from "../../workspace/state.mjs";
import { choicesOf, controlOf } from "../parts.mjs";
/** @import { App } from "../../app.mjs" */
/** @import { Roster } from "../../workspace/roster.mjs" */

/** @typedef {{ metric: string, stat: string }} Axis */

/** Those in which one direction is better. The first that the runs have starts each axis. */
const ACROSS = ["output_rate_per_user", "ttft", "tpot", "itl", "e2e"];
const UP = [
  "output_throughput",
  "output_throughput_per_gpu",
  "request_throughput",
  "total_throughput",
];
const STATISTICS = ["value", "mean", "p50", "p90", "p95", "p99", "max"];
const LABELS = ["Horizontal axis", "Vertical axis"];

/**
 * @param {Roster} roster
 * @param {string} metric
 */
const statisticsOf = ({ figures }, metric) =>
  STATISTICS.filter((stat) => figures.get(metric)?.spans.has(stat));

/**
 * @param {Roster} roster
 * @param {string} text such as "p99(ttft)"
 * @returns {Axis}
 */
function parseAxis(roster, text) {
  const [, stat, metric = ""] = /^\s*(?:(\w+)\()?(\w+?)(?:_ms)?\)?\s*$/.exec(text) ?? [];
  return { metric, stat: stat ?? statisticsOf(roster, metric)[0] };
}

/**
 * A statistic that the metric lacks gives way to one that it has.
 * @param {Roster} roster
 * @param {Axis} axis
 */
function axisText(roster, { metric, stat }) {
  const known = statisticsOf(roster, metric);
  const usable = known.includes(stat) ? stat : (known[0] ?? "value");
  return usable === "value" ? metric : `${usable}(${metric})`;
}

/**
 * @param {App} app
 * @param {string[]} metrics on offer
 * @param {number} index of the axis
 */
function axisControl(app, metrics, index) {
  const { roster } = app;
  const [typed] = valuesOf(app.workspace, "axes");
  const starts = [ACROSS, UP].map((list) => list.find((m) => metrics.includes(m)) ?? metrics[0]);
  const axes = (typed?.split(",") ?? starts).map((text) => parseAxis(roster, text));
  const { metric, stat } = (typed && axes[index]) || { metric: "", stat: "" };
  const choose = (/** @type {keyof Axis} */ part) => (/** @type {Event} */ event) => {
    const { value } = controlOf(event);
    const chosen = axes.map((axis, at) => (at === index ? { ...axis, [part]: value } : axis));
    const text = value && chosen.map((axis) => axisText(roster, axis)).join(",");
    app.change("change the axes", setOption(app.workspace, "axes", text));
  };
  /** @type {[string, string][]} */
  const titles = [...new Set([...metrics, metric])]
    .filter(Boolean)
    .map((key) => [key, roster.figures.get(key)?.title ?? key]);
  const statistics = statisticsOf(roster, metric).filter((each) => each !== "value");
  const statistic = html`<select
    aria-label="Statistic of the ${LABELS[index].toLowerCase()}"
    @change=${choose("stat")}
  >
    ${choicesOf(
      statistics.map((each) => [each, each]),
      stat,
    )}
  </select>`;
  return html`<div class="axis">
    <label class="field">
      ${LABELS[index]}
      <select @change=${choose("metric")}>
        ${choicesOf([["", "Automatic"], ...titles], metric)}
      </select>
    </label>
    ${statistics.length > 0 ? statistic : nothing}
  </div>`;
}

/** @param {App} app */
export function axesControls(app) {
  const metrics = [...ACROSS, ...UP].filter((key) => statisticsOf(app.roster, key).length > 0);
  const isOfUse = metrics.length > 1 || "axes" in app.workspace.options;
  return isOfUse ? LABELS.map((_, index) => axisControl(app, metrics, index)) : nothing;
}
