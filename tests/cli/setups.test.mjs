// Which runs are one set-up: the cases, the options, and campaigns under many naming habits.
import assert from "node:assert/strict";
import path from "node:path";
import { describe, test } from "node:test";

import { listFiles, needsShared, shared, tempFolder } from "../support/files.mjs";
import { uniforms } from "../support/random.mjs";
import { assertClose, numbersById, valuesOf } from "../support/report.mjs";
import { inquest, inquestJson } from "../support/run.mjs";
import { setupNames, setupOf, summary } from "../support/serving.mjs";

const rounded = (report, name, digits = 0) =>
  valuesOf(report, name)
    .filter(({ group }) => !group.run)
    .map(({ value }) => Number(value.toFixed(digits)))
    .sort((a, b) => a - b);

describe("the cases", needsShared, () => {
  const reportOn = (name) => inquestJson(["report", shared("cases", name)]);

  function compared(name) {
    const folder = shared("cases", name);
    const side = (start) =>
      listFiles(folder)
        .filter((file) => file.startsWith(start))
        .map((file) => path.join(folder, file));
    return inquestJson(["compare", "--base", ...side("base"), "--candidate", ...side("candidate")]);
  }

  test("lengths that shade into each other are grouped alike on both sides", () => {
    const report = compared("setups/order");
    const median = report.comparisons.find(
      ({ metric, stat }) => metric === "ttft" && stat === "p50",
    );
    assert.deepEqual([report.headline, median.change_percent.toFixed(1)], ["worse", "48.4"]);
  });

  test("a sidecar speaks only of the file that it names", () => {
    const report = reportOn("setups/sidecar");
    const medians = valuesOf(report, "ttft.p50").map(({ setup, value }) => [
      setupOf(report, setup).labels.hardware,
      value.toFixed(3),
    ]);
    assert.deepEqual(medians, [
      ["H100", "50.641"],
      [undefined, "99.091"],
    ]);
  });

  test("any recorded setting, label or length keeps runs apart", () => {
    assert.equal(reportOn("setups/sglang-settings.jsonl").setups.length, 2);
    assert.deepEqual(
      rounded(reportOn("setups/sglang-shared-prefix.jsonl"), "ttft.p50"),
      [132, 528],
    );
    assert.deepEqual(setupNames(reportOn("versions/guidellm-labels")), ["A100", "H100"]);
    assert.deepEqual(rounded(reportOn("versions/llama-fit.csv"), "token_rate.mean"), [900, 23484]);
  });

  test("repeats pool, and their copies and aggregates count for nothing", () => {
    assert.deepEqual(rounded(reportOn("versions/llama-repeats.csv"), "token_rate.mean"), [
      (23484 + 23000) / 2,
    ]);
    assert.deepEqual(rounded(reportOn("versions/aiperf-confidence"), "requests.ok"), [24]);
    assert.deepEqual(rounded(reportOn("versions/aiperf-warmup"), "requests.ok"), [8]);
    assert.deepEqual(
      rounded(reportOn("versions/vllm-sweep"), "output_throughput.value", 1),
      [29.9, 31.6],
    );
  });

  test("burstiness and a ramp are part of the load, and a stated default is recorded", () => {
    assert.equal(compared("reported/burstiness-differs").headline, "incomparable");
    assert.deepEqual(compared("reported/dp-size-differs").differences, [
      { field: "dp size", base: "1", candidate: "4" },
    ]);
    const { identity } = reportOn("reported/ramped-rate.json");
    assert.ok(identity.some(({ value }) => /1 to 30/u.test(value)));
  });
});

