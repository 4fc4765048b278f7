import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";

import { withChange } from "../support/editable.mjs";
import { example, needsShared, readText, root, shared, tempFile } from "../support/files.mjs";
import { normals } from "../support/random.mjs";
import { csvOf } from "../support/replays.mjs";
import { inquest, inquestFiles, inquestJson, inquestOk, python } from "../support/run.mjs";
import { assertClose, caveatOf } from "../support/report.mjs";

/** Runs of log-normal requests, whose TTFT and decode speed each drift from run to run. */
function runs(normal, { count = 5, size = 100, scale = 1, drift = 0.08, tokens = 64 } = {}) {
  return Array.from({ length: count }, () => {
    const [prefill, decode] = [normal(), normal()].map((z) => scale * Math.exp(drift * z));
    return Array.from({ length: size }, () => {
      const ttft = 200 * prefill * Math.exp(0.3 * normal());
      const e2e = ttft + (tokens - 1) * 20 * decode * Math.exp(0.1 * normal());
      return { output_tokens: tokens, ttft_ms: ttft, e2e_ms: e2e, status: "ok" };
    });
  });
}

const tableOf = (side) =>
  tempFile("runs.csv", csvOf(side.flatMap((rows, run) => rows.map((row) => ({ run, ...row })))));
const sides = (base, candidate) => ["compare", "--base", ...base, "--candidate", ...candidate];
const command = (base, candidate) => sides([tableOf(base)], [tableOf(candidate)]);
const compare = (base, candidate, ...flags) => inquestJson([...command(base, candidate), ...flags]);
const find = (report, name) =>
  report.comparisons.find(({ metric, stat }) => `${metric}.${stat}` === name);
const verdicts = (report) => new Set(report.comparisons.map(({ verdict }) => verdict));

test("values, intervals and p-values are SciPy's", () => {
  const normal = normals("oracle");
  const [base, candidate] = [runs(normal, { size: 400 }), runs(normal, { size: 400, scale: 1.2 })];
  const ttfts = (side) => side.map((rows) => rows.map((row) => row.ttft_ms));
  const input = { base: ttfts(base), candidate: ttfts(candidate) };
  const expected = python([path.join(root, "tests/support/comparison.py")], input);
  const report = compare(base, candidate);
  for (const [stat, figure] of Object.entries(expected)) {
    const actual = find(report, `ttft.${stat}`);
    assertClose(actual.base, figure.base);
    assertClose(actual.candidate, figure.candidate);
    assertClose(actual.change_percent, 100 * (figure.candidate / figure.base - 1));
    actual.interval.forEach((end, index) => assertClose(end, figure.interval[index]));
    assertClose(actual.p_value, figure.p_value);
    assert.ok(actual.p_value >= figure.welch * (1 - 1e-9), "never bolder than Welch's test");
  }
  const rising = report.comparisons
    .filter((item) => item.p_value !== null)
    .sort((a, b) => a.p_value - b.p_value);
  let holm = 0;
  rising.forEach((item, rank) => {
    holm = Math.max(holm, Math.min(1, item.p_value * (rising.length - rank)));
    assertClose(item.adjusted_p_value, holm);
  });
});

describe("five runs a side with 8 % drift", () => {
  /** The shares of experiments whose headline, and whose median TTFT, were called different. */
  function experiment(context, count, scale, isHit) {
    const normal = normals(`scale ${scale}`);
    const reports = Array.from({ length: count }, () =>
      compare(runs(normal), runs(normal, { scale })),
    );
    const share = (pick) => reports.filter((report) => isHit(pick(report))).length / count;
    const shares = { headline: share((report) => report.headline) };
    for (const stat of ["mean", "p50", "p95", "p99"]) {
      shares[stat] = share((report) => find(report, `ttft.${stat}`).verdict);
    }
    context.diagnostic(JSON.stringify(shares));
    return Object.entries(shares);
  }

  test("identical systems are called different at most 5 % of the time", (context) => {
    const count = 1000;
    const limit = 0.05 + 2 * Math.sqrt((0.05 * 0.95) / count);
    for (const [name, share] of experiment(context, count, 1, (word) => word !== "unclear")) {
      assert.ok(share <= limit, `${name}: ${share}`);
    }
  });

  test("a shift of 30 % is found at least 80 % of the time", (context) => {
    for (const [name, share] of experiment(context, 400, 1.3, (word) => word === "worse")) {
      assert.ok(share >= (name === "p99" ? 0.5 : 0.8), `${name}: ${share}`);
    }
  });
});

