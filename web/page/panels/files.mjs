// The open files, each with its role, its side and its answers.
import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { live } from "lit-html/directives/live.js";
import { repeat } from "lit-html/directives/repeat.js";

import { sizeOf } from "../../engine/bytes.mjs";
import { GROUPS } from "../fields.mjs";
import * as edits from "../workspace/edits.mjs";
import { takes } from "../workspace/plan.mjs";
import { dataOf, EMPTY, isData, isMarkdown, SIDES } from "../workspace/state.mjs";
import {
  button,
  choicesOf,
  chooserButton,
  controlOf,
  removeButton,
  SIDE_LABELS,
} from "./parts.mjs";
/** @import { Role } from "../../engine/options.mjs" */
/** @import { App } from "../app.mjs" */
/** @import { Problem } from "../workspace/loading.mjs" */
/** @import { Placing } from "../workspace/sides.mjs" */
/** @import { Answer, Entry, Side, Task } from "../workspace/state.mjs" */

/** @typedef {{ app: App, placing: Placing, problems: Map<number, Problem> }} Listing */

/** @type {Record<Task, string>} */
const TASK_LABELS = {
  report: "Report",
  compare: "Compare",
  calibrate: "Calibrate",
  history: "History",
  site: "Site",
};

/** @type {Record<string, string>} */
const ROLE_LABELS = {
  input: "Results",
  meta: "Sidecar",
  notes: "Notes",
  "write-up": "Write-up",
  template: "Template",
  font: "Font",
};

const SIZE_UNITS = ["bytes", "KB", "MB", "GB"];

