// Files that the user did not hand over: from the URL, from a message, and the example.
import example from "built:example";

import { asInquestError, InquestError } from "../engine/error.mjs";
import { filesInRole } from "../engine/request.mjs";
import { fetchFile } from "../host/fetch.mjs";
import { checkHashCount } from "../host/settings.mjs";
import { makeEntries } from "./gather.mjs";
import { TASK_ROLES } from "./workspace.mjs";
/** @import { Host } from "../host/host.mjs" */
/** @import { Supplier } from "./app.mjs" */
/** @import { Settings } from "../host/settings.mjs" */
/** @import { Entry } from "./workspace.mjs" */

const MESSAGE_ROLES = [...new Set(Object.values(TASK_ROLES).flat()), "meta"];

/**
 * @param {Host} host
 * @param {Settings} settings
 * @returns {Supplier}
 */
export const fromUrls = (host, settings) => async (signal, onProgress) => {
  const { sources, hashes } = settings;
  checkHashCount(settings);
  await host.start();
  /** @type {InquestError[]} */
  const refusals = [];
  const fetched = sources.map(async ({ role, address }, index) => {
    const sha256 = hashes.at(index);
    try {
      const { name, bytes, url } = await fetchFile(host, address, { sha256, signal, onProgress });
      const origin = `From ${url}${sha256 ? ", with the expected SHA-256" : ""}`;
      return (await makeEntries([{ name, bytes }], role)).map((entry) => ({ ...entry, origin }));
    } catch (error) {
      refusals.push(asInquestError(error));
      return [];
    }
  });
  return { entries: (await Promise.all(fetched)).flat(), refusals };
};

/**
 * @param {any} files whatever another page sent
 * @returns {Supplier}
 */
export const fromMessage = (files) => async () => {
  if (!Array.isArray(files) || files.length === 0) {
    throw new InquestError("usage", "inquest:load needs files: [{ name, bytes }]");
  }
  const origin = "From the page that embeds or opened this one";
  const made = files.map((file) => {
    const role = file?.role ?? "input";
    if (!MESSAGE_ROLES.includes(role)) {
      throw new InquestError("usage", `a file's role must be one of ${MESSAGE_ROLES.join(", ")}`);
    }
    const [{ name, bytes }] = filesInRole(role, [file]);
    return makeEntries([{ name, bytes: new Blob([/** @type {BlobPart} */ (bytes)]) }], role);
  });
  const entries = (await Promise.all(made)).flat().map((entry) => ({ ...entry, origin }));
  return { entries, refusals: [] };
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
