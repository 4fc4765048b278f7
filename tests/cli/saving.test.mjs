// A file gives the same result however it was saved.
import assert from "node:assert/strict";
import test from "node:test";
import { gzipSync } from "node:zlib";

import { jsonLines, refusalOf, reportOn, saved } from "../support/content.mjs";
import { example, listFiles, readText } from "../support/files.mjs";
import { assertValues, caveatIn } from "../support/report.mjs";
import { inquest } from "../support/run.mjs";

const utf16 = (text) => Buffer.from(text, "utf16le");
const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|(-?\d[\d.eE+-]*)/g;

const ANY_FILE = {
  "a byte-order mark": (text) => `\ufeff${text}`,
  "UTF-16": (text) => utf16(`\ufeff${text}`),
  "big-endian UTF-16 without a mark": (text) => utf16(text).swap16(),
  CRLF: (text) => text.replace(/\r?\n/g, "\r\n"),
  "no last line break": (text) => text.trimEnd(),
  "a code fence": (text) => `\`\`\`text\n${text}\n\`\`\`\n`,
  gzip: (text) => gzipSync(text),
};

const JSON_FILE = {
  "numbers as strings": (text) =>
    text.replace(STRING_OR_NUMBER, (token, number) => (number ? `"${number}"` : token)),
};

const semicolons = (text) => text.replaceAll(",", ";");
const TABLE = {
  semicolons,
  tabs: (text) => text.replaceAll(",", "\t"),
  "decimal commas": (text) => semicolons(text).replace(/(\d)\.(\d)/g, "$1,$2"),
  "quoted decimal commas": (text) => text.replace(/(\d+)\.(\d+(?:e-?\d+)?)/g, '"$1,$2"'),
  "a title": (text) => `Run 3, on Tuesday\n\n${text}`,
  "empty rows": (text) => text.replace(/\n/g, "\n\n,,,\n"),
};

function resultOf(content) {
  const { status, stdout, stderr } = inquest(["report", saved(content), "--format", "json"]);
  assert.equal(status, 0, stderr);
  const { sources, values, checks, identity, caveats } = JSON.parse(stdout);
  return {
    format: sources[0].format,
    values: values.map(({ id, value, n }) => `${id} ${value} ${n}`),
    checks: checks.map(({ stated, verdict }) => `${stated} ${verdict}`),
    identity: identity.map(({ field, value }) => `${field} ${value}`),
    caveats: caveats.map(({ code }) => code),
  };
}

