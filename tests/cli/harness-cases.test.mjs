// Inputs that cannot be true, or that mislead, in each harness's format where they can occur.
import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { checked, withChange } from "../support/editable.mjs";
import { example, needsShared, readText, shared, tempFile } from "../support/files.mjs";
import { inquestFiles, inquestOk } from "../support/run.mjs";
import {
  assertClose,
  caveatOf,
  codesOn,
  contradictions,
  numberOf,
  valuesOf,
} from "../support/report.mjs";

const harness = (...names) => names.map((name) => example("harnesses", name));
const VLLM = harness("vllm/concurrency-04.json");
const SGLANG = harness("sglang/runs.jsonl");
const ANVIL = harness("anvil/repeat-2.json");
const RESPONSES = harness("llmperf/invented_individual_responses.json");
const LLMPERF = harness("llmperf/invented_summary.json");
const LLAMA = harness("llama-bench/depths.jsonl");
const VIDUR = harness("vidur/request_metrics.csv");
const REQUESTS = harness("frontier/request_metrics.csv");
const FRONTIER = harness("frontier/system_metrics.json");

const CONTRADICTED = "a contradiction";
const ARRAYS = ["ttfts", "itls", "errors", "input_lens", "output_lens", "start_times"];
const summaryOnly = (file) => ARRAYS.forEach((key) => file.remove(`/${key}`));
const VLLM_SUMMARY = withChange(VLLM, summaryOnly);

// Each row: the files, the pointer to change, its new value, what must be said, and where.
const FAULTS = {
  "counts that do not add up": [
    [VLLM, "/num_prompts", 13, CONTRADICTED],
    [VLLM_SUMMARY, "/failed", 2, CONTRADICTED, "/num_prompts"],
    [SGLANG, "/0/completed", 5, CONTRADICTED],
    [ANVIL, "/requests", 5, CONTRADICTED],
    [LLMPERF, "/results_num_requests_started", 9, CONTRADICTED],
    [RESPONSES, "/1/number_total_tokens", 9, CONTRADICTED],
    [FRONTIER, "/simulation_metadata/total_requests", 5, CONTRADICTED],
    [VIDUR, "/line/3/request_num_tokens", 9, CONTRADICTED],
    [LLAMA, "/0/samples_ts/1", 9, CONTRADICTED],
  ],
  "a success with an error": [
    [VLLM, "/errors/3", "Reset by peer", "success-with-error", "/ttfts/3"],
    [SGLANG, "/0/errors/1", "Reset by peer", "success-with-error", "/0/ttfts/1"],
    [ANVIL, "/request_timings/2/error", "Reset", "success-with-error", "/request_timings/2"],
    [RESPONSES, "/1/error_msg", "Reset by peer", "success-with-error", "/1"],
  ],
  "a zero or negative duration": [
    [VLLM, "/duration", 0, "duration-not-positive"],
    [VLLM_SUMMARY, "/duration", -2, "duration-not-positive"],
    [SGLANG, "/1/duration", -1, "duration-not-positive"],
    [ANVIL, "/wall_clock_ms", 0, "duration-not-positive"],
    [FRONTIER, "/throughput_metrics/total_duration_ms", -5, "duration-not-positive"],
    [LLMPERF, "/results_num_completed_requests_per_min", -3, CONTRADICTED],
    [LLAMA, "/0/samples_ns/1", 0, "duration-not-positive"],
    [VLLM, "/ttfts/2", -0.1, "negative-value"],
    [VLLM, "/ttfts/2", 0, "zero-time"],
    [VLLM, "/itls/2/1", -0.001, "negative-value", ""],
    [RESPONSES, "/0/end_to_end_latency_s", 0, "zero-time", "/0"],
    [VIDUR, "/line/3/prefill_e2e_time", -1, "negative-value", "line 3"],
  ],
  "a first token after the end": [
    [VLLM, "/itls/2/0", -0.19, "first-token-after-end", "/ttfts/2"],
    [VLLM_SUMMARY, "/p99_ttft_ms", 400, "first-token-after-end"],
    [ANVIL, "/request_timings/1/ttft_ms", 2000, "first-token-after-end", "/request_timings/1"],
    [RESPONSES, "/3/ttft_s", 5, "first-token-after-end", "/3"],
    [LLMPERF, "/results_ttft_s_max", 5, "first-token-after-end"],
    [VIDUR, "/line/3/prefill_e2e_time", 3, "first-token-after-end", "line 3"],
    [REQUESTS, "/line/4/ttft", 3000, "first-token-after-end", "line 4"],
  ],
  "requests longer than their run": [
    [VLLM, "/ttfts/5", 2, "longer-than-run"],
    [VLLM_SUMMARY, "/p99_e2el_ms", 2000, "longer-than-run"],
    [SGLANG, "/0/ttfts/1", 2, "longer-than-run"],
    [ANVIL, "/request_timings/1/e2e_ms", 9000, "longer-than-run", "/request_timings/1"],
    [LLMPERF, "/results_end_to_end_latency_s_max", 60, "longer-than-run"],
    [FRONTIER, "/request_e2e_time_statistics/max", 9000, "longer-than-run"],
  ],
  "a figure a thousand times off": [
    [VLLM, "/ttfts/5", 0.0001, "off-scale"],
    [VLLM, "/mean_ttft_ms", 0.100417, CONTRADICTED],
    [VLLM_SUMMARY, "/mean_ttft_ms", 0.100417, CONTRADICTED],
    [VLLM_SUMMARY, "/median_ttft_ms", 0.1006, "unit-suspect"],
    [VLLM_SUMMARY, "/median_e2el_ms", 0.26, "unit-suspect"],
    [ANVIL, "/request_timings/1/ttft_ms", 0.22, "off-scale", "/request_timings/1"],
    [RESPONSES, "/3/end_to_end_latency_s", 3400, "off-scale", "/3"],
    [LLAMA, "/0/avg_ts", 2.4, CONTRADICTED],
    [VIDUR, "/line/3/request_e2e_time", 900, "off-scale", "line 3"],
    [REQUESTS, "/line/4/ttft", 0.15, "off-scale", "line 4"],
  ],
};

