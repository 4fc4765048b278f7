// A result with so many gaps that they are pooled in the parser's own memory.
import assert from "node:assert/strict";
import { test } from "node:test";

import { tempFile } from "../support/files.mjs";
import { uniforms } from "../support/random.mjs";
import { assertClose } from "../support/report.mjs";
import { inquestJson } from "../support/run.mjs";

const REQUESTS = 700;
const GAPS = 200;

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Every tenth request fails, half of those after some chunks. */
function requests() {
  const uniform = uniforms("large result");
  return Array.from({ length: REQUESTS }, (_, index) => {
    const length = index % 20 === 9 ? 0 : GAPS - (index % 7);
    return {
      start: 5000 + (index + uniform()) / 20,
      ttft: 0.1 + uniform() / 10,
      gaps: Array.from({ length }, () => 0.01 + uniform() / 50),
      error: index % 10 === 9 ? "timed out" : "",
    };
  });
}

function busiestSecond(successes) {
  const origin = Math.min(...successes.map(({ start }) => start));
  const chunks = new Map();
  for (const { start, ttft, gaps } of successes) {
    let time = start;
    for (const gap of [ttft, ...gaps]) {
      time += gap;
      const second = Math.floor(time - origin);
      chunks.set(second, (chunks.get(second) ?? 0) + 1);
    }
  }
  return Math.max(...chunks.values());
}

function reportOn(all, listGaps) {
  const successes = all.filter(({ error }) => !error);
  const result = {
    backend: "vllm",
    model_id: "invented/Plover-8B",
    num_prompts: REQUESTS,
    completed: successes.length,
    duration: 40,
    request_throughput: successes.length / 40,
    mean_ttft_ms: (1000 * sum(successes.map(({ ttft }) => ttft))) / successes.length,
    max_output_tokens_per_s: busiestSecond(successes),
    output_lens: all.map(({ gaps, error }) => (error ? 0 : gaps.length + 1)),
    ttfts: all.map(({ ttft }) => ttft),
    itls: all.map(listGaps),
    start_times: all.map(({ start }) => start),
    errors: all.map(({ error }) => error),
  };
  const report = inquestJson(["report", tempFile("large.json", JSON.stringify(result))]);
  const figure = (metric, stat) =>
    report.values.find((value) => value.metric === metric && value.stat === stat).value;
  return { report, figure, successes };
}

function assertGaps({ figure, successes }) {
  const gaps = successes.flatMap((request) => request.gaps).sort((a, b) => a - b);
  const place = 0.99 * (gaps.length - 1);
  const [below, above] = gaps.slice(Math.floor(place));
  assertClose(figure("itl", "mean"), (1000 * sum(gaps)) / gaps.length);
  assertClose(figure("itl", "p99"), 1000 * (below + (above - below) * (place % 1)));
  const e2es = successes.map((request) => request.ttft + sum(request.gaps));
  assertClose(figure("e2e", "max"), 1000 * Math.max(...e2es));
}

test("the gaps of the successes give ITL, E2E and the busiest second", () => {
  const outcome = reportOn(requests(), ({ gaps }) => gaps);
  assertGaps(outcome);
  const peak = outcome.report.checks.find(({ pointer }) => pointer === "/max_output_tokens_per_s");
  assert.equal(peak.verdict, "recomputed");
});

test("lists that open with the TTFT give the same gaps", () => {
  assertGaps(reportOn(requests(), ({ ttft, gaps }) => (gaps.length > 0 ? [ttft, ...gaps] : [])));
});

test("a list with a number in quotes gives the same gaps", () => {
  const all = requests();
  const quoted = ({ gaps }) => (gaps === all[3].gaps ? [`${gaps[0]}`, ...gaps.slice(1)] : gaps);
  assertGaps(reportOn(all, quoted));
});
