// The groups of options in the side panel. Only those that the task takes are there.
import { html, nothing } from "lit-html";

import { GROUPS } from "../fields.mjs";
import { commonAnswers, setCommonAnswers } from "../workspace/edits.mjs";
import { takes } from "../workspace/plan.mjs";
import { dataOf } from "../workspace/state.mjs";
import { fieldControl, linesOf } from "./field.mjs";
import { choicesOf, chooserButton, controlOf } from "./parts.mjs";
/** @import { App } from "../app.mjs" */
/** @import { Field } from "../fields.mjs" */
/** @import { Answer, Workspace } from "../workspace/state.mjs" */

/**
 * @param {string} title
 * @param {unknown} content
 */
const group = (title, content) =>
  html`<details data-group=${title}>
    <summary>${title}</summary>
    ${content}
  </details>`;

/**
 * @param {App} app
 * @param {string} title
 */
function fieldGroup(app, title) {
  const { task, entries } = app.workspace;
  // A file of notes stands in for the field.
  const isShown = (/** @type {Field} */ { key }) =>
    takes(task, key) && !entries.some(({ role }) => role === key);
  const fields = GROUPS[title];
  const controls = fields.map((field) => (isShown(field) ? fieldControl(app, field) : nothing));
  return fields.some(isShown) ? group(title, controls) : nothing;
}

/**
 * The files that the fields about tables speak of.
 * @param {Workspace} workspace
 */
function answered(workspace) {
  const data = dataOf(workspace);
  const chosen = data.filter(({ id }) => id === workspace.answering);
  return chosen.length > 0 ? chosen : data;
}

/**
 * @param {App} app
 * @param {Field} field
 */
function answerField(app, field) {
  const option = /** @type {Answer["option"]} */ (field.key);
  return fieldControl(app, field, {
    name: option,
    label: field.label,
    text: commonAnswers(answered(app.workspace), option).join("\n"),
    write: (before, text) => setCommonAnswers(before, answered(before), option, linesOf(text)),
  });
}

/** @param {App} app */
function tableGroup(app) {
  const data = dataOf(app.workspace);
  const chosen = answered(app.workspace);
  /** @type {[string, string][]} */
  const choices = data.map(({ id, name }) => [`${id}`, name]);
  const choose = (/** @type {Event} */ event) =>
    app.amend({ ...app.workspace, answering: Number(controlOf(event).value) });
  const scope = html`<label class="field">
    Applies to
    <select @change=${choose}>
      ${choicesOf([["", "The files that are open now"], ...choices], chosen.length > 1 ? "" : `${chosen[0]?.id}`)}
    </select>
  </label>`;
  const fields = GROUPS["Table columns"].map((field) => answerField(app, field));
  return data.length > 0
    ? group("Table columns", html`${data.length > 1 ? scope : nothing}${fields}`)
    : nothing;
}

/** @param {App} app */
function companionGroup({ workspace }) {
  const writeUp = html`<p>A write-up’s numbers are checked against the results.</p>
    ${chooserButton("Add a write-up", "write-up")}`;
  return group(
    "More files",
    html`<p>A sidecar declares the model, engine, hardware and caveats that the files lack.</p>
      ${chooserButton("Add a sidecar", "meta")}
      ${takes(workspace.task, "write-up") ? writeUp : nothing}
      <p>A TrueType font supplies characters that the PDF’s own font lacks.</p>
      ${chooserButton("Add a font", "font")}`,
  );
}

/** @param {App} app */
export const optionsPanel = (app) =>
  html`<div id="viewer-options">
    ${fieldGroup(app, "Title and notes")} ${fieldGroup(app, "Objectives")}
    ${fieldGroup(app, "Set-ups")} ${tableGroup(app)} ${companionGroup(app)}
  </div>`;
