// Holds the workspace, and keeps the screen in step with it.
import { asInquestError } from "../engine/error.mjs";
import { drawPage, showState } from "./panels/page.mjs";
import { cancelledNotice, errorNotice, refusalNotices } from "./panels/notices.mjs";
import { isEmbedded } from "./fields.mjs";
import { ProgressBar } from "./progress.mjs";
import { Runner } from "./runner.mjs";
import { Stage } from "./stage.mjs";
import { Evaluator, NO_OUTCOME } from "./workspace/outcome.mjs";
import { NO_ROSTER } from "./workspace/roster.mjs";
import { placingFor } from "./workspace/sides.mjs";
import { EMPTY } from "./workspace/state.mjs";
import { suppliedWorkspace } from "./workspace/supplied.mjs";
import { Timeline } from "./workspace/undo.mjs";
/** @import { Progress, View } from "../inquest.mjs" */
/** @import { InquestError } from "../engine/error.mjs" */
/** @import { Host } from "../host/host.mjs" */
/** @import { Frame } from "./frame.mjs" */
/** @import { Notice } from "./panels/notices.mjs" */
/** @import { Supplier } from "./suppliers.mjs" */
/** @import { Work } from "./workspace/loading.mjs" */
/** @import { Outcome } from "./workspace/outcome.mjs" */
/** @import { Workspace } from "./workspace/state.mjs" */

/** @typedef {{ supplier: Supplier, part?: View, options: Record<string, unknown> }} Delivery */

export class App {
  timeline = new Timeline();
  stage = new Stage();
  progress = new ProgressBar(() => this.#cancel());
  /** What the workspace gave. While work is under way, it is that of the workspace before. */
  outcome = NO_OUTCOME;
  roster = NO_ROSTER;
  /** @type {Notice[]} About the latest action alone. */
  remarks = [];
  #host;
  #frame;
  #runner;
  #evaluator = new Evaluator();
  /** @type {Delivery | undefined} One that has yet to arrive. */
  #delivery;

  /**
   * @param {Host} host
   * @param {Frame} frame
   */
  constructor(host, frame) {
    this.#host = host;
    this.#frame = frame;
    this.#runner = new Runner(host);
  }

  get workspace() {
    return this.timeline.workspace;
  }

  get placing() {
    return placingFor(this.outcome.placing, this.workspace);
  }

  get isBusy() {
    return this.#runner.isBusy;
  }

  get awaitsDelivery() {
    return this.isBusy && this.#delivery !== undefined;
  }

  settled() {
    return this.#runner.settled();
  }

  /**
   * Replaces all that is open.
   * @param {Supplier} supplier
   * @param {{ part?: View, options?: Record<string, unknown> }} [settings]
   */
  open(supplier, { part, options = {} } = {}) {
    // Another page may send reports without end, and undo would keep them all.
    if (this.workspace.isAsSupplied) {
      this.timeline.workspace = EMPTY;
      this.timeline.forget();
    }
    this.timeline.step("open", EMPTY);
    this.#delivery = { supplier, part, options };
    this.#refresh();
  }

  /**
   * One step of the user's, which can be undone.
   * @param {string} label
   * @param {Workspace} workspace
   * @param {{ continues?: boolean, remarks?: Notice[] }} [manner]
   */
  change(label, workspace, { continues, remarks } = {}) {
    this.timeline.step(label, { ...workspace, isAsSupplied: false }, { continues });
    this.#afterStep(remarks, continues);
  }

  /** @param {Workspace} workspace differs from the present one only in what no report depends on */
  amend(workspace) {
    this.timeline.workspace = workspace;
    drawPage(this);
  }

  /** @param {"undo" | "redo"} direction */
  travel(direction) {
    if (direction === "undo" ? this.timeline.undoLabel : this.timeline.redoLabel) {
      this.timeline[direction]();
      this.#afterStep();
    }
  }

  /** @param {Notice[]} remarks replace those before */
  say(...remarks) {
    this.remarks = remarks;
    drawPage(this);
  }

  /** @param {unknown} thrown a failure that leaves the report as it is */
  report(thrown) {
    const error = asInquestError(thrown);
    if (error.code !== "cancelled") {
      this.say(errorNotice(this, error));
    }
  }

  /**
   * @param {Notice[]} [remarks]
   * @param {boolean} [continues]
   */
  #afterStep(remarks, continues) {
    this.#delivery = undefined;
    this.#frame.forgetSender();
    this.#refresh(remarks, continues);
  }

  /** @param {Notice[]} [remarks] */
  #refresh(remarks = [], continues = false) {
    this.remarks = remarks;
    this.#runner[continues ? "follow" : "start"]((signal) => this.#run(signal));
    this.#begin();
    drawPage(this);
  }

  #begin() {
    this.stage.freeze();
    this.progress.show({ stage: "reading" });
    document.body.dataset.state = "loading";
  }

  #cancel() {
    const wasDownloading = !this.isBusy;
    this.#runner.cancel();
    if (wasDownloading) {
      this.#refresh();
      return;
    }
    this.stage.clear();
    this.remarks = [cancelledNotice(() => this.#refresh())];
    this.#finish({ ...NO_OUTCOME, placing: this.placing });
  }

  /** @param {AbortSignal} signal */
  async #run(signal) {
    const onProgress = (/** @type {Progress} */ progress) => {
      if (!signal.aborted) {
        this.progress.show(progress);
      }
    };
    const work = { host: this.#host, signal, onProgress };
    let outcome = NO_OUTCOME;
    /** @type {InquestError[]} */
    let refusals = [];
    try {
      this.#begin();
      await this.outcome.report?.close();
      refusals = await this.#takeDelivery(work);
      const { workspace } = this;
      outcome = await this.#evaluator.evaluate(workspace, work);
      signal.throwIfAborted();
      await this.stage.show(workspace, outcome, signal);
      const mayExplore = !isEmbedded() && (outcome.report || outcome.failure?.code === "usage");
      this.roster = mayExplore
        ? await this.#evaluator.roster(workspace, work, outcome.report)
        : NO_ROSTER;
      signal.throwIfAborted();
    } catch (error) {
      await outcome.report?.close();
      if (signal.aborted) {
        return;
      }
      this.stage.clear();
      outcome = { ...outcome, report: undefined, failure: asInquestError(error) };
    }
    this.remarks.push(...refusalNotices(this, refusals));
    this.#finish(outcome);
    this.#tellPartner(outcome, refusals);
  }

  /**
   * @param {Work & { onProgress: (progress: Progress) => void }} work
   * @returns {Promise<InquestError[]>} why some files never arrived
   */
  async #takeDelivery({ signal, onProgress }) {
    if (!this.#delivery) {
      return [];
    }
    const { supplier, part, options } = this.#delivery;
    const { entries, refusals } = await supplier(signal, onProgress);
    signal.throwIfAborted();
    this.#delivery = undefined;
    this.timeline.workspace = { ...suppliedWorkspace(entries, options), part };
    return refusals;
  }

  /** @param {Outcome} outcome */
  #finish(outcome) {
    this.outcome = outcome;
    this.progress.hide();
    showState(this);
    drawPage(this);
  }

  /**
   * @param {Outcome} outcome
   * @param {InquestError[]} refusals
   */
  #tellPartner({ report, problems, failure, verdict }, refusals) {
    const errors = [...refusals, ...problems.map(({ error }) => error), verdict?.error, failure];
    errors.filter(Boolean).forEach((error) => this.#frame.sendError(error));
    if (report) {
      this.#frame.sendLoaded();
    }
  }
}
