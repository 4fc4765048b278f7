// The entry of inquest-element.js: <inquest-report>. All such elements share one engine.
import css from "built:element-style";

import { asInquestError, InquestError } from "../engine/error.mjs";
import { makeRequest } from "../engine/request.mjs";
import { Host } from "../host/host.mjs";
import { besideScript } from "../host/origin.mjs";
import { readSettings } from "../host/settings.mjs";
import { fetchSources } from "../host/sources.mjs";
import { make } from "../view/dom.mjs";
import { ReportView } from "../view/report-view.mjs";
import { adoptEarlyProperties, ATTRIBUTES, defineProperties, queriesOf } from "./attributes.mjs";
/** @import { Format, View } from "../inquest.mjs" */
/** @import { HostedReport } from "../host/host.mjs" */
/** @import { Settings } from "../host/settings.mjs" */

const TAG = "inquest-report";

const host = new Host(besideScript());

// A constructed sheet is allowed where the page's policy forbids <style>.
const sheet = new CSSStyleSheet();
sheet.replaceSync(css);

/**
 * @param {Settings} settings
 * @param {AbortSignal} signal
 */
async function loadReport(settings, signal) {
  const { files, refusals } = await fetchSources(host, settings, { signal });
  if (refusals.length > 0) {
    throw refusals[0];
  }
  return host.load(makeRequest(files, settings.options));
}

class InquestReport extends HTMLElement {
  static observedAttributes = ATTRIBUTES.map(({ attribute }) => attribute);

  #message = make("p", { class: "message", role: "status", part: "message" });
  #fallback = make("slot");
  #container = make("div");
  #view = new ReportView(this.#container);
  #work = new AbortController();
  #isScheduled = false;
  /** @type {HostedReport | undefined} */
  #report;
  /** What the report was loaded from, and the section of it that is shown. */
  #shown = { source: "", section: "" };

  constructor() {
    super();
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(this.#message, this.#fallback, this.#container);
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
   * @param {string | null} before
   * @param {string | null} value
   */
  attributeChangedCallback(name, before, value) {
    if (name === "theme") {
      this.#view.setTheme(value);
    } else if (value !== before) {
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

  async #update() {
    const { content, part } = queriesOf(this);
    const settings = readSettings(new URLSearchParams(`${content}&${part}`));
    const section = settings.section ?? "";
    const source = this.isConnected && settings.sources.length > 0 ? content : "";
    if (source === this.#shown.source && section === this.#shown.section) {
      return;
    }
    if (source !== this.#shown.source) {
      this.#report?.close();
      this.#report = undefined;
    }
    this.#shown = { source, section };
    this.#work.abort();
    this.#work = new AbortController();
    if (source) {
      await this.#show(settings, section, this.#work.signal);
    } else {
      this.#setState("empty", "");
    }
  }

  /**
   * @param {Settings} settings
   * @param {string} section
   * @param {AbortSignal} signal
   */
  async #show(settings, section, signal) {
    this.#setState("loading", "Loading the report…");
    try {
      const report = this.#report ?? (await loadReport(settings, signal));
      if (signal.aborted) {
        await report.close();
        return;
      }
      this.#report = report;
      await this.#view.show(report, { section, signal });
      this.#setState("report", "");
      this.dispatchEvent(new Event("load"));
    } catch (thrown) {
      if (!signal.aborted) {
        const error = asInquestError(thrown);
        this.#setState("error", error.message);
        this.dispatchEvent(new CustomEvent("error", { detail: error }));
      }
    }
  }

  /**
   * @param {"empty" | "loading" | "report" | "error"} state
   * @param {string} message
   */
  #setState(state, message) {
    this.#message.dataset.state = state;
    this.#message.textContent = message;
    this.#fallback.hidden = state === "report";
    if (state !== "report") {
      this.#view.clear();
    }
  }
}

defineProperties(InquestReport.prototype);

if (!customElements.get(TAG)) {
  customElements.define(TAG, InquestReport);
}
