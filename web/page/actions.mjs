// What the user's commands do, where that is more than one edit of the workspace.
import { InquestError } from "../engine/error.mjs";
import { writeClipboard } from "../view/copy.mjs";
import { saveFile } from "../view/dom.mjs";
import { downloadStem, makeDownload, zip, zipInputs } from "./downloads.mjs";
import { makeEntries, withLikelyRole } from "./entries.mjs";
import { clashNotice, commandNotice, textNotice } from "./panels/notices.mjs";
import { addEntries } from "./workspace/arrivals.mjs";
import { commandOf, shellLine } from "./workspace/command.mjs";
import { confirmSides } from "./workspace/edits.mjs";
import { SIDES } from "./workspace/state.mjs";
/** @import { Format } from "../inquest.mjs" */
/** @import { Host } from "../host/host.mjs" */
/** @import { App } from "./app.mjs" */
/** @import { Found } from "./entries.mjs" */
/** @import { Circumstances, Zone } from "./workspace/arrivals.mjs" */
/** @import { Entry, Workspace } from "./workspace/state.mjs" */

/**
 * @param {App} app
 * @param {Zone | undefined} zone
 * @returns {Circumstances}
 */
function circumstancesOf({ workspace, outcome: { problems, lacking, verdict } }, zone) {
  const vacant = SIDES[workspace.task]?.filter((side) => lacking.includes(side));
  return {
    zone,
    vacant: vacant?.length === 1 ? vacant[0] : undefined,
    leftOut: new Set(problems.filter(({ member }) => !member).map(({ id }) => id)),
    awaitsSources: verdict && !verdict.passed && !verdict.error,
  };
}

/**
 * @param {App} app
 * @param {Workspace} before
 * @param {Entry[]} entries
 * @param {Circumstances} circumstances
 */
function add(app, before, entries, circumstances) {
  const { workspace, clashes } = addEntries(before, entries, circumstances);
  const reverse = () => {
    const replaces = !clashes[0].wasReplaced;
    add(app, before, entries, { ...circumstances, replaces });
  };
  const remarks = clashes.length > 0 ? [clashNotice(clashes, reverse)] : [];
  const unverified = entries.filter((entry) => entry.isPdf).map(({ name }) => name);
  if (unverified.length > 1) {
    const text = `Not verified: ${unverified.slice(1).join(", ")}.`;
    remarks.push(textNotice("PDFs are verified one at a time", [text]));
  }
  const what = entries.length > 1 ? `${entries.length} files` : entries[0].name;
  app.change(`add ${what}`, workspace, { remarks });
}

/**
 * @param {App} app
 * @param {Host} host
 * @param {Promise<Found[]> | Found[]} files
 * @param {Zone} [zone]
 */
export async function receive(app, host, files, zone) {
  try {
    const made = await makeEntries(host, await files);
    const company = [...app.workspace.entries, ...made];
    const entries = await Promise.all(made.map((entry) => withLikelyRole(host, entry, company)));
    if (entries.length === 0) {
      throw new InquestError("usage", "The folder holds no file to read.");
    }
    if (app.awaitsDelivery) {
      await app.settled();
    }
    // Whoever fills one side by hand has accepted the other as it is shown.
    const isOnSide = zone !== undefined && zone !== "sources";
    const before = isOnSide ? confirmSides(app.workspace, app.placing) : app.workspace;
    add(app, before, entries, circumstancesOf(app, zone));
  } catch (error) {
    app.report(error);
  }
}

/**
 * @param {App} app
 * @param {Format | "site"} format
 */
export async function download(app, format) {
  // A click may first have left a field, and so started a new report.
  await app.settled();
  const { report, site } = app.outcome;
  if (site) {
    saveFile("site.zip", zip(site));
  }
  if (!report || format === "site") {
    return;
  }
  app.progress.show({ stage: "writing the file" });
  try {
    const { name, bytes } = await makeDownload(report, format, downloadStem(app.outcome));
    const warnings = await report.warnings(format);
    saveFile(name, bytes);
    if (warnings.length > 0) {
      app.say(textNotice(`About ${name}`, warnings));
    }
  } catch (error) {
    app.report(error);
  } finally {
    if (!app.isBusy) {
      app.progress.hide();
    }
  }
}

/** @param {App} app */
export async function copyCommand(app) {
  await app.settled();
  const { plan, report, site } = app.outcome;
  if (!plan || !(report || site)) {
    return;
  }
  const { words, unsaved } = commandOf(plan);
  const output = site ? "site" : `${downloadStem(app.outcome)}.html`;
  const line = shellLine([...words, "-o", output]);
  const wasCopied = await writeClipboard(line);
  const save = async () => saveFile("inputs.zip", await zipInputs(unsaved));
  app.say(commandNotice({ line, wasCopied, unsaved, save }));
}
