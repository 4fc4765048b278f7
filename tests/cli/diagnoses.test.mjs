// Diagnoses: the known cases, what they do to conclusions and gates, and their rates.
import assert from "node:assert/strict";
import { test } from "node:test";

import { needsShared, shared } from "../support/files.mjs";
import { assertClose, codesOn, numberOf, valuesOf } from "../support/report.mjs";
import { inquest, inquestJson } from "../support/run.mjs";
import { diagnose, FAULTS, SOUND } from "../support/scenarios.mjs";

const reportOn = (name, ...args) => inquestJson(["report", shared(name), ...args]);
const sides = (base, candidate) => {
  const runs = (name) => [1, 2, 3].map((run) => shared(`cases/traps/buffered/${name}-${run}.csv`));
  return ["compare", "--base", ...runs(base), "--candidate", ...runs(candidate)];
};

/** The code, a figure that must carry it, and numbers that its evidence must hold. */
const CASES = {
  "cases/traps/cached-repeats": ["runs-disagree", null, [2327.8, 62.3, 59.7]],
  "cases/traps/cold-repetition": ["cold-start", "token_rate.mean", [2100, 30031]],
  "cases/traps/cold-start": ["cold-start", "ttft.p99", [16, 169.6, 173.61]],
  "cases/traps/not-streamed": ["not-streamed", "ttft.p50", [20757.2]],
  "cases/traps/overload": ["saturated", null, [2.495, 10960, 35810]],
  "cases/traps/short-outputs": ["short-outputs", "output_tokens.mean", [326.375, 4000]],
  "cases/traps/speculation": ["chunks-are-not-tokens", "itl.mean", [3]],
  "cases/traps/timeouts": ["timeout-ceiling", "e2e.p50", [162, 30000, 26120]],
  "cases/traps/token-count": ["token-count-suspect", "tpot.mean", [20.006]],
  "cases/traps/too-few-prompts": ["load-not-reached", null, [12]],
  "cases/reported/concurrency-never-reached.jsonl": ["load-not-reached", null, [400, 99.7]],
  "cases/reported/duration-holds-idle-time.json": [
    "idle-time",
    "output_throughput.value",
    [30000, 159.6],
  ],
  "cases/reported/one-run-stalled": ["runs-disagree", null, [3242, 5065, 5082]],
  "cases/reported/one-straggler.csv": ["straggler", "output_throughput.value", [384]],
  "cases/reported/rate-capped-by-concurrency.json": ["load-not-reached", "ttft.p50", [4.04, 8714]],
  "cases/reported/reasoning-tokens-before-ttft.csv": ["hidden-reasoning", "tpot.p50", [20]],
  "cases/reported/role-chunk-first.json": ["empty-first-chunk", "ttft.p50", [603.4, 20.02]],
  "artifacts/write-ups/rate-sweep-nl/results": ["saturated", null, [0.527, 1]],
};

for (const [name, [code, figure, numbers]] of Object.entries(CASES)) {
  test(`${name} is diagnosed as ${code}`, needsShared, () => {
    const report = reportOn(name);
    const diagnosis = report.diagnoses.find((one) => one.code === code) ?? assert.fail("not found");
    const evidence = report.values
      .filter(({ id }) => diagnosis.evidence.includes(id))
      .map(({ value }) => value);
    for (const number of numbers) {
      assert.ok(
        evidence.some((value) => Math.abs(value / number - 1) < 0.003),
        `${number} in ${evidence}`,
      );
    }
    assert.ok(diagnosis.remedy);
    assert.ok(report.findings.slice(0, 3).some((finding) => finding.code === code));
    assert.ok(!figure || codesOn(report, figure).includes(code));
    assert.equal(report.outcome.contradicted, 0);
  });
}

test("a level that was never reached is no point of a sweep", needsShared, () => {
  assert.deepEqual(valuesOf(reportOn("cases/traps/too-few-prompts"), "throughput_gain.value"), []);
  const report = reportOn("cases/reported/concurrency-never-reached.jsonl");
  const rateAt = (concurrency) => numberOf(report, "output_throughput.value", { concurrency });
  assertClose(numberOf(report, "throughput_gain.value"), 100 * (rateAt(100) / rateAt(50) - 1));
});

test("an overloaded server is not still growing", needsShared, () => {
  const { stdout } = inquest(["report", shared("cases/traps/overload"), "--format", "md"]);
  assert.doesNotMatch(stdout, /still growing/);
});

test(
  "objectives are also counted from the schedule that the client fell behind",
  needsShared,
  () => {
    const report = reportOn(
      "cases/reported/rate-capped-by-concurrency.json",
      "--slo",
      "ttft_ms<=500",
    );
    assert.equal(numberOf(report, "passed_from_schedule.value"), 4);
  },
);

test("a spoiled figure wins no comparison, on either side", needsShared, () => {
  for (const [base, candidate, headline] of [
    ["direct", "proxy", "worse"],
    ["proxy", "direct", "better"],
  ]) {
    const report = inquestJson(sides(base, candidate));
    const verdicts = report.comparisons
      .filter(({ metric }) => metric === "tpot")
      .map(({ verdict }) => verdict);
    assert.deepEqual([...new Set(verdicts)], ["incomparable"]);
    assert.equal(report.headline, headline);
  }
});

test("only --fail-on-diagnosis lets a diagnosis change the exit status", needsShared, () => {
  const check = (...args) => inquest(["check", shared("cases/traps/overload"), ...args]).status;
  assert.equal(check(), 0);
  assert.equal(check("--fail-on-diagnosis", "saturated"), 1);
  assert.equal(check("--fail-on-diagnosis", "any"), 1);
  assert.equal(check("--fail-on-diagnosis", "stall"), 0);
  assert.equal(check("--fail-on-diagnosis", "tired"), 2);
  assert.equal(inquest([...sides("direct", "proxy"), "--fail-on", "tpot:p50:5%"]).status, 0);
  assert.equal(inquest([...sides("direct", "proxy"), "--fail-on-diagnosis", "any"]).status, 1);
});

test("a summary says which traps it cannot show", needsShared, () => {
  const { traps } = reportOn("cases/traps/speculation");
  const trap = (code) => traps.find((one) => one.trap === code);
  assert.deepEqual([trap("chunks-are-not-tokens").found, trap("straggler").cannot_tell], [1, 1]);
});

// A small sample, which shows a broken detector. tests/bench/diagnosis-rates.mjs measures the rates.
test("at most 2 % of sound runs raise a diagnosis", () => {
  const trials = ["closed loop", "open loop"].flatMap((name) => diagnose(name, SOUND[name], 50));
  const alarms = trials.filter(({ codes }) => codes.length > 0);
  assert.ok(alarms.length <= 2, JSON.stringify(alarms));
});

for (const [code, scenario] of Object.entries(FAULTS)) {
  test(`a planted fault is found: ${code}`, () => {
    const misses = diagnose(code, scenario, 8).filter(({ codes }) => !codes.includes(code));
    assert.ok(misses.length <= 1, JSON.stringify(misses));
  });
}
