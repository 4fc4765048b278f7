// What the tests of the WebAssembly build share: inputs, and the native program's outputs.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

import { built, example, listFiles, tempFolder } from "./files.mjs";
import { inquestFiles, inquestOk } from "./run.mjs";

export const FORMATS = ["html", "pdf", "md", "json", "csv"];

/** It has several charts, tables and identity limits. */
export const ARCHIVE = example("observation-archive.json");

export const importApi = () => import(pathToFileURL(built("web", "inquest.mjs")));

export const readInput = (file) => ({ name: file, bytes: fs.readFileSync(file) });

/** A per-request table. `scale` stretches every time, and `seed` varies them. */
export function requestTable({ rows = 60, scale = 1, seed = 1 } = {}) {
  const lines = ["request_index,arrival_s,input_tokens,output_tokens,ttft_ms,e2e_ms,status"];
  for (let i = 0; i < rows; i++) {
    const ttft = scale * (80 + ((i * 37 + seed * 11) % 53) + seed);
    const tokens = 20 + ((i * 7) % 31);
    const e2e = ttft + scale * tokens * (9 + ((i + seed) % 5));
    const times = [ttft.toFixed(2), e2e.toFixed(2)];
    lines.push([i, (i / 4).toFixed(2), 100 + ((i * 13) % 400), tokens, ...times, "ok"].join(","));
  }
  return `${lines.join("\n")}\n`;
}

/** The command line's bytes in each format, and its `figures` by name. */
export function nativeOutputs(args) {
  const paths = inquestFiles(args, FORMATS);
  const folder = path.dirname(paths.md);
  const figures = listFiles(folder)
    .filter((name) => name.endsWith(".svg"))
    .map((name) => [name, fs.readFileSync(path.join(folder, name))]);
  return {
    ...Object.fromEntries(FORMATS.map((format) => [format, fs.readFileSync(paths[format])])),
    figures: Object.fromEntries(figures),
  };
}

/** The command line's site, as bytes by name, without its list of what it wrote. */
export function nativeSite(folder) {
  const output = tempFolder();
  inquestOk(["site", folder, "-o", output]);
  const names = listFiles(output).filter((name) => !name.startsWith("."));
  return Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(output, name))]));
}

/** Shows the first difference, where deepEqual would print both files. */
export function assertSameBytes(actual, expected, what) {
  const [left, right] = [Buffer.from(actual), Buffer.from(expected)];
  if (!left.equals(right)) {
    const found = left.findIndex((byte, i) => byte !== right[i]);
    const at = found < 0 ? left.length : found;
    const near = (bytes) => JSON.stringify(`${bytes.subarray(Math.max(at - 80, 0), at + 80)}`);
    assert.fail(`${what} differs at byte ${at}:\n${near(left)}\n${near(right)}`);
  }
}

/** `actual` lists { name, bytes }; `expected` maps names to bytes. */
export function assertSameFiles(actual, expected) {
  assert.deepEqual(actual.map((file) => file.name).sort(), Object.keys(expected).sort());
  actual.forEach(({ name, bytes }) => assertSameBytes(bytes, expected[name], name));
}

export function lastResultSection(file) {
  const { stdout } = inquestOk(["report", file, "--format", "html"]);
  const sections = [...stdout.matchAll(/data-section="([^"]+)" class="result"([^]*?)<\/section>/g)];
  return sections.findLast(([, , body]) => body.includes("data-value"))[1];
}
