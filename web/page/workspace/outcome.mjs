// Works out what the page shows for a workspace.
import { asInquestError, InquestError } from "../../engine/error.mjs";
import { keeping } from "./edits.mjs";
import { load } from "./loading.mjs";
import { planOf, requestOf } from "./plan.mjs";
import { EXPLORING, fittedTo, namesIn, NO_ROSTER, rosterOf } from "./roster.mjs";
import { NO_PLACING, placeOnSides } from "./sides.mjs";
import { dataOf, showsInquiry, SIDES } from "./state.mjs";
import { NO_SURVEY, survey, surveyKey } from "./survey.mjs";
/** @import { HostedReport } from "../../host/host.mjs" */
/** @import { OutputFile } from "../../inquest.mjs" */
/** @import { Problem, Work } from "./loading.mjs" */
/** @import { Plan } from "./plan.mjs" */
/** @import { Roster } from "./roster.mjs" */
/** @import { Placing } from "./sides.mjs" */
/** @import { Entry, Inquiry, Side, Workspace } from "./state.mjs" */
/** @import { Survey } from "./survey.mjs" */

/**
 * @typedef {object} Verdict
 * @property {boolean} passed
 * @property {string} text
 * @property {boolean} hasSources
 * @property {InquestError} [error] why it is no PDF of inquest's
 */

/**
 * @typedef {object} Outcome
 * @property {Placing} placing
 * @property {Problem[]} problems
 * @property {HostedReport} [report] its receiver closes it
 * @property {OutputFile[]} [site]
 * @property {Plan} [plan] what the report or site was made from
 * @property {Verdict} [verdict]
 * @property {(Side | "input")[]} lacking the roles that no readable file has
 * @property {InquestError} [failure] one for which no single file is at fault
 */

/** The options that decide which set-ups there are. */
const GROUPING = ["setup", "pool", "show", "skipUnreadable"];

/** @type {Outcome} */
export const NO_OUTCOME = { placing: NO_PLACING, problems: [], lacking: [] };

/**
 * @param {Entry[]} entries the PDF, and then the files that it may have been made from
 * @param {Work} work
 * @returns {Promise<{ verdict: Verdict, report?: HostedReport }>}
 */
async function verifyWith(entries, { host, onProgress, signal }) {
  const files = entries.map((entry) => ({ role: /** @type {const} */ ("input"), entry }));
  const request = requestOf({ task: "report", files, options: {} });
  try {
    const { passed, text, report } = await host.verify(request, onProgress);
    return { verdict: { passed, text, hasSources: !!report }, report: report ?? undefined };
  } catch (thrown) {
    signal.throwIfAborted();
    const error = asInquestError(thrown);
    return { verdict: { passed: false, text: error.message, hasSources: true, error } };
  }
}

/**
 * The open files may be the sources that the PDF does not carry.
 * @param {Inquiry} inquiry
 * @param {Entry[]} open
 * @param {Work} work
 */
async function verify({ pdf, sources }, open, work) {
  const alone = await verifyWith([pdf, ...sources], work);
  const usable = open.filter((entry) => !entry.unavailable);
  return alone.verdict.hasSources || usable.length === 0
    ? alone
    : verifyWith([pdf, ...sources, ...usable], work);
}

/**
 * @param {Workspace} workspace
 * @param {Placing} placing
 * @param {Problem[]} problems
 * @returns {Outcome["lacking"]}
 */
function lackingRoles(workspace, { sides }, problems) {
  const leftOut = new Set(problems.filter(({ member }) => !member).map(({ id }) => id));
  const readable = dataOf(workspace).filter(({ id }) => !leftOut.has(id));
  const filled = new Set(readable.map(({ id }) => sides.get(id)));
  const lacking = SIDES[workspace.task]?.filter((side) => !filled.has(side));
  return lacking ?? (readable.length === 0 ? ["input"] : []);
}

/** @param {Workspace} workspace */
const explores = ({ options }) => EXPLORING.some((key) => key in options);

/**
 * What keeps the files from being read is said with the report.
 * @param {Workspace} workspace
 * @param {Work} work
 */
async function readRoster(workspace, work) {
  const entries = workspace.entries.filter(({ role }) => ["input", "meta"].includes(role));
  try {
    const { report } = await load(planOf({ ...workspace, entries }, NO_PLACING), work);
    return report ? await rosterOf(report).finally(() => report.close()) : NO_ROSTER;
  } catch {
    work.signal.throwIfAborted();
    return NO_ROSTER;
  }
}

