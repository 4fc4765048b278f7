// Keeps the screen in step with the open files and the options.
import { asInquestError, InquestError } from "../engine/error.mjs";
import { find, make, makeButton, saveFile } from "../view/dom.mjs";
import { ReportView } from "../view/report-view.mjs";
import { downloadStem, makeDownload, zip } from "./downloads.mjs";
import { FileList } from "./file-list.mjs";
import * as notices from "./notices.mjs";
import { openEntries } from "./open.mjs";
import { OptionsForm } from "./options-form.mjs";
import { ProgressBar } from "./progress.mjs";
import { showPrompt } from "./prompt.mjs";
import { previewSite } from "./site-preview.mjs";
import { isData, Workspace } from "./workspace.mjs";
/** @import { Format, Progress, View } from "../inquest.mjs" */
/** @import { Host } from "../host/host.mjs" */
/** @import { Frame } from "./frame.mjs" */
/** @import { Opened } from "./open.mjs" */
/** @import { Entry, Task } from "./workspace.mjs" */

/**
 * Supplies files, such as by fetching them.
 * @typedef {(signal: AbortSignal, onProgress: (progress: Progress) => void) =>
 *   Promise<{ entries: Entry[], refusals: InquestError[] }>} Supplier
 */

const PAGE_TITLE = "inquest";

export class App {
  #host;
  #frame;
  #workspace = new Workspace();
  #files = new FileList(this.#workspace, () => this.#refresh());
  #form = new OptionsForm(() => this.#refresh());
  #progress = new ProgressBar(() => this.#cancel());
  #stage = find("#viewer-report");
  #view = new ReportView(this.#stage);
  /** @type {View | undefined} */
  #part;
  /** @type {Supplier | undefined} One that has yet to deliver. */
  #supplier;
  /** @type {InquestError[]} Why some files never arrived. */
  #refusals = [];
  /** @type {Opened} */
  #opened = { report: null };
  #work = new AbortController();
  #isBusy = false;
  #settled = Promise.resolve();

  /**
   * @param {Host} host
   * @param {Frame} frame
   */
  constructor(host, frame) {
    this.#host = host;
    this.#frame = frame;
  }

  /**
   * Replaces all that is open. With no arguments it closes the report.
   * @param {Supplier} [supplier]
   * @param {{ part?: View, options?: Record<string, unknown> }} [settings]
   */
  open(supplier, { part, options = {} } = {}) {
    this.#workspace.replace([]);
    this.#form.reset(options);
    this.#refusals = [];
    this.#part = part;
    this.#supplier = supplier;
    this.#refresh();
  }

  /** @param {Entry[]} entries */
  add(entries) {
    const bringsData = entries.some(isData);
    const isComplete = this.#opened.verdict?.passed || this.#workspace.data[0]?.isExample;
    this.#frame.forgetSender();
    if (entries.some((entry) => entry.isPdf) || (bringsData && isComplete)) {
      this.open(async () => ({ entries, refusals: [] }));
    } else {
      this.#workspace.add(entries);
      this.#refresh();
    }
  }

  /** @param {Task} task */
  setTask(task) {
    this.#workspace.setTask(task);
    this.#refresh();
  }

  /** @param {string} theme */
  setTheme(theme) {
    this.#view.setTheme(theme);
  }

