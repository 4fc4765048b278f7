// JSON that no reader claims.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";

import { jsonLines, reportOn, saved, wordsOn } from "../support/content.mjs";
import { example, needsShared, readJson, readText, shared } from "../support/files.mjs";
import { assertValues, caveatIn, codesOn, pointersWith, valueIn } from "../support/report.mjs";
import { inquest, inquestFiles } from "../support/run.mjs";

const factsOf = (report) =>
  Object.fromEntries(report.identity.map(({ field, value }) => [field, value]));
const range = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** [pointer, value] for all that is no container. */
function leavesOf(node, pointer = "") {
  if (node === null || typeof node !== "object") {
    return [[pointer, node]];
  }
  return Object.entries(node).flatMap(([key, item]) => leavesOf(item, `${pointer}/${key}`));
}

test("the example gives its title, status, conclusion, identity, table and distribution", () => {
  const file = readJson(example("one-off.json"));
  const report = reportOn(file);
  assert.equal(report.sources[0].format, "general");
  assert.equal(caveatIn(report, "status").text, file.status);
  assert.equal(caveatIn(report, "conclusion").text, file.conclusion);
  const { model, hardware, revision } = factsOf(report);
  assert.deepEqual([model, hardware, revision], [file.model, file.gpu, null]);
  assertValues(report, { "ttft_p95_ms.value": 566.4 }, { at: "/arms/1" });
  assertValues(report, { "ready_seconds.p50": 41_300, "ready_seconds.max": 52_300 });
  assert.deepEqual(pointersWith(report, "recomputed"), ["/cold_start/ready_seconds_mean"]);
  const words = wordsOn(file);
  assert.ok(words.includes(file.title));
  assert.match(words, /was not recognised/);
  assert.match(words, /Not checked: /);
  assert.match(words, /\| 1,024 +\| +301\.8 \| +566\.4 \| +58\.9 \|/);
});

test("real one-off files lose no number and no caveat", needsShared, () => {
  const folder = shared("artifacts", "one-off");
  for (const name of fs.readdirSync(folder)) {
    const text = readText(folder, name);
    const report = reportOn(text);
    assert.deepEqual(pointersWith(report, "contradicted"), [], name);
    for (const [pointer, leaf] of leavesOf(JSON.parse(text))) {
      if (typeof leaf === "number") {
        const scale = /(?<!per|tok)_(s|seconds)(\/\d+|_mean)?$/.test(pointer) ? 1000 : 1;
        const own = report.values.find((value) => value.pointer === pointer);
        const list = report.values.find((value) => value.pointer === pointer.replace(/\/\d+$/, ""));
        assert.ok(own ? own.value === leaf * scale : list, `${name} ${pointer}`);
      } else if (typeof leaf === "string" && /caveat|limit|warning|note|interpr/.test(pointer)) {
        const caveat = report.caveats.find((each) => each.pointer === pointer);
        assert.equal(caveat?.text, leaf, `${name} ${pointer}`);
        assert.ok(report.values.every((value) => value.caveats.includes(caveat.id)));
      }
    }
  }
});

test("caveats are quoted from any depth, in lists too, with their pointers", () => {
  const report = reportOn({
    score: 1,
    a: { b: [{ c: { Known_Limitations: ["One.", { why: "Two." }] } }] },
    rows: [
      { x: 1, warning: "Three." },
      { x: 2, footnote: "Four." },
    ],
    "a/b": { interpretation: "  Five,\nas typed. " },
    rate_limit: 5,
  });
  const quoted = report.caveats.filter((caveat) => caveat.author === "archive");
  assert.deepEqual(Object.fromEntries(quoted.map(({ pointer, text }) => [pointer, text])), {
    "/a/b/0/c/Known_Limitations/0": "One.",
    "/a/b/0/c/Known_Limitations/1/why": "Two.",
    "/rows/0/warning": "Three.",
    "/rows/1/footnote": "Four.",
    "/a~1b/interpretation": "  Five,\nas typed. ",
  });
  assertValues(report, { "rate_limit.value": 5 });
});

test("a unit comes from a key, and from nowhere else", () => {
  const report = reportOn({
    wait_s: 2,
    latency: 2,
    decode_tok_s: 2,
    slow_over_2_seconds: 2,
    timeout_ms_count: 2,
    load_us: { mean: 2000, count: 2, retries: 2 },
    ttft: 2,
  });
  const units = report.values.map(({ metric, value, unit }) => [metric, `${value} ${unit ?? ""}`]);
  assert.deepEqual(Object.fromEntries(units), {
    wait_s: "2000 ms",
    latency: "2 ",
    decode_tok_s: "2 tokens/s",
    slow_over_2_seconds: "2 ",
    timeout_ms_count: "2 ",
    mean: "2 ms",
    count: "2 ",
    retries: "2 ",
    stated_ttft: "2 ",
  });
});

test("statistics out of order are contradicted, and settings are not", () => {
  const wrong = (file) => pointersWith(reportOn(file), "contradicted");
  assert.deepEqual(wrong({ a: { p50: 10, p90: 30, p99: 20 } }), ["/a/p90", "/a/p99"]);
  assert.deepEqual(wrong({ a: [{ x_min: 1, x_mean: 9, x_max: 5 }] }), ["/a/0/x_mean"]);
  assert.deepEqual(wrong({ median_wait_ms: 9, p95_wait_ms: 5, p95_run_ms: 1 }).length, 2);
  assert.deepEqual(wrong({ p50: 10.4, p90: 10, p99_9: 12, p99: 11 }), []);
  assert.deepEqual(wrong({ max_tokens: 256, mean_tokens: 900, min_batch: 4, max_batch: 0 }), []);
  assert.equal(inquest(["check", saved({ p50: 30, p90: 10 })]).status, 1);
});