/**
 * Keeps the last result of a piece of work.
 * @template T
 */
class Memo {
  /** @type {{ key: string, value: T } | undefined} */
  #last;

  /**
   * @param {string} key
   * @param {() => Promise<T>} compute
   */
  async get(key, compute) {
    if (this.#last?.key !== key) {
      this.#last = { key, value: await compute() };
    }
    return this.#last.value;
  }
}

export class Evaluator {
  /** @type {Memo<Survey>} */
  #surveys = new Memo();
  /** @type {Memo<Verdict>} */
  #verdicts = new Memo();
  /** @type {Memo<Roster>} */
  #rosters = new Memo();
  /** @type {Set<string>} The names in all rosters so far. */
  #met = new Set();

  /**
   * Never rejects.
   * @param {Workspace} workspace
   * @param {Work} work
   * @returns {Promise<Outcome>}
   */
  async evaluate(workspace, work) {
    const outcome = { ...NO_OUTCOME };
    try {
      if (workspace.inquiry && showsInquiry(workspace)) {
        return { ...outcome, ...(await verify(workspace.inquiry, workspace.entries, work)) };
      }
      outcome.verdict = await this.#verdict(workspace, work);
      Object.assign(outcome, await this.#place(workspace, work));
      if (outcome.lacking.length === 0 && outcome.placing.unsure.length === 0) {
        const fitted = await this.#fit(workspace, work);
        Object.assign(outcome, await load(planOf(fitted, outcome.placing), work));
        outcome.lacking = lackingRoles(workspace, outcome.placing, outcome.problems);
      }
      refuseWhatCannotBeAsked(workspace, outcome);
      return outcome;
    } catch (error) {
      return { ...outcome, failure: asInquestError(error) };
    }
  }

  /**
   * @param {Workspace} workspace
   * @param {Work} work
   * @param {HostedReport} [report] the workspace's own, which may save a second reading
   * @returns {Promise<Roster>}
   */
  async roster(workspace, work, report) {
    if (workspace.task !== "report" || showsInquiry(workspace) || dataOf(workspace).length === 0) {
      return NO_ROSTER;
    }
    const options = keeping(workspace.options, (key) => GROUPING.includes(key));
    return this.#rosters.get(surveyKey(workspace) + JSON.stringify(options), async () => {
      const roster =
        report && !explores(workspace)
          ? await rosterOf(report)
          : await readRoster({ ...workspace, options }, work);
      namesIn(roster).forEach((name) => this.#met.add(name));
      return roster;
    });
  }

  /**
   * @param {Workspace} workspace
   * @param {Work} work
   */
  async #fit(workspace, work) {
    return workspace.task === "report" && explores(workspace) && !workspace.isAsSupplied
      ? fittedTo(workspace, await this.roster(workspace, work), this.#met)
      : workspace;
  }

  /**
   * @param {Workspace} workspace
   * @param {Work} work
   */
  async #verdict({ inquiry, entries }, work) {
    if (!inquiry) {
      return undefined;
    }
    const key = `${[inquiry.pdf, ...inquiry.sources, ...entries].map(({ id }) => id)}`;
    return this.#verdicts.get(key, async () => {
      const { verdict, report } = await verify(inquiry, entries, work);
      await report?.close();
      return verdict;
    });
  }

  /**
   * @param {Workspace} workspace
   * @param {Work} work
   */
  async #place(workspace, work) {
    const { task } = workspace;
    const data = dataOf(workspace);
    const isSettled = workspace.isAsSupplied || data.length === 0;
    const found =
      SIDES[task] && !isSettled
        ? await this.#surveys.get(surveyKey(workspace), () => survey(workspace, work))
        : NO_SURVEY;
    const placing = SIDES[task] ? placeOnSides(task, data, found) : NO_PLACING;
    const { problems } = found;
    return { placing, problems, lacking: lackingRoles(workspace, placing, problems) };
  }
}

/**
 * A reader is asked for the files that a task lacks. A URL or a message cannot be.
 * @param {Workspace} workspace
 * @param {Outcome} outcome
 */
function refuseWhatCannotBeAsked({ isAsSupplied, entries }, { lacking, problems }) {
  if (isAsSupplied && entries.length > 0 && lacking.length > 0 && problems.length === 0) {
    throw new InquestError("usage", `No file was given in the role "${lacking[0]}".`);
  }
}