for (const [kind, faults] of Object.entries(FAULTS)) {
  test(kind, () => {
    for (const [files, pointer, value, code, place = pointer] of faults) {
      const report = checked(withChange(files, (file) => file.set(pointer, value)));
      const said =
        code === CONTRADICTED
          ? contradictions(report)
          : report.caveats.filter((caveat) => caveat.code === code);
      const places = said.map((item) => item.pointer ?? "");
      assert.ok(places.includes(place), `${files[0]} ${pointer}: ${code} is at [${places}]`);
    }
  });
}

test("sound files draw none of those caveats", () => {
  const codes = new Set(Object.values(FAULTS).flatMap((faults) => faults.map((fault) => fault[3])));
  const files = new Set(Object.values(FAULTS).flatMap((faults) => faults.map((fault) => fault[0])));
  for (const paths of files) {
    assert.deepEqual(
      checked(paths).caveats.filter(({ code }) => codes.has(code)),
      [],
    );
  }
});

test("a file of several documents is read, and a run that it repeats counts once", () => {
  const twice = (text) => checked([tempFile("both.json", text + text)]);
  const pretty = `[${readText(LLAMA[0]).trim().replaceAll("\n", ",")}]\n`;
  for (const [text, ok] of [
    [readText(VLLM[0]), 12],
    [readText(ANVIL[0]), 6],
    [readText(RESPONSES[0]), 5],
    [readText(LLMPERF[0]), 5],
    [readText(FRONTIER[0]), 6],
    [pretty, 12],
  ]) {
    const report = twice(text);
    const counts = valuesOf(report, "requests.ok").map(({ value }) => value);
    assert.equal(Math.max(...counts), ok, `${report.sources[0].format} ${counts}`);
    assert.deepEqual(contradictions(report), []);
  }
});

test("a huge string changes no value and reaches no output", () => {
  const audio = "UklGRiQA".repeat(50_000);
  for (const files of [VLLM, SGLANG, ANVIL, LLMPERF, LLAMA, FRONTIER]) {
    const changed = withChange(files, (file) => file.add({ audio_b64: audio }));
    const report = checked(changed);
    const numbers = ({ values }) => values.map(({ value }) => value);
    assert.deepEqual(numbers(report), numbers(checked(files)));
    assert.match(JSON.stringify(report.caveats), /audio_b64/u);
    assert.doesNotMatch(
      inquestOk(["report", ...changed, "--format", "html"]).stdout,
      /UklGRiQAUkl/u,
    );
  }
});

// The same requests in each format. A request is { ttft, e2e, tokens, error }, in ms.
const gapsOf = ({ ttft, e2e, tokens }) =>
  Array.from({ length: Math.max(tokens - 1, 0) }, () => (e2e - ttft) / (tokens - 1) / 1000);

function serving(requests, fields) {
  return JSON.stringify({
    ...fields,
    duration: 10,
    completed: requests.filter(({ error }) => !error).length,
    ttfts: requests.map(({ ttft }) => ttft / 1000),
    itls: requests.map(gapsOf),
    output_lens: requests.map(({ tokens, error }) => (error ? 0 : tokens)),
    errors: requests.map(({ error }) => error ?? ""),
  });
}

function simulated(requests, columns, scale) {
  const rows = requests.map(({ ttft, e2e, tokens }, id) => [
    id,
    e2e / scale,
    ttft / scale,
    0,
    tokens,
  ]);
  return `Request Id,request_e2e_time,${columns},request_num_decode_tokens\n${rows.join("\n")}\n`;
}

