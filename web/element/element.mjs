// The entry of inquest-element.js: <inquest-report>. All such elements share one engine.
import css from "built:element-style";

import { asInquestError, InquestError } from "../engine/error.mjs";
import { makeRequest } from "../engine/request.mjs";
import { fetchFile } from "../host/fetch.mjs";
import { Host } from "../host/host.mjs";
import { besideScript } from "../host/origin.mjs";
import { camelCase, checkHashCount, CONTENT_SETTINGS, readSettings } from "../host/settings.mjs";
import { make } from "../view/dom.mjs";
import { ReportView } from "../view/report-view.mjs";
/** @import { Format, View } from "../inquest.mjs" */
/** @import { HostedReport } from "../host/host.mjs" */
/** @import { Settings } from "../host/settings.mjs" */

const TAG = "inquest-report";
const ATTRIBUTES = [...CONTENT_SETTINGS, "section", "theme"];

const host = new Host(besideScript());

// A constructed sheet is allowed where the page's policy forbids <style>.
const sheet = new CSSStyleSheet();
sheet.replaceSync(css);

/**
 * The attributes that decide what the report holds. Where a URL repeats a parameter, an attribute
 * has several lines.
 * @param {HTMLElement} element
 */
function parametersOf(element) {
  const pairs = CONTENT_SETTINGS.flatMap((name) => {
    const values = element.getAttribute(name)?.match(name === "sha256" ? /\S+/g : /\S.*/g) ?? [];
    return values.map((value) => [name, value.trim()]);
  });
  return new URLSearchParams(pairs);
}

/**
 * @param {Settings} settings
 * @param {AbortSignal} signal
 */
async function loadReport(settings, signal) {
  checkHashCount(settings);
  await host.start();
  const files = settings.sources.map(async ({ role, address }, index) => {
    const sha256 = settings.hashes.at(index);
    const { name, bytes } = await fetchFile(host, address, { sha256, signal });
    return { role, name, bytes };
  });
  return host.load(makeRequest(await Promise.all(files), settings.options));
}

class InquestReport extends HTMLElement {
  static observedAttributes = ATTRIBUTES;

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
    const parameters = parametersOf(this);
    const settings = readSettings(parameters);
    const section = this.getAttribute("section")?.trim() ?? "";
    const source = this.isConnected && settings.sources.length > 0 ? `${parameters}` : "";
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

for (const name of ATTRIBUTES) {
  Object.defineProperty(InquestReport.prototype, camelCase(name), {
    get() {
      return this.getAttribute(name) ?? "";
    },
    set(value) {
      this.setAttribute(name, value ?? "");
    },
  });
}

if (!customElements.get(TAG)) {
  customElements.define(TAG, InquestReport);
}
