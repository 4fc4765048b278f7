// The real folders of results, against figures that were read from their files apart from inquest.
import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { needsShared, readJson, shared } from "../support/files.mjs";
import { assertClose, valuesOf } from "../support/report.mjs";
import { inquestJson } from "../support/run.mjs";
import { findingCodes, setupNames, setupOf } from "../support/serving.mjs";

const PRICES = ["rtx4090=0.39", "rtx5090=0.65", "pro6000=1.29"].map((price) => `--price=${price}`);

const expected = (name) => readJson(shared("expected/campaigns.json"))[name];
const reportOn = (folder, ...flags) =>
  inquestJson(["report", shared("artifacts", folder), ...flags]);

/** The one value of that name which rests on the file. */
function valueFrom(report, name, file) {
  const found = valuesOf(report, name).filter(
    ({ source }) => file.replace(/^\w+\//u, "") === report.sources[source].name,
  );
  assert.equal(found.length, 1, `${name} of ${file}`);
  return found[0];
}

const rankingOf = (report, metric, isCell) =>
  report.rankings.find((ranking) => ranking.metric === metric && isCell(ranking.group));

const systemsIn = (report, { order }) => order.map((id) => setupOf(report, id).system);

describe("real campaigns", needsShared, () => {
  test("gpus: each run keeps its figures, its card and its model", () => {
    const report = reportOn("campaigns/gpus");
    for (const run of expected("gpus")) {
      const rate = valueFrom(report, "output_throughput.value", run.file);
      assertClose(rate.value, run.output_throughput, run.file);
      const { system, labels } = setupOf(report, rate.setup);
      assert.deepEqual(
        [system, labels.model, rate.group.concurrency],
        [run.setup, run.model, run.concurrency],
      );
    }
    assert.equal(valuesOf(report, "output_throughput.value").length, expected("gpus").length);
  });

  test("gpus: one 5090 beats two, and carries most within the objective", () => {
    const report = reportOn("campaigns/gpus", "--slo", "p99(tpot_ms)<=20");
    const ranking = rankingOf(report, "output_throughput", (cell) => cell.concurrency === 128);
    assert.deepEqual(systemsIn(report, ranking).slice(0, 3), [
      "rtx5090_1x",
      "rtx5090_2x",
      "rtx5070ti_1x",
    ]);
    assert.equal(ranking.decided, null);
    const carried = (system) =>
      report.capacity.find(({ setup }) => {
        const found = setupOf(report, setup);
        return found.system === system && found.labels.model.includes("Qwen3-8B");
      }).output_throughput;
    assert.deepEqual(["rtx5090_1x", "rtx5070ti_1x"].map(carried).map(Math.round), [6894, 1987]);
  });

  test("engines: `framework` tells two engines apart, and both carry 20 requests/s", () => {
    const report = reportOn("campaigns/engines", "--slo", "p99(ttft_ms)<=1000");
    assert.deepEqual(setupNames(report), ["sgl", "vllm"]);
    assert.deepEqual(report.setups[0].told_by, ["framework"]);
    for (const run of expected("engines")) {
      const own = (name) =>
        valuesOf(report, name, { request_rate: run.request_rate }).find(
          ({ setup }) => setup === run.setup,
        ).value;
      assertClose(own("output_throughput.value"), run.output_throughput);
      assertClose(own("ttft.p99"), run.ttft_p99);
      assert.equal(own("requests.ok"), run.ok);
    }
    assert.deepEqual(
      report.capacity.map(({ load }) => load),
      [20, 20],
    );
  });

  test("numa: three settings, and a winner that differs by test", () => {
    const report = reportOn("campaigns/numa");
    for (const run of expected("numa")) {
      const name = run.n_prompt > 0 ? `pp${run.n_prompt}` : `tg${run.n_gen}`;
      const rate = valuesOf(report, "token_rate.mean", { test: name }).find(({ setup }) =>
        run.setup.endsWith(setupOf(report, setup).name),
      );
      assertClose(rate.value, run.token_rate, run.setup, 1e-6);
    }
    const winner = (name) =>
      systemsIn(
        report,
        rankingOf(report, "token_rate", (cell) => cell.test === name),
      )[0];
    assert.deepEqual(["pp512", "tg128"].map(winner), ["nps4-srat-l3", "f31-l3-srat"]);
  });

  test("console: a run costs what its GPUs do, and nothing without a price", () => {
    const report = reportOn("campaigns/console", ...PRICES);
    const costs = valuesOf(report, "cost_per_million_output_tokens.value");
    for (const run of expected("console")) {
      const rate = valueFrom(report, "output_throughput.value", run.file);
      assertClose(rate.value, run.output_throughput, run.file);
      const cost = costs.find(({ setup }) => setup === rate.setup);
      if (run.cost === null) {
        assert.equal(cost, undefined, run.file);
      } else {
        assertClose(cost.value, run.cost, run.file);
      }
    }
    assert.ok(findingCodes(report).includes("cost"));
  });

  test("speculation: two set-ups over two workloads", () => {
    const report = reportOn("write-ups/speculation/results");
    assert.deepEqual(setupNames(report), ["baseline", "mtp3-replayssm"]);
    const medians = valuesOf(report, "tpot.p50").map(({ value }) => value.toFixed(2));
    assert.ok(medians.includes("13.06") && medians.includes("7.15"), `${medians}`);
  });

  test("rate sweep: another test at the same rate stays out of the sweep", () => {
    const report = reportOn("write-ups/rate-sweep-nl/results", "--slo", "p95(ttft_ms)<=5000");
    const inSweep = ({ setup }) => setup === "11-rate-sweep";
    const rate = valuesOf(report, "output_throughput.value", { request_rate: 0.3 }).find(inSweep);
    assert.equal(rate.value.toFixed(1), "118.5");
    assert.equal(report.capacity.find(inSweep).load, 0.7);
  });
});
