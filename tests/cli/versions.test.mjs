// Sound files of other versions and options get no contradiction, and untidy tables are not misread.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";

import { refusalOf, reportOn } from "../support/content.mjs";
import { example, needsShared, readText, shared, tempFolder } from "../support/files.mjs";
import {
  assertValues,
  caveatIn,
  caveatOf,
  contradictions,
  isClose,
  numberOf,
  valuesOf,
} from "../support/report.mjs";
import { inquest, inquestJson } from "../support/run.mjs";

const LABEL_PRECISION = 2e-3;

/** By input: figures from the cases' own description, and a caveat that must come with them. */
const CASES = {
  "versions/aiperf-embeddings": [{ "e2e.p50": 127.942 }, "observation-window"],
  "versions/aiperf-phases": [{ "output_throughput.value": 32.8 }, "phases-pooled"],
  "versions/evalscope": [
    { "requests.ok": 30, "e2e.p90": 22021.7, "output_throughput.value": 1062.1 },
  ],
  "versions/guidellm-reasoning.json": [
    { "ttft.p50": 480.525, "first_output.p50": 135.667 },
    "hidden-reasoning",
  ],
  "versions/inferenceperf-no-info.json": [
    { "ttft.mean": 111.207, "output_throughput.value": 55.73 },
  ],
  "versions/inferenceperf-prompt-tokens": [{ "input_tokens.mean": 109.667 }],
  "versions/sglang-embedding.jsonl": [
    { "e2e.p50": 275.268, "ttft.p50": null, "output_throughput.value": null },
  ],
  "versions/sglang-prompt-len.jsonl": [{ "input_throughput.value": 476.88 }, "input-counts-differ"],
  "versions/sglang-tail.jsonl": [{ "e2e.mean": 300.128 }, "rebuilt-is-short"],
  "versions/sglang-textless-end.jsonl": [
    { "e2e.p50": 300.268, "tpot.p50": 34.85, "e2e_lower_bound.p50": 275.268 },
    "rebuilt-is-bound",
  ],
  "versions/vllm-batched.json": [{ "requests.ok": 8, "input_sequence_throughput.value": 17.381 }],
  "versions/vllm-minus1.json": [{ "requests.failed": 0, "ttft.p50": 132.079 }],
  "sheets/comment-line.csv": [{ "requests.ok": 117, "requests.incomplete": null }, "comment-rows"],
  "sheets/cut-last-cell.csv": [{}, "last-cell-short"],
  "sheets/epoch-seconds.csv": [{ "output_throughput.value": 192.45 }, "epoch-unit"],
  "sheets/grand-total.csv": [{ "requests.ok": 5, "e2e.p50": 2435.8 }, "summary-rows"],
  "sheets/missing-arrivals.csv": [{ "output_throughput.value": null }, "no-time-span"],
  "sheets/rows-twice.csv": [{ "output_throughput.value": 192.45 }, "rows-repeated"],
  "sheets/two-clocks.jsonl": [
    { "first_output.mean": 105, "ttft.mean": 2600, "tpot.mean": 2945 / 149 },
    "hidden-reasoning",
  ],
  "reported/http-200-finish-error.csv": [
    { "requests.ok": 15, "e2e.mean": 2647 },
    "statuses-disagree",
  ],
  "reported/cancelled-by-client": [
    { "requests.incomplete": 6, "requests.failed": 0 },
    "cancelled-by-client",
  ],
  "reported/llama-bench-after-log-lines.json": [{ "token_rate.mean": 9008.5 }, "log-lines"],
  "reported/ttft-repeated-in-itl.json": [
    { "e2e.mean": 605.5, "itl.mean": 9.968 },
    "itl-includes-ttft",
  ],
};

for (const [name, [values, code]] of Object.entries(CASES)) {
  test(name, needsShared, () => {
    const report = inquestJson(["report", shared("cases", name), "--unit", "ms"]);
    assert.deepEqual(contradictions(report), []);
    assert.ok(!code || caveatOf(report, code), code);
    for (const [figure, number] of Object.entries(values)) {
      const found = valuesOf(report, figure)
        .map(({ value }) => value)
        .filter((value) => value !== null);
      const agrees = found.some((value) => isClose(value, number, LABEL_PRECISION));
      assert.ok(number === null ? found.length === 0 : agrees, `${figure} is ${found}`);
    }
  });
}

test(
  "no input among the versions is refused, and only the altered one is contradicted",
  needsShared,
  () => {
    for (const name of fs.readdirSync(shared("cases", "versions"))) {
      const { status } = inquest(["check", shared("cases", "versions", name)]);
      assert.equal(status, name.includes("altered") ? 1 : 0, name);
    }
  },
);