test("one run a side gives the change, no interval, and the runs that would do", () => {
  const normal = normals("one");
  const report = compare(runs(normal, { count: 1 }), runs(normal, { count: 1, scale: 2 }));
  assert.deepEqual(verdicts(report), new Set(["unclear"]));
  assert.equal(find(report, "ttft.p50").interval, null);
  assert.ok(find(report, "ttft.p50").change_percent > 50);
  assert.match(caveatOf(report, "one-run-a-side").text, /drift between runs is unknown.*3 runs/u);
});

test("a side that is faster because it failed more is not better", () => {
  const normal = normals("shedding");
  const shed = (row) => (row.ttft_ms > 200 ? { status: "failed" } : row);
  const report = compare(
    runs(normal),
    runs(normal).map((rows) => rows.map(shed)),
  );
  assert.ok(!verdicts(report).has("better"));
  assert.equal(find(report, "failure_rate.value").verdict, "worse");
  assert.equal(report.headline, "worse");
});

test("a side that ends sooner because its replies are shorter is not better", () => {
  const normal = normals("shorter");
  const report = compare(
    runs(normal, { drift: 0.001, tokens: 100 }),
    runs(normal, { drift: 0.001, tokens: 96 }),
  );
  assert.ok(find(report, "e2e.mean").interval[1] < 0);
  assert.equal(find(report, "e2e.mean").verdict, "unclear");
  assert.match(caveatOf(report, "replies-differ-in-length").text, /4\.0.% shorter/u);
});

describe("identity", () => {
  const run = example("harnesses/vllm/concurrency-04.json");
  const against = (change) => inquestJson(sides([run], withChange([run], change)));

  test("another system is what is under test, and the report opens with it", () => {
    const changed = withChange([run], (file) => file.set("/model_id", "invented/Other"));
    const report = inquestJson(sides([run], changed));
    assert.equal(report.differences[0].candidate, "invented/Other");
    assert.deepEqual(verdicts(report), new Set(["unclear"]));
    assert.match(inquestOk(sides([run], changed)).stdout, /Findings\n.*differ in .*model/u);
    assert.ok(
      find(report, "ttft.p50").caveats.includes(caveatOf(report, "identity-not-recorded").id),
    );
  });

  test("another workload or load is incomparable, with the reason", () => {
    for (const [pointer, value, reason] of [
      ["/burstiness", 0.5, null],
      ["/max_concurrency", 9, /concurrency/u],
    ]) {
      const base = withChange([run], (file) => file.set("/burstiness", 2));
      const report = inquestJson(
        sides(
          base,
          withChange(base, (file) => file.set(pointer, value)),
        ),
      );
      assert.deepEqual(verdicts(report), new Set(["incomparable"]));
      assert.match(report.comparisons[0].reason, reason ?? /burstiness/u);
      assert.equal(report.comparisons[0].change_percent, null);
    }
  });

  test("a field that only one side records is a caveat", () => {
    const report = against((file) => file.add({ revision: "abc123" }));
    assert.deepEqual(verdicts(report), new Set(["unclear"]));
    assert.deepEqual(report.differences, [{ field: "revision", base: null, candidate: "abc123" }]);
    assert.match(caveatOf(report, "identity-not-recorded").text, /revision/u);
  });

  test("another definition of TTFT is incomparable", () => {
    const [base, candidate] = [
      "aiperf/profile_export_aiperf.json",
      "genai-perf/profile_export_genai_perf.json",
    ];
    const report = inquestJson(
      sides([example("harnesses", base)], [example("harnesses", candidate)]),
    );
    assert.equal(find(report, "ttft.p50").verdict, "incomparable");
    assert.match(find(report, "ttft.p50").reason, /define TTFT differently/u);
  });
});

test("sweeps are matched level by level, and a level without a partner is kept", () => {
  const levels = ["01", "04", "12"].map((level) =>
    example(`harnesses/vllm/concurrency-${level}.json`),
  );
  const report = inquestJson(sides(levels, [levels[2], levels[0]]));
  const medians = report.comparisons.filter(
    ({ metric, stat }) => `${metric}.${stat}` === "ttft.p50",
  );
  assert.deepEqual(
    medians.map(({ group, change_percent: change }) => [group.concurrency, change]),
    [
      [1, 0],
      [4, null],
      [12, 0],
    ],
  );
  assert.match(medians[1].reason, /candidate has no run at this level/u);
});

