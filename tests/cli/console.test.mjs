// Console text and the formats that state figures without requests, on real files.
import assert from "node:assert/strict";
import test from "node:test";

import { refusalOf, reportOn } from "../support/content.mjs";
import { example, needsShared, readJson, readText, shared, tempFolder } from "../support/files.mjs";
import {
  assertValues,
  caveatIn,
  caveatOf,
  contradictions,
  isClose,
  valuesOf,
} from "../support/report.mjs";
import { inquestFiles, inquestJson, inquestOk } from "../support/run.mjs";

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
      return Object.entries(value).map(([stat, number]) => [
        `${DISTRIBUTIONS[key]}.${stat}`,
        number,
      ]);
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

const printed = (name) => readText(example("console", name));
const SERVING = printed("serving.log");

/** What each example prints. */
const EXAMPLES = {
  "serving.log": { "requests.failed": 2, "ttft.p50": 118.25, "output_throughput.value": 187.79 },
  "aiperf.log": { "requests.ok": 20, "tpot.mean": 10, "e2e.p99": 1190.75, "duration.value": 10800 },
  "evalscope.log": { "requests.failed": 1, "ttft.mean": 150, "ttft.p50": 142.5 },
  "trtllm.log": { "e2e.p99": 910, "ttft.p50": 42, "total_throughput.value": 1920 },
  "mlperf.txt": { "e2e.p99": 7250, "ttft.mean": 250, "output_throughput.value": 990.25 },
  "llama.md": { "token_rate.mean": 2400.5, "token_rate.std": 12.25, "prompt_rate.value": 2560 },
  "runs.md": { "output_throughput.value": 1210.5, "ttft.p99": 180.2 },
};

const eachLine = (change) => (text) => text.split("\n").map(change).join("\n");
const SAVINGS = {
  "as it is": (text) => text,
  "by PowerShell": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  "in colour": eachLine((line) => `\x1b[1;32m${line}\x1b[0m`),
  "in a reply": eachLine((line) => `> ${line}`),
  "by a CI job": eachLine((line, i) => `2026-01-05T10:00:${10 + i}.1234567Z ${line}`),
  "by a job's step": eachLine((line) => `bench\tRun it\t2026-01-05T10:00:00.1234567Z ${line}`),
  "by Compose": eachLine((line) => `client-1  | ${line}`),
  "by a logger": eachLine((line) => `2026-01-05 10:00:00,123 - bench - INFO - ${line}`),
  "by Slurm": eachLine((line) => `0: ${line}`),
  "by a chat": (text) => `Results:\n${text.replace(/ {2,}/g, "\u00a0 ")}\nThoughts?`,
  "double-spaced": (text) => text.replaceAll("\n", "\n\n"),
  "by a spreadsheet": eachLine((line) => `"${line}",,`),
  "in a JSON string": (text) => JSON.stringify({ ok: true, stdout: text }),
  "in a notebook": (text) => JSON.stringify({ cells: [{ text: text.split(/(?<=\n)/) }] }, null, 1),
};

for (const [saving, save] of Object.entries(SAVINGS)) {
  test(`every tool's output is read, saved ${saving}`, () => {
    for (const [name, values] of Object.entries(EXAMPLES)) {
      const report = reportOn(save(printed(name)));
      assertValues(report, values);
      assert.deepEqual(contradictions(report), [], name);
    }
  });
}

test("blocks of several tools in one text are runs of their own", () => {
  const report = reportOn(Object.keys(EXAMPLES).map(printed).join("\nSome words.\n\n"));
  for (const [name, number] of Object.values(EXAMPLES).flatMap(Object.entries)) {
    assert.ok(
      valuesOf(report, name).some(({ value }) => isClose(value, number)),
      name,
    );
  }
});

test("a figure is audited at its printed precision, and named by its line", () => {
  assert.deepEqual(contradictions(reportOn(SERVING.replace("187.79", "187.82"))), []);
  for (const [text, line] of [
    [SERVING.replace("187.79", "188.79"), 11],
    [SERVING.replace("210.75", "110.75"), 16],
    [printed("llama.md").replace("320.00", "330.00"), 15],
    [printed("aiperf.log").replace("185.19", "195.19"), 10],
    [printed("trtllm.log").replace("1920.0000", "1290.0000"), 22],
  ]) {
    const pointers = contradictions(reportOn(text)).map(({ pointer }) => pointer);
    assert.ok(
      pointers.some((pointer) => pointer.startsWith(`/line/${line}/`)),
      `${line} ${pointers}`,
    );
  }
});

