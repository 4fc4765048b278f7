// A loaded report.
import { concatenate, decode } from "./bytes.mjs";
import { errorsOf, fieldsOf } from "./instance.mjs";
/** @import { Format, Outcome, Report as PublicReport, View } from "../inquest.mjs" */
/** @import { Job } from "./job.mjs" */

/** @implements {PublicReport} */
export class Report {
  #job;

  /** @param {Job} job one that has a report */
  constructor(job) {
    this.#job = job;
    this.unreadable = errorsOf(job.call("job_emit_unreadable").pieces);
    const counts = Object.entries(fieldsOf(job.call("job_emit_outcome").pieces));
    this.outcome = /** @type {Outcome & Record<string, number>} */ (
      Object.fromEntries(counts.map(([name, count]) => [name, Number(count)]))
    );
  }

  /**
   * @param {Format} format
   * @param {View} [view]
   */
  async render(format, view = {}) {
    const { section, figure, value, idPrefix, width, hidden = [], flipScale, bare } = view;
    const mask = hidden.reduce((bits, series) => bits | (1 << series), 0);
    const texts = [section, value || figure, idPrefix].map((text) =>
      text ? String(text) : undefined,
    );
    const args = [String(format), ...texts, Number(width ?? 0), mask, !!flipScale, !!bare];
    return concatenate(this.#job.call("job_render", args).pieces.map((piece) => piece.bytes));
  }

  async assets() {
    return this.#job.call("job_emit_assets").pieces;
  }

  /** @param {Format} format */
  async warnings(format) {
    const { pieces } = this.#job.call("job_emit_warnings", [String(format)]);
    return pieces.map((piece) => decode(piece.bytes));
  }

  close() {
    this.#job.close();
  }
}
