// Files that the user did not hand over: from the URL, from a message, and the example.
import example from "built:example";

import { fetchSources } from "../host/sources.mjs";
import { filesInMessage } from "./frame.mjs";
import { makeEntries } from "./gather.mjs";
/** @import { Source } from "../host/sources.mjs" */
/** @import { Host } from "../host/host.mjs" */
/** @import { Supplier } from "./app.mjs" */
/** @import { Settings } from "../host/settings.mjs" */
/** @import { Entry } from "./workspace.mjs" */

/**
 * @param {Source} file
 * @param {string | undefined} origin
 * @returns {Promise<Entry>}
 */
async function requiredEntry({ role, name, bytes, problem }, origin) {
  const [entry] = await makeEntries([{ name, bytes }], role);
  return { ...entry, unavailable: problem, origin, isRequired: true };
}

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
  const entries = await Promise.all(usable.map((file) => requiredEntry(file, originOf(file))));
  return { entries, refusals };
};

/**
 * @param {any} files whatever another page sent
 * @returns {Supplier}
 */
export const fromMessage = (files) => async () => {
  const origin = "From the page that embeds or opened this one";
  const made = filesInMessage(files).map((file) => requiredEntry(file, origin));
  return { entries: await Promise.all(made), refusals: [] };
};

/** @returns {Entry} */
export const exampleEntry = () => ({
  name: example.name,
  bytes: new Blob([example.text]),
  role: "input",
  isExample: true,
  origin: "This is an example, and its data is invented.",
});

/** @type {Supplier} */
export const fromExample = async () => ({ entries: [exampleEntry()], refusals: [] });
