// What the page asks of the user, and the guesses that it owns up to.
import { html, nothing } from "lit-html";

import { findAll } from "../../view/dom.mjs";
import * as edits from "../workspace/edits.mjs";
import { takes } from "../workspace/plan.mjs";
import { dataOf, SIDES } from "../workspace/state.mjs";
import { swap } from "./files.mjs";
import { button, controlOf, namesOf, SIDE_LABELS } from "./parts.mjs";
/** @import { App } from "../app.mjs" */
/** @import { Problem } from "../workspace/loading.mjs" */
/** @import { Group } from "../workspace/sides.mjs" */
/** @import { Answer, Side } from "../workspace/state.mjs" */
/** @import { Notice } from "./notices.mjs" */

const MAX_OFFERS = 4;
const UNITS = { s: "seconds", ms: "milliseconds", us: "microseconds", ns: "nanoseconds" };

/**
 * @param {App} app
 * @param {Problem[]} problems of the files that the answer is for
 * @param {Event} event
 */
function giveUnits(app, problems, event) {
  /** @type {HTMLSelectElement[]} */
  const selects = findAll("select", controlOf(event).closest(".notice") ?? undefined);
  if (!selects.every((select) => select.reportValidity())) {
    return;
  }
  let { workspace } = app;
  for (const { id, member } of problems) {
    /** @type {Answer[]} */
    const answers = selects.map(({ name, value }) => ({
      option: "unit",
      value: `${name}=${value}`,
      member,
    }));
    workspace = edits.addAnswers(workspace, id, answers);
  }
  app.change("give units", workspace);
}

/**
 * One file is asked about at a time. No unit is chosen beforehand: a unit is never guessed.
 * @param {App} app
 * @param {Problem[]} problems
 * @returns {Notice}
 */
export function unitsQuestion(app, problems) {
  const [first] = problems;
  const { file, columns = [] } = first.error;
  const alike = problems.filter(({ error }) => `${error.columns}` === `${columns}`);
  const choice = (/** @type {string} */ column) =>
    html`<label>
      ${column}
      <select name=${column} required>
        <option value="">Choose…</option>
        ${Object.entries(UNITS).map(([unit, label]) => html`<option value=${unit}>${label}</option>`)}
      </select>
    </label>`;
  const forAll = button(`Use them for all ${alike.length} files with these columns`, (event) =>
    giveUnits(app, alike, event),
  );
  return {
    key: `units ${first.id} ${first.member} ${columns}`,
    mood: "plain",
    title: "Which unit are these columns in?",
    content: html`<p>No unit is given in ${file}, and inquest does not guess one.</p>
      <div class="row">
        ${columns.map(choice)}
        ${button("Use these units", (event) => giveUnits(app, [first], event), "primary")}
        ${alike.length > 1 ? forAll : nothing}
      </div>`,
  };
}

/**
 * @param {App} app
 * @param {Group} group
 * @param {Side[]} sides
 */
function groupQuestion(app, { name, entries }, sides) {
  const ids = entries.map(({ id }) => id);
  const put = (/** @type {Side} */ side) =>
    app.change(`place ${name}`, edits.moveToSide(app.workspace, app.placing, ids, side));
  const remove = () => app.change(`remove ${name}`, edits.removeEntries(app.workspace, ids));
  return html`<div class="row choice" role="group" aria-label=${name}>
    <span><b>${name}</b> <small>${namesOf(entries)}</small></span>
    ${sides.map((side) => button(SIDE_LABELS[side], () => put(side)))}
    ${button("Remove", remove, "quiet")}
  </div>`;
}

/**
 * @param {App} app
 * @param {Side[]} sides
 * @returns {Notice}
 */
function guessNotice(app, sides) {
  const { placing, workspace } = app;
  const filesOn = (/** @type {Side} */ side) =>
    dataOf(workspace).filter(({ id }) => placing.sides.get(id) === side);
  const line = (/** @type {Side} */ side) =>
    html`<p><b>${SIDE_LABELS[side]}:</b> ${namesOf(filesOn(side)) || "nothing yet"}</p>`;
  const keep = () => app.change("keep the sides", edits.confirmSides(app.workspace, app.placing));
  return {
    key: `guess ${[...placing.sides]}`,
    mood: "plain",
    title: "The sides are a guess, from the set-ups and the names",
    content: html`${sides.map(line)}
      <div class="row">
        ${button("They are right", keep)} ${button("Swap the sides", () => swap(app))}
      </div>`,
  };
}

/**
 * @param {App} app
 * @returns {Notice[]}
 */
export function sideNotices(app) {
  const sides = SIDES[app.workspace.task];
  const { unsure, guessed } = app.outcome.placing;
  if (sides && unsure.length > 0) {
    const content = unsure.map((group) => groupQuestion(app, group, sides));
    const key = `unsure ${unsure.map(({ name }) => name)}`;
    return [{ key, mood: "plain", title: "Which side are these on?", content }];
  }
  return sides && guessed.size > 0 ? [guessNotice(app, sides)] : [];
}

/**
 * Markdown among the results may be the post about them, or only a read-me.
 * @param {App} app
 * @returns {Notice[]}
 */
export function writeUpOffers(app) {
  const { workspace } = app;
  const data = dataOf(workspace);
  const posts = data.filter((entry) => entry.mayBeWriteUp);
  const hasOne = workspace.entries.some(({ role }) => role === "write-up");
  if (posts.length === 0 || data.length < 2 || hasOne || !takes(workspace.task, "write-up")) {
    return [];
  }
  const ids = posts.map(({ id }) => id);
  const decline = () =>
    app.amend(edits.changeEntries(app.workspace, ids, () => ({ mayBeWriteUp: false })));
  const offers = posts
    .slice(0, MAX_OFFERS)
    .map(({ id, name }) =>
      button(`Check ${name}`, () =>
        app.change(`check ${name}`, edits.setRole(app.workspace, id, "write-up")),
      ),
    );
  const content = html`<p>Each of its numbers can be checked against the results.</p>
    <div class="row">${offers} ${button("No", decline, "quiet")}</div>`;
  return [{ key: `posts ${namesOf(posts)}`, mood: "plain", title: "Is this a write-up?", content }];
}
