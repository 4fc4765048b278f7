import assert from "node:assert/strict";
import { test } from "node:test";

import { example, readJson, readText, tempFile } from "../support/files.mjs";
import { csvOf } from "../support/replays.mjs";
import { inquest, inquestFiles, inquestJson, python } from "../support/run.mjs";
import { assertClose, numberOf } from "../support/report.mjs";

const TTFT = "ttft_ms<=1000+1000*input_tokens/8000";
const TPOT = "tpot_ms<=150";
const FLAGS = ["--slo", TTFT, "--slo", TPOT];

const request = (ttft, tpot, { input = 4000, output = 11 } = {}) => ({
  arrival_s: 0,
  input_tokens: input,
  output_tokens: output,
  ttft_ms: ttft,
  e2e_ms: ttft + tpot * (output - 1),
  status: "ok",
});
const table = (rows) => tempFile("requests.csv", csvOf(rows));
const repeat = (count, row) => Array(count).fill(row);

const MIXED = [
  ...repeat(14, request(900, 100)),
  request(1500, 150), // On both bounds.
  request(1400, 0, { output: 1 }),
  request(1501, 100),
  request(1200, 100, { input: 800 }),
  request(2000, 200), // Ends last, after 4 s.
  { arrival_s: 0, status: "failed" },
];

test("the pass rate, its interval, goodput, the margin and each miss", () => {
  const report = inquestJson(["report", table(MIXED), ...FLAGS]);
  const [result] = report.objectives;
  const script =
    "import json; from scipy import stats; print(json.dumps(list(stats.binomtest(16, 20).proportion_ci(method='wilson'))))";
  python(["-c", script]).forEach((end, index) => assertClose(result.interval[index], 100 * end));
  assert.deepEqual(
    [result.requests, result.passed, result.pass_rate, result.margin],
    [20, 16, 80, -3],
  );
  assertClose(result.goodput, 16 / 4);
  assert.equal(numberOf(report, "slo_lost.value"), 1);
  assert.deepEqual(
    result.misses.map(({ broke }) => broke),
    [[TTFT], [TTFT], [TTFT, TPOT]],
  );
  assert.match(result.misses[0].place, /18/u);
});

test("check exits 1 exactly when the target is missed", () => {
  const check = (target) => inquest(["check", table(MIXED), ...FLAGS, "--slo-target", target]);
  assert.equal(check("0.8").status, 0);
  assert.equal(check("0.81").status, 1);
  assert.match(check("0.81").stdout, /objectives missed: 16 of 20 requests pass/u);
});

test("what cannot be judged does not pass, and says why", () => {
  const result = inquest([
    "check",
    example("harnesses/aiperf/profile_export_aiperf.json"),
    "--slo",
    "ttft_ms+tpot_ms<=9000",
  ]);
  assert.equal(result.status, 1);
  assert.match(result.stdout, /not judged: .* has no record of each request/u);
});

test("a sweep names the highest tested load that meets the target", () => {
  const level = (concurrency, slow) =>
    [...repeat(20 - slow, request(900, 100)), ...repeat(slow, request(900, 200))].map((row) => ({
      concurrency,
      ...row,
    }));
  const args = [
    "report",
    table([...level(16, 9), ...level(2, 0), ...level(8, 1)]),
    "--slo",
    TPOT,
    "--group-by",
    "concurrency",
  ];
  assert.equal(numberOf(inquestJson(args), "slo_highest_load.value"), 8);
  assert.equal(inquestJson(args).capacity[0].limited_by, TPOT);
});

test("arithmetic binds as usual", () => {
  const passes = (rule) =>
    inquestJson(["report", table([request(10, 2)]), "--slo", rule]).objectives[0].met;
  const holding = [
    "ttft_ms<=2+2*4",
    "ttft_ms>=(2+3)*2",
    "e2e_ms-ttft_ms-10<=10",
    "40/2/2>=ttft_ms",
    "-ttft_ms<-9.5",
  ];
  const broken = ["ttft_ms<2+2*4", "ttft_ms>(2+3)*2", "e2e_ms-(ttft_ms-10)<=10", "40/2/2>ttft_ms"];
  assert.deepEqual(
    holding.filter((rule) => !passes(rule)),
    [],
  );
  assert.deepEqual(broken.filter(passes), []);
});

test("an error points at its column", () => {
  for (const [rule, column] of [
    ["ttft_ms<=", 10],
    ["ttft_ms<=1+*2", 12],
    ["tfft_ms<=1", 1],
    ["ttft_ms<=(1", 12],
    ["ttft_ms", 8],
  ]) {
    const { status, stderr } = inquest(["report", table(MIXED), "--slo", rule]);
    assert.equal(status, 2);
    assert.match(stderr, new RegExp(`column ${column}:`, "u"), rule);
  }
});

test("the documents give the verdict and the breaches", () => {
  const outputs = inquestFiles(["report", table(MIXED), ...FLAGS, "--detail", "full"]);
  for (const text of [readText(outputs.md), readText(outputs.html)]) {
    assert.match(text, /The objectives are missed/u);
    assert.match(text, /is 1,501 against 1,500/u);
  }
});

test("a one-token reply is excused its TPOT, and not the TTFT beside it", () => {
  const file = table([request(100, 0, { output: 1 })]);
  const meets = (rule) => inquestJson(["report", file, "--slo", rule]).objectives[0].met;
  assert.deepEqual(["tpot_ms<=-1", "ttft_ms+tpot_ms<=99", "ttft_ms+tpot_ms<=100"].map(meets), [
    true,
    false,
    true,
  ]);
});

test("bare samples are judged by an objective on their one field", () => {
  const file = example("observation-archive.json");
  const samples = readJson(file).studies.flatMap((study) =>
    study.runs.flatMap((run) => run.ttft_all_ms),
  );
  const { objectives } = inquestJson(["report", file, "--slo", "ttft_ms<=200"]);
  const passed = objectives.reduce((sum, setup) => sum + setup.passed, 0);
  assert.equal(passed, samples.filter((ttft) => ttft <= 200).length);
  assert.match(inquestJson(["report", file, "--slo", TTFT]).objectives[0].reason, /each field/u);
});
