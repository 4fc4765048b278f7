// What the page says above the report: problems, verdicts, and remarks on the latest action.
import { html, nothing } from "lit-html";

import { find } from "../../view/dom.mjs";
import { fieldFor, inPageWords } from "../fields.mjs";
import { closeInquiry, showInquiry } from "../workspace/edits.mjs";
import { dataOf, showsInquiry } from "../workspace/state.mjs";
import { button, chooserButton, namesOf } from "./parts.mjs";
/** @import { InquestError } from "../../engine/error.mjs" */
/** @import { App } from "../app.mjs" */
/** @import { Clash } from "../workspace/arrivals.mjs" */
/** @import { Verdict } from "../workspace/outcome.mjs" */

/**
 * @typedef {object} Notice
 * @property {unknown} key one with a new key is brought into view, and takes the focus
 * @property {"plain" | "good" | "bad"} mood
 * @property {string} title
 * @property {unknown} content
 */

const MAX_OPEN_PROBLEMS = 3;

/** @type {Partial<Record<InquestError["code"], string>>} */
const ERROR_TITLES = {
  usage: "Check the files and options",
  input: "A file could not be read",
  limit: "A file is past a limit",
  memory: "There is not enough memory",
  engine: "The viewer cannot start",
  fetch: "A file could not be fetched",
  changed: "A file has changed",
};

/**
 * One that is new each time it is made.
 * @param {string} title
 * @param {unknown} content
 * @returns {Notice}
 */
export const remark = (title, content) => ({ key: Symbol(title), mood: "plain", title, content });

/**
 * @param {App} app
 * @param {string} key of a field
 * @param {string} [file] the one that an answer is needed for
 */
function goToField(app, key, file) {
  const answering = app.workspace.entries.find(({ name }) => name === file)?.id;
  app.amend({ ...app.workspace, answering });
  find("#viewer-toggle").setAttribute("aria-expanded", "true");
  /** @type {HTMLElement | null} */
  const control = document.querySelector(`.side [name="${key}"]`);
  control?.closest("details")?.setAttribute("open", "");
  control?.focus();
}

/**
 * A caret stands under its place only where all letters are equally wide.
 * @param {App} app
 * @param {InquestError} error
 * @returns {Notice}
 */
export function errorNotice(app, { code, message, file }) {
  const [, text, marked] = /^(.*?)(?:\n( {2}.*\n *\^))?$/s.exec(message) ?? [];
  const field = fieldFor(/--([a-z-]+)/.exec(text)?.[1] ?? "");
  const mend = field && button(`Go to “${field.label}”`, () => goToField(app, field.key, file));
  const content = html`<p>${inPageWords(text)}</p>
    ${marked ? html`<pre tabindex="0">${marked}</pre>` : nothing}
    ${mend ? html`<div class="row controls">${mend}</div>` : nothing}`;
  const title = ERROR_TITLES[code] ?? "Something went wrong";
  return { key: message, mood: "bad", title, content };
}

/**
 * Many are folded, so that they do not push the report off the screen.
 * @param {App} app
 * @param {InquestError[]} errors
 * @returns {Notice[]}
 */
export function refusalNotices(app, errors) {
  if (errors.length <= MAX_OPEN_PROBLEMS) {
    return errors.map((error) => errorNotice(app, error));
  }
  const title = `${errors.length} files could not be read`;
  const content = html`<details>
    <summary>Show why</summary>
    <ul>
      ${errors.map(({ message }) => html`<li>${inPageWords(message)}</li>`)}
    </ul>
  </details>`;
  return [{ key: title, mood: "bad", title, content }];
}

/**
 * @param {App} app
 * @param {Verdict} verdict
 */
function verdictControls(app, { passed, hasSources, error }) {
  const isShown = showsInquiry(app.workspace);
  const hasWork = dataOf(app.workspace).length > 0;
  const flip = button(isShown ? "Back to your report" : "Show its report", () =>
    app.change("change what is shown", showInquiry(app.workspace, !isShown)),
  );
  const sources = html`<div class="zone" data-zone="sources">
    Drop the files that the PDF was made from here ${chooserButton("Choose its sources", "files")}
  </div>`;
  return html`${!passed && !error && !isShown ? sources : nothing}
    <div class="row controls">
      ${hasWork && (isShown || (hasSources && !error)) ? flip : nothing}
      ${button("Dismiss", () => app.change("dismiss the PDF", closeInquiry(app.workspace)))}
    </div>`;
}

/**
 * @param {App} app
 * @param {Verdict} verdict
 * @returns {Notice}
 */
export function verdictNotice(app, verdict) {
  const { passed, hasSources, error, text } = verdict;
  const failure = hasSources && !error ? "did not pass verification" : "could not be verified";
  return {
    key: `${app.workspace.inquiry?.pdf.id} ${text}`,
    mood: passed ? "good" : "bad",
    title: passed ? "The PDF agrees with its sources" : `The PDF ${failure}`,
    content: html`<p>${text.trim()}</p>
      ${verdictControls(app, verdict)}`,
  };
}

/**
 * @param {string} title
 * @param {string[]} paragraphs
 */
export const textNotice = (title, paragraphs) =>
  remark(
    title,
    paragraphs.map((text) => html`<p>${inPageWords(text)}</p>`),
  );

/** @param {() => void} restart */
export const cancelledNotice = (restart) =>
  remark("Cancelled", html`<div class="row">${button("Start again", restart)}</div>`);

/**
 * @param {Clash[]} clashes
 * @param {() => void} reverse does it the other way
 */
export function clashNotice(clashes, reverse) {
  const [{ wasReplaced }] = clashes;
  const told = [true, false].map((replaced) => {
    const names = namesOf(clashes.filter((clash) => clash.wasReplaced === replaced));
    const fate = replaced ? "the new one replaced the old" : "both are kept";
    return names ? html`<p>${names}: ${fate}.</p>` : nothing;
  });
  const other = button(wasReplaced ? "Keep both" : "Replace the old one", reverse);
  return remark(
    "That name was open already",
    html`${told}
      <div class="row">${other}</div>`,
  );
}

/** @param {{ line: string, wasCopied: boolean, unsaved: { name: string }[], save: () => void }} command */
export function commandNotice({ line, wasCopied, unsaved, save }) {
  const lacking = html`<p>It also needs ${namesOf(unsaved)}, which only this page holds.</p>
    <div class="row">${button("Save them as a zip", save)}</div>`;
  return remark(
    wasCopied ? "The command is copied" : "Copy this command",
    html`<pre id="viewer-command" class="wrapped">${line}</pre>
      <p>Run it in the folder that holds these files.</p>
      ${unsaved.length > 0 ? lacking : nothing}`,
  );
}
