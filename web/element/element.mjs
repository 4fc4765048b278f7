// The entry of inquest-element.js: <inquest-report>. All such elements share one engine.
import css from "built:element-style";

import { asInquestError, InquestError } from "../engine/error.mjs";
import { makeRequest } from "../engine/request.mjs";
import { checkHashCount, fetchFile } from "../host/fetch.mjs";
import { Host } from "../host/host.mjs";
import { besideScript } from "../host/origin.mjs";
import { make } from "../view/dom.mjs";
import { ReportView } from "../view/report-view.mjs";
/** @import { Format, View } from "../inquest.mjs" */
/** @import { HostedReport } from "../host/host.mjs" */

const TAG = "inquest-report";
const ATTRIBUTES = ["src", "sha256", "section", "theme"];

const host = new Host(besideScript());

// A constructed sheet is allowed where the page's policy forbids <style>.
const sheet = new CSSStyleSheet();
sheet.replaceSync(css);

/**
 * @param {string} src
 * @param {string} sha256
 * @param {AbortSignal} signal
 */
async function loadReport(src, sha256, signal) {
  const addresses = src.split("\n").filter((line) => line.trim());
  const hashes = sha256.match(/\S+/g) ?? [];
  checkHashCount(addresses, hashes);
  await host.start();
  const files = await Promise.all(
    addresses.map((address, i) => fetchFile(host, address, { sha256: hashes.at(i), signal })),
  );
  return host.load(makeRequest(files.map(({ name, bytes }) => ({ role: "input", name, bytes }))));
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
    const [src, sha256, section] = ATTRIBUTES.map((name) => this.getAttribute(name)?.trim() ?? "");
    const source = this.isConnected && src ? `${src}\0${sha256}` : "";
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
      await this.#show(src, sha256, section, this.#work.signal);
    } else {
      this.#setState("empty", "");
    }
  }

  /**
   * @param {string} src
   * @param {string} sha256
   * @param {string} section
   * @param {AbortSignal} signal
   */
  async #show(src, sha256, section, signal) {
    this.#setState("loading", "Loading the report…");
    try {
      const report = this.#report ?? (await loadReport(src, sha256, signal));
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
  Object.defineProperty(InquestReport.prototype, name, {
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
