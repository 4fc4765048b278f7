// Past each stated limit, the refusal names it, within a cap on memory and processor time.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { tempFile } from "../support/files.mjs";
import { inquest, program, run } from "../support/run.mjs";

const MEBIBYTE = 1 << 20;
const CAPS = `ulimit -v ${3 * MEBIBYTE} && ulimit -t 60 && exec "$@"`;

function sparse(size) {
  const file = tempFile("huge.json", "[");
  fs.truncateSync(file, size);
  return file;
}

const holding = (content) => () => tempFile("in", content());
const bomb = () => Buffer.concat(Array(65).fill(gzipSync(Buffer.alloc(16 * MEBIBYTE, " "))));

const CASES = [
  ["file size", () => sparse(1024 * MEBIBYTE + 1), /file size.* 1,?024 MiB/u],
  ["decompressed size", holding(bomb), /decompressed size.* 1,?024 MiB/u],
  ["nesting", holding(() => "[".repeat(129)), /nesting.* 128/u],
  [
    "rows of a table",
    holding(() => `ttft_ms\n${"1\n".repeat(10_000_001)}`),
    /rows.* 10,?000,?000/u,
  ],
  ["items of an array", holding(() => `[${"{},".repeat(10_000_000)}1]`), /rows.* 10,?000,?000/u],
  ["columns", holding(() => `ttft_ms${",a".repeat(10_000)}\n1\n`), /columns.* 10,?000/u],
  ["text length", holding(() => `["${"a".repeat(64 * MEBIBYTE + 1)}"]`), /text length.* 64 MiB/u],
];

for (const [name, make, message] of CASES) {
  test(name, () => {
    const file = make();
    const { status, stderr } = run("sh", ["-c", CAPS, "sh", program, "report", file]);
    fs.rmSync(file);
    assert.equal(status, 2, stderr);
    assert.match(stderr, message);
  });
}

test("a file just within the limits is read", () => {
  for (const content of ["[".repeat(128) + "]".repeat(128), `ttft_ms${",a".repeat(9_999)}\n1\n`]) {
    assert.equal(inquest(["report", tempFile("in", content)]).status, 0);
  }
});
