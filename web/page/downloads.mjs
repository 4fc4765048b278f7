// The outputs as files to save, each with the bytes that the command line gives.
import { zipSync } from "fflate";

import { isData } from "./workspace/state.mjs";
/** @import { Format, OutputFile } from "../inquest.mjs" */
/** @import { HostedReport } from "../host/host.mjs" */
/** @import { RequestFile } from "../engine/request.mjs" */
/** @import { Outcome } from "./workspace/outcome.mjs" */

/** The earliest time that a zip can hold, so that the same report gives the same zip. */
const ZIP_TIME = new Date(1980, 0, 1, 12);

const TASK_STEMS = {
  report: "report",
  compare: "comparison",
  calibrate: "calibration",
  history: "history",
  site: "site",
};

/** @param {OutputFile[]} files */
export function zip(files) {
  const contents = Object.fromEntries(files.map((file) => [file.name, file.bytes]));
  return zipSync(contents, { mtime: ZIP_TIME });
}

/**
 * Never the name of an input, which the download would be mistaken for.
 * @param {Outcome} outcome
 */
export function downloadStem({ plan, problems }) {
  const leftOut = new Set(problems.filter(({ member }) => !member).map(({ id }) => id));
  const entries = plan?.files.map(({ entry }) => entry) ?? [];
  const usable = entries.filter((entry) => isData(entry) && !leftOut.has(entry.id));
  if (plan?.task !== "report" || usable.length !== 1) {
    return TASK_STEMS[plan?.task ?? "report"];
  }
  const stem = usable[0].name.replace(/^.*\//s, "").replace(/\.[a-z]+(\.gz)?$/i, "");
  return `${stem.replace(/[^\p{L}\p{N}._-]+/gu, "-")}-report`;
}

/**
 * @param {HostedReport} report
 * @param {Format} format
 * @param {string} stem
 */
export async function makeDownload(report, format, stem) {
  const bytes = await report.render(format);
  if (format !== "md") {
    return { name: format === "canary" ? `${stem}.canary.json` : `${stem}.${format}`, bytes };
  }
  const files = [{ name: `${stem}.md`, bytes }, ...(await report.assets())];
  return { name: `${stem}.zip`, bytes: zip(files) };
}

/** @param {RequestFile[]} files */
export async function zipInputs(files) {
  const read = files.map(async ({ name, bytes }) => {
    const blob = new Blob([/** @type {BlobPart} */ (bytes)]);
    return { name, bytes: new Uint8Array(await blob.arrayBuffer()) };
  });
  return zip(await Promise.all(read));
}
