// The observation archive: its statistics against NumPy and SciPy, its audit, and its findings.
import assert from "node:assert/strict";
import { test } from "node:test";

import { example, needsShared, readJson, shared, tempFile } from "../support/files.mjs";
import { inquest, inquestJson, inquestOk, python } from "../support/run.mjs";

const EXAMPLE = example("observation-archive.json");
const REAL = shared("artifacts/investigations/voice-archive.json");

const ORACLE = `
import json, sys
import numpy as np
from scipy import stats
runs = json.load(sys.stdin)
def over_runs(pooled, each):
    margin = stats.t.ppf(0.975, len(each) - 1) * stats.sem(each)
    return [pooled, min(pooled, np.mean(each)) - margin, max(pooled, np.mean(each)) + margin]
samples = [run["ttft_all_ms"] for run in runs]
pooled = np.concatenate(samples)
tokens = np.array([run["completion_tokens"] for run in runs])
walls = np.array([run["measured_wall_s"] for run in runs])
def percentile(p):
    value, low, high = over_runs(np.percentile(pooled, p), [np.percentile(s, p) for s in samples])
    n, ordered = len(pooled), np.sort(pooled)
    if (p / 100) ** n > 0.025:
        return [value]
    ranks = stats.norm.interval(0.95, n * p / 100, stats.binom.std(n, p / 100))
    first, last = max(int(np.floor(ranks[0])), 1), min(int(np.ceil(ranks[1])) + 1, n)
    return [value, min(low, ordered[first - 1]), max(high, ordered[last - 1])]
result = {f"ttft.p{p}": percentile(p) for p in (50, 90, 95, 99)}
result["ttft.mean"] = over_runs(pooled.mean(), [np.mean(s) for s in samples])
result["ttft.std"] = [pooled.std()]
result["output_throughput.value"] = over_runs(tokens.sum() / walls.sum(), tokens / walls)
print(json.dumps(result))
`;

const save = (archive) => tempFile("archive.json", JSON.stringify(archive));
const summary = (file) => inquestOk(["report", file]).stdout.replace(/\s+/gu, " ");

function changed(change) {
  const archive = readJson(EXAMPLE);
  change(archive);
  return save(archive);
}

function assertClose(actual, expected, name) {
  assert.ok(
    Math.abs(actual - expected) <= 1e-8 * Math.abs(expected),
    `${name}: ${actual} is not ${expected}`,
  );
}

function assertAgreesWithOracle(file, study, concurrency) {
  const { values } = inquestJson(["report", file]);
  const { runs } = readJson(file).studies.find(({ id }) => id === study);
  const expected = python(
    ["-c", ORACLE],
    runs.filter(({ N }) => N === concurrency),
  );
  for (const [name, figures] of Object.entries(expected)) {
    const value = values.find(
      ({ id }) => id === `${name}@study=${study},concurrency=${concurrency}`,
    );
    const actual = [value.value, ...(value.interval ?? [])];
    assert.equal(actual.length, figures.length, name);
    figures.forEach((figure, index) => assertClose(actual[index], figure, name));
  }
}

function assertEachAlterationIsCaught(file, pointers) {
  for (const pointer of pointers) {
    const archive = readJson(file);
    const keys = pointer.split("/").slice(1);
    const last = keys.pop();
    const holder = keys.reduce((node, key) => node[key], archive);
    holder[last] = pointer.includes("reported_max") ? holder[last] * 1.01 : holder[last] + 1;
    const result = inquest(["check", save(archive)]);
    assert.equal(result.status, 1, pointer);
    assert.ok(result.stdout.includes(pointer), pointer);
  }
}

test("pooled statistics and intervals over runs agree with NumPy and SciPy", () => {
  assertAgreesWithOracle(EXAMPLE, "sweep", 16);
  assertAgreesWithOracle(EXAMPLE, "cold-cache", 12);
});

test("the ratio of two studies has SciPy's interval on the log scale", () => {
  const [, base, other] = readJson(EXAMPLE).studies.map(({ runs }) =>
    runs.map((run) => run.ttft_all_ms),
  );
  const oracle = `
import json, sys
import numpy as np
from scipy import stats
base, other = json.load(sys.stdin)
ratio = np.median(np.concatenate(other)) / np.median(np.concatenate(base))
error = np.hypot(*[stats.sem(np.log([np.median(run) for run in side])) for side in (base, other)])
factor = np.exp(stats.t.ppf(0.975, 2) * error)
print(json.dumps([ratio, ratio / factor, ratio * factor]))`;
  const { values } = inquestJson(["report", EXAMPLE]);
  const ratio = values.find(({ metric, stat }) => metric === "ttft_ratio" && stat === "p50");
  const actual = [ratio.value, ...ratio.interval];
  python(["-c", oracle], [base, other]).forEach((figure, index) =>
    assertClose(actual[index], figure, "ratio"),
  );
});

