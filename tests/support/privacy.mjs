// Looking for a marker in all that a report publishes.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";

import { listFiles, tempFolder } from "./files.mjs";
import { inquest } from "./run.mjs";

export const SECRET = "ZQ9xK7mW2pLt";

/** A PDF's own bytes, and those of every stream in it, attachments too, as Latin-1. */
export function expandedPdf(bytes) {
  const text = bytes.toString("latin1");
  const streams = [...text.matchAll(/(?<!end)stream\r?\n/g)].map((match) => {
    const start = match.index + match[0].length;
    const data = bytes.subarray(start, text.indexOf("endstream", start));
    return data[0] === 0x78 ? zlib.inflateSync(data).toString("latin1") : "";
  });
  return [text, ...streams].join("\n");
}

/** The text of every file under a folder, with their names. */
export function textUnder(folder) {
  const texts = listFiles(folder).map((name) => {
    const bytes = fs.readFileSync(path.join(folder, name));
    return `${name}\n${name.endsWith(".pdf") ? expandedPdf(bytes) : bytes}`;
  });
  return texts.join("\n");
}

/** `text` is every output, attachment and message. `pdf` and `json` are absent after a refusal. */
export function publish(args, extensions = ["pdf", "json", "html", "md", "csv", "txt"]) {
  const folder = tempFolder();
  const outputs = extensions.flatMap((extension) => ["-o", path.join(folder, `r.${extension}`)]);
  const { status, stdout, stderr } = inquest(["report", ...args, "--detail", "full", ...outputs]);
  assert.ok(status === 0 || status === 2, `${args}: status ${status}\n${stderr}`);
  const text = [stdout, stderr, textUnder(folder)].join("\n");
  if (status !== 0) {
    return { text };
  }
  const json = JSON.parse(fs.readFileSync(path.join(folder, "r.json")));
  return { text, json, pdf: path.join(folder, "r.pdf") };
}

export function assertVerifies(...args) {
  const { status, stdout, stderr } = inquest(["verify", ...args]);
  assert.equal(status, 0, stdout + stderr);
}

export const valuesOf = (json) => json.values.map(({ id, value }) => [id, value]);
