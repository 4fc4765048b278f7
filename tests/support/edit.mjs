// Altered copies of JSON artifacts, and what a report says of them.
import assert from "node:assert/strict";

import { editable } from "./editable.mjs";
import { readJson, tempFile } from "./files.mjs";
import { inquestOk } from "./run.mjs";

export const saveJson = (document, name = "artifact.json") =>
  tempFile(name, JSON.stringify(document));

/** The path of a copy of the file that `change` has altered in place. */
export function changed(file, change) {
  const document = readJson(file);
  change(document);
  return saveJson(document);
}

const keysOf = (pointer) => pointer.split("/").slice(1);

export const valueAt = (document, pointer) =>
  keysOf(pointer).reduce((node, key) => node[key], document);

/** A copy with another value at a JSON pointer. `undefined` removes a member. */
export function withValue(file, pointer, value) {
  return tempFile("artifact.json", `${editable(file).set(pointer, value)}`);
}

/** Every pointer in a document, with its value, parents first. */
export function pointersOf(node, pointer = "") {
  if (node === null || typeof node !== "object") {
    return [];
  }
  return Object.entries(node).flatMap(([key, value]) => [
    [`${pointer}/${key}`, value],
    ...pointersOf(value, `${pointer}/${key}`),
  ]);
}

/** The text summary on one line, without its note marks. */
export function summaryOf(args) {
  return inquestOk(args)
    .stdout.replace(/\s+/gu, " ")
    .replace(/ \[[\d,†]+\]/gu, "");
}

export function assertSays(text, ...phrases) {
  for (const phrase of phrases) {
    assert.ok(text.includes(phrase), `"${phrase}" is not in: ${text}`);
  }
}
