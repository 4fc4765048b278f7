import assert from "node:assert/strict";
import { test } from "node:test";

import { pointersOf, valueAt } from "../support/edit.mjs";
import { example, needsShared, readJson, readText, shared, tempFile } from "../support/files.mjs";
import { csvOf, oracle, replay, SLO, SLO_FLAGS } from "../support/replays.mjs";
import { assertClose, numbersById } from "../support/report.mjs";
import { inquest, inquestFiles, inquestJson, inquestOk } from "../support/run.mjs";

const TRIALS = [1, 2, 3].map((seed) => replay(60, { seed }));
const SIM = replay(60, { seed: 9, speed: 0.85 });

function command(trials, sim, ...more) {
  const real = trials.map((rows, index) => tempFile(`trial-${index + 1}.csv`, csvOf(rows)));
  return ["calibrate", "--real", ...real, "--sim", tempFile("sim.csv", csvOf(sim)), ...more];
}

const canaryText = (...args) => inquestOk([...command(...args), "--format", "canary"]).stdout;

function assertAgreesWithNumPy(trials, sim) {
  const expected = oracle(trials, sim, SLO);
  const text = canaryText(trials, sim, ...SLO_FLAGS);
  const canary = JSON.parse(text);
  for (const [pointer, value] of pointersOf(expected.canary)) {
    if (typeof value === "number") {
      assertClose(valueAt(canary, pointer), value, pointer);
    } else if (typeof value === "boolean") {
      assert.equal(valueAt(canary, pointer), value, pointer);
    }
  }
  const values = numbersById(inquestJson(command(trials, sim, ...SLO_FLAGS)));
  for (const [id, value] of Object.entries(expected.values)) {
    assertClose(values[id], value, id);
  }
  assert.equal(inquest(["check", tempFile("canary.json", text)]).status, 0);
}

test("three trials give NumPy's figures, in a canary that passes its audit", () => {
  assertAgreesWithNumPy(TRIALS, SIM);
});

test("so does one trial", () => {
  assertAgreesWithNumPy(TRIALS.slice(0, 1), SIM);
});

test("so do rows in another order, an admission lag and a failed request", () => {
  const lagging = TRIALS.map((rows) => rows.map((row) => ({ ...row, admission_lag_ms: 40 })));
  const { request_index: index, arrival_s: arrival, input_tokens: input } = lagging[0][7];
  lagging[0][7] = { request_index: index, arrival_s: arrival, input_tokens: input, error: "busy" };
  assertAgreesWithNumPy(lagging, [...SIM].reverse());
});

test("rows that do not pair, or whose token counts differ, are named", () => {
  const sim = SIM.filter((row) => row.request_index !== 11).map((row) =>
    row.request_index === 20 ? { ...row, output_tokens: 999 } : row,
  );
  const text = readText(
    inquestFiles(
      [...command(TRIALS, [...sim, { ...sim[30], output_tokens: 998 }]), "--detail", "full"],
      ["md"],
    ).md,
  );
  assert.match(text, /\| 11 \|.*Not in .*sim\.csv/u);
  assert.match(text, /\| 20 \|.*999 in .*sim\.csv/u);
  assert.match(text, /\| 31 \|.*2 times in .*sim\.csv/u);
});

test("what the inputs lack is not recorded, and never zero", () => {
  const bare = (rows) =>
    rows.map(({ ttft_ms: ttft, e2e_ms: e2e }) => ({ ttft_ms: ttft, e2e_ms: e2e }));
  const args = command(TRIALS.map(bare), bare(SIM));
  const text = readText(inquestFiles(args).md);
  assert.match(text, /cache.* not recorded/iu);
  assert.match(text, /batch shares.* are not recorded/u);
  assert.ok(
    !inquestJson(args).values.some(
      ({ metric, value }) => metric.includes("cache") && value !== null,
    ),
  );
  assert.equal(
    inquest(["check", tempFile("canary.json", canaryText(TRIALS.map(bare), bare(SIM)))]).status,
    0,
  );
});

test("a log of steps gives the shares of decode batches", () => {
  const step = (size, prefill) => ({
    batch_size: size,
    batch_num_prefill_tokens: prefill,
    batch_num_decode_tokens: size,
  });
  const log = tempFile(
    "steps.csv",
    csvOf([step(1, 0), step(1, 0), step(1, 0), step(2, 0), step(3, 500)]),
  );
  const { sim_decode_batch: batches } = JSON.parse(canaryText(TRIALS, SIM, log));
  assert.deepEqual(batches.histogram, { 1: 3, 2: 1 });
  assert.equal(batches.share_gt_1, 0.25);
});

test("a summary is refused, since it has no requests to pair", () => {
  const summary = example("harnesses/aiperf/profile_export_aiperf.json");
  const { status, stderr } = inquest([
    "calibrate",
    "--real",
    summary,
    "--sim",
    example("calibrate/sim.csv"),
  ]);
  assert.equal(status, 2);
  assert.match(
    stderr,
    /profile_export_aiperf\.json: expected a row with a latency for each request/u,
  );
});

test("the canary has every field of the real one", needsShared, () => {
  const fields = (document) =>
    new Set(pointersOf(document).map(([pointer]) => pointer.replace(/\/\d+(?=\/|$)/gu, "/*")));
  const ours = fields(JSON.parse(canaryText(TRIALS, SIM, ...SLO_FLAGS)));
  const theirs = [...fields(readJson(shared("artifacts/investigations/canary.json")))];
  assert.deepEqual(
    theirs.filter((field) => !ours.has(field) && !field.endsWith("histogram/*")),
    [],
  );
});

test("a drain in which the driver waited is not called free of a queue", () => {
  const drained = (wait) =>
    replay(20).map((row, index) => {
      const tokens = index === 19 ? 5001 : 11;
      const ttft = index === 19 ? wait : 100;
      return { ...row, output_tokens: tokens, ttft_ms: ttft, e2e_ms: ttft + 10 * (tokens - 1) };
    });
  const words = (wait) => inquestOk(command([drained(wait)], drained(wait))).stdout;
  assert.match(words(100), /shows no queue/u);
  assert.doesNotMatch(words(40_000), /shows no queue/u);
});

test("where rows are missing, the bias over the pairs leads", () => {
  const { stdout } = inquestOk(
    command(
      [SIM],
      SIM.filter((row) => row.input_tokens < 1000),
    ),
  );
  assert.match(
    stdout,
    /Findings\n.*Over those alone, the bias of the mean is \+?0(\.0+)?.% in TTFT/u,
  );
});

test("failures and another pace of arrivals survive in the canary", () => {
  const failing = TRIALS[0].map((row, index) => (index < 9 ? { ...row, error: "busy" } : row));
  const hurried = SIM.map((row) => ({ ...row, arrival_s: row.arrival_s / 10 }));
  const { stdout } = inquestOk(["report", tempFile("canary.json", canaryText([failing], hurried))]);
  assert.match(stdout, /9 of 60 in real trial/u);
  assert.match(stdout, /10 times as fast/u);
});