test("an altered count or capacity is contradicted at its pointer", () => {
  assert.equal(inquest(["check", EXAMPLE]).status, 0);
  assertEachAlterationIsCaught(EXAMPLE, [
    "/studies/0/runs/4/requests_measured",
    "/studies/1/runs/0/ok",
    "/studies/2/runs/2/errors",
    "/method/measured_waves_per_run",
    "/kv_observation/reported_max_concurrency",
  ]);
});

test("findings follow the data", () => {
  assert.match(summary(EXAMPLE), /stops growing at concurrency 24/u);
  const growing = changed(({ studies }) => {
    studies[0].runs.filter(({ N }) => N === 32).forEach((run) => (run.measured_wall_s /= 2));
  });
  assert.match(summary(growing), /still growing at concurrency 32/u);
  const failing = changed(({ studies: [, { runs }] }) => {
    Object.assign(runs[0], { ok: 30, errors: 6, ttft_all_ms: runs[0].ttft_all_ms.slice(6) });
  });
  assert.match(summary(failing), /930 of 936 succeeded/u);
});

test("studies on different hardware are neither pooled nor set in a ratio", () => {
  const file = changed(({ studies }) => (studies[2].hardware = "Another GPU"));
  const { values } = inquestJson(["report", file]);
  assert.ok(!values.some(({ metric }) => metric === "ttft_ratio"));
  assert.ok(values.filter(({ metric }) => metric === "ttft").every(({ group }) => group.study));
});

test("one run of one request, without any optional block, gives a report and no interval", () => {
  const file = save({ studies: [{ runs: [{ N: 1, ttft_all_ms: [80.5] }] }] });
  const median = inquestJson(["report", file]).values.find(({ id }) => id.startsWith("ttft.p50"));
  assert.deepEqual([median.value, median.n, median.interval, median.weak], [80.5, 1, null, true]);
  assert.doesNotMatch(inquestOk(["report", file, "--format", "html"]).stdout, /NaN|\(null\)/u);
});

test("a field of the wrong type is refused at its pointer", () => {
  const result = inquest([
    "report",
    changed(({ studies }) => (studies[1].runs[2].ttft_all_ms[3] = "slow")),
  ]);
  assert.equal(result.status, 2);
  assert.match(
    result.stderr,
    /archive\.json.*\/studies\/1\/runs\/2\/ttft_all_ms\/3.*expected a number/u,
  );
});

test("the real archive: every claim holds, and each altered alone is caught", needsShared, () => {
  const { claims } = readJson(shared("expected/investigations.json"))["voice-archive.json"];
  const { checks } = inquestJson(["report", REAL]);
  for (const { pointer, recomputed } of claims) {
    const check = checks.find((each) => each.pointer === pointer);
    assert.match(check.verdict, /^(recomputed|consistent)$/u, pointer);
    assertClose(check.recomputed, recomputed, pointer);
  }
  assertEachAlterationIsCaught(
    REAL,
    claims.map(({ pointer }) => pointer),
  );
});

test("the real archive: its statistics, findings and warnings", needsShared, () => {
  assertAgreesWithOracle(REAL, "concurrency", 48);
  const text = summary(REAL);
  const expected = [
    "127 to 271 ms",
    "138 to 317 ms",
    "a recorded estimate",
    "803 to 2,103 tokens/s",
    "1.80 times",
    "2.22 times",
    "1,712 requests",
    "inferred from the alias",
    "154.7 ms",
    "94.1 ms",
    "longer prompts",
    "shorter replies",
  ];
  expected.forEach((words) => assert.ok(text.includes(words), words));
  const { values, caveats } = inquestJson(["report", REAL]);
  const tail = caveats.find(({ code }) => code === "tail-from-one-run").id;
  const levels = values.filter(
    ({ metric, group }) => metric === "ttft" && group.study === "concurrency" && !("run" in group),
  );
  assert.equal(
    levels.filter(({ stat, caveats: ids }) => stat === "p95" && ids.includes(tail)).length,
    4,
  );
  assert.deepEqual(
    levels.filter(({ stat }) => stat === "p99").map(({ weak }) => weak),
    [true, true, true, true, true, false],
  );
});
