// Any table with a row for each request: its names, its units and its groups.
import assert from "node:assert/strict";
import test from "node:test";

import { jsonLines, refusalOf, reportOn, wordsOn } from "../support/content.mjs";
import { example, needsShared, readText, shared } from "../support/files.mjs";
import { readCsv } from "../support/markup.mjs";
import { assertValues, caveatIn } from "../support/report.mjs";

const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;
const TWO_REQUESTS = { "ttft.mean": 150, "e2e.mean": 450, "tpot.mean": 30, "requests.ok": 2 };

test("the example's figures follow from its rows", () => {
  const text = readText(example("requests.csv"));
  const rows = readCsv(text.replace(/^#.*\n/, ""));
  const ok = rows.filter((row) => row.status === "ok");
  const seconds = Math.max(...ok.map((row) => +row.arrival_s + row.e2e_ms / 1000));
  assertValues(reportOn(text), {
    "requests.ok": ok.length,
    "requests.failed": rows.length - ok.length,
    "ttft.mean": mean(ok.map((row) => +row.ttft_ms)),
    "tpot.mean": mean(ok.map((row) => (row.e2e_ms - row.ttft_ms) / (row.output_tokens - 1))),
    "output_throughput.value": (mean(ok.map((row) => +row.output_tokens)) * ok.length) / seconds,
  });
  assert.match(wordsOn(text), /HTTP 503: server unavailable/);
});

test("columns are found in any order and letter case, under their usual names and units", () => {
  for (const table of [
    "ttft_ms,e2e_ms,output_tokens\n100,300,11\n200,600,11\n",
    "OUTPUT_TOKENS,E2E_MS,TTFT_MS\n11,300,100\n11,600,200\n",
    "Time to First Token (s),Latency [ms],Completion Tokens\n0.1,300,11\n0.2,600,11\n",
    "ttftUs,requestLatencyNs,numOutputTokens\n1e5,3e8,11\n2e5,6e8,11\n",
    "TTFT/ms,End-to-end latency (seconds),OSL\n100,0.3,11\n200,0.6,11\n",
    "ttft (µs),total_time_sec,output_len\n100000,.3,11\n200000,.6,11\n",
    "start_s,first_token_at_s,end_s,output_tokens\n5,5.1,5.3,11\n6,6.2,6.6,11\n",
    jsonLines([
      { ttft_ms: 100, e2e_ms: 300, usage: { completion_tokens: 11 } },
      { e2e_ms: 600, ttft_ms: 200, usage: { completion_tokens: 11 } },
    ]),
    '[{"ttft_s": 0.1, "e2e_s": 0.3, "osl": 11}, {"ttft_s": 0.2, "e2e_s": 0.6, "osl": 11}]',
  ]) {
    assertValues(reportOn(table), TWO_REQUESTS);
  }
});

test("every column is optional", () => {
  assertValues(reportOn("ttft_ms\n10\n30\n"), { "ttft.mean": 20 });
  assertValues(reportOn("e2e_s\n1\n3\n"), { "e2e.mean": 2000 });
  assertValues(reportOn("status\nok\nerror\n"), { "requests.ok": 1, "requests.failed": 1 });
  assertValues(reportOn("output_tokens\n4\n6\n"), { "output_tokens.mean": 5 });
  caveatIn(reportOn("ttft_ms\n10\n"), "failures-not-recorded");
});

test("a unit is never guessed", () => {
  const table = "ttft,latency,output_tokens\n0.1,300,11\n0.2,600,11\n";
  assert.match(refusalOf(table), /columns ttft and latency.*--unit/);
  assert.match(refusalOf(table, "--unit", "ttft=s"), /column latency,/);
  assert.match(refusalOf(table, "--unit", "fortnights"), /s, ms, us or ns/);
  assertValues(reportOn(table, "--unit", "ttft=s", "--unit", "ms"), TWO_REQUESTS);
  assertValues(reportOn(table, "--unit", "s", "--unit", "e2e=ms"), TWO_REQUESTS);
  assert.match(refusalOf(jsonLines([{ ttft: 1 }, { ttft: 2 }])), /column ttft,/);
});

test("a unit in a name yields only to an option that names that column, and then says so", () => {
  assertValues(reportOn("ttft_ms\n2\n", "--unit", "s"), { "ttft.mean": 2 });
  const report = reportOn("ttft_ms\n2\n", "--unit", "ttft_ms=s");
  assertValues(report, { "ttft.mean": 2000 });
  caveatIn(report, "unit-overridden");
});

test("--column maps other names, in delimited text and in JSON", () => {
  const rows = [
    { wait: 0.1, whole_ms: 300, made: 11 },
    { wait: 0.2, whole_ms: 600, made: 11 },
  ];
  const table = "wait,whole_ms,made\n0.1,300,11\n0.2,600,11\n";
  const options = ["ttft_s=wait", "e2e=WHOLE_MS", "output_tokens=made"].map((o) => `--column=${o}`);
  assertValues(reportOn(table, ...options), TWO_REQUESTS);
  assertValues(reportOn(jsonLines(rows), ...options), TWO_REQUESTS);
  assert.match(refusalOf(table), /found the header "wait, whole_ms, made". --column/);
  assert.match(refusalOf(table, "--column", "ttft=nope"), /no such column; .*wait, whole_ms/);
  assert.match(refusalOf(table, "--column", "speed=wait"), /FIELD is ttft, /);
});

test("--group-by splits the rows, and unlike requests are split unasked", () => {
  const table = "Region,model,ttft_ms\neu,a,10\nus,a,50\neu,a,30\nus,b,70\n";
  const grouped = reportOn(table, "--group-by", "region");
  assertValues(grouped, { "ttft.mean": 20 }, { region: "eu", model: "a" });
  assertValues(grouped, { "ttft.mean": 70 }, { region: "us", model: "b" });
  assertValues(reportOn(table), { "ttft.mean": 30 }, { model: "a" });
  assert.match(refusalOf(table, "--group-by", "zone"), /--group-by zone: there is no such column/);
  const sweep = reportOn("concurrency,ttft_ms\n8,10\n8.0,30\n16,90\n");
  assertValues(sweep, { "ttft.mean": 20 }, { concurrency: 8 });
});

test("outcomes are read from words, HTTP codes, flags and errors", () => {
  for (const [name, good, bad] of [
    ["status", "Success", "timed out"],
    ["status_code", "200", "503"],
    ["success", "TRUE", "FALSE"],
    ["failed", "0", "1"],
    ["error", "None", "refused"],
  ]) {
    const report = reportOn(`ttft_ms,${name}\n10,${good}\n900,${bad}\n`);
    assertValues(report, { "requests.ok": 1, "requests.failed": 1, "ttft.max": 10 });
  }
  assert.match(refusalOf("ttft_ms,status\n10,0\n20,1\n"), /:2:4: .*either success or failure/);
  assert.match(caveatIn(reportOn("ttft_ms,status\n1,ok\n2,hm\n"), "unknown-status").text, /"hm"/);
});

test("a bad cell is named by its line and column", () => {
  assert.match(
    refusalOf("ttft_ms,e2e_ms\n1,2\n3,fast\n"),
    /in:3:3: in column "e2e_ms": expected a/,
  );
  assert.match(refusalOf("output_tokens\n1.5\n"), /in:2:1: .*whole number/);
  assert.match(refusalOf("ttft_ms,e2e_ms\n1,2,3\n"), /in:2:5: expected 2 cells/);
  assert.match(refusalOf("ttft_ms,e2e_ms\n"), /a header but no rows/);
  assert.match(
    refusalOf('{"ttft_ms": 1}\n{"ttft_ms": "x"}\n'),
    /in:2:1: at \/1\/ttft_ms: expected/,
  );
});

test("a row of totals is not a request", () => {
  const report = reportOn("id,ttft_ms\n1,10\n2,30\nTotal,40\n");
  assertValues(report, { "ttft.mean": 20, "requests.ok": 2 });
  assert.equal(caveatIn(report, "summary-rows").pointer, "/line/4");
});

test("times of day are read as ISO 8601", () => {
  const table = "sent_at,finished_at\n2026-01-31T23:59:59.5Z,2026-02-01 01:00:00.25+01:00\n";
  assertValues(reportOn(table), { "e2e.mean": 750 });
});

test("an LLMServingSim table is read with --unit ns", () => {
  const table = [
    "instance id,request id,model,input,output,arrival,end_time,latency,queuing_delay,TTFT,TPOT,ITL",
    '0,0,m,40,3,1000000,301000000,300000000,0,100000000,100000000,"[90000000, 110000000]"',
    '0,1,m,60,3,2000000,602000000,600000000,5,200000000,200000000,"[200000000, 200000000]"',
  ].join("\n");
  assert.match(refusalOf(table), /TTFT, latency and arrival/);
  assertValues(reportOn(table, "--unit", "ns"), {
    "ttft.mean": 150,
    "e2e.mean": 450,
    "tpot.mean": 150,
    "input_tokens.mean": 50,
  });
});

test("an LMBench table is read with --unit s", needsShared, () => {
  const text = readText(shared("artifacts/harnesses/csv/lmbench_sharegpt_qps1.csv"));
  const rows = readCsv(text);
  assert.match(refusalOf(text), /ttft, launch_time and finish_time/);
  const report = reportOn(text, "--unit", "s");
  assertValues(report, {
    "requests.ok": rows.length,
    "ttft.mean": mean(rows.map((row) => row.ttft * 1000)),
    "output_tokens.mean": mean(rows.map((row) => +row.generation_tokens)),
  });
  const e2e = report.values.find((value) => value.metric === "e2e" && value.stat === "mean");
  assert.ok(
    Math.abs(e2e.value - 1000 * mean(rows.map((row) => +row.ttft + +row.generation_time))) < 1,
  );
  assert.ok(e2e.caveats.includes(caveatIn(report, "derived-from-times").id));
});

test("rows of percentiles at the foot are no requests", () => {
  const report = reportOn("id,ttft_ms\n1,100\n2,140\nTotal,240\nP95,138\nStd Dev,20\n");
  assertValues(report, { "requests.ok": 2, "ttft.max": 140 });
});

test("warm-up rows and other loads are kept apart, and a finish reason is a status", () => {
  const table =
    "ttft_ms,warmup,qps,finish_reason\n900,true,1,stop\n10,false,1,length\n5,false,1,error\n70,false,8,stop\n";
  const report = reportOn(table);
  assertValues(
    report,
    { "ttft.mean": 10, "requests.failed": 1 },
    { warm_up: "false", request_rate: 1 },
  );
  assertValues(report, { "ttft.mean": 70 }, { request_rate: 8 });
});

test("rows that may each sum up many requests are called so", () => {
  assert.match(
    caveatIn(reportOn("request_id,num_requests,ttft_ms\n0,100,12\n"), "rows-may-be-summaries").text,
    /num_requests/,
  );
});

test("a key in an error's URL is masked", () => {
  const report = reportOn("ttft_ms,error\n1,\n,POST /v1?key=zq7secret failed\n");
  assert.doesNotMatch(JSON.stringify(report), /zq7secret/);
});