/** The first example of each format, as JSON and as a table. */
function samples() {
  const byKind = new Map();
  const isInput = (name) => /\.(jsonl?|csv)$/.test(name) && !/meta|embedding/.test(name);
  for (const name of listFiles(example()).filter(isInput)) {
    const text = readText(example(name)).replace(/^#.*\n/, "");
    const clean = resultOf(text);
    const kind = `${clean.format} ${name.endsWith(".csv")}`;
    byKind.set(kind, byKind.get(kind) ?? { name, text, clean });
  }
  return byKind.values();
}

for (const { name, text, clean } of samples()) {
  test(`${name} gives the same result however it is saved`, () => {
    const hasQuotes = text.includes('"');
    const ways = { ...ANY_FILE, ...(name.endsWith(".csv") ? !hasQuotes && TABLE : JSON_FILE) };
    for (const [way, save] of Object.entries(ways)) {
      assert.deepEqual({ way, ...resultOf(save(text)) }, { way, ...clean });
    }
  });
}

test("Windows-1252 keeps its letters", () => {
  const latin = (text) => Buffer.from(text.replace("€", "\x80"), "latin1");
  const table = reportOn(latin("ttft (µs),note\n2000,Café: 5 €\n"));
  assertValues(table, { "ttft.mean": 2 });
  assert.equal(caveatIn(table, "note").text, "Café: 5 €");
  assert.equal(caveatIn(reportOn(latin('{"note": "Café: 5 €"}')), "note").text, "Café: 5 €");
});

test("NaN is missing, and never zero", () => {
  for (const file of [
    "ttft_ms,e2e_ms\n10,50\nNaN,70\n30,N/A\n",
    '{"ttft_ms":10,"e2e_ms":50}{"ttft_ms":NaN,"e2e_ms":70}{"ttft_ms":"30","e2e_ms":null}',
  ]) {
    assertValues(reportOn(file), { "ttft.mean": 20, "e2e.mean": 60 });
  }
});

test("an infinite time is left out, and that is said", () => {
  const report = reportOn("ttft_ms,e2e_ms\n10,50\n30,Infinity\n");
  assertValues(report, { "e2e.max": 50 });
  assert.match(caveatIn(report, "infinite-time").text, /line 3/);
});

test("an ambiguous number is refused with its cause, unless other cells settle it", () => {
  assert.match(refusalOf("id;ttft_ms\n1;1,234\n"), /in:2:3: .*"1,234" may mark decimals or thous/);
  assertValues(reportOn("id;ttft_ms\n1;1,234\n2;0,5\n"), { "ttft.max": 1.234 });
  assertValues(reportOn("id;ttft_ms\n1;1,234\n2;0.5\n"), { "ttft.max": 1234 });
  assertValues(reportOn("id;ttft_ms\n1;1.234\n2;0,5\n"), { "ttft.max": 1234 });
  assertValues(reportOn('ttft_ms,output_tokens\n5,"1,234"\n'), { "output_tokens.max": 1234 });
});

test("epoch nanoseconds keep their precision", () => {
  const [start, end] = ["1760000000000000001", "1760000000001000004"];
  for (const file of [
    `start_ns,end_ns\n${start},${end}\n`,
    `{"arrival_ns": ${start}, "first_token_at_ns": "${end}", "end_ns": ${end}}`,
  ]) {
    assertValues(reportOn(file), { "e2e.mean": 1.000003 });
  }
});

test("a last line that was cut off is named, and the rest is read", () => {
  const lines = jsonLines([10, 30, 50].map((ttft_ms) => ({ ttft_ms, status: "ok" })));
  for (const [file, line] of [
    [lines.slice(0, -6), 3],
    ["ttft_ms,e2e_ms,status\n10,20,ok\n30,40,ok\n50,6", 4],
    ['ttft_ms,error\n10,\n30,\n50,"connection re', 4],
    [Buffer.concat([Buffer.from(lines.slice(0, -6)), Buffer.alloc(4096)]), 3],
  ]) {
    const report = reportOn(file);
    assertValues(report, { "ttft.mean": 20, "requests.ok": 2 });
    assert.match(caveatIn(report, "cut-off").text, new RegExp(`line ${line}\\b`));
  }
  assert.match(refusalOf('{"a": [1,\n2'), /in:2:2: the file is cut off/);
});

test("gzip that ends early gives what it holds, and says so", () => {
  const report = reportOn(gzipSync("ttft_ms\n10\n30\n").subarray(0, -8));
  assertValues(report, { "ttft.mean": 20 });
  caveatIn(report, "cut-off");
});

test("files that were joined are read as one", () => {
  const table = (ttft) => `\ufeffid,ttft_ms\n1,${ttft}\n`;
  const line = (ttft) => `\ufeff{"ttft_ms": ${ttft}}\n`;
  for (const file of [
    table(10) + table(30),
    line(10) + line(30),
    Buffer.concat([gzipSync(line(10)), gzipSync(line(30))]),
  ]) {
    assertValues(reportOn(file), { "ttft.mean": 20 });
  }
});

test("a file of another kind is named as that", () => {
  for (const [file, message] of [
    ["", /the file is empty/],
    ["PK\x03\x04rest", /zip archive .* cut off/],
    ["\n<!DOCTYPE html><p>Sign in", /an HTML page/],
    ["version https://git-lfs.github.com/spec/v1\n", /git lfs pull/],
    [Buffer.from([1, 2, 0, 200, 201, 202, 203, 204]), /binary data/],
  ]) {
    assert.match(refusalOf(file), message);
  }
});

test("no-break spaces in a header are spaces", () => {
  assertValues(reportOn("Time\u00a0to\u00a0first\u00a0token\u00a0(ms)\n12\n"), { "ttft.mean": 12 });
});

test("a simulator's table may end in a row of totals", () => {
  const table = readText(example("harnesses/vidur/request_metrics.csv"));
  const totals = table.split("\n")[1].replace(/^\d+/, "Total");
  assert.deepEqual(resultOf(`${table}${totals}\n`).values, resultOf(table).values);
});