  /** @param {Format} format */
  async download(format) {
    // A click may first have left a field, and so started a new report.
    await this.#settled;
    const { report } = this.#opened;
    if (!report) {
      return;
    }
    this.#progress.show({ stage: "writing the file" });
    try {
      const { name, bytes } = await makeDownload(report, format, downloadStem(this.#workspace));
      const warnings = (await report.warnings(format)).map((text) => make("p", {}, text));
      saveFile(name, bytes);
      if (warnings.length > 0) {
        notices.addNotice(notices.notice("plain", `About ${name}`, ...warnings));
      }
    } catch (error) {
      this.report(error);
    } finally {
      if (!this.#isBusy) {
        this.#progress.hide();
      }
    }
  }

  async downloadSite() {
    await this.#settled;
    if (this.#opened.site) {
      saveFile("site.zip", zip(this.#opened.site));
    }
  }

  /** @param {unknown} thrown a failure that leaves the report as it is */
  report(thrown) {
    const error = asInquestError(thrown);
    if (error.code !== "cancelled") {
      notices.addNotice(notices.errorNotice(error));
    }
  }

  get #problems() {
    return [...this.#refusals, ...this.#workspace.entries.flatMap((entry) => entry.problem ?? [])];
  }

  #refresh() {
    if (this.#isBusy) {
      this.#interrupt();
    }
    this.#work = new AbortController();
    this.#settled = this.#run(this.#work.signal);
  }

  #interrupt() {
    this.#work.abort();
    this.#host.stop();
  }

  #cancel() {
    const wasDownloading = !this.#isBusy;
    this.#interrupt();
    if (wasDownloading) {
      this.#refresh();
      return;
    }
    const retry = makeButton("Start again", () => this.#refresh());
    this.#finish({ report: null }, [notices.notice("plain", "Cancelled", make("p", {}, retry))]);
    retry.focus();
  }

  /** @param {AbortSignal} signal */
  async #run(signal) {
    const previous = this.#opened.report;
    this.#begin();
    /** @type {Opened} */
    let opened = { report: null };
    let failure;
    try {
      await previous?.close();
      opened = await this.#load(signal);
      if (opened.report) {
        await this.#view.show(opened.report, { part: this.#part, signal });
      }
    } catch (error) {
      failure = asInquestError(error);
    }
    if (failure || signal.aborted) {
      opened.report?.close();
      opened = { report: null };
    }
    if (!signal.aborted) {
      this.#conclude(opened, failure);
    }
  }

  /** @param {AbortSignal} signal */
  async #load(signal) {
    const onProgress = (/** @type {Progress} */ progress) => {
      if (!signal.aborted) {
        this.#progress.show(progress);
      }
    };
    const wasSupplied = this.#supplier !== undefined;
    if (this.#supplier) {
      const { entries, refusals } = await this.#supplier(signal, onProgress);
      signal.throwIfAborted();
      this.#supplier = undefined;
      this.#refusals = refusals;
      this.#workspace.replace([...entries, ...this.#workspace.entries]);
      this.#files.draw();
    }
    const options = { ...this.#form.read(this.#workspace.task), onProgress };
    const opened = await openEntries(this.#host, this.#workspace, options, signal);
    // A reader is asked for the files that a task lacks. A URL or a message cannot be.
    if (wasSupplied && opened.lacking && this.#problems.length === 0) {
      throw new InquestError("usage", `No file was given in the role "${opened.lacking}".`);
    }
    return opened;
  }

  #begin() {
    this.#isBusy = true;
    this.#opened = { report: null };
    this.#view.freeze();
    this.#files.draw();
    this.#progress.show({ stage: "reading" });
    document.body.dataset.state = "loading";
  }

  /**
   * @param {Opened} opened
   * @param {InquestError} [failure]
   */
  #conclude(opened, failure) {
    const { entries } = this.#workspace;
    const errors = this.#problems;
    const unitless = entries.filter((entry) => entry.problem?.code === "units");
    const useUnits = (/** @type {string[]} */ units) => {
      this.#form.addUnits(units);
      this.#refresh();
    };
    this.#finish(opened, [
      ...(opened.verdict ? [notices.verdictNotice(opened.verdict, !!opened.report)] : []),
      ...(unitless.length > 0 ? [notices.unitsQuestion(unitless, useUnits)] : []),
      ...notices.problemNotices(errors.filter((error) => error.code !== "units")),
      ...(failure ? [notices.errorNotice(failure)] : []),
    ]);
    [...errors, ...(failure ? [failure] : [])].forEach((error) => this.#frame.sendError(error));
    if (opened.report) {
      this.#frame.sendLoaded();
    }
  }

  /**
   * @param {Opened} opened
   * @param {HTMLElement[]} said
   */
  #finish(opened, said) {
    const { report, site, verdict, lacking } = opened;
    const { entries } = this.#workspace;
    const task = verdict ? "verify" : this.#workspace.task;
    const isEmpty = entries.length === 0 && task === "report";
    const idleState = said.length > 0 ? "error" : isEmpty ? "empty" : "waiting";
    this.#isBusy = false;
    this.#opened = opened;
    if (!report) {
      this.#view.clear();
    }
    if (site) {
      previewSite(this.#stage, site);
    }
    document.title = [this.#view.title, PAGE_TITLE].filter(Boolean).join(" · ");
    document.body.dataset.state = report || site ? "report" : idleState;
    document.body.dataset.task = task;
    showPrompt(task, verdict && !report ? "input" : lacking);
    this.#progress.hide();
    this.#files.draw();
    notices.showOrigins(entries);
    notices.showNotices(said);
  }
}
