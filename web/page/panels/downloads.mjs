// The outputs, and the command that makes them.
import { html, nothing } from "lit-html";

import { copyCommand, download } from "../actions.mjs";
import { DETAIL } from "../fields.mjs";
import { fieldControl } from "./field.mjs";
import { button } from "./parts.mjs";
import { showDisclosure } from "./privacy.mjs";
/** @import { Format } from "../../inquest.mjs" */
/** @import { App } from "../app.mjs" */

/** @type {[Format, string][]} */
const FORMATS = [
  ["pdf", "PDF"],
  ["html", "HTML"],
  ["md", "Markdown"],
  ["json", "JSON"],
  ["csv", "CSV"],
];

/**
 * @param {App} app
 * @returns {[Format | "site", string][]}
 */
function formatsOf({ outcome: { site, plan } }) {
  if (site) {
    return [["site", "The site, zipped"]];
  }
  return plan?.task === "calibrate" ? [...FORMATS, ["canary", "Canary"]] : FORMATS;
}

/** @param {App} app */
export function downloadsPanel(app) {
  const { report, site, plan } = app.outcome;
  if (!report && !site) {
    return nothing;
  }
  const buttons = formatsOf(app).map(([format, label], index) =>
    button(label, () => download(app, format), index === 0 ? "primary" : ""),
  );
  const forOwnWork = html`<div class="row">
    ${fieldControl(app, DETAIL)} ${button("Copy the command", () => copyCommand(app))}
  </div>`;
  return html`<section id="viewer-downloads" aria-labelledby="viewer-downloads-title">
    <h2 id="viewer-downloads-title">Download</h2>
    <div class="row">${buttons}</div>
    ${report ? html`<div class="row">${button("What text goes out", () => showDisclosure(app))}</div>` : nothing}
    ${plan ? forOwnWork : nothing}
  </section>`;
}
