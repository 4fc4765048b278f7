// What the page says while it has nothing to show: the task, and the files to bring next.
import { find } from "../view/dom.mjs";
/** @import { Role } from "../engine/request.mjs" */
/** @import { Task } from "./workspace.mjs" */

const HEADINGS = {
  report: "No report yet",
  compare: "Compare two set-ups",
  calibrate: "Calibrate a simulator",
  site: "Publish an archive as a site",
  verify: "Verify a PDF",
};

/** @type {Partial<Record<Role | Task | "verify", string>>} */
const WANTED = {
  report: "Drop other files here",
  site: "Drop the archive’s folder here",
  verify: "Drop the files that the PDF was made from",
  base: "Drop the runs of the base, the set-up to compare against",
  candidate: "Now drop the runs of the candidate",
  real: "Drop the real trials, a per-request file for each",
  sim: "Now drop the simulator’s per-request file",
};

/**
 * @param {Task | "verify"} task
 * @param {Role | undefined} lacking
 */
export function showPrompt(task, lacking) {
  find("#viewer-heading").textContent = HEADINGS[task];
  find("#viewer-prompt").hidden = !lacking;
  find("#viewer-prompt > p").textContent = (lacking && WANTED[lacking]) ?? WANTED[task] ?? "";
}
