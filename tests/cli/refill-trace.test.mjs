// The refill trace: any file of the format is read, and its findings follow its data.
import assert from "node:assert/strict";
import { test } from "node:test";

import { assertSays, changed, pointersOf, summaryOf, withValue } from "../support/edit.mjs";
import { example, readJson, readText } from "../support/files.mjs";
import { assertClose, numbersById } from "../support/report.mjs";
import { assertReportsWithout, assertRefusesWrongTypes } from "../support/robust.mjs";
import { inquest, inquestFiles, inquestJson } from "../support/run.mjs";

const EXAMPLE = example("refill-trace.json");
const summary = (file) => summaryOf(["report", file]);

/** Request i refills for `refillMs(i)`, after a batched prefill of 2 s. */
function withRequests(count, refillMs) {
  return changed(EXAMPLE, (trace) => {
    trace.requests = Array.from({ length: count }, (_, i) => ({
      request_index: 7000 + i,
      lend_ms: 1,
      batched_ms: 2000,
      refill_ms: refillMs(i),
      window_ms: 99,
      trace_components_ms: 2100 + refillMs(i),
      first_output_ms: 2150 + refillMs(i),
      visible_ttft_ms: 2500 + refillMs(i),
    }));
  });
}

test("each request's shares, rates and untraced time follow from its fields", () => {
  const values = numbersById(inquestJson(["report", EXAMPLE]));
  for (const request of readJson(EXAMPLE).requests) {
    const expected = {
      refill_share: (100 * request.refill_ms) / request.visible_ttft_ms,
      refill_ratio: request.refill_ms / request.batched_ms,
      refill_per_slot: request.refill_ms / request.loan_slots,
      batched_prefill_rate: (1000 * request.batched_tokens) / request.batched_ms,
      untraced_to_first_output: request.first_output_ms - request.trace_components_ms,
      untraced_to_visible_output: request.visible_ttft_ms - request.first_output_ms,
    };
    for (const [metric, number] of Object.entries(expected)) {
      assertClose(values[`${metric}.value@request=${request.request_index}`], number, metric);
    }
  }
});

test("the example passes its audit, and the planted error does not", () => {
  assert.equal(inquest(["check", EXAMPLE]).status, 0);
  const result = inquest(["check", example("planted-error.json")]);
  assert.equal(result.status, 1);
  assertSays(result.stdout, "/requests/1/trace_components_ms");
});

test("an altered sum or difference is contradicted at its pointer", () => {
  for (const [pointer, value] of pointersOf(readJson(EXAMPLE))) {
    if (/\/(prompt_tokens|trace_components_ms|delta_events_max)$/.test(pointer)) {
      const { checks } = inquestJson(["report", withValue(EXAMPLE, pointer, value + 1)]);
      const wrong = checks.filter(({ verdict }) => verdict === "contradicted");
      assert.deepEqual(
        wrong.map((check) => check.pointer),
        [pointer],
      );
    }
  }
});

test("one request gives single figures", () => {
  assertSays(
    summary(withRequests(1, () => 500)),
    "Refill takes 500 ms, which is 16.7 % of visible TTFT",
    "in 0 of 1 request: 0.250 times",
  );
});

test("500 requests give a median, a selection in the charts, and all of them in the data", () => {
  const file = withRequests(500, (i) => 1005 + 10 * i);
  assertSays(summary(file), "(median 3.50 s)", "in 400 of 500 requests");
  const outputs = inquestFiles(["report", file]);
  assertSays(
    readText(outputs.md),
    "16 of the 500 requests",
    "Refill is the longest phase in 400 of 500",
  );
  assert.equal(numbersById(readJson(outputs.json))["refill.value@request=7499"], 5995);
});

test("the finding on memory follows the peak and the events", () => {
  const withMemory = (fields) =>
    summary(changed(EXAMPLE, (trace) => Object.assign(trace.cgroup_observations, fields)));
  const limit = readJson(EXAMPLE).cgroup_observations.hard_memory_bytes;
  assertSays(summary(EXAMPLE), "8,192 bytes under the 24 GiB limit, with no out-of-memory event");
  assertSays(withMemory({ same_peak_bytes: limit }), "is at the 24 GiB limit");
  assertSays(
    withMemory({ same_peak_bytes: limit + 5, oom_and_oomkill_both_samples: 2 }),
    "5 bytes over",
    "with 2 out-of-memory events",
  );
  assert.doesNotMatch(withMemory({ oom_and_oomkill_both_samples: undefined }), /out-of-memory/);
});

test("phases that outlast the first output are said to be impossible", () => {
  const { caveats } = inquestJson([
    "report",
    withValue(EXAMPLE, "/requests/2/first_output_ms", 100),
  ]);
  assert.equal(caveats.find(({ code }) => code === "impossible-times").pointer, "/requests/2");
});

test("a missing phase is no zero: the total becomes uncheckable", () => {
  const report = inquestJson(["report", withValue(EXAMPLE, "/requests/1/window_ms", undefined)]);
  const check = report.checks.find(({ pointer }) => pointer === "/requests/1/trace_components_ms");
  assert.equal(check.verdict, "uncheckable");
  assertSays(check.detail, "/requests/1/window_ms");
  assert.equal(numbersById(report)["untraced_to_first_output.value@request=1"], undefined);
});

test("unknown fields change no value and are listed, and an identity is taken up", () => {
  const file = changed(EXAMPLE, (trace) => {
    Object.assign(trace, { operator: { shift: [1, 2] }, model: "wren-7b", hardware: { cards: 2 } });
    trace.requests[0].retries = 3;
  });
  const report = inquestJson(["report", file]);
  assert.deepEqual(numbersById(report), numbersById(inquestJson(["report", EXAMPLE])));
  assertSays(report.sources[0].unread.join(" "), "/operator", "/hardware", "retries");
  assertSays(summary(file), "Model wren-7b", "(invented data)");
});

test("any optional member may be missing", () => {
  assertReportsWithout(EXAMPLE, /^\/(?!schema|requests$|requests\/[123]|requests\/0$)/);
  const bare = changed(EXAMPLE, (trace) => (trace.requests = [{}]));
  assertSays(summary(bare), "records no refill time");
});

test("a field of the wrong type is refused with its pointer", () => {
  assertRefusesWrongTypes(EXAMPLE, /^\/(?!schema|title|requests\/[123])/);
  for (const requests of [[], undefined]) {
    const result = inquest(["report", withValue(EXAMPLE, "/requests", requests)]);
    assert.equal(result.status, 2);
    assertSays(result.stderr, "requests");
  }
});
