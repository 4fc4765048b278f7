// Fetches all the files that a URL or an element names.
import { asInquestError, InquestError } from "../engine/error.mjs";
import { DATA_ROLES } from "../engine/options.mjs";
import { fetchFile } from "./fetch.mjs";
import { claimName, nameOf } from "./names.mjs";
/** @import { OnProgress } from "../engine/engine.mjs" */
/** @import { RequestFile } from "../engine/request.mjs" */
/** @import { Host } from "./host.mjs" */
/** @import { Settings } from "./settings.mjs" */

/** @typedef {RequestFile & { bytes: Blob, url?: string, sha256?: string }} Source */

const DEFAULT_TIMEOUT_SECONDS = 30;
const MAX_TIMEOUT_SECONDS = 3600;

/**
 * One hash for each file, or none at all.
 * @param {Settings} settings
 */
function checkHashCount({ sources, hashes }) {
  if (hashes.length > 0 && hashes.length !== sources.length) {
    const counts = `${hashes.length} for ${sources.length}`;
    throw new InquestError("usage", `Give one sha256 for each file, in order: found ${counts}.`);
  }
}

/** @param {Settings} settings */
function timeoutOf({ timeout }) {
  const seconds = Number(timeout ?? DEFAULT_TIMEOUT_SECONDS);
  if (!(seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS)) {
    const expected = `seconds, above 0 and at most ${MAX_TIMEOUT_SECONDS}`;
    throw new InquestError("usage", `timeout: expected ${expected}, not "${timeout}".`);
  }
  return seconds;
}

/**
 * A report without one of its files may say the opposite, so none may be made while there are
 * `refusals`. Under "skip-unreadable" a file of measurements is named in the report instead.
 * @param {Host} host
 * @param {Settings} settings
 * @param {{ signal: AbortSignal, onProgress?: OnProgress }} work
 * @returns {Promise<{ files: Source[], refusals: InquestError[] }>}
 */
export async function fetchSources(host, settings, work) {
  checkHashCount(settings);
  const timeout = timeoutOf(settings);
  await host.start();
  const skippable = new Set(settings.options.skipUnreadable ? DATA_ROLES.values() : []);
  /** @type {InquestError[]} */
  const refusals = [];
  const fetched = settings.sources.map(async ({ role, address }, index) => {
    const sha256 = settings.hashes.at(index);
    try {
      return [{ role, sha256, ...(await fetchFile(host, address, { sha256, timeout, ...work })) }];
    } catch (thrown) {
      const error = asInquestError(thrown);
      if (error.code === "fetch" && skippable.has(/** @type {any} */ (role))) {
        const problem = error.message.replace(`${error.file}: `, "");
        return [{ role, name: nameOf(address), bytes: new Blob(), problem }];
      }
      refusals[index] = error;
      return [];
    }
  });
  const files = (await Promise.all(fetched)).flat();
  const taken = new Set();
  files.forEach((file) => (file.name = claimName(file.name, taken)));
  return { files, refusals: refusals.filter(Boolean) };
}
