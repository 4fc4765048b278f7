// A write-up held against results that the tests invent, so that every right number is known.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import { readText, tempFile, tempFolder } from "../support/files.mjs";
import { uniforms } from "../support/random.mjs";
import { inquest, inquestFiles, inquestJson, inquestOk } from "../support/run.mjs";

const ENGINES = ["alder", "birch", "cedar"];
const LOADS = [1, 4, 16, 64];
const next = uniforms(17);

/** A vLLM summary that agrees with itself. */
function summary(engine, load, failed = 0) {
  const duration = 40 + 400 * next();
  const result = {
    ...{ backend: "vllm", model_id: "m", framework: engine, max_concurrency: load, duration },
    ...{ num_prompts: 500, completed: 500 - failed, failed, request_rate: "inf" },
    ...{ total_input_tokens: 512 * (500 - failed), total_output_tokens: 200 * (500 - failed) },
    request_throughput: (500 - failed) / duration,
    output_throughput: (200 * (500 - failed)) / duration,
  };
  for (const [metric, size] of Object.entries({ ttft: 300, tpot: 20, itl: 21 })) {
    const median = size * (1 + 2 * next());
    result[`median_${metric}_ms`] = median;
    result[`mean_${metric}_ms`] = median * (1.02 + 0.05 * next());
    result[`std_${metric}_ms`] = median * (0.2 + 0.1 * next());
    result[`p99_${metric}_ms`] = median * (2 + next());
  }
  return result;
}

const RUNS = ENGINES.flatMap((engine) => LOADS.map((load) => summary(engine, load)));
const runOf = (engine, load) =>
  RUNS.find((run) => run.framework === engine && run.max_concurrency === load);
const FOLDER = tempFolder(
  Object.fromEntries(
    RUNS.map((run) => [`${run.framework}-c${run.max_concurrency}.json`, JSON.stringify(run)]),
  ),
);
const ONE = runOf("birch", 4);
const ONE_FILE = path.join(FOLDER, "birch-c4.json");
const KEYS = ["output_throughput", "mean_ttft_ms", "p99_ttft_ms", "median_tpot_ms"];

const argsFor = (text, input = FOLDER) => [input, "--write-up", tempFile("post.md", text)];
const quotesOf = (text, input) => inquestJson(["report", ...argsFor(text, input)]).quotes;
const having = (quotes, verdict) => quotes.filter((quote) => quote.verdict === verdict);
const verdictOf = (text, input) => quotesOf(text, input).at(-1).verdict;
const pipes = (rows) =>
  [rows[0], rows[0].map(() => "---"), ...rows.slice(1)]
    .map((row) => `| ${row.join(" | ")} |\n`)
    .join("");
const turned = (rows) => rows[0].map((_, column) => rows.map((row) => row[column]));

/** Labels are text, and figures are numbers. */
const LAYOUTS = {
  "a run to a row": [
    ["Engine", "Concurrency", "Output tok/s", "Mean TTFT (ms)", "P99 TTFT (ms)", "Median TPOT"],
    ...RUNS.map((run) => [run.framework, `${run.max_concurrency}`, ...KEYS.map((key) => run[key])]),
  ],
  "labels in an unknown language": [
    ["Koe", "Läpäisy", "Viive", "Häntä", "Väli"],
    ...RUNS.map((run, index) => ["abcdefghijkl"[index].repeat(3), ...KEYS.map((key) => run[key])]),
  ],
  "loads by engines": [
    ["Kuorma", ...ENGINES],
    ...LOADS.map((load) => [`${load}`, ...ENGINES.map((name) => runOf(name, load).mean_ttft_ms)]),
  ],
  "engines side by side": [
    ["Users", ...ENGINES.flatMap((name) => [`${name} tok/s`, `${name} p99 TTFT`])],
    ...LOADS.map((load) => [
      `${load}`,
      ...ENGINES.flatMap((name) => [KEYS[0], KEYS[2]].map((key) => runOf(name, load)[key])),
    ]),
  ],
  "metrics by statistics": [
    ["", "Mean", "Median", "P99"],
    ...["ttft", "tpot", "itl"].map((metric) => [
      metric.toUpperCase(),
      ...["mean", "median", "p99"].map((stat) => ONE[`${stat}_${metric}_ms`]),
    ]),
  ],
};

const written = (rows, write = (number) => number.toFixed(1)) =>
  pipes(rows.map((row) => row.map((cell) => (typeof cell === "number" ? write(cell) : cell))));
const figuresOf = (rows) => rows.flat().filter((cell) => typeof cell === "number");

