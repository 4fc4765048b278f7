// Draws all of the page but the report, from the workspace and its outcome.
import { html, nothing, render } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";

import { find, findAll } from "../../view/dom.mjs";
import { isEmbedded } from "../fields.mjs";
import { isEmpty, showsInquiry } from "../workspace/state.mjs";
import { downloadsPanel } from "./downloads.mjs";
import { explorePanel } from "./explore/explore.mjs";
import { filesPanel } from "./files.mjs";
import { errorNotice, refusalNotices, verdictNotice } from "./notices.mjs";
import { optionsPanel } from "./options.mjs";
import { button } from "./parts.mjs";
import { headingOf, prompt } from "./prompt.mjs";
import { sideNotices, unitsQuestion, writeUpOffers } from "./questions.mjs";
/** @import { App } from "../app.mjs" */
/** @import { Notice } from "./notices.mjs" */

const PAGE_TITLE = "inquest";

/**
 * @param {string} selector
 * @param {unknown} content
 */
function fill(selector, content) {
  const container = find(selector);
  render(content, container);
}

/** The keys of the notices that are on the page. */
let shownKeys = new Set();

/**
 * @param {App} app
 * @returns {Notice[]}
 */
function noticesOf(app) {
  const { verdict, problems, failure } = app.outcome;
  const unitless = problems.filter(({ error }) => error.code === "units");
  const errors = problems
    .filter(({ error, harmless }) => !harmless && error.code !== "units")
    .map(({ error }) => error);
  return [
    ...(verdict && app.workspace.inquiry ? [verdictNotice(app, verdict)] : []),
    ...(failure ? [errorNotice(app, failure)] : []),
    ...(unitless.length > 0 ? [unitsQuestion(app, unitless)] : []),
    ...sideNotices(app),
    ...writeUpOffers(app),
    ...refusalNotices(app, errors),
    ...app.remarks,
  ];
}

/**
 * A framed page must not pull its host's focus or scroll, and nobody is stopped in mid-word.
 * @param {App} app
 * @param {HTMLElement} notice
 */
function drawAttention({ workspace }, notice) {
  if (window.parent === window || document.hasFocus()) {
    notice.scrollIntoView({ block: "nearest" });
    if (Object.keys(workspace.drafts).length === 0) {
      notice.focus({ preventScroll: true });
    }
  }
}

/** @param {App} app */
function drawNotices(app) {
  const notices = [...new Map(noticesOf(app).map((notice) => [notice.key, notice])).values()];
  const draw = (/** @type {Notice} */ { mood, title, content }) =>
    html`<div class="notice ${mood}" role=${mood === "bad" ? "alert" : "status"} tabindex="-1">
      <strong>${title}</strong>${content}
    </div>`;
  fill(
    "#viewer-notices",
    repeat(notices, ({ key }) => key, draw),
  );
  const firstNew = notices.findIndex(({ key }) => !shownKeys.has(key));
  shownKeys = new Set(notices.map(({ key }) => key));
  if (firstNew >= 0) {
    drawAttention(app, findAll("#viewer-notices .notice")[firstNew]);
  }
}

/**
 * @param {App} app
 * @param {"undo" | "redo"} direction
 */
function travelButton(app, direction) {
  const [word, label] =
    direction === "undo" ? ["Undo", app.timeline.undoLabel] : ["Redo", app.timeline.redoLabel];
  return html`<button
    type="button"
    class="quiet"
    title=${label ? `${word}: ${label}` : nothing}
    ?disabled=${!label}
    @click=${() => app.travel(direction)}
  >
    ${word}
  </button>`;
}

/**
 * The empty page has no side panel, and so offers the way back itself.
 * @param {App} app
 */
function wayBack(app) {
  const { undoLabel, redoLabel } = app.timeline;
  return html`${undoLabel ? button(`Undo: ${undoLabel}`, () => app.travel("undo")) : nothing}
  ${redoLabel ? button(`Redo: ${redoLabel}`, () => app.travel("redo")) : nothing}`;
}

/**
 * A file that moves or goes takes its controls along. The keyboard keeps its place in the list.
 * @param {App} app
 */
function drawSide(app) {
  const { activeElement } = document;
  const removers = () => findAll("#viewer-files .remove");
  const index = removers().findIndex((remover) => remover === activeElement);
  const place = activeElement?.getAttribute("data-place");
  const isOwnWork = !showsInquiry(app.workspace);
  fill(
    "#viewer-panels",
    html`${isOwnWork ? filesPanel(app) : nothing} ${downloadsPanel(app)}
    ${isOwnWork ? [explorePanel(app), optionsPanel(app)] : nothing}`,
  );
  if (!activeElement?.isConnected && index >= 0) {
    (removers()[index] ?? removers().at(-1))?.focus();
  } else if (!activeElement?.isConnected && place) {
    findAll(`[data-place="${place}"]`).at(0)?.focus();
  }
}

/** @param {App} app */
export function drawPage(app) {
  const { workspace } = app;
  const entries = [...workspace.entries, ...(workspace.inquiry ? [workspace.inquiry.pdf] : [])];
  const origins = [...new Set(entries.flatMap((entry) => entry.origin ?? []))];
  find("#viewer-origin").textContent = origins.join("\n");
  find("#viewer-origin").hidden = origins.length === 0;
  find("#viewer-heading").textContent = headingOf(workspace);
  fill("#viewer-travel", [travelButton(app, "undo"), travelButton(app, "redo")]);
  fill("#viewer-way-back", wayBack(app));
  fill("#viewer-next", prompt(app));
  if (!isEmbedded()) {
    drawSide(app);
  }
  if (document.body.dataset.state !== "loading") {
    drawNotices(app);
  }
}

/** @param {App} app whose work has just ended */
export function showState(app) {
  const { report, site } = app.outcome;
  const hasFault = noticesOf(app).some(({ mood }) => mood === "bad");
  const hasProblem = hasFault || app.outcome.problems.length > 0 || app.remarks.length > 0;
  const idle = hasProblem ? "error" : isEmpty(app.workspace) ? "empty" : "waiting";
  document.title = [app.stage.title, PAGE_TITLE].filter(Boolean).join(" · ");
  document.body.dataset.state = report || site ? "report" : idle;
}
