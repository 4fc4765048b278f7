// A report's JSON output, rendered when it is first needed and then shared.
/** @import { HostedReport } from "../host/host.mjs" */

/** @type {WeakMap<HostedReport, Promise<any>>} */
const parsed = new WeakMap();

/** @param {HostedReport} report */
export function analysisOf(report) {
  const analysis = parsed.get(report) ?? report.text("json").then(JSON.parse);
  parsed.set(report, analysis);
  return analysis;
}