for (const [name, upright] of Object.entries(LAYOUTS)) {
  for (const [way, rows] of Object.entries({ upright, "on its side": turned(upright) })) {
    test(`a table is solved: ${name}, ${way}`, () => {
      const right = quotesOf(written(rows));
      assert.deepEqual(having(right, "contradicted"), []);
      const expected = having(right, "supported").map((quote) => quote.expected);
      assert.deepEqual(
        figuresOf(rows).filter((figure) => !expected.includes(figure)),
        [],
      );

      const victim = figuresOf(rows)[4];
      const wrong = quotesOf(written(rows, (n) => (n === victim ? n * 1.13 : n).toFixed(1)));
      assert.deepEqual(
        having(wrong, "contradicted").map((quote) => quote.expected),
        [victim],
      );
    });
  }
}

test("a table of other runs is neither supported nor blamed", () => {
  for (const rows of Object.values(LAYOUTS)) {
    const quotes = quotesOf(written(rows, (number) => (number * (0.7 + 0.2 * next())).toFixed(1)));
    const figures = quotes.filter((quote) => quote.text.includes("."));
    assert.deepEqual(
      figures.filter((quote) => quote.verdict !== "untraced"),
      [],
    );
  }
});

test("a row for a run that is not among the files is untraced", () => {
  const rows = [...LAYOUTS["a run to a row"], ["alder", "128", 911.3, 1207.7, 3301.9, 71.3]];
  const last = quotesOf(written(rows)).filter((quote) => quote.line === rows.length + 1);
  assert.deepEqual(
    last.map((quote) => quote.verdict),
    Array(5).fill("untraced"),
  );
});

test("rows whose names were swapped, and a column under the wrong statistic, are contradicted", () => {
  const row = (name, run) => [name, run.mean_ttft_ms, run.p99_ttft_ms, run.median_tpot_ms];
  const head = ["Run", "Mean TTFT (ms)", "P99 TTFT (ms)", "Median TPOT (ms)"];
  const rows = ENGINES.map((name) => row(`${name} c4`, runOf(name, 4)));
  const swapped = [head, row("birch c4", runOf("alder", 4)), row("alder c4", ONE), rows[2]];
  assert.equal(having(quotesOf(written(swapped)), "contradicted").length, 6);
  const renamed = [head.with(1, "Median TTFT (ms)"), ...rows];
  assert.deepEqual(
    having(quotesOf(written(renamed)), "contradicted").map((quote) => quote.expected),
    ENGINES.map((name) => runOf(name, 4).median_ttft_ms),
  );
});

test("numbers are read as people write them", () => {
  const rows = LAYOUTS["labels in an unknown language"];
  const ways = [
    (number) => `**${number.toLocaleString("de-DE", { maximumFractionDigits: 2 })}**`,
    (number) => number.toLocaleString("en-US", { maximumFractionDigits: 2 }),
    (number) => number.toLocaleString("fr-FR", { maximumFractionDigits: 2 }),
    (number) => `${Math.floor(number * 10) / 10}`,
  ];
  for (const way of ways) {
    assert.equal(having(quotesOf(written(rows, way)), "supported").length, figuresOf(rows).length);
  }
});

test("pairs in a cell, and seconds for milliseconds", () => {
  const seconds = (number) => (number / 1000).toFixed(3);
  const rows = RUNS.map((run) => [
    `${run.framework} c${run.max_concurrency}`,
    `${run.mean_ttft_ms.toFixed(1)} ± ${run.std_ttft_ms.toFixed(1)}`,
    `${run.median_tpot_ms.toFixed(1)}/${run.p99_tpot_ms.toFixed(1)}`,
    `${seconds(run.median_ttft_ms)}–${seconds(run.p99_ttft_ms)} s`,
  ]);
  const quotes = quotesOf(pipes([["Run", "Mean TTFT", "TPOT p50/p99", "TTFT"], ...rows]));
  assert.equal(having(quotes, "supported").length, 6 * RUNS.length);
  assert.equal(quotes.at(-1).expected.toFixed(9), (RUNS.at(-1).p99_ttft_ms / 1000).toFixed(9));
});

test("a column of ratios is traced, and a wrong one among them contradicted", () => {
  const base = RUNS[0].output_throughput;
  const rows = RUNS.map((run, index) => [
    `${run.framework} c${run.max_concurrency}`,
    run.output_throughput,
    run.mean_ttft_ms,
    `${((run.output_throughput / base) * (index === 5 ? 1.3 : 1)).toFixed(2)}x`,
  ]);
  const quotes = quotesOf(written([["Run", "tok/s", "TTFT", "Speed-up"], ...rows]));
  assert.deepEqual(having(quotes, "untraced"), []);
  assert.deepEqual(
    having(quotes, "contradicted").map((quote) => quote.expected),
    [RUNS[5].output_throughput / base],
  );
});

