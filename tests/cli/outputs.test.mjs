// JSON, CSV and the text outputs, and what all outputs must carry.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { test } from "node:test";

import { example, listFiles, needsShared, readJson, readText, root } from "../support/files.mjs";
import { shared, tempFile } from "../support/files.mjs";
import { markdownReaders, readCsv, readHtml } from "../support/markup.mjs";
import { inquest, inquestFiles, inquestJson, inquestOk, python, runOk } from "../support/run.mjs";

const VALIDATE = `
import json, sys
from jsonschema import Draft202012Validator as Validator
schema, reports = json.load(sys.stdin)
Validator.check_schema(schema)
errors = [error for report in reports for error in Validator(schema).iter_errors(report)]
print(json.dumps([f"{list(error.path)}: {error.message}" for error in errors]))
`;

const TABLE = "ttft_ms,status\n10,ok\n20,ok\n30,ok\n40,ok\n,failed\n";
const DISORDERED = { latency_ms: { min: 1, p50: 9, p95: 3, max: 10 } };
const LARGEST_HTML = 300_000;

const jsonFile = (document) => tempFile("run.json", JSON.stringify(document));
const csvOf = (file) => readCsv(inquestOk(["report", file, "--format", "csv"]).stdout);

/** The published schema allows later fields; here it must name all of today's. */
function closed(schema) {
  return JSON.parse(JSON.stringify(schema), (key, value) =>
    value?.properties ? { ...value, additionalProperties: false } : value,
  );
}

function schemaErrors(reports) {
  return python(["-c", VALIDATE], [closed(readJson(root, "docs/report.schema.json")), reports]);
}

/** The JSON output for each file under a folder that inquest can read. */
function reportsUnder(folder) {
  return listFiles(folder)
    .map((name) => inquest(["report", `${folder}/${name}`, "--format", "json"]))
    .filter((result) => result.status === 0)
    .map((result) => JSON.parse(result.stdout));
}

function assertSound(reports) {
  assert.ok(reports.length > 0);
  assert.deepEqual(schemaErrors(reports), []);
  for (const report of reports) {
    const caveats = new Set(report.caveats.map((caveat) => caveat.id));
    assert.equal(caveats.size, report.caveats.length);
    assert.equal(new Set(report.values.map((value) => value.id)).size, report.values.length);
    for (const value of report.values) {
      assert.ok(
        value.caveats.every((id) => caveats.has(id)),
        value.id,
      );
      assert.equal(value.value === null, value.missing !== null, value.id);
    }
  }
}

test("the JSON of each example fits the schema", () => assertSound(reportsUnder(example())));

test("the JSON of each real file fits the schema", needsShared, () => {
  assertSound([...reportsUnder(shared("artifacts")), ...reportsUnder(shared("cases"))]);
});

test("the schema refuses a value without its caveats", () => {
  const report = inquestJson(["report", tempFile("run.csv", TABLE)]);
  delete report.values[0].caveats;
  assert.equal(schemaErrors([report]).length, 1);
});

test("JSON names the source, and writes out what was not recorded", () => {
  const report = inquestJson(["report", tempFile("run.csv", TABLE)]);
  const { name, sha256, bytes } = report.sources[0];
  assert.deepEqual(
    { name, sha256, bytes },
    { name: "run.csv", sha256: createHash("sha256").update(TABLE).digest("hex"), bytes: 47 },
  );
  assert.deepEqual(
    report.identity.filter((fact) => fact.value === null).map((fact) => fact.field),
    ["model", "revision", "engine", "engine_version", "hardware", "date", "workload"],
  );
});

test("a CSV row holds its value, unit, count, source and the words of its caveats", () => {
  const file = tempFile("run.csv", TABLE);
  const report = inquestJson(["report", file]);
  const rows = new Map(csvOf(file).map((row) => [row.id, row]));
  const p90 = [...rows.values()].find((row) => row.metric === "ttft" && row.stat === "p90");
  assert.deepEqual(
    [Number(p90.value), p90.unit, p90.n, p90.weak, p90.source, p90.sha256],
    [37, "ms", "4", "true", "run.csv", report.sources[0].sha256],
  );
  for (const value of report.values) {
    const row = rows.get(value.id);
    assert.equal(row.value === "" ? null : Number(row.value), value.value);
    for (const caveat of report.caveats.filter(({ id }) => value.caveats.includes(id))) {
      assert.ok(row.caveats.includes(caveat.text), `${value.id} lacks ${caveat.id}`);
    }
  }
});

