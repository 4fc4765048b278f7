// The set-ups of a campaign: which are shown, what they are called and cost, and which are one.
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";

import { setOption } from "../../workspace/edits.mjs";
import { shownIds, splitNamed } from "../../workspace/roster.mjs";
import { valuesOf } from "../../workspace/state.mjs";
import { typing } from "../field.mjs";
import { choicesOf, controlOf } from "../parts.mjs";
import { numberField, WHOLE } from "./number.mjs";
/** @import { App } from "../../app.mjs" */
/** @import { Setup, System } from "../../workspace/roster.mjs" */
/** @import { Binding } from "../field.mjs" */

/** Each system lists the others, so a very long list goes without. */
const MAX_POOLABLE = 40;

/**
 * The line "NAME=VALUE" of a list option. An empty name stands for all set-ups.
 * @param {App} app
 * @param {string} key
 * @param {string} name
 * @param {string} label
 * @returns {Binding}
 */
function namedLine({ workspace }, key, name, label) {
  const isOwn = (/** @type {string} */ line) => splitNamed(line).name === name;
  return {
    name: `${key} ${name}`,
    label,
    text: splitNamed(valuesOf(workspace, key).filter(isOwn).at(-1) ?? "").value,
    write(before, text) {
      const value = text.replaceAll("=", " ").trim();
      const others = valuesOf(before, key).filter((line) => !isOwn(line));
      const own = value && value !== name ? [name ? `${name}=${value}` : value] : [];
      return setOption(before, key, [...others, ...own]);
    },
  };
}

/**
 * @param {App} app
 * @param {string[]} shown ids
 * @param {Setup[]} setups
 * @param {string} name
 */
function tick(app, shown, setups, name) {
  const own = setups.map(({ id }) => id);
  const others = shown.filter((id) => !own.includes(id));
  const count = shown.length - others.length;
  const flip = (/** @type {Event} */ event) => {
    const { checked } = controlOf(event);
    const kept = new Set(checked ? [...others, ...own] : others);
    const hide = app.roster.systems.flatMap((system) => {
      const gone = system.setups.map(({ id }) => id).filter((id) => !kept.has(id));
      return gone.length === system.setups.length ? [system.name] : gone;
    });
    app.change(`${checked ? "show" : "hide"} ${name}`, setOption(app.workspace, "hide", hide));
  };
  return html`<input
    type="checkbox"
    aria-label="Show ${name}"
    .checked=${live(count === own.length)}
    .indeterminate=${live(count > 0 && count < own.length)}
    ?disabled=${others.length === 0 && count === own.length}
    @change=${flip}
  />`;
}

/**
 * The core groups by file, so a system that shares a file with another cannot be moved.
 * @param {App} app
 * @param {System} system
 */
function poolChoice(app, system) {
  const { systems } = app.roster;
  const others = systems.filter((other) => other !== system && other.files);
  if (!system.files || others.length === 0 || systems.length > MAX_POOLABLE) {
    return nothing;
  }
  const pool = (/** @type {Event} */ event) => {
    const partner = others[Number(controlOf(event).value)];
    const name = partner.name.replaceAll("=", " ");
    const lines = [...(partner.files ?? []), ...(system.files ?? [])].map((f) => `${name}=${f}`);
    const all = [...new Set([...valuesOf(app.workspace, "setup"), ...lines])];
    app.change(`pool ${system.name}`, setOption(app.workspace, "setup", all));
  };
  /** @type {[string, string][]} */
  const choices = others.map(({ name }, index) => [`${index}`, name]);
  return html`<select aria-label="Pool ${system.name} with" @change=${pool}>
    ${choicesOf([["", "Pool with…"], ...choices], "")}
  </select>`;
}

/**
 * @param {App} app
 * @param {string[]} shown ids
 * @param {System} system
 */
function systemItem(app, shown, system) {
  const { name, setups } = system;
  const naming = namedLine(app, "rename", name, `Name of ${name}`);
  const field = typing(app, { ...naming, text: naming.text || name });
  const member = (/** @type {Setup} */ setup) =>
    html`<label class="tick member">
      ${tick(app, shown, [setup], setup.name)} ${setup.name.replace(`${name}, `, "")}
    </label>`;
  return html`<li>
    <div class="tick">
      ${tick(app, shown, setups, name)}
      <input
        class="name"
        aria-label=${naming.label}
        .value=${field.shown}
        @input=${field.type}
        @change=${field.leave}
        @blur=${field.leave}
      />
    </div>
    <div class="tick member">
      $ ${numberField(app, namedLine(app, "price", name, `Price of ${name}`))} GPUs
      ${numberField(app, namedLine(app, "gpus", name, `GPUs of ${name}`), WHOLE)}
      ${poolChoice(app, system)}
    </div>
    ${setups.length > 1 ? setups.map(member) : nothing}
  </li>`;
}

/** @param {App} app */
export function setupControls(app) {
  const { roster, workspace } = app;
  const left = shownIds(roster, valuesOf(workspace, "hide"));
  const shown = left.length > 0 ? left : shownIds(roster, []);
  const price = numberField(app, namedLine(app, "price", "", "Dollars for any GPU-hour"));
  const items = repeat(
    roster.systems,
    ({ name }) => name,
    (system) => systemItem(app, shown, system),
  );
  return html`<label class="tick price">Dollars for any GPU-hour ${price}</label>
    <ul aria-label="Set-ups">
      ${items}
    </ul>`;
}
