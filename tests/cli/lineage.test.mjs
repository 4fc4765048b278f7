import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";

import { checked } from "../support/editable.mjs";
import { example, readJson, readText, tempFolder } from "../support/files.mjs";
import { inquestFiles } from "../support/run.mjs";

const LOG = "a log that is of no format\n";
const sha256 = (text) => createHash("sha256").update(text).digest("hex");

function citing(files) {
  const analysis = {
    inputs: [{ path: "raw/server.log", sha256: sha256(LOG) }],
    "missing.csv": sha256("absent"),
  };
  return tempFolder({ "analysis.json": JSON.stringify(analysis), ...files });
}

const verdicts = (report) =>
  report.checks.map(({ pointer, verdict }) => `${pointer} ${verdict}`).sort();

test("a cited file is found by its hash, whatever its name or format", () => {
  const report = checked([citing({ "renamed.txt": LOG })]);
  assert.deepEqual(verdicts(report), ["/inputs/0/sha256 recomputed", "/missing.csv uncheckable"]);
  assert.equal(report.status, 0);
});

test("a file of the cited name with other bytes is a contradiction", () => {
  const report = checked([citing({ "server.log": `${LOG}more` })]);
  assert.deepEqual(verdicts(report), ["/inputs/0/sha256 contradicted", "/missing.csv uncheckable"]);
  assert.equal(report.status, 1);
});

test("the report shows which cited files are present and which are missing", () => {
  const text = readText(
    inquestFiles(["report", citing({ "server.log": LOG }), "--detail=full"], ["md"]).md,
  );
  assert.match(text, /present: .*server\.log/u);
  assert.match(text, /missing\.csv.*\|.*missing/iu);
});

test("a trace's own sources are checked too", () => {
  const trace = readJson(example("refill-trace.json"));
  const [name] = Object.keys(trace.source_artifacts);
  const folder = tempFolder({ "trace.json": JSON.stringify(trace), [name]: "other bytes" });
  assert.equal(checked([folder]).status, 1);
});