test("a statistic is checked against the list beside it, by any usual rule", () => {
  const checkOf = (stated) => reportOn({ wait_ms: [10, 20, 30, 40], ...stated }).checks[0];
  assert.equal(checkOf({ wait_p50_ms: 25 }).verdict, "recomputed");
  assert.match(JSON.stringify(checkOf({ wait_p90_ms: 40 })), /matches nearest rank/);
  assert.equal(checkOf({ wait_p50_ms: 30 }).verdict, "uncheckable");
  assert.equal(checkOf({ wait_p50_ms: 35 }).verdict, "contradicted");
  assert.equal(checkOf({ mean_wait_ms: 27 }).verdict, "contradicted");
  assert.equal(checkOf({ mean_wait_ms: 27, count: 900 }), undefined);
});

test("counts that do not add up, negative times and missing values are pointed at", () => {
  const report = reportOn(
    '{"a": {"total": 10, "ok": 7, "failed": 2}, "wall_s": -1, "delta_ms": -1, "x": [1, NaN, 3]}',
  );
  assert.equal(caveatIn(report, "counts-differ").pointer, "/a/total");
  const negative = report.caveats.filter((caveat) => caveat.code === "negative-time");
  assert.deepEqual(
    negative.map((caveat) => caveat.pointer),
    ["/wall_s"],
  );
  assert.ok(valueIn(report, "x.mean").caveats.includes(caveatIn(report, "values-missing").id));
  assertValues(report, { "x.mean": 2 });
});

test("no range is stated for a column that some rows lack", () => {
  const rows = [{ wall_s: 1 }, { wall_s: 2 }, { wall_s: [900, 901] }];
  assert.doesNotMatch(wordsOn({ rows }), /ranges from/);
  assert.match(wordsOn({ rows: rows.slice(0, 2) }), /wall ranges from 1\.00 to 2\.00 s/);
});

test("ids and epoch nanoseconds keep every digit", () => {
  const words = wordsOn('{"seed": 1234567, "begin_ns": 1760000000123456789, "version": "1.10"}');
  for (const digits of ["1234567", "1760000000123456789", "1.10"]) {
    assert.ok(words.includes(`| ${digits} `), digits);
  }
});

test("records share an identity only where they all agree", () => {
  const rows = ["a", "b"].map((model) => ({ model, gpu: "G", score: 1 }));
  const { model, hardware } = factsOf(reportOn(jsonLines(rows)));
  assert.deepEqual([model, hardware], [null, "G"]);
});

test("any valid JSON gives every output", () => {
  const nested = (open, close) => `${open.repeat(120)}1${close.repeat(120)}`;
  const files = ["null", "true", "-0", "1e999", '"a text"', '""', "[]", "{}", "[null]", "[{}]"];
  files.push("[{}, {}]", "[[], []]", '{"": {"": []}}', "[null, null]", '[1, "a", {"b": [[]]}]');
  files.push(nested("[", "]"), nested('{"a":', "}"), '{"a": 1}[2]{"b": 3}', "[[1, 2], [3, 4]]");
  files.push('[{"note": "x"}, {"note": "x"}]', '{"a": [{"b": [{}]}, {"b": [{}]}]}');
  files.push('{"a_s": [1e308, -1e308], "b": [1e308, -1e308, 0, 1, 2], "title": 1, "status": {}}');
  files.push(JSON.stringify(range(5, () => Object.fromEntries(range(70, (k) => [`k${k}`, 1])))));
  for (const file of files) {
    const { html, json } = inquestFiles(["report", saved(file)]);
    assert.equal(readJson(json).sources[0].format, "general", file);
    assert.doesNotMatch(readText(html), /NaN(?! or infinite)|\(null\)/, file);
  }
  assertValues(reportOn("42"), { "value.value": 42 });
  assertValues(reportOn("[1, 2, 6]"), { "value.mean": 3 });
});

test("a huge file gives a small report that says what it leaves out", () => {
  const file = {
    samples_ms: range(200_001, (index) => index),
    rows: range(5001, (index) => ({ step: index, loss: index / 2 })),
    lists: range(300, (index) => range(10, () => index)),
  };
  const { html, json } = inquestFiles(["report", saved(file)], ["html", "json"]);
  const report = readJson(json);
  assertValues(report, { "samples_ms.p50": 100_000, "loss.max": 2500 });
  assert.ok(codesOn(report, "loss.max").includes("rows-pooled"));
  assert.match(caveatIn(report, "contents-left-out").pointer, /^\/lists\/\d+$/);
  assert.match(readText(html), /The first 200 of 5,001 rows/);
  assert.ok(fs.statSync(html).size < 1e6);
});

test("a look-alike of a known format falls back, says why, and gets no audit of that", () => {
  const report = reportOn({ method: {}, studies: [{ runs: [{ N: 2, ok: 1, errors: 7 }] }] });
  assert.equal(report.sources[0].format, "general");
  assert.match(caveatIn(report, "resembles-format").text, /Observation archive.*ttft_all_ms/);
  assert.deepEqual(report.checks, []);
});
