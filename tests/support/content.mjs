// Asks the command line about one file's content, and reads its JSON output.
import assert from "node:assert/strict";

import { tempFile } from "./files.mjs";
import { inquest, inquestJson, inquestOk } from "./run.mjs";

const isRaw = (content) => typeof content === "string" || Buffer.isBuffer(content);

/** A text or a buffer is saved as it is, anything else as JSON. */
export const saved = (content) =>
  tempFile("in", isRaw(content) ? content : JSON.stringify(content));

export const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

export const reportOn = (content, ...args) => inquestJson(["report", saved(content), ...args]);

/** The report as Markdown without its escapes, and with plain spaces. */
export function wordsOn(content, ...args) {
  const { stdout } = inquestOk(["report", saved(content), "--format", "md", ...args]);
  return stdout.replace(/\\(.)/g, "$1").replaceAll("\u00a0", " ");
}

/** The message of a refusal, which must have the status 2 and write no report. */
export function refusalOf(content, ...args) {
  const { status, stdout, stderr } = inquest(["report", saved(content), ...args]);
  assert.deepEqual({ status, stdout }, { status: 2, stdout: "" }, stderr);
  return stderr;
}