const WRITERS = {
  vllm: (requests, fields) =>
    serving(requests, { model_id: "m", num_prompts: requests.length, ...fields }),
  sglang: (requests, fields) =>
    serving(requests, { total_output_tokens_retokenized: null, ...fields }),
  llmperf: (requests) =>
    JSON.stringify(
      requests.map(({ ttft, e2e, tokens, error }) => ({
        error_code: error ? 500 : null,
        ttft_s: ttft / 1000,
        end_to_end_latency_s: e2e / 1000,
        number_output_tokens: tokens,
      })),
    ),
  anvil(requests) {
    const ok = requests.filter(({ error }) => !error);
    return JSON.stringify({
      schema: "anvil-serving.benchmark/v1",
      completed: ok.length,
      metrics: {},
      failures: requests.filter(({ error }) => error).map(({ error }) => ({ error_type: error })),
      request_timings: ok.map(({ ttft, e2e, tokens }) => ({
        ttft_ms: ttft,
        e2e_ms: e2e,
        output_tokens: tokens,
      })),
    });
  },
  vidur: (requests) => simulated(requests, "prefill_e2e_time,request_scheduling_delay", 1000),
  frontier: (requests) => simulated(requests, "ttft,request_first_scheduling_delay", 1),
};

const SERVED = ["vllm", "sglang", "llmperf", "anvil"];
const reply = (ttft, tokens = 11) => ({ ttft, e2e: ttft + (tokens - 1) * 20, tokens });
const failure = (ttft) => ({ ...reply(ttft), error: "Timeout" });
const EMPTY = { ttft: 0, e2e: 0, tokens: 0 };

for (const [format, write] of Object.entries(WRITERS)) {
  const save = (...args) => tempFile("run", write(...args));
  const read = (...args) => checked([save(...args)]);
  describe(format, () => {
    test("equal requests, or one, give usable charts", () => {
      for (const requests of [[reply(100)], [reply(100), reply(100), reply(100)]]) {
        const report = read(requests);
        assert.equal(report.sources[0].format, format);
        assertClose(numberOf(report, "ttft.p99"), 100);
        assert.doesNotMatch(
          readText(inquestFiles(["report", save(requests)], ["html"]).html),
          /NaN/u,
        );
      }
    });

    test("a reply of one token has a TTFT and no TPOT", () => {
      const report = read([reply(100, 1), reply(200)]);
      assertClose(numberOf(report, "tpot.mean"), 20);
      assert.deepEqual(
        ["tpot.mean", "ttft.mean"].map((name) => valuesOf(report, name)[0].n),
        [1, 2],
      );
    });

    if (!SERVED.includes(format)) {
      return;
    }

    test("a failure's time is in no latency", () => {
      const report = read([reply(100), failure(5000), reply(120)]);
      assertClose(numberOf(report, "ttft.mean"), 110);
      assert.equal(numberOf(report, "requests.failed"), 1);
    });

    test("where all failed, that leads and latencies are missing", () => {
      const requests = [failure(0), failure(0), failure(0)];
      assert.equal(numberOf(read(requests), "ttft.mean"), null);
      assert.match(inquestOk(["report", save(requests)]).stdout, /Findings\s+- 0 of 3 succeeded/u);
    });

    test("empty replies are set aside, and said to be", () => {
      const report = read([EMPTY, reply(100), EMPTY, reply(200), EMPTY], {
        median_ttft_ms: 0,
        mean_ttft_ms: 60,
      });
      assertClose(numberOf(report, "ttft.mean"), 150);
      assert.ok(codesOn(report, "ttft.p50").includes("empty-replies"));
      assert.deepEqual(contradictions(report), []);
      if (format !== "anvil") {
        assertClose(numberOf(report, "ttft_with_empty_replies.mean"), 60);
      }
    });
  });
}

test("a percentile by another rule is contradicted, and the rule is named", () => {
  const requests = [10, 20, 30, 40].map((ttft) => reply(ttft));
  const report = checked([tempFile("run", WRITERS.vllm(requests, { median_ttft_ms: 20 }))]);
  assert.match(contradictions(report)[0].detail, /nearest rank/u);
});

test("a list cut short is one finding, and the stated statistics stand", () => {
  for (const [files, lists, pointer] of [
    [VLLM, ARRAYS.map((key) => `/${key}`), "/mean_ttft_ms"],
    [VLLM, ["/ttfts"], "/mean_ttft_ms"],
    [ANVIL, ["/request_timings"], "/metrics/ttft_p50_ms"],
  ]) {
    let stated;
    const report = checked(
      withChange(files, (file) => {
        stated = file.get(pointer);
        lists.forEach((list) => file.get(list).splice(2));
      }),
    );
    assert.equal(contradictions(report).length, 1);
    assert.ok(caveatOf(report, "partial-list"));
    assertClose(numberOf(report, pointer.includes("mean") ? "ttft.mean" : "ttft.p50"), stated);
  }
});

describe("the shared cases", needsShared, () => {
  test("TPOT is not ITL", () => {
    const report = checked([shared("cases/tpot-is-not-itl.json")]);
    assertClose(numberOf(report, "tpot.mean"), 55);
    assertClose(numberOf(report, "itl.mean"), 19);
    assert.equal(report.status, 0);
  });

  test("chunks are not tokens", () => {
    const report = checked([shared("cases/chunks-are-not-tokens.json")]);
    assertClose(numberOf(report, "tpot.mean"), 10);
    assertClose(numberOf(report, "itl.mean"), 40);
    assert.ok(codesOn(report, "itl.mean").includes("chunks-are-not-tokens"));
  });
});
