// The simulator canary: any file of the format is read, and its findings follow its data.
import assert from "node:assert/strict";
import { test } from "node:test";

import {
  assertSays,
  changed,
  pointersOf,
  saveJson,
  summaryOf,
  withValue,
} from "../support/edit.mjs";
import { example, readJson, readText } from "../support/files.mjs";
import { oracle, replay, SLO } from "../support/replays.mjs";
import { assertClose, numbersById } from "../support/report.mjs";
import { assertRefusesWrongTypes, assertReportsWithout } from "../support/robust.mjs";
import { inquest, inquestFiles, inquestJson } from "../support/run.mjs";

const EXAMPLE = example("canary.json");
const summary = (file) => summaryOf(["report", file]);

/** Of a per-trial list only the first entry, and of the latency blocks only one of each kind. */
const NOT_A_REPEAT =
  "(?!.*(trial|artifacts)/[12]|/latency_ms/(tpot|e2e)/|/tpot_by_min_output_tokens/(8|32)?/?.*/.*/)";

function withPasses(real, sim) {
  const verdict = (passed) => ({ passed, pass_rate: passed / 40, feasible: passed >= 38 });
  return changed(EXAMPLE, ({ slo }) => {
    slo.real_per_trial = real.map(verdict);
    slo.sim = verdict(sim);
    slo.feasibility_flip = real.some((passed) => passed >= 38 !== sim >= 38);
  });
}

function canaryOf(trials, sim) {
  const { canary } = oracle(trials, sim, SLO);
  canary.slo.definition = { target_pass_rate: SLO.target };
  return { schema: readJson(EXAMPLE).schema, requests_per_trial: sim.length, ...canary };
}

test("the example passes its audit, and each derived figure altered alone fails it", () => {
  const derived =
    /real\/(count|mean|max)$|statistic_mean\/|bias_percent\/|ratio|share_gt|\/(steps|stages|feasible|pass_rate|trials)$|flip|tail_after|last_completion|cutoff/;
  assert.equal(inquest(["check", EXAMPLE]).status, 0);
  const members = pointersOf(readJson(EXAMPLE)).filter(
    ([pointer]) => derived.test(pointer) && new RegExp(`^${NOT_A_REPEAT}`).test(pointer),
  );
  assert.ok(members.length > 30);
  for (const [pointer, value] of members) {
    const other =
      typeof value === "boolean" ? !value : Number.isInteger(value) ? value + 1 : value * 1.01;
    const { checks } = inquestJson(["report", withValue(EXAMPLE, pointer, other)]);
    assert.ok(
      checks.some((check) => check.pointer === pointer && check.verdict === "contradicted"),
      pointer,
    );
  }
});

test("a pooled percentile outside what the trials allow is contradicted", () => {
  const { p90 } = readJson(EXAMPLE).latency_ms.ttft.real;
  const result = inquest(["check", withValue(EXAMPLE, "/latency_ms/ttft/real/p50", p90 + 1)]);
  assert.equal(result.status, 1);
  assertSays(result.stdout, "/latency_ms/ttft/real/p50");
});

for (const [trials, requests] of [
  [1, 1],
  [2, 7],
  [7, 500],
]) {
  test(`NumPy's canary of ${trials} x ${requests} requests passes the audit`, () => {
    const real = Array.from({ length: trials }, (_, seed) => replay(requests, { seed }));
    const canary = canaryOf(real, replay(requests, { seed: 99, speed: 1.25 }));
    const file = saveJson(canary);
    assert.equal(inquest(["check", file]).status, 0);
    const values = numbersById(readJson(inquestFiles(["report", file]).json));
    assertClose(values["e2e_bias.p95"], canary.latency_ms.e2e.relative_bias_percent.p95, "bias");
    assert.match(summary(file), /TTFT is simulated [^,]* high/);
  });
}

test("the verdicts follow the passes", () => {
  assertSays(
    summary(withPasses([37, 37, 36], 39)),
    "verdicts differ. The simulator meets",
    "but all 3 real trials miss it (36 to 37 of 40); 38 are needed",
  );
  assertSays(
    summary(withPasses([38, 40, 39], 38)),
    "verdicts agree",
    "and all 3 real trials meet it",
  );
  assertSays(
    summary(withPasses([38, 37, 39], 20)),
    "verdicts differ. The simulator misses",
    "but 2 of 3 real trials meet it",
  );
  assertSays(
    summary(withPasses([1, 2, 3], 0)),
    "verdicts agree",
    "(0 of 40 requests pass), and all 3 real trials miss it",
  );
});

test("a verdict is called open only while the target lies within the intervals", () => {
  const markdown = (file) => readText(inquestFiles(["report", file], ["md"]).md);
  assert.match(markdown(withPasses([37, 37, 36], 39)), /could give either verdict/);
  assert.doesNotMatch(markdown(withPasses([20, 20, 20], 39)), /could give either verdict/);
});

test("short requests are said to turn the sign only when they do", () => {
  assertSays(summary(EXAMPLE), "one short request turns the sign");
  const sameSign = changed(EXAMPLE, (canary) => delete canary.tpot_by_min_output_tokens[2]);
  assertSays(summary(sameSign), "over requests of 8 or more output tokens");
  assert.doesNotMatch(summary(sameSign), /turns? the sign/);
});

test("a drain is cleared of a queue only when the driver's reply accounts for it", () => {
  assertSays(summary(EXAMPLE), "Request 33 finished last", "shows no queue");
  const shortReply = summary(
    withValue(EXAMPLE, "/drain/real_per_trial/1/tail_driver/output_tokens", 20),
  );
  assert.doesNotMatch(shortReply, /shows no queue/);
  assertSays(
    summary(withValue(EXAMPLE, "/drain/sim/tail_driver/request_index", 5)),
    "No one request",
  );
});

test("full batches are not called a light load", () => {
  assertSays(summary(EXAMPLE), "larger than 3", "nothing about saturation");
  const busy = withValue(EXAMPLE, "/sim_decode_batch", { histogram: { 1: 5, 64: 900 } });
  assertSays(summary(busy), "larger than 64", "nothing about larger ones");
});

test("unknown fields change no value, and are listed", () => {
  const file = changed(EXAMPLE, (canary) => {
    canary.queue = { depth: [1, 2] };
    canary.latency_ms.itl = { sim: 4 };
    canary.latency_ms.ttft.sim.p75 = 300;
    canary.tpot_by_min_output_tokens.unit = "ms";
  });
  const report = inquestJson(["report", file]);
  assert.deepEqual(numbersById(report), numbersById(inquestJson(["report", EXAMPLE])));
  assertSays(report.sources[0].unread.join(" "), "/queue", "/latency_ms/itl", "p75", "/unit");
});

test("any member may be missing", () => {
  assertReportsWithout(EXAMPLE, new RegExp(`^${NOT_A_REPEAT}(?!/schema|.*/0$|.*histogram/)`));
  assertSays(summary(saveJson({ schema: readJson(EXAMPLE).schema })), "bias is unknown");
});

test("a field of the wrong type is refused with its pointer", () => {
  const unread = "/schema|/title|/slo/definition/(tpot|ttft)_ms";
  assertRefusesWrongTypes(EXAMPLE, new RegExp(`^${NOT_A_REPEAT}(?!${unread})`));
});

test("another version of the schema is not audited as this one", () => {
  const file = withValue(EXAMPLE, "/schema", "frontier-code-trace-canary-analysis-v2");
  const report = inquestJson(["report", file]);
  assert.notEqual(report.sources[0].format, "canary");
  assert.ok(report.caveats.some(({ code }) => code === "resembles-format"));
});
