// Which runs are repeats, levels of a sweep, or one run twice; and how a sweep is put in words.
import assert from "node:assert/strict";
import { test } from "node:test";

import { checked, editable } from "../support/editable.mjs";
import { example, readText, tempFolder } from "../support/files.mjs";
import { inquestJson, inquestOk } from "../support/run.mjs";
import { requestTable } from "../support/table.mjs";
import { caveatOf, codesOn, contradictions, numberOf, valuesOf } from "../support/report.mjs";

const RAW = example("harnesses/vllm/concurrency-12.json");
const ARRAYS = ["/ttfts", "/itls", "/errors", "/input_lens", "/output_lens", "/start_times"];

const summaryOf = (file) => ARRAYS.reduce((copy, pointer) => copy.remove(pointer), editable(file));
const reportOn = (files) => inquestJson(["report", tempFolder(files)]);
const isPooled = (report) =>
  valuesOf(report, "ttft.mean").some(({ interval }) => interval !== null);

test("a run and its own summary count once, and the summary is audited by the records", () => {
  const files = { "a-summary.json": `${summaryOf(RAW)}`, "raw.json": readText(RAW) };
  const sound = checked([tempFolder(files)]);
  assert.deepEqual(
    valuesOf(sound, "requests.ok").map(({ value }) => value),
    [11],
  );
  assert.deepEqual(contradictions(sound), []);

  const altered = summaryOf(RAW);
  altered.set("/p99_ttft_ms", altered.get("/p99_ttft_ms") * 1.02);
  const report = checked([tempFolder({ ...files, "a-summary.json": `${altered}` })]);
  assert.deepEqual(
    contradictions(report).map(({ source, pointer }) => [source, pointer]),
    [[0, "/p99_ttft_ms"]],
  );
});

test("a run that was saved twice counts once, and one of another day is a repeat", () => {
  assert.ok(!isPooled(reportOn({ "a.json": readText(RAW), "b.json": `${editable(RAW)}` })));
  const later = editable(RAW).set("/date", "20270101-000000");
  assert.ok(isPooled(reportOn({ "a.json": readText(RAW), "b.json": `${later}` })));
});

test("tables of no known model are pooled only when their names number them", () => {
  const [first, second] = [100, 110].map((ttft) => requestTable(9, ttft));
  assert.ok(isPooled(reportOn({ "run-1.csv": first, "run-2.csv": second })));
  const apart = reportOn({ "a100.csv": first, "h100.csv": second });
  assert.ok(!isPooled(apart));
  assert.match(caveatOf(apart, "kept-apart").remedy, /--pool/u);
});

const level = (concurrency, ttft, { failed = 0 } = {}) =>
  Array.from({ length: 8 }, (_, row) =>
    row < failed ? `${concurrency},,failed\n` : `${concurrency},${ttft},ok\n`,
  ).join("");
const tableOf = (...levels) => `concurrency,ttft_ms,status\n${levels.join("")}`;
const wordsOn = (files) =>
  inquestOk(["report", tempFolder(files)]).stdout.replaceAll("\u00a0", " ");

test("no sweep is stitched from files that may be of two systems", () => {
  const files = {
    "east-1.csv": tableOf(level(1, 10)),
    "west-1.csv": tableOf(level(1, 20)),
    "west-4.csv": tableOf(level(4, 30)),
  };
  assert.deepEqual(
    valuesOf(reportOn(files), "ttft.mean").map(({ setup, value }) => `${setup} ${value}`),
    ["east 10", "west 20", "west 30"],
  );
});

test("a sweep's sentence names a peak, equal ends, and the last level with replies", () => {
  const words = (...levels) => wordsOn({ "sweep.csv": tableOf(...levels) });
  assert.match(
    words(level(1, 10), level(2, 900), level(4, 20)),
    /from 10\S* to 20\S* ms \(peaking at 900 ms at concurrency 2\)/u,
  );
  assert.match(words(level(1, 10), level(2, 10)), /median TTFT begins and ends at 10/u);
  const failing = words(level(1, 10), level(2, 20), level(4, 0, { failed: 8 }));
  assert.match(failing, /to 20\S* ms \(at concurrency 2\)/u);
  assert.match(failing, /failure rate is highest for concurrency 4/u);
});

test("latencies of a run that failed often say so", () => {
  const report = reportOn({ "run.csv": tableOf(level(1, 10, { failed: 2 })) });
  assert.equal(numberOf(report, "requests.failed"), 2);
  assert.ok(codesOn(report, "ttft.p50").includes("many-failures"));
});

test("stages that do not add up to their run are called so", () => {
  const stage = (count) =>
    JSON.stringify({
      load_summary: { requested_rate: 2 },
      successes: { count, latency: {} },
      failures: { count: 1 },
    });
  const all = readText(example("harnesses/inference-perf/summary_lifecycle_metrics.json"));
  const caveat = (count) =>
    caveatOf(reportOn({ "all.json": all, "stage.json": stage(count) }), "stages-do-not-add-up");
  assert.equal(caveat(7), undefined);
  assert.match(caveat(5).text, /5 successes and 1 failures, and the whole run 7 and 1/u);
});
