// What the page says above the report: problems, questions, verdicts and where files came from.
import { find, make, makeButton } from "../view/dom.mjs";
/** @import { InquestError } from "../engine/error.mjs" */
/** @import { Entry } from "./workspace.mjs" */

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

const UNITS = { s: "seconds", ms: "milliseconds", us: "microseconds", ns: "nanoseconds" };

/**
 * @param {"plain" | "good" | "bad"} mood
 * @param {string} title
 * @param {(Node | string)[]} content
 */
export function notice(mood, title, ...content) {
  const role = mood === "bad" ? "alert" : "status";
  return make("div", { class: `notice ${mood}`, role }, make("strong", {}, title), ...content);
}

/** @param {InquestError} error */
export function errorNotice({ code, message }) {
  return notice("bad", ERROR_TITLES[code] ?? "Something went wrong", make("p", {}, message));
}

/**
 * Many are folded, so that they do not push the report off the screen.
 * @param {InquestError[]} errors
 */
export function problemNotices(errors) {
  if (errors.length <= MAX_OPEN_PROBLEMS) {
    return errors.map(errorNotice);
  }
  const list = make("ul", {}, ...errors.map(({ message }) => make("li", {}, message)));
  const details = make("details", {}, make("summary", {}, "Show why"), list);
  return [notice("bad", `${errors.length} files could not be read`, details)];
}

/**
 * @param {{ passed: boolean, text: string }} verdict
 * @param {boolean} hasSources
 */
export function verdictNotice({ passed, text }, hasSources) {
  const details = make("p", {}, text.trim());
  if (passed) {
    return notice("good", "The PDF agrees with its sources", details);
  }
  const title = hasSources ? "did not pass verification" : "could not be verified";
  return notice("bad", `The PDF ${title}`, details);
}

/**
 * No unit is chosen beforehand: a unit is never guessed.
 * @param {Entry[]} entries those whose problem is a missing unit
 * @param {(units: string[]) => void} onAnswer
 */
export function unitsQuestion(entries, onAnswer) {
  const columns = [...new Set(entries.flatMap((entry) => entry.problem?.columns ?? []))];
  const selects = columns.map(() => {
    const choices = Object.entries(UNITS).map(([unit, label]) => new Option(label, unit));
    return make("select", { required: "" }, new Option("Choose…", ""), ...choices);
  });
  const answer = () => {
    if (selects.every((select) => select.reportValidity())) {
      onAnswer(columns.map((column, i) => `${column}=${selects[i].value}`));
    }
  };
  const names = entries.length > 1 ? `${entries.length} of the files` : entries[0].name;
  return notice(
    "plain",
    "Which unit are these columns in?",
    make("p", {}, `No unit is given in ${names}, and inquest does not guess one.`),
    make(
      "div",
      { class: "row" },
      ...columns.map((column, i) => make("label", {}, column, selects[i])),
      makeButton("Use these units", answer, { class: "primary" }),
    ),
  );
}

/** @param {HTMLElement[]} notices */
export function showNotices(notices) {
  find("#viewer-notices").replaceChildren(...notices);
}

/** @param {HTMLElement} added replaces the last one that was added this way */
export function addNotice(added) {
  document.querySelector("#viewer-notices .added")?.remove();
  added.classList.add("added");
  find("#viewer-notices").append(added);
  added.scrollIntoView({ block: "nearest" });
}

/** @param {Entry[]} entries */
export function showOrigins(entries) {
  const origins = new Set(entries.flatMap((entry) => entry.origin ?? []));
  const line = find("#viewer-origin");
  line.textContent = [...origins].join("\n");
  line.hidden = origins.size === 0;
}
