// Rankings, capacity, cost, percentiles over all requests, and gates.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import {
  example,
  listFiles,
  needsShared,
  readText,
  shared,
  tempFile,
  tempFolder,
} from "../support/files.mjs";
import { uniforms } from "../support/random.mjs";
import { assertClose, isClose, valuesOf } from "../support/report.mjs";
import { inquest, inquestFiles, inquestJson, inquestOk, python } from "../support/run.mjs";
import { summary } from "../support/serving.mjs";

const CAMPAIGN = example("campaign");
const OBJECTIVE = "p99(tpot_ms)<=30";
const PRICES = { kestrel: 0.9, merlin: 0.45, osprey: 2.6 };
const FLAGS = [
  "--slo",
  OBJECTIVE,
  ...Object.entries(PRICES).map((pair) => `--price=${pair.join("=")}`),
];

const reportOn = (files, ...flags) => inquestJson(["report", tempFolder(files), ...flags]);
const rankingOf = (report, metric) => report.rankings.find((ranking) => ranking.metric === metric);
const repeats = (name, rates) =>
  Object.fromEntries(rates.map((rate, index) => [`${name}/run-${index}.json`, summary({ rate })]));

test("a lead is decided by repeats, and is open without them", () => {
  const decided = (east, west) =>
    rankingOf(
      reportOn({ ...repeats("east", east), ...repeats("west", west) }),
      "output_throughput",
    );
  const clear = decided([1000, 1010, 990], [1500, 1510, 1490]);
  assert.deepEqual([clear.order, clear.decided, clear.close], [["west", "east"], true, false]);
  assert.equal(decided([1000, 1400, 700], [1100, 1500, 750]).decided, false);
  const lone = decided([1000], [1020]);
  assert.deepEqual([lone.decided, lone.close], [null, true]);
});

test("of the set-ups that are passed over, the finding names the one that would have won", () => {
  const { findings } = reportOn({
    "sheds.json": summary({ ttft: 50, failed: 200 }),
    "limps.json": summary({ ttft: 400, failed: 200 }),
    "serves.json": summary({ ttft: 100 }),
    "trails.json": summary({ ttft: 150 }),
  });
  const { text } = findings.find((finding) => finding.text.includes("lowest mean TTFT"));
  assert.match(text, /Of 2 set-ups that are passed over, the best is sheds /u);
});

test("a set-up that lost requests does not win on the latency of the rest", () => {
  const report = reportOn({
    "sheds.json": summary({ ttft: 50, failed: 200 }),
    "serves.json": summary({ ttft: 100 }),
  });
  const { order, barred } = rankingOf(report, "ttft");
  assert.deepEqual([order[0], Object.keys(barred)], ["serves", ["sheds"]]);
});

test("set-ups with no cell in common are not ranked", () => {
  const report = reportOn({
    "east.json": summary({ gpu: "Kestrel" }),
    "west.json": summary({ gpu: "Osprey", rate: 2000, max_concurrency: 64 }),
  });
  assert.deepEqual(report.rankings, []);
});

test("capacity and cost follow from the example's own figures", () => {
  const report = inquestJson(["report", CAMPAIGN, ...FLAGS]);

  const files = listFiles(CAMPAIGN).filter((name) => name.endsWith(".jsonl"));
  assert.equal(report.capacity.length, files.length);
  for (const name of files) {
    const runs = readText(CAMPAIGN, name)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const best = runs.filter((run) => run.p99_tpot_ms <= 30).at(-1);
    const [gpu, count] = best.hardware.toLowerCase().split(" x");
    const found = report.capacity.find(({ output_throughput: rate }) =>
      isClose(rate, best.output_throughput, 1e-5),
    );
    assert.deepEqual([found.load, found.limited_by], [best.max_concurrency, OBJECTIVE]);
    assertClose(
      found.cost_per_million_output_tokens,
      ((PRICES[gpu] * count) / (best.output_throughput * 3600)) * 1e6,
      name,
      1e-5,
    );
  }
});

test("a sweep that never reached the limit says so", () => {
  const { capacity } = inquestJson(["report", CAMPAIGN, "--slo", "p99(tpot_ms)<=3000"]);
  assert.deepEqual(new Set(capacity.map(({ limited_by: limit }) => limit)), new Set([null]));
});

