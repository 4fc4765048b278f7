// The controls that explore a campaign. Each only sets an option: the core does the computing.
import { html, nothing } from "lit-html";

import { axesControls } from "./axes.mjs";
import { objectiveControls } from "./objectives.mjs";
import { setupControls } from "./setups.mjs";
/** @import { App } from "../../app.mjs" */

/** @param {App} app */
export function explorePanel(app) {
  if (app.workspace.task !== "report" || app.roster.systems.length === 0) {
    return nothing;
  }
  const isCampaign = app.roster.systems.flatMap(({ setups }) => setups).length > 1;
  return html`<details id="viewer-explore" data-group="Explore" ?open=${isCampaign}>
    <summary>Explore</summary>
    ${objectiveControls(app)} ${axesControls(app)} ${setupControls(app)}
  </details>`;
}
