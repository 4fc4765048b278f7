// What the page says while it has nothing to show: the task, and the files to bring next.
import { html, nothing } from "lit-html";

import { dataOf, showsInquiry, SIDES } from "../workspace/state.mjs";
import { chooserButton, namesOf, SIDE_LABELS } from "./parts.mjs";
/** @import { App } from "../app.mjs" */
/** @import { Side, Workspace } from "../workspace/state.mjs" */

const HEADINGS = {
  report: "No report yet",
  compare: "Compare two set-ups",
  calibrate: "Calibrate a simulator",
  history: "Follow results over time",
  site: "Publish an archive as a site",
  verify: "Verify a PDF",
};

/** @type {Record<string, string>} */
const WANTED = {
  report: "Drop other files here",
  history: "Drop dated runs, or a table with a row for each run",
  site: "Drop the archive’s folder here",
  verify: "Drop the files that the PDF was made from",
  base: "Drop the runs of the set-up to compare against",
  candidate: "Drop the runs of the set-up on trial",
  real: "Drop the trials, a per-request file for each",
  sim: "Drop the simulator’s per-request file",
};

const CHOOSERS = html`<div class="row">
  ${chooserButton("Choose files", "files")} ${chooserButton("Choose a folder", "folder")}
</div>`;

/** @param {Workspace} workspace */
const modeOf = (workspace) => (showsInquiry(workspace) ? "verify" : workspace.task);

/** @param {Workspace} workspace */
export const headingOf = (workspace) => HEADINGS[modeOf(workspace)];

/**
 * @param {App} app
 * @param {Side} side
 */
function sideTarget({ workspace, placing, outcome }, side) {
  const entries = dataOf(workspace).filter(({ id }) => placing.sides.get(id) === side);
  const isWanted = outcome.lacking.includes(side);
  return html`<div class="target ${isWanted ? "wanted" : ""}" data-zone=${side}>
    <p>${SIDE_LABELS[side]}</p>
    <p class="aside">${isWanted ? WANTED[side] : namesOf(entries)}</p>
    ${CHOOSERS}
  </div>`;
}

/** @param {App} app */
export function prompt(app) {
  const { lacking, verdict, report } = app.outcome;
  const mode = modeOf(app.workspace);
  const sides = mode === "verify" ? undefined : SIDES[mode];
  if (mode === "verify" ? report || verdict?.error : lacking.length === 0) {
    return nothing;
  }
  const targets = sides
    ? sides.map((side) => sideTarget(app, side))
    : html`<div class="target">
        <p role="status">${WANTED[mode]}</p>
        ${CHOOSERS}
      </div>`;
  return html`<div id="viewer-prompt">${targets}</div>`;
}
