// The part of the page that holds the report or the site.
import { find } from "../view/dom.mjs";
import { ReportView } from "../view/report-view.mjs";
import { inPageWords } from "./fields.mjs";
import { SitePreview } from "./site-preview.mjs";
import { dataOf, showsInquiry } from "./workspace/state.mjs";
/** @import { Outcome } from "./workspace/outcome.mjs" */
/** @import { Workspace } from "./workspace/state.mjs" */

/**
 * What a report is about. While that stays the same, the reader keeps their place.
 * @param {Workspace} workspace
 */
const subjectOf = (workspace) =>
  showsInquiry(workspace)
    ? `${workspace.inquiry?.pdf.id}`
    : `${workspace.task} ${dataOf(workspace).map(({ id }) => id)}`;

export class Stage {
  #container = find("#viewer-report");
  #view = new ReportView(this.#container, inPageWords);
  #preview = new SitePreview(this.#container);
  /** @type {string | undefined} */
  #subject;

  get title() {
    return this.#view.title;
  }

  /** @param {string} theme */
  setTheme(theme) {
    this.#view.setTheme(theme);
  }

  freeze() {
    this.#view.freeze();
  }

  clear() {
    this.#preview.close();
    this.#view.clear();
  }

  /**
   * @param {Workspace} workspace
   * @param {Outcome} outcome
   * @param {AbortSignal} signal
   */
  async show(workspace, { report, site }, signal) {
    const subject = subjectOf(workspace);
    if (!report || subject !== this.#subject) {
      this.clear();
      scrollTo(0, 0);
    }
    this.#subject = subject;
    if (report) {
      await this.#view.show(report, { part: workspace.part, signal });
    } else if (site) {
      this.#preview.open(site);
    }
  }
}