/** @param {number} bytes */
function describeSize(bytes) {
  const power = Math.min(Math.floor(Math.log10(bytes || 1) / 3), SIZE_UNITS.length - 1);
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${SIZE_UNITS[power]}`;
}

/**
 * What a file may be, apart from a side of the task.
 * @param {Entry} entry
 */
function rolesFor(entry) {
  if (isMarkdown(entry)) {
    return [...new Set(["input", "write-up", "notes", entry.role])];
  }
  const maybeSidecar = /(^|\/)[^/]*(meta|about|sidecar)[^/]*\.json$/i.test(entry.name);
  return [...new Set(["input", entry.role, ...(maybeSidecar ? ["meta"] : [])])];
}

/**
 * @param {Listing} listing
 * @param {Entry} entry
 */
function roleChoice({ app, placing }, entry) {
  const sides = SIDES[app.workspace.task];
  const values = rolesFor(entry).flatMap((role) => (role === "input" && sides ? sides : [role]));
  const chosen = isData(entry) && sides ? (placing.sides.get(entry.id) ?? "") : entry.role;
  const labels = /** @type {Record<string, string>} */ ({ ...ROLE_LABELS, ...SIDE_LABELS });
  /** @type {[string, string][]} */
  const choices = values.map((value) => [value, labels[value] ?? value]);
  const choose = (/** @type {Event} */ event) => {
    const { value } = controlOf(event);
    const side = sides?.find((each) => each === value);
    const role = side ? "input" : /** @type {Role} */ (value);
    const cast = role === entry.role ? app.workspace : edits.setRole(app.workspace, entry.id, role);
    const moved = side ? edits.moveToSide(cast, app.placing, [entry.id], side) : cast;
    app.change(`change the role of ${entry.name}`, moved);
  };
  return values.length < 2
    ? nothing
    : html`<select
        aria-label="Role of ${entry.name}"
        data-place="role ${entry.id}"
        @change=${choose}
      >
        ${chosen ? nothing : html`<option value="" disabled selected>Choose…</option>`}
        ${choicesOf(choices, chosen)}
      </select>`;
}

/**
 * @param {App} app
 * @param {Entry} entry
 * @param {Answer} answer
 */
function answerItem(app, entry, answer) {
  const label = GROUPS["Table columns"].find(({ key }) => key === answer.option)?.label;
  const text = `${label}${answer.member ? ` in ${answer.member.slice(1)}` : ""}: ${answer.value}`;
  const remove = () =>
    app.change(`remove ${text}`, edits.removeAnswer(app.workspace, entry.id, answer));
  return html`<div class="answer">
    ${text} ${removeButton(`${text} from ${entry.name}`, remove)}
  </div>`;
}

/**
 * @param {Listing} listing
 * @param {Entry} entry
 */
function fileItem(listing, entry) {
  const { app, placing, problems } = listing;
  const problem = problems.get(entry.id);
  const facts = [
    describeSize(sizeOf(entry.bytes)),
    !takes(app.workspace.task, entry.role) && "not used here",
    placing.guessed.has(entry.id) && "guessed",
    problem?.member && "partly read",
    problem?.member === "" && (problem.error.code === "units" ? "needs units" : "not read"),
  ];
  const remove = () =>
    app.change(`remove ${entry.name}`, edits.removeEntries(app.workspace, [entry.id]));
  return html`<li class=${problem ? "left-out" : ""}>
    <span class="name">${entry.name}</span>
    <small>${facts.filter(Boolean).join(" · ")}</small>
    ${roleChoice(listing, entry)} ${removeButton(entry.name, remove)}
    ${entry.answers.map((answer) => answerItem(app, entry, answer))}
  </li>`;
}

/**
 * @param {Listing} listing
 * @param {Entry[]} entries
 */
function fileList(listing, entries) {
  const items = repeat(
    entries,
    ({ id }) => id,
    (entry) => fileItem(listing, entry),
  );
  return entries.length > 0
    ? html`<ul>
        ${items}
      </ul>`
    : nothing;
}

/**
 * @param {Listing} listing
 * @param {Side} side
 */
function sideZone(listing, side) {
  const { app, placing } = listing;
  const entries = dataOf(app.workspace).filter(({ id }) => placing.sides.get(id) === side);
  const label = SIDE_LABELS[side];
  return html`<div class="zone" data-zone=${side} role="group" aria-label=${label}>
    <h3>${label}</h3>
    <button type="button" class="quiet" data-opens="files" aria-label="Add to ${label}">Add</button>
    ${entries.length > 0 ? fileList(listing, entries) : html`<small>Drop files here</small>`}
  </div>`;
}

/** @param {App} app */
export const swap = (app) => app.change("swap", edits.swapSides(app.workspace, app.placing));

/** @param {App} app */
function lists(app) {
  const { placing, workspace } = app;
  const problems = new Map(app.outcome.problems.map((problem) => [problem.id, problem]));
  const listing = { app, placing, problems };
  const sides = SIDES[workspace.task];
  const loose = workspace.entries.filter(({ id }) => !placing.sides.has(id));
  return html`${sides?.map((side) => sideZone(listing, side))} ${fileList(listing, loose)}`;
}

/** @param {App} app */
function taskChoice(app) {
  const radio = (/** @type {Task} */ task) => {
    const choose = () =>
      app.change(`choose ${TASK_LABELS[task]}`, edits.setTask(app.workspace, task));
    const isChosen = live(task === app.workspace.task);
    return html`<label>
      <input type="radio" name="task" value=${task} .checked=${isChosen} @change=${choose} />
      ${TASK_LABELS[task]}
    </label>`;
  };
  return html`<div class="segments" id="viewer-task" role="radiogroup" aria-label="What to make">
    ${/** @type {Task[]} */ (Object.keys(TASK_LABELS)).map(radio)}
  </div>`;
}

/** @param {App} app */
export function filesPanel(app) {
  const { task, entries } = app.workspace;
  return html`<section aria-labelledby="viewer-files-title">
    <h2 id="viewer-files-title">Files</h2>
    ${taskChoice(app)}
    <div id="viewer-files">${guard([task, entries, app.outcome], () => lists(app))}</div>
    <div class="row">
      ${chooserButton("Add files", "files")} ${chooserButton("Add folder", "folder")}
      ${app.placing.sides.size > 0 ? button("Swap", () => swap(app)) : nothing}
      ${button("Close", () => app.change("close", EMPTY), "quiet last")}
    </div>
  </section>`;
}