test("a number of GPUs is never assumed, and a price must fit a set-up", () => {
  const files = { "east.json": summary({ rate: 1000 }), "west.json": summary({ rate: 2000 }) };
  const costs = (...flags) =>
    valuesOf(
      reportOn(files, "--price", "3.6", ...flags),
      "cost_per_million_output_tokens.value",
    ).map(({ value }) => value.toFixed(6));
  assert.deepEqual(costs(), []);
  assert.deepEqual(costs("--gpus", "west=4"), ["2.000000"]);
  const { status, stderr } = inquest(["report", tempFolder(files), "--price", "north=1"]);
  assert.equal(status, 2);
  assert.match(stderr, /north.*east.*west/u);
});

test("notes can cite a cost, and the PDF verifies", () => {
  const args = ["report", CAMPAIGN, ...FLAGS];
  const [{ id, value, formula }] = valuesOf(
    inquestJson(args),
    "cost_per_million_output_tokens.value",
  );
  assert.match(formula, /price/u);
  const notes = tempFile("notes.md", `It costs {{${id}}}.`);
  const { md, pdf } = inquestFiles([...args, "--notes", notes], ["md", "pdf"]);
  assert.ok(readText(md).includes(`It costs ${value.toPrecision(3)}`));
  inquestOk(["verify", pdf]);
});

test("percentiles over all requests count a failure as no faster than its time", () => {
  const uniform = uniforms("at least");
  const times = Array.from({ length: 400 }, () =>
    Math.min(Math.round(40_000 * uniform()) + 100, 30_000),
  );
  const rows = times.map((time) => `${time},${time < 30_000 ? "ok" : "failed"}\n`);
  const report = reportOn({ "run.csv": `e2e_ms,status\n${rows.join("")}` });
  const script =
    "import json, sys, numpy; print(list(numpy.percentile(json.load(sys.stdin), [50, 90])))";
  const [median, p90] = python(["-c", script], times);
  assertClose(valuesOf(report, "e2e_at_least.p50")[0].value, median);
  assertClose(valuesOf(report, "e2e_at_least.p90")[0].value, p90);
});

test("a gate that noise leaves open is inconclusive, and --fail-unclear fails it", () => {
  const side = (ttfts) =>
    tempFolder(
      Object.fromEntries(
        ttfts.map((ttft, index) => [`run-${index}.json`, summary({ ttft, rate: 1000 + index })]),
      ),
    );
  const args = [
    "compare",
    "--base",
    side([100, 101, 99]),
    "--candidate",
    side([104, 200, 300]),
    "--fail-on",
    "ttft:mean:5%",
  ];
  const [gate] = inquestJson(args).gates;
  assert.deepEqual([gate.inconclusive, gate.failed, gate.runs_needed > 3], [true, false, true]);
  assert.doesNotMatch(inquestOk(args).stdout, /The gate passes/u);
  assert.equal(inquest([...args, "--fail-unclear"]).status, 1);
});

test("an impossible figure gets no verdict, and fails its gate", needsShared, () => {
  const side = (name) =>
    [1, 2, 3].map((run) => shared("cases/reported/negative-tpot", `${name}-${run}.json`));
  const { status, stdout } = inquest([
    "compare",
    "--base",
    ...side("base"),
    "--candidate",
    ...side("candidate"),
    "--fail-on=tpot:mean:5%",
    "--format=json",
  ]);
  const report = JSON.parse(stdout);
  const tpot = report.comparisons.find(({ metric, stat }) => metric === "tpot" && stat === "mean");
  assert.deepEqual([status, tpot.verdict], [1, "incomparable"]);
  assert.ok(report.checks.some(({ detail }) => /cannot be negative/u.test(detail)));
});

test("a comparison leads with the largest change, and not the lowest load", needsShared, () => {
  const lines = readText(shared("artifacts/campaigns/engines/results.json")).trim().split("\n");
  const folder = tempFolder({
    "vllm.json": lines.slice(0, 6).join("\n"),
    "sgl.json": lines.slice(6).join("\n"),
  });
  const report = inquestJson([
    "compare",
    "--base",
    path.join(folder, "vllm.json"),
    "--candidate",
    path.join(folder, "sgl.json"),
  ]);
  assert.deepEqual(
    report.differences.map(({ base, candidate }) => [base, candidate]),
    [["vllm", "sgl"]],
  );
  const lead = report.findings.find(({ code }) => code === "largest-change");
  assert.match(lead.values[0], /^ttft.*request_rate=30/u);
});