describe("the options", () => {
  const folder = tempFolder({
    "east/run.json": summary({ rate: 1000 }),
    "west/run.json": summary({ rate: 1100 }),
    "north/run.json": summary({ rate: 3000, gpu: "Osprey" }),
  });
  const reportWith = (...flags) => inquestJson(["report", folder, ...flags]);

  test("--pool overrules names, but not what is recorded", () => {
    assert.equal(reportWith().setups.length, 3);
    const pooled = 2 / (1 / 1000 + 1 / 1100);
    assert.deepEqual(rounded(reportWith("--pool"), "output_throughput.value"), [
      Math.round(pooled),
      3000,
    ]);
  });

  test("--setup names and pools, --rename renames, and --hide leaves out", () => {
    const declared = ["--setup", `old=${folder}/*st`, "--setup", `new=${folder}/north`];
    assert.deepEqual(setupNames(reportWith(...declared)), ["new", "old"]);
    assert.ok(setupNames(reportWith(...declared.slice(2))).includes("new"));
    assert.deepEqual(setupNames(reportWith(...declared, "--rename", "old=first")), [
      "first",
      "new",
    ]);
    assert.deepEqual(
      rounded(reportWith(...declared, "--hide", "old"), "output_throughput.value"),
      [3000],
    );
  });

  test("an option that has no effect says so", () => {
    assert.match(inquest(["report", folder, "--group-by", "colour"]).stderr, /colour/u);
    assert.match(inquest(["report", folder, "--setup", "a=nowhere"]).stderr, /nowhere/u);
  });
});

describe("generated campaigns", () => {
  const SYSTEMS = [
    ["tp2", "tp4", "tp8"],
    ["vllm", "sglang", "trtllm"],
    ["a100_1x", "a100_2x", "h100_1x"],
    ["baseline", "eagle", "fp8-kv"],
    ["seqs32", "seqs64", "seqs256"],
  ];
  const LOADS = [(load) => `c${load}`, (load) => `concurrency-${load}`, (load) => `conc_${load}`];
  const REPEATS = [
    (index) => `run-${index + 1}`,
    (index) => `trial${index}`,
    (index) => `r${index + 1}`,
    (index) => `seed${7 * index + 3}`,
    (index) => "abc"[index],
    (index, serial) => `2026030${index + 1}-1015${10 + serial}`,
    (index, serial) => `job${48213007 + 131 * serial}`,
    (index, serial) => (0x9f3a1c2e + 0x1b3d5f7 * serial).toString(16),
  ];
  const LAYOUTS = [
    (parts) => `${parts.join("/")}.json`,
    (parts) => `${parts.join("_")}.json`,
    (parts) => `results/${parts.join("/")}/result.json`,
    ([system, load, repeat]) => `${load}/${system}-${repeat}.json`,
    ([system, load, repeat]) => `${repeat}/${system}/bench_${load}.json`,
  ];

  /** Each run has its own rate, and says in `cell` which runs it should pool with. */
  function campaign(seed) {
    const uniform = uniforms(seed);
    const pick = (list) => list[Math.floor(uniform() * list.length)];
    const [systems, load, repeat, layout] = [SYSTEMS, LOADS, REPEATS, LAYOUTS].map(pick);
    const isRecorded = uniform() < 0.3;
    const runs = [];
    for (const system of systems.slice(pick([0, 1]))) {
      for (const concurrency of [4, 16]) {
        for (let index = 0; index < 3; index++) {
          const extra = isRecorded ? { recipe: system } : {};
          const rate = 1000 + 10 * runs.length + uniform();
          const name = layout([system, load(concurrency), repeat(index, runs.length)]);
          const text = summary({ rate, max_concurrency: concurrency, ...extra });
          runs.push({ cell: `${system} ${concurrency}`, name, rate, text });
        }
      }
    }
    return runs;
  }

  test("no figure mixes two set-ups, true repeats pool, and order changes nothing", () => {
    for (let seed = 0; seed < 150; seed++) {
      const runs = campaign(seed);
      const cwd = tempFolder(Object.fromEntries(runs.map(({ name, text }) => [name, text])));
      const names = runs.map(({ name }) => name);
      const report = inquestJson(["report", ...names], { cwd });
      const pooled = valuesOf(report, "output_throughput.value").filter(({ group }) => !group.run);
      assert.equal(pooled.length, runs.length / 3, names.join(" "));
      for (const { sources, value } of pooled) {
        const own = sources.map((index) => runs[index]);
        assert.equal(new Set(own.map(({ cell }) => cell)).size, 1, names.join(" "));
        assertClose(value, 3 / own.reduce((sum, { rate }) => sum + 1 / rate, 0));
      }
      assert.deepEqual(
        numbersById(inquestJson(["report", ...names.reverse()], { cwd })),
        numbersById(report),
      );
    }
  });
});