test("CSV keeps the caveats of a file that has no numbers", () => {
  const text = 'Nothing was "measured",\nyet.';
  assert.ok(csvOf(jsonFile({ limitation: text })).some((row) => row.caveats.endsWith(text)));
});

test("no CSV cell is a formula", () => {
  const rows = ["=1+1", "+1+1", "-1+1", "@SUM(A1)"].map((label) => ({ label, [label]: -2 }));
  const file = tempFile("=run.json", JSON.stringify({ note: "=1+1", rows, "=x": [1, 2, 3] }));
  const cells = csvOf(file).flatMap(Object.values);
  assert.ok(cells.includes("'=run.json"));
  assert.deepEqual(
    cells.filter((cell) => /^\s*[=+\-@]/.test(cell) && !Number.isFinite(Number(cell))),
    [],
  );
});

test("the summary gives the findings, the limits and the audit's counts", () => {
  const file = jsonFile({ ...DISORDERED, title: "A trial", identity_limit: "Model unknown." });
  const { stdout } = inquestOk(["report", file]);
  assert.match(stdout, /^A trial\n[^]*Findings[^]*Audit +2 contradicted[^]*Not recorded/);
  assert.ok(stdout.includes("Model unknown."));
});

test("control characters do not reach the terminal", () => {
  const title = "a\u001b[2Jb\u009bc\u202ed\re";
  const file = tempFile("x\u001b.json", JSON.stringify({ ...DISORDERED, title }));
  assert.ok(inquestOk(["report", file]).stdout.startsWith("a<U+001B>[2Jb<U+009B>c<U+202E>d e\n"));
  assert.match(inquest(["check", file]).stdout, /^contradicted: x<U\+001B>\.json at /);
});

test("check gives each contradiction's place, number and rule, then the counts", () => {
  const { status, stdout } = inquest(["check", jsonFile(DISORDERED)]);
  assert.equal(status, 1);
  assert.match(
    stdout,
    /^contradicted: run\.json at \/latency_ms\/p\d+\n +stated +[39]\n +rule +\S/,
  );
  assert.match(stdout, /\n\d+ checks?: [1-9] contradicted, .*\n$/);
});

for (const name of ["trace-refill.json", "canary.json", "voice-archive.json"]) {
  test(`${name}: the archive's words stand in all five outputs`, needsShared, () => {
    const source = shared("artifacts", "investigations", name);
    const files = inquestFiles(["report", source]);
    const texts = readJson(shared("expected", "investigations.json"))[name].verbatim.map(
      (pointer) =>
        pointer
          .split("/")
          .slice(1)
          .reduce((parent, key) => parent[key], readJson(source)),
    );
    const shown = {
      html: readHtml(readText(files.html)).text,
      "raw Markdown": readText(files.md),
      json: readJson(files.json)
        .caveats.map((caveat) => caveat.text)
        .join("\n"),
      csv: readCsv(readText(files.csv))
        .map((row) => row.caveats)
        .join("\n"),
    };
    for (const [parser, read] of Object.entries(markdownReaders)) {
      shown[parser] = read(readText(files.md)).text;
    }
    const unspaced = (text) => text.replace(/\s/g, "");
    const pdf = unspaced(runOk("pdftotext", ["-raw", files.pdf, "-"]).stdout);
    for (const text of texts) {
      assert.deepEqual(
        Object.keys(shown).filter((key) => !shown[key].includes(text)),
        [],
        text,
      );
      assert.ok(pdf.includes(unspaced(text)), `the PDF lacks: ${text}`);
    }
    assert.ok(fs.statSync(files.html).size <= LARGEST_HTML);
  });
}
