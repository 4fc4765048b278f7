// The list of what text goes out with a download, and what is withheld.
import { html, nothing } from "lit-html";

import { setOption } from "../workspace/edits.mjs";
import { valuesOf } from "../workspace/state.mjs";
import { remark } from "./notices.mjs";
import { button, namesOf } from "./parts.mjs";
/** @import { Disclosure } from "../../inquest.mjs" */
/** @import { App } from "../app.mjs" */

const CARRIAGES = /** @type {const} */ ([
  ["whole", "Whole"],
  ["cleaned", "As cleaned copies"],
  ["none", "By name and hash only"],
]);

/**
 * @param {number} count
 * @param {string} noun
 */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {App} app
 * @param {string} place
 */
async function release(app, place) {
  const show = [...valuesOf(app.workspace, "show"), place];
  app.change(`show ${place}`, setOption(app.workspace, "show", show));
  await showDisclosure(app);
}

/**
 * @param {App} app
 * @param {Disclosure["withheld"][number]} item
 */
function withheldItem(app, { place, kind, characters, releasable }) {
  const mayRelease = releasable && app.outcome.plan;
  return html`<li>
    <code>${place}</code> <small>${kind}, ${counted(characters, "character")}</small>
    ${mayRelease ? button("Show", () => release(app, place)) : nothing}
  </li>`;
}

/** @param {Disclosure["shown"][number]} item */
const shownItem = ({ place, texts, more }) =>
  html`<li>
    <code>${place}</code> ${texts.map((text) => html`<q><bdi>${text}</bdi></q> `)}
    ${more ? html`<small>and others</small>` : nothing}
  </li>`;

/** @param {Disclosure} disclosure */
function carriageItems({ files }) {
  return CARRIAGES.map(([attached, words]) => {
    const those = files.filter((file) => file.attached === attached);
    return those.length > 0 ? html`<li>${words}: ${namesOf(those)}</li>` : nothing;
  });
}

/**
 * @param {App} app
 * @param {Disclosure} disclosure
 */
function disclosureView(app, disclosure) {
  const { shown, withheld, attaches_originals: attachesOriginals } = disclosure;
  const warning = html`<p><strong>The originals hold the withheld text too.</strong></p>`;
  return html`<div id="viewer-privacy">
    <details open>
      <summary>Withheld: ${counted(withheld.length, "place")}</summary>
      <ul>
        ${withheld.map((item) => withheldItem(app, item))}
      </ul>
    </details>
    <details open>
      <summary>
        Goes out, besides numbers and fields’ names: ${counted(shown.length, "place")}
      </summary>
      <ul>
        ${shown.map(shownItem)}
      </ul>
    </details>
    <p>The PDF carries these files.</p>
    <ul>
      ${carriageItems(disclosure)}
    </ul>
    ${attachesOriginals && withheld.length > 0 ? warning : nothing}
  </div>`;
}

/** @param {App} app */
export async function showDisclosure(app) {
  await app.settled();
  try {
    const bytes = await app.outcome.report?.render("privacy-json");
    if (bytes) {
      const content = disclosureView(app, JSON.parse(new TextDecoder().decode(bytes)));
      app.say(remark("What text goes out", content));
    }
  } catch (error) {
    app.report(error);
  }
}
