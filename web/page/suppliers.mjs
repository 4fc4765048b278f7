// Files that the user did not hand over: from the URL, from a message, and the example.
import example from "built:example";

import { fetchSources } from "../host/sources.mjs";
import { makeEntries } from "./entries.mjs";
import { filesInMessage } from "./frame.mjs";
import { makeEntry } from "./workspace/state.mjs";
/** @import { Source } from "../host/sources.mjs" */
/** @import { Host } from "../host/host.mjs" */
/** @import { Progress } from "../inquest.mjs" */
/** @import { InquestError } from "../engine/error.mjs" */
/** @import { Settings } from "../host/settings.mjs" */
/** @import { Entry } from "./workspace/state.mjs" */

/**
 * Supplies files, such as by fetching them. Nothing is shown while there are `refusals`.
 * @typedef {(signal: AbortSignal, onProgress: (progress: Progress) => void) =>
 *   Promise<{ entries: Entry[], refusals: InquestError[] }>} Supplier
 */

/**
 * @param {Source} file
 * @param {string | undefined} origin
 */
const required = ({ role, name, bytes, problem }, origin) => ({
  role,
  name,
  bytes,
  origin,
  unavailable: problem,
  isRequired: true,
});

/** @param {Source} file */
const originOf = ({ url, sha256 }) =>
  url && `From ${url}${sha256 ? ", with the expected SHA-256" : ""}`;

/**
 * @param {Host} host
 * @param {Settings} settings
 * @returns {Supplier}
 */
export const fromUrls = (host, settings) => async (signal, onProgress) => {
  const { files, refusals } = await fetchSources(host, settings, { signal, onProgress });
  const usable = refusals.length > 0 ? [] : files;
  const found = usable.map((file) => required(file, originOf(file)));
  return { entries: await makeEntries(host, found), refusals };
};

/**
 * @param {Host} host
 * @param {any} files whatever another page sent
 * @returns {Supplier}
 */
export const fromMessage = (host, files) => async () => {
  const origin = "From the page that embeds or opened this one";
  const found = filesInMessage(files).map((file) => required(file, origin));
  return { entries: await makeEntries(host, found), refusals: [] };
};

export const exampleEntry = () =>
  makeEntry({
    name: example.name,
    bytes: new Blob([example.text]),
    isExample: true,
    origin: "This is an example, and its data is invented.",
  });

/** @type {Supplier} */
export const fromExample = async () => ({ entries: [exampleEntry()], refusals: [] });
