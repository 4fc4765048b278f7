// How a report on benchmark runs words and scales its numbers.
import assert from "node:assert/strict";
import { test } from "node:test";

import { example, readText, tempFile, tempFolder } from "../support/files.mjs";
import { inquestFiles, inquestOk } from "../support/run.mjs";
import { requestTable } from "../support/table.mjs";

function outputsOf(table) {
  const { html, md } = inquestFiles(
    ["report", tempFile("run.csv", table), "--detail=full"],
    ["html", "md"],
  );
  return { html: readText(html), markdown: readText(md).replaceAll("\u00a0", " ") };
}

const summaryOf = (table, ...options) =>
  inquestOk(["report", tempFile("run.csv", table), ...options]).stdout.replaceAll("\u00a0", " ");

test("long times are in seconds, in tables and on axes", () => {
  const { html, markdown } = outputsOf("ttft_ms\n20000\n40000\n90000\n");
  assert.match(markdown, /\| Mean \(s\) \|/);
  assert.match(markdown, /\| 3 \| [^|]+ \| 50 \| 40\D/);
  assert.match(html, />TTFT \(s\)</);
  assert.match(html, />80</);
});

test("short times stay in milliseconds", () => {
  const { html, markdown } = outputsOf(requestTable(5, 100));
  assert.match(markdown, /\| Mean \(ms\) \|/);
  assert.match(html, />TTFT \(ms\)</);
});

test("a finding says which of two set-ups has which figure", () => {
  const table = `arm,ttft_ms\n${"a,100\na,120\nb,50\nb,70\n".repeat(3)}`;
  assert.match(
    summaryOf(table, "--group-by", "arm"),
    /arm b has [^]* 60\.0 ms, against 110 ms for arm a/,
  );
});

test("the load stands with the identity when all runs share it", () => {
  const table = (second) => `concurrency,ttft_ms\n8,100\n${second},120\n`;
  assert.match(summaryOf(table(8), "--group-by", "concurrency"), /Load +concurrency 8\n/);
  assert.doesNotMatch(summaryOf(table(16), "--group-by", "concurrency"), /Load /);
});

test("a stage is not counted again beside the summary of all stages", () => {
  const all = example("harnesses/inference-perf/summary_lifecycle_metrics.json");
  const stage = { load_summary: { requested_rate: 2 }, failures: { count: 0 } };
  stage.successes = { count: 3, latency: { time_to_first_token: { median: 0.5 } } };
  const folder = tempFolder({
    "stage_0_lifecycle_metrics.json": JSON.stringify(stage),
    "summary_lifecycle_metrics.json": readText(all),
  });
  const { stdout } = inquestOk(["report", folder]);
  assert.match(stdout, /7 of 8 succeeded/u);
  assert.match(stdout, /161.ms for all stages/u);
  assert.match(stdout, /500.ms.* for request rate 2/u);
});

test("a file with nothing but a p99 leads with it", () => {
  const sweep = "Config Name,Concurrency,p99 Request Latency (ms)\na,2,310\n";
  assert.match(inquestOk(["report", tempFile("a.csv", sweep)]).stdout, /p99 E2E is 310/u);
});