test("a figure outside what its lower bound allows is still contradicted", needsShared, () => {
  const text = readText(shared("cases", "versions", "sglang-tail.jsonl"));
  for (const median of ["275.0", "290.0"]) {
    const altered = text.replace(/(?<="median_e2e_latency_ms": ?)[\d.]+/, median);
    const pointers = contradictions(reportOn(altered)).map(({ pointer }) => pointer);
    assert.deepEqual(pointers, ["/median_e2e_latency_ms"]);
  }
});

test("each of inference-perf's stages is audited against its own requests", () => {
  const request = (start, latency) => ({
    start_time: start,
    end_time: start + latency,
    info: {
      input_tokens: 10,
      output_tokens: 2,
      output_token_times: [start + 0.125, start + latency],
    },
    error: null,
  });
  const stage = (rate, mean) =>
    JSON.stringify({
      load_summary: { count: 2, requested_rate: rate },
      successes: { count: 2, latency: { request_latency: { mean } } },
      failures: { count: 0 },
    });
  const records = [request(20, 2), request(1, 0.5), request(2, 1), request(20.5, 3)];
  const reportWith = (mean) =>
    inquestJson([
      "report",
      tempFolder({
        "per_request_lifecycle_metrics.json": JSON.stringify(records),
        "stage_0_lifecycle_metrics.json": stage(1, 0.75),
        "stage_1_lifecycle_metrics.json": stage(2, mean),
      }),
    ]);
  const sound = reportWith(2.5);
  assert.deepEqual(contradictions(sound), []);
  assert.ok(!caveatOf(sound, "stages-do-not-add-up"));
  assertValues(sound, { "e2e.max": 3000, "output_throughput.value": 4 / 3.5 }, { request_rate: 2 });
  assert.deepEqual(
    contradictions(reportWith(2.25)).map(({ recomputed }) => recomputed),
    [2.5],
  );
});

test("a row of units under the header gives the units", () => {
  for (const units of ["s,ms,tokens", "[s],[ms],", "(s),in ms,-"]) {
    assertValues(reportOn(`ttft,e2e,output_tokens\n${units}\n0.1,900,9\n0.3,1100,9\n`), {
      "ttft.mean": 200,
      "e2e.mean": 1000,
      "requests.ok": 2,
    });
  }
});

test("no footer is a request", () => {
  for (const footer of [
    "Average,20",
    "Mittelwert,20",
    "Run A Total,60",
    "Measured on a quiet day,",
    ",\n,60",
  ]) {
    assertValues(reportOn(`request,ttft_ms\n0,10\n1,20\n2,30\n${footer}\n`), {
      "requests.ok": 3,
      "ttft.max": 30,
    });
  }
});

test("two runs in one table give no throughput, and requests in the order of their ends do", () => {
  const header = "arrival_s,e2e_ms,output_tokens\n";
  const run = (latency) =>
    [0, 1, 2, 3, 4, 5].map((start) => `${start},${latency + start},10\n`).join("");
  const both = reportOn(header + run(500) + run(600));
  assert.equal(numberOf(both, "output_throughput.value"), null);
  caveatIn(both, "no-time-span");
  assertValues(reportOn(`${header + run(500)}0.1,5900,10\n5.5,1500,10\n`), {
    "output_throughput.value": 80 / 7,
  });
});

test("requests that are merely alike all count", () => {
  assertValues(reportOn(`arrival_s,e2e_ms\n${"0,100\n".repeat(3)}${"1,100\n".repeat(3)}`), {
    "requests.ok": 6,
  });
});

test("comments in JSON change nothing, and a fault after one keeps its line", () => {
  const text = readText(example("harnesses/vllm/concurrency-01.json"));
  const commented = `// Tuesday\n${text.replace("{", "{ /* a, b */ # it's {\n").replace(/\}\s*$/, ",\n// last\n}")}`;
  assert.deepEqual(reportOn(commented).values, reportOn(text).values);
  assert.match(refusalOf('// Tuesday\n{\n"a": oops\n}'), /:3:/);
});

test("AIPerf's CSV is read with its columns in another order", () => {
  const text = readText(example("harnesses/aiperf/profile_export_aiperf.csv"));
  const reversed = text.replace(/^.+$/gm, (line) => line.split(",").reverse().join(","));
  const numbers = (content) =>
    Object.fromEntries(reportOn(content).values.map(({ id, value }) => [id, value]));
  assert.deepEqual(numbers(reversed), numbers(text));
});

test("in unknown JSON, a contradiction is found however far down it stands", () => {
  const rows = Array.from({ length: 25001 }, (_, i) => ({
    wait_p50: 20,
    wait_p99: i < 25000 ? 30 : 10,
  }));
  const wide = Object.fromEntries(
    rows.slice(-500).flatMap((row, i) => [
      [`k${i}_p50`, 20],
      [`k${i}_p99`, row.wait_p99],
    ]),
  );
  for (const content of [{ rows }, wide]) {
    assert.equal(inquest(["check", tempFolder({ "in.json": JSON.stringify(content) })]).status, 1);
  }
});