const factOf = (report, field) => report.identity.find((fact) => fact.field === field)?.value;

test("a command gives identity, unless it is another run's", () => {
  assert.equal(factOf(reportOn(SERVING), "model"), "invented-7b");
  const other = reportOn(SERVING.replace("--max-concurrency 4", "--max-concurrency 64"));
  assert.equal(factOf(other, "model"), null);
  assertValues(other, { "requests.failed": null });
});

test("a Namespace's lengths count only for the dataset that was used", () => {
  const block = SERVING.slice(SERVING.indexOf("Traffic"));
  const namespace = "Namespace(num_prompts=40, dataset_name='sharegpt', random_input_len=1024)\n";
  assert.equal(factOf(reportOn(namespace + block), "workload"), "sharegpt");
});

test("a loop's blocks are repeats, and blocks pasted apart are not", () => {
  const again = SERVING.replace("124.50", "126.50").replace("187.79", "187.80");
  const changed = again.replace("118.25", "119.25").replace("210.75", "220.75");
  const second = changed.replace("20.10", "20.12").replace("21.40", "21.90");
  assert.equal(reportOn(SERVING + second).setups.length, 1);
  const pasted = reportOn([SERVING, second].map((text) => `\`\`\`\n${text}\`\`\`\n`).join("\n"));
  assert.equal(pasted.setups.length, 2);
  caveatIn(pasted, "blocks-kept-apart");
});

test("a figure that was cut off is left out", () => {
  const report = reportOn(SERVING.slice(0, SERVING.indexOf("210.75") + 2));
  assert.deepEqual(valuesOf(report, "ttft.p99"), []);
  caveatIn(report, "cut-off");
});

test("MLPerf's verdict is carried", () => {
  caveatIn(reportOn(printed("mlperf.txt")), "mlperf-invalid");
  assert.ok(
    !caveatOf(reportOn(printed("mlperf.txt").replace("INVALID", "VALID")), "mlperf-invalid"),
  );
});

test("a table of runs records each run's date and commit", () => {
  const { identity } = reportOn(printed("runs.md"));
  const all = (name) => identity.filter(({ field }) => field === name).map(({ value }) => value);
  assert.deepEqual(all("commit"), ["0a1b2c3", "4d5e6f7"]);
  assert.deepEqual(all("date"), ["2026-01-05", "2026-01-06"]);
});

test("logs and write-ups beside a result add no run", () => {
  const saved = readText(example("harnesses/vllm/concurrency-04.json"));
  const run = JSON.parse(saved);
  const log = [
    "===== Serving Benchmark Result =====",
    `Successful requests: ${run.completed}`,
    `Output token throughput (tok/s): ${run.output_throughput.toFixed(2)}`,
    `Mean TTFT (ms): ${run.mean_ttft_ms.toFixed(2)}`,
    "====================================\n",
  ].join("\n");
  const folder = tempFolder({
    "result.json": saved,
    "client.log": log,
    "server.log":
      'INFO 01-05 10:00:00 Starting, with 2 workers\n{"port": 8000}\nINFO Ready to serve\n',
    "README.md": `Our results.\n\n${printed("runs.md")}`,
  });
  const report = inquestJson(["check", folder]);
  assert.deepEqual(
    valuesOf(report, "requests.ok").map(({ value }) => value),
    [run.completed],
  );
  caveatIn(report, "same-run");
  caveatIn(report, "write-up-left-out");
});

test("the rest of a text reaches no output, and its PDF verifies", () => {
  const folder = tempFolder({ "run.log": `We tried zq7words on it.\n${SERVING}More zq7words.\n` });
  const files = inquestFiles(["report", folder]);
  for (const extension of ["html", "md", "json", "csv"]) {
    assert.doesNotMatch(readText(files[extension]), /zq7words/, extension);
  }
  inquestOk(["verify", files.pdf]);
});

test("a text without results is refused as that, with no advice on columns", () => {
  for (const text of [
    "Starting the server\nLoading weights, shard 1, shard 2\nReady\n",
    "[01/15/2026-10:00:00] [TRT-LLM] [I] Preparing\nOut of memory\n",
    "INFO 01-05 10:00:00 a, b\nINFO 01-05 10:00:01 c, d, e, 4\nTraceback (most recent call last):\n",
  ]) {
    assert.match(refusalOf(text), /holds no results/);
    assert.doesNotMatch(refusalOf(text), /--column|quotes/);
  }
});
