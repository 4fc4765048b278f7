// <inquest-report>. All such elements share one engine.
import css from "built:element-style";

import { asInquestError, InquestError } from "../engine/error.mjs";
import { Host } from "../host/host.mjs";
import { readSettings } from "../host/settings.mjs";
import { make } from "../view/dom.mjs";
import { reveal } from "../view/links.mjs";
import { ReportView } from "../view/report-view.mjs";
import { holdAnchorBelow, pageTarget, watchReader } from "./anchor.mjs";
import {
  adoptEarlyProperties,
  ATTRIBUTES,
  defineProperties,
  inAttributeWords,
  queriesOf,
} from "./attributes.mjs";
import { InlineValue } from "./inline.mjs";
import { Reports } from "./reports.mjs";
/** @import { Format, View } from "../inquest.mjs" */
/** @import { HostedReport } from "../host/host.mjs" */
/** @import { Origin } from "../host/origin.mjs" */

const TAG = "inquest-report";

/** A server that renders a page imports this module too, and has no DOM. */
const Base = globalThis.HTMLElement ?? Object;

/** @type {Reports} */
let reports;
/** @type {CSSStyleSheet | undefined} */
let sheet;

/** A constructed sheet is allowed where the page's policy forbids <style>. */
function styleSheet() {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
  }
  return sheet;
}

class InquestReport extends Base {
  static observedAttributes = ATTRIBUTES.map(({ attribute }) => attribute);

  #message = make("span", { class: "message", role: "status", part: "message" });
  #fallback = make("slot");
  #container = make("div", { class: "report" });
  #block = new ReportView(this.#container, inAttributeWords);
  #inline;
  /** The queries that are shown or on their way. */
  #wanted = { content: "", part: "" };
  /** These abort when the report, and when the part of it, is no longer wanted. */
  #contentUse = new AbortController();
  #partUse = new AbortController();
  /** @type {Promise<HostedReport> | undefined} */
  #loading;
  /** @type {HostedReport | undefined} */
  #report;
  #isScheduled = false;
  #hasShown = false;

  constructor() {
    super();
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [styleSheet()];
    shadow.append(this.#message, this.#fallback, this.#container);
    this.#inline = new InlineValue(shadow);
  }

  connectedCallback() {
    adoptEarlyProperties(this);
    this.#schedule();
  }

  disconnectedCallback() {
    this.#schedule();
  }

  /**
   * @param {string} name
   * @param {string | null} _before
   * @param {string | null} value
   */
  attributeChangedCallback(name, _before, value) {
    if (name === "theme") {
      this.#block.setTheme(value);
      this.#inline.setTheme(value);
    } else {
      this.#schedule();
    }
  }

  /**
   * @param {Format} format
   * @param {View} [view]
   */
  async render(format, view) {
    if (!this.#report) {
      throw new InquestError("usage", "no report is loaded");
    }
    return this.#report.render(format, view);
  }

  /** Changes that are made together, and a move within the page, cause one update. */
  async #schedule() {
    if (!this.#isScheduled) {
      this.#isScheduled = true;
      await Promise.resolve();
      this.#isScheduled = false;
      this.#update();
    }
  }

  /** After an error, setting any attribute tries again, even to the value that it had. */
  #update() {
    const { content, part } = queriesOf(this);
    const settings = readSettings(new URLSearchParams(`${content}&${part}`));
    const wanted = {
      content: this.isConnected && settings.sources.length > 0 ? content : "",
      part,
    };
    const hasFailed = this.#message.dataset.state === "error";
    if (wanted.content !== this.#wanted.content || (hasFailed && !this.#report)) {
      this.#open(wanted.content);
    } else if (wanted.part === this.#wanted.part && !hasFailed) {
      return;
    }
    this.#wanted = wanted;
    this.#partUse.abort();
    this.#partUse = new AbortController();
    if (this.#loading) {
      this.#show(this.#loading, settings.part ?? {}, this.#partUse.signal);
    } else {
      this.#setState("empty", "");
    }
  }

  /** @param {string} content a query; empty for no report */
  #open(content) {
    this.#contentUse.abort();
    this.#contentUse = new AbortController();
    this.#report = undefined;
    this.#loading = content ? reports.use(content, this.#contentUse.signal) : undefined;
  }

  /**
   * @param {Promise<HostedReport>} loading
   * @param {View} part
   * @param {AbortSignal} signal
   */
  async #show(loading, part, signal) {
    this.#setState("loading", part.value ? "…" : "Loading the report…");
    let releaseAnchor;
    try {
      const report = await loading;
      signal.throwIfAborted();
      this.#report = report;
      releaseAnchor = this.#hasShown ? undefined : holdAnchorBelow(this);
      await (part.value ? this.#inline : this.#block).show(report, { part, signal });
      this.#setState("report", "");
      this.#revealOnce();
      this.dispatchEvent(new Event("load"));
    } catch (thrown) {
      if (!signal.aborted) {
        const error = asInquestError(thrown);
        this.#setState("error", inAttributeWords(error.message));
        this.dispatchEvent(new CustomEvent("error", { detail: error }));
      }
    } finally {
      releaseAnchor?.();
    }
  }

  /** The page's address may name a place in the report, if the page has none of that name. */
  #revealOnce() {
    if (!this.#hasShown && !pageTarget()) {
      reveal(this.#container, location.hash);
    }
    this.#hasShown = true;
  }

  /**
   * @param {"empty" | "loading" | "report" | "error"} state
   * @param {string} message
   */
  #setState(state, message) {
    this.#message.dataset.state = state;
    this.#message.textContent = message;
    this.#message.classList.toggle("marked", message.endsWith(" ^"));
    this.#fallback.hidden = state === "report";
    if (state !== "report") {
      this.#block.clear();
      this.#inline.clear();
    }
  }
}

/** @param {Origin} origin */
export function defineElement(origin) {
  if (!customElements.get(TAG)) {
    reports = new Reports(new Host(origin));
    watchReader();
    defineProperties(InquestReport.prototype);
    customElements.define(TAG, InquestReport);
  }
}
