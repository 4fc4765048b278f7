// Console text and the formats that state figures without requests, on real files.
import assert from "node:assert/strict";
import test from "node:test";

import { needsShared, readJson, readText, shared, tempFile, tempFolder } from "../support/files.mjs";
import { contradictions, isClose, valuesOf } from "../support/report.mjs";
import { inquestJson } from "../support/run.mjs";

const real = (name) => shared("artifacts", "more-formats", name);

const DISTRIBUTIONS = {
  ttft_ms: "ttft",
  tpot_ms: "tpot",
  e2e_ms: "e2e",
  first_output_token_ms: "first_visible",
  latency_since_run_start_ms: "latency_since_run_start",
};
const SINGLES = {
  ok: "requests.ok",
  output_throughput: "output_throughput.value",
  total_throughput: "total_throughput.value",
  total_rate: "total_throughput.value",
  prompt_rate: "prompt_rate.value",
  token_rate: "token_rate.mean",
  token_rate_std: "token_rate.std",
  measured_concurrency: "mean_in_flight.value",
  duration_ms: "duration.value",
  output_throughput_per_gpu: "output_throughput_per_gpu.value",
};

/** A labelled run's figures, by their names in a report. A deviation of 0.00 is not reported. */
function figuresOf(run) {
  return Object.entries(run).flatMap(([key, value]) => {
    if (key in DISTRIBUTIONS) {
      return Object.entries(value).map(([stat, number]) => [`${DISTRIBUTIONS[key]}.${stat}`, number]);
    }
    return key in SINGLES && value !== 0 ? [[SINGLES[key], value]] : [];
  });
}

test("each real file gives its labelled figures, and no contradiction", needsShared, () => {
  const missed = [];
  for (const [name, runs] of Object.entries(readJson(shared("expected", "more-formats.json")))) {
    const report = inquestJson(["report", real(name)]);
    assert.deepEqual(contradictions(report), [], name);
    for (const run of runs) {
      const load = run.concurrency ? { concurrency: run.concurrency } : {};
      for (const [figure, number] of figuresOf(run)) {
        if (!valuesOf(report, figure, load).some(({ value }) => isClose(value, number, 1e-5))) {
          missed.push(`${name}: ${figure} ${number}`);
        }
      }
    }
  }
  assert.deepEqual(missed, []);
});
