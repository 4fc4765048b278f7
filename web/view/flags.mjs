// The core's messages name the command line's flags. A host says them in its own terms.
import { DATA_ROLES, OPTIONS } from "../engine/options.mjs";
import { findAll } from "./dom.mjs";

/** @typedef {(text: string) => string} Wording */

const NAMES = [...OPTIONS.map(({ name }) => name), ...DATA_ROLES.values(), "no-attach"];

/** A harness's flags are not among the names, and stay. So does the line that a caret marks. */
const FLAG = new RegExp(`(?<![\\w/=-]|\\n  .*)--(${NAMES.join("|")})(?![\\w-])`, "g");

/** Where a report gives advice, and what in it is somebody else's text. */
const ADVICE = "p, li, dd";
const QUOTED = `.quotation, blockquote, code, [data-section="notes"], [data-section^="write-up"]`;

/**
 * @param {string} text
 * @param {(flag: string) => string | undefined} nameOf is given the flag without its dashes
 */
export const renameFlags = (text, nameOf) =>
  text
    .replace("--meta or a sidecar", "--meta")
    .replace(FLAG, (written, flag) => nameOf(flag) ?? written);

/**
 * @param {HTMLElement} article
 * @param {Wording} wording
 */
export function rewordAdvice(article, wording) {
  for (const advice of findAll(ADVICE, article).filter((e) => e.textContent?.includes("--"))) {
    const texts = document.createTreeWalker(advice, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const text = texts.currentNode;
      if (!text.parentElement?.closest(QUOTED)) {
        text.nodeValue = wording(text.nodeValue ?? "");
      }
    }
  }
}
