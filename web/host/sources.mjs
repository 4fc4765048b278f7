// Fetches all the files that a URL or an element names.
import { asInquestError } from "../engine/error.mjs";
import { DATA_ROLES } from "../engine/options.mjs";
import { fetchFile, nameOf } from "./fetch.mjs";
import { checkHashCount } from "./settings.mjs";
/** @import { OnProgress } from "../engine/engine.mjs" */
/** @import { InquestError } from "../engine/error.mjs" */
/** @import { RequestFile } from "../engine/request.mjs" */
/** @import { Host } from "./host.mjs" */
/** @import { Settings } from "./settings.mjs" */

/** @typedef {RequestFile & { bytes: Blob, url?: string, sha256?: string }} Source */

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
  await host.start();
  const skippable = new Set(settings.options.skipUnreadable ? DATA_ROLES.values() : []);
  /** @type {InquestError[]} */
  const refusals = [];
  const fetched = settings.sources.map(async ({ role, address }, index) => {
    const sha256 = settings.hashes.at(index);
    try {
      return [{ role, sha256, ...(await fetchFile(host, address, { sha256, ...work })) }];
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
  return { files, refusals: refusals.filter(Boolean) };
}