test("a sentence supports or contradicts only what its words identify", () => {
  const [right, wrong] = [1, 1.4].map((factor) => (ONE.p99_ttft_ms * factor).toFixed(1));
  const cases = [
    [`At concurrency 4, birch had a p99 TTFT of ${right} ms.`, "supported"],
    [`At concurrency 4, birch had a p99 TTFT of ${wrong} ms.`, "contradicted"],
    [`At concurrency 4, birch had a mean TTFT of ${right} ms.`, "contradicted"],
    [`At concurrency 4, alder had a p99 TTFT of ${right} ms.`, "contradicted"],
    [`At concurrency 8, birch had a p99 TTFT of ${wrong} ms.`, "untraced"],
    [`At concurrency 4, spruce had a p99 TTFT of ${wrong} ms.`, "untraced"],
    [`At concurrency 4, birch should have a p99 TTFT of ${wrong} ms.`, "untraced"],
    [`The p99 TTFT was ${wrong} ms.`, "untraced"],
    [`The cable is ${right} metres long.`, "untraced"],
  ];
  assert.deepEqual(
    cases.map(([text]) => [text, verdictOf(text)]),
    cases,
  );
  assert.equal(verdictOf(`The p99 TTFT was ${wrong} ms.`, ONE_FILE), "contradicted");
  assert.equal(verdictOf(`We tried spruce. The p99 TTFT was ${wrong} ms.`, ONE_FILE), "untraced");
});

test("versions, dates, model names and code are not quotes", () => {
  const text =
    "Llama-3.1-8B on vLLM 0.11.2 and CUDA 12.8, 2026-03-04, with `--max-num-seqs 64`.\n\n" +
    "```\nmean_ttft_ms 12.5\n```\n";
  assert.deepEqual(quotesOf(text), []);
});

test("the figures of a file in no known format count", () => {
  const trials = ENGINES.map((name) => ({
    name,
    wobble: 10 + 80 * next(),
    heft: 900 * next(),
    sag: next(),
  }));
  const rows = trials.map(({ name, wobble, heft, sag }) => [name, wobble, heft, sag.toFixed(3)]);
  rows[1][2] *= 1.13;
  const input = tempFile("odd.json", JSON.stringify({ trials }));
  const quotes = quotesOf(written([["", "Wobble", "Heft", "Sag"], ...rows]), input);
  assert.equal(having(quotes, "supported").length, 8);
  assert.deepEqual(
    having(quotes, "contradicted").map((quote) => quote.pointer),
    ["/trials/1/heft"],
  );
});

test("check gives the place as editors expect, and exits with 1", () => {
  const good = argsFor(`Mean TTFT was ${ONE.mean_ttft_ms.toFixed(1)} ms.`, ONE_FILE);
  const bad = argsFor("# Results\n\n并发 4 的 **mean** TTFT 为 9.5 ms.\n", ONE_FILE);
  assert.equal(inquest(["check", ...good]).status, 0);
  const { status, stdout } = inquest(["check", ...bad]);
  assert.equal(status, 1);
  assert.ok(stdout.includes(`${bad[2]}:3:24: error: `), stdout);
});

test("failed requests are listed as left out, unless the write-up counts them", () => {
  const run = summary("alder", 8, 3);
  const input = tempFile("run.json", JSON.stringify(run));
  const claim = `Mean TTFT was ${run.mean_ttft_ms.toFixed(2)} ms.`;
  const codesOf = (text) =>
    inquestJson(["report", ...argsFor(text, input)]).omissions.map((omission) => omission.code);
  assert.deepEqual(codesOf(claim), ["some-failures"]);
  assert.deepEqual(codesOf(`${claim} 497 requests succeeded.`), []);
});

test("a write-up among its results does not vouch for itself", () => {
  const text = written(LAYOUTS["a run to a row"]);
  const folder = tempFolder({ "run.json": JSON.stringify(ONE), "post.md": text });
  const report = inquestJson(["report", folder, "--write-up", path.join(folder, "post.md")]);
  assert.deepEqual(
    report.sources.map((source) => source.name),
    ["run.json"],
  );
});

test("its text stays text, its marks lead somewhere, and the PDF verifies", () => {
  const rows = LAYOUTS["a run to a row"].with(1, LAYOUTS["a run to a row"][1].with(3, 5.5));
  const text = `<script>alert(1)</script>\n\n{{ttft.p50}} [a](javascript:b)\n\n${written(rows)}`;
  const files = inquestFiles(["report", ...argsFor(text)], ["html", "pdf"]);
  const html = readText(files.html);
  assert.ok(html.includes("&lt;script&gt;") && html.includes("{{ttft.p50}}"));
  assert.doesNotMatch(html, /<script>alert|href="javascript/u);
  const targets = [...html.matchAll(/<a href="#([^"]+)"><span class="verdict/gu)];
  assert.equal(targets.length, 5 * RUNS.length);
  assert.ok(targets.every(([, id]) => html.includes(`<tr id="${id}">`)));
  assert.match(inquestOk(["verify", files.pdf]).stdout, /post\.md is attached/u);
});

test("a write-up with too many numbers is refused", () => {
  const { status, stderr } = inquest(["check", ...argsFor("1.5 ms.\n\n".repeat(20_001), ONE_FILE)]);
  assert.equal(status, 2);
  assert.match(stderr, /post\.md.*20,000/u);
});
