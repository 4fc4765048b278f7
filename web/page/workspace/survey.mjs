// What the core makes of the data files on their own: which can be read, and their set-ups.
import { analysisOf } from "../../view/analysis.mjs";
import { load } from "./loading.mjs";
import { entryFinder, sharedFolders } from "./names.mjs";
import { planOf } from "./plan.mjs";
import { NO_PLACING } from "./sides.mjs";
import { dataOf, EMPTY } from "./state.mjs";
/** @import { Problem, Work } from "./loading.mjs" */
/** @import { Workspace } from "./state.mjs" */

/**
 * @typedef {object} Survey
 * @property {{ name: string, ids: number[] }[]} setups each with its entries
 * @property {Map<number, string>} formats of the entries that can be read
 * @property {Problem[]} problems
 */

/**
 * The parts of docs/report.schema.json that are needed.
 * @typedef {object} Surveyed
 * @property {{ name: string, format: string }[]} sources
 * @property {{ name: string, sources: number[] }[]} [setups]
 */

/** @type {Survey} */
export const NO_SURVEY = { setups: [], formats: new Map(), problems: [] };

/**
 * All that a survey depends on.
 * @param {Workspace} workspace
 */
export const surveyKey = ({ entries }) =>
  JSON.stringify(entries.map(({ id, name, role, answers }) => [id, name, role, answers]));

/**
 * @param {Workspace} workspace
 * @param {Work} work
 * @returns {Promise<Survey>}
 */
export async function survey(workspace, work) {
  const data = dataOf(workspace);
  const entries = workspace.entries.filter(({ role }) => ["input", "meta"].includes(role));
  const { report, problems } = await load(planOf({ ...EMPTY, entries }, NO_PLACING), work);
  if (!report) {
    return { ...NO_SURVEY, problems };
  }
  /** @type {Surveyed} */
  const { sources, setups = [] } = await analysisOf(report).finally(() => report.close());
  const [find, shared] = [entryFinder(data), sharedFolders(data)];
  // A lone archive's own name is among the shared folders.
  const ids = sources.map(({ name }) => (data.length === 1 ? data[0] : find(shared + name))?.id);
  const idsOf = (/** @type {number[]} */ indices) => indices.flatMap((index) => ids[index] ?? []);
  return {
    setups: setups.map(({ name, sources: own }) => ({ name, ids: [...new Set(idsOf(own))] })),
    formats: new Map(sources.flatMap(({ format }, i) => idsOf([i]).map((id) => [id, format]))),
    problems,
  };
}
