// One field of an option. What is typed is a draft until the field is left. It is in no <form>,
// because a sandboxed frame may not submit one.
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";

import { setDraft, setOption } from "../workspace/edits.mjs";
import { valuesOf } from "../workspace/state.mjs";
import { choicesOf, controlOf } from "./parts.mjs";
/** @import { App } from "../app.mjs" */
/** @import { Field } from "../fields.mjs" */
/** @import { Workspace } from "../workspace/state.mjs" */

/**
 * Where a field's text lives in the workspace.
 * @typedef {object} Binding
 * @property {string} name of its draft
 * @property {string} label
 * @property {string} text
 * @property {(workspace: Workspace, text: string) => Workspace} write
 */

const PLAIN_DATE = /^(\d{4}-\d\d-\d\d)?$/;

/** @param {string} text */
export const linesOf = (text) => text.split("\n").filter((line) => line.trim());

/**
 * The text to show and the listeners of any control that takes typing.
 * @param {App} app
 * @param {Binding} binding
 */
export function typing(app, { name, label, text, write }) {
  const commit = () => {
    const draft = app.workspace.drafts[name];
    const without = setDraft(app.workspace, name, undefined);
    if (draft === text) {
      app.amend(without);
    } else if (draft !== undefined) {
      app.change(`change ${label}`, write(without, draft));
    }
  };
  return {
    shown: live(app.workspace.drafts[name] ?? text),
    type: (/** @type {Event} */ event) =>
      app.amend(setDraft(app.workspace, name, controlOf(event).value)),
    // A field that a drawing removes loses the focus in the middle of that drawing.
    leave: () => queueMicrotask(commit),
  };
}

/**
 * @param {App} app
 * @param {Field} field
 * @returns {Binding}
 */
function optionBinding({ workspace }, { key, label, control }) {
  return {
    name: key,
    label,
    text: valuesOf(workspace, key).join("\n"),
    write: (before, text) => setOption(before, key, control === "lines" ? linesOf(text) : text),
  };
}

/**
 * @param {App} app
 * @param {Field} field
 * @param {Binding} binding
 */
function textControl(app, { key, control }, binding) {
  const { shown, type, leave } = typing(app, binding);
  if (control === "lines" || control === "text") {
    const isProse = control === "text";
    return html`<textarea
      name=${key}
      rows=${isProse ? 5 : 2}
      spellcheck=${isProse}
      .value=${shown}
      @input=${type}
      @blur=${leave}
    ></textarea>`;
  }
  const kind = control === "date" && PLAIN_DATE.test(binding.text) ? "date" : "text";
  return html`<input
    name=${key}
    type=${kind}
    .value=${shown}
    @input=${type}
    @change=${leave}
    @blur=${leave}
  />`;
}

/**
 * @param {App} app
 * @param {Field} field
 */
function choiceControl(app, { key, label, choices = {} }) {
  const given = app.workspace.options[key];
  const word = typeof given === "boolean" ? ["never", "always"][Number(given)] : `${given}`;
  const choose = (/** @type {Event} */ event) =>
    app.change(`change ${label}`, setOption(app.workspace, key, controlOf(event).value));
  return html`<select name=${key} @change=${choose}>
    ${choicesOf(Object.entries(choices), Object.hasOwn(choices, word) ? word : "")}
  </select>`;
}

/**
 * @param {App} app
 * @param {Field} field
 * @param {Binding} [binding] by default, to the option itself
 */
export function fieldControl(app, field, binding = optionBinding(app, field)) {
  const { key, label, hint, control } = field;
  if (control === "switch") {
    const flip = (/** @type {Event} */ event) =>
      app.change(`change ${label}`, setOption(app.workspace, key, controlOf(event).checked));
    const isOn = live(Boolean(app.workspace.options[key]));
    return html`<label class="tick">
      <input type="checkbox" name=${key} .checked=${isOn} @change=${flip} /> ${label}
    </label>`;
  }
  return html`<label class="field">
    ${label} ${hint ? html`<small>${hint}</small>` : nothing}
    ${control === "choice" ? choiceControl(app, field) : textControl(app, field, binding)}
  </label>`;
}
