// The outputs as files to save, each with the bytes that the command line gives.
import { zipSync } from "fflate";
/** @import { Format, OutputFile } from "../inquest.mjs" */
/** @import { HostedReport } from "../host/host.mjs" */
/** @import { Workspace } from "./workspace.mjs" */

/** The earliest time that a zip can hold, so that the same report gives the same zip. */
const ZIP_TIME = new Date(1980, 0, 1, 12);

const TASK_STEMS = {
  report: "report",
  compare: "comparison",
  calibrate: "calibration",
  site: "site",
};

/** @param {OutputFile[]} files */
export function zip(files) {
  const contents = Object.fromEntries(files.map((file) => [file.name, file.bytes]));
  return zipSync(contents, { mtime: ZIP_TIME });
}

/**
 * Never the name of an input, which the download would be mistaken for.
 * @param {Workspace} workspace
 */
export function downloadStem({ task, data }) {
  const usable = data.filter((entry) => !entry.problem);
  if (task !== "report" || usable.length !== 1) {
    return TASK_STEMS[task];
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