describe("gates", () => {
  const normal = normals("gates");
  const slower = command(runs(normal, { drift: 0.01 }), runs(normal, { drift: 0.01, scale: 1.2 }));
  const status = (...gates) =>
    inquest([...slower, ...gates.flatMap((gate) => ["--fail-on", gate])]).status;

  test("fail only past their threshold", () => {
    assert.equal(status(), 0);
    assert.equal(status("ttft:p50:10%"), 1);
    assert.equal(status("ttft:p50:30%"), 0);
    assert.equal(status("ttft:p50:30%", "tpot:mean:5%"), 1);
    assert.equal(status("failure_rate:1%"), 0);
  });

  test("go by the measured change with one run a side", () => {
    const single = command(runs(normal, { count: 1 }), runs(normal, { count: 1, scale: 2 }));
    assert.equal(inquest([...single, "--fail-on", "e2e:mean:10%"]).status, 1);
  });

  test("that are wrongly written give exit 2 and the column", () => {
    for (const [gate, column] of [
      ["ttft", 5],
      ["ttft:fast:5%", 6],
      ["ttft:p50:5", 11],
      ["tttf:p50:5%", 1],
    ]) {
      const result = inquest([...slower, "--fail-on", gate]);
      assert.equal(result.status, 2);
      assert.match(result.stderr, new RegExp(`column ${column}: expected`, "u"));
    }
  });
});

test("the example gives all five outputs, with an interval chart and overlays", () => {
  const files = (side) => [1, 2, 3, 4].map((run) => example(`compare/${side}-${run}.csv`));
  const outputs = inquestFiles(sides(files("base"), files("candidate")));
  assert.match(readText(outputs.md), /The candidate is better in TTFT/u);
  assert.match(
    readText(outputs.html),
    /Change from base to candidate[^]*Cumulative distribution of TTFT/u,
  );
  assert.match(readText(outputs.csv), /ttft_change/u);
  assert.equal(inquest(["verify", outputs.pdf]).status, 0);
});

test("a comment for a pull request has the verdict and the changes, and needs no other file", () => {
  const files = (side) => [1, 2, 3, 4].map((run) => example(`compare/${side}-${run}.csv`));
  const { stdout } = inquestOk([
    ...sides(files("base"), files("candidate")),
    "--format",
    "comment",
  ]);
  assert.match(stdout, /The candidate is better[^]*\| median TTFT \(ms\) \|.*better/u);
  assert.doesNotMatch(stdout, /\.svg|<details/u);
});

describe("real files", needsShared, () => {
  test("the tuned kernel gives 1.40 % less output throughput", () => {
    const folder = shared("artifacts/harnesses/anvil/ab");
    const side = (prefix) =>
      fs
        .readdirSync(folder)
        .filter((name) => name.startsWith(prefix))
        .map((name) => path.join(folder, name));
    const report = inquestJson(sides(side("default"), side("tuned")));
    assert.equal(find(report, "output_throughput.value").change_percent.toFixed(2), "-1.40");
    assert.equal(report.headline, "unclear");
  });

  test("a server that sheds half is not better, and passes half", () => {
    const files = ["serves-all.csv", "sheds-half.csv"].map((name) => [shared("cases", name)]);
    const report = inquestJson([...sides(...files), "--slo", "ttft_ms<=250"]);
    assert.ok(!verdicts(report).has("better"));
    assert.deepEqual(
      report.objectives.map((side) => side.pass_rate),
      [100, 50],
    );
  });
});

test("a gate fails when every run is past it, however wide the interval", () => {
  const normal = normals("wide");
  const slower = [3, 6].flatMap((scale) => runs(normal, { count: 1, scale }));
  const args = command(runs(normal, { count: 2 }), slower);
  assert.equal(find(inquestJson(args), "ttft.p50").verdict, "unclear");
  assert.equal(inquest([...args, "--fail-on", "ttft:p50:5%"]).status, 1);
});

test("a load that shows only in the arrivals is another load", () => {
  const paced = (gap) =>
    runs(normals("paced")).map((rows) =>
      rows.map((row, index) => ({ ...row, arrival_s: index * gap })),
    );
  const report = compare(paced(0.2), paced(2));
  assert.equal(report.headline, "incomparable");
  assert.match(report.comparisons[0].reason, /arrival rate/u);
  assert.equal(compare(paced(0.2), paced(0.21)).differences.length, 0);
});
