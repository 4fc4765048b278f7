// inquest history: levels, events, gates, dates, and what continues or starts a series.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import {
  listFiles,
  needsShared,
  readText,
  shared,
  tempFile,
  tempFolder,
} from "../support/files.mjs";
import { commitOf, dayOf, nightlyTable, nightOf, throughputs } from "../support/nights.mjs";
import { assertClose, caveatOf, valuesOf } from "../support/report.mjs";
import { inquest, inquestFiles, inquestJson, inquestOk, runOk } from "../support/run.mjs";
import { findingCodes } from "../support/serving.mjs";
import { percentile } from "../support/simulated-files.mjs";

const quiet = (steps = {}, nights = 30) => throughputs("quiet", { nights, noise: 0.005, steps });
const tableOf = (...series) => tempFile("nights.csv", nightlyTable(...series));
const historyOf = (...args) => inquestJson(["history", ...args]);
const datesOf = (shifts) => shifts.map(({ date }) => nightOf(date));

/** A vLLM summary for each figure, under the name and with the fields that `describe` gives. */
function folderOf(figures, describe) {
  const files = figures.map((rate, night) => {
    const { name = `${dayOf(night)}.json`, ...fields } = describe(night);
    const duration = 12800 / rate;
    const run = {
      backend: "openai",
      model_id: "m",
      num_prompts: 100,
      request_rate: "inf",
      max_concurrency: 8,
      completed: 100,
      duration,
      total_input_tokens: 51200,
      total_output_tokens: 12800,
      output_throughput: rate,
      request_throughput: 100 / duration,
      mean_ttft_ms: 1e5 / rate,
      median_ttft_ms: 1e5 / rate,
      p99_ttft_ms: 2e5 / rate,
      mean_tpot_ms: 7000 / rate,
      median_tpot_ms: 7000 / rate,
      p99_tpot_ms: 8000 / rate,
    };
    return [name, JSON.stringify({ ...run, ...fields })];
  });
  return tempFolder(Object.fromEntries(files));
}

test("a step has its date, its commits, the medians of both levels and an interval", () => {
  const figures = quiet({ 18: 0.9 }).map((figure) => Number(figure.toFixed(2)));
  const { changes, task } = historyOf(tableOf(figures));
  assert.equal(task, "history");
  assert.equal(changes.length, 1);
  const [change] = changes;
  assert.deepEqual(
    [change.date, change.previous_commit, change.commit, change.verdict, change.recovered],
    [dayOf(18), commitOf(17), commitOf(18), "worse", false],
  );
  assertClose(change.before, percentile(figures.slice(0, 18), 50));
  assertClose(change.after, percentile(figures.slice(18), 50));
  assertClose(change.change_percent, 100 * (change.after / change.before - 1));
  const [low, high] = Object.values(change.interval);
  assert.ok(low < -10 && high > -10 && high < -8, `${low} to ${high}`);
});

test("at most 2 % of flat series raise a change, and 98 % of steps are placed", () => {
  const draw = (name, steps) =>
    Array.from({ length: 100 }, (_, seed) =>
      throughputs(`${name} ${seed}`, { steps, badNight: true }),
    );
  const alone = draw("flat").filter((figures) => historyOf(tableOf(figures)).changes.length > 0);
  assert.ok(alone.length <= 2, `${alone.length} flat series raise a change`);
  const { changes } = historyOf(tableOf(...draw("step", { 30: 0.9 })));
  const placed = changes.filter(({ date }) => Math.abs(nightOf(date) - 30) <= 2);
  assert.ok(new Set(placed.map(({ group }) => group.concurrency)).size >= 98);
});

test("changes of one date are one event, the worst comes first, and a recovery is noted", () => {
  const report = historyOf(
    tableOf(quiet({ 8: 0.94 }), quiet({ 15: 0.8, 22: 1.25 }), quiet({ 15: 0.9 })),
  );
  assert.deepEqual(datesOf(report.changes), [15, 15, 8, 22]);
  assert.deepEqual(
    report.changes.map(({ recovered_on }) => recovered_on),
    [dayOf(22), null, null, null],
  );
  assert.equal(findingCodes(report).filter((code) => code === "level-changed").length, 3);
});

test("two bad nights are outliers, even next to a step, and the newest is unconfirmed", () => {
  const figures = quiet({ 20: 0.9 });
  [7, 8, 21, 29].forEach((night) => (figures[night] *= 0.6));
  const report = historyOf(tableOf(figures));
  assert.deepEqual(datesOf(report.changes), [20]);
  assert.deepEqual(
    datesOf(report.outliers).sort((a, b) => a - b),
    [7, 8, 21],
  );
  assert.deepEqual(datesOf(report.unconfirmed), [29]);
});

test("the repeats of one bad night are no level", () => {
  const figures = quiet().flatMap((figure, night) =>
    [1, 1.002, 0.998].map((by) => by * figure * (night === 12 ? 0.6 : 1)),
  );
  const folder = folderOf(figures, (run) => ({
    name: `${dayOf(Math.floor(run / 3))}/run-${run % 3}.json`,
  }));
  const report = historyOf(folder);
  assert.deepEqual(report.changes, []);
  assert.deepEqual([...new Set(datesOf(report.outliers))], [12]);
});

test("a steady drift is called gradual", () => {
  const { changes } = historyOf(tableOf(throughputs("drift", { noise: 0.003, drift: 0.1 })));
  assert.ok(changes.length > 0 && changes.every(({ gradual }) => gradual));
});

test("a gate judges the current level against the one before it", () => {
  const statusOf = (figures, gate) =>
    inquest(["history", tableOf(figures), "--fail-on", gate, "--format", "comment"]).status;
  assert.equal(statusOf(quiet({ 18: 0.9 }), "output_throughput:5%"), 1);
  assert.equal(statusOf(quiet({ 18: 0.9 }), "output_throughput:15%"), 0);
  assert.equal(statusOf(quiet({ 10: 0.9, 20: 1.11 }), "output_throughput:5%"), 0, "recovered");
  assert.equal(statusOf(quiet({ 29: 0.6 }), "output_throughput:5%"), 0, "unconfirmed");
  assert.equal(statusOf(quiet({ 18: 0.9 }), "ttft:p99:5%"), 2, "no such figure");
  const folder = folderOf(quiet({ 18: 0.9 }), () => ({}));
  assert.equal(inquest(["history", folder, "--fail-on", "ttft:p99:5%"]).status, 1);
});

test("a new version continues a series, and is named at its step", () => {
  for (const describe of [
    (night) => ({ engine_version: night < 18 ? "0.9.1" : "0.10.0" }),
    (night) => ({ name: `${dayOf(night)}_${night < 18 ? "v0.9.1" : "v0.10.0"}.json` }),
    (night) => ({ name: `${dayOf(night)}_vllm-${night < 18 ? "0.9.1" : "0.10.0"}.json` }),
  ]) {
    const report = historyOf(folderOf(quiet({ 18: 0.9 }), describe));
    assert.equal(report.setups.length, 1);
    const { date, coincides_with } = report.changes.find(
      ({ metric }) => metric === "output_throughput",
    );
    assert.equal(date, dayOf(18));
    assert.match(coincides_with.to, /0\.10\.0/);
  }
});

test("another GPU or workload starts a new series, which is marked", () => {
  for (const [field, describe] of [
    ["hardware", (night) => ({ gpu: night < 18 ? "H100" : "A100" })],
    ["workload", (night) => ({ total_input_tokens: night < 18 ? 51200 : 409600 })],
  ]) {
    const report = historyOf(
      folderOf(quiet({ 18: 0.6 }), describe),
      "--fail-on",
      "output_throughput:5%",
    );
    assert.deepEqual(report.changes, []);
    assert.ok(findingCodes(report).includes("new-series"));
    const [mark] = report.series.flatMap(({ marks }) => marks);
    assert.deepEqual([mark.field, mark.date], [field, dayOf(18)]);
  }
});

test("versions that are run side by side every night are two series", () => {
  const rows = quiet().flatMap((figure, night) => [
    `${dayOf(night)},1.0,8,${figure}`,
    `${dayOf(night)},1.1.dev${night},8,${figure * (night < 18 ? 1.3 : 1.1)}`,
  ]);
  const report = historyOf(
    tempFile("n.csv", `date,version,concurrency,output_throughput\n${rows.join("\n")}\n`),
  );
  assert.equal(report.series.length, 2);
  assert.deepEqual(datesOf(report.changes), [18]);
});

test("a latency that falls as requests fail is no improvement", () => {
  const shedding = (night) =>
    night < 18
      ? { failed: 0 }
      : {
          completed: 70,
          failed: 30,
          total_input_tokens: 35840,
          total_output_tokens: 8960,
          median_ttft_ms: 50 + night / 100,
        };
  const { changes } = historyOf(folderOf(quiet(), shedding));
  const verdictOf = (metric) => changes.find((change) => change.metric === metric).verdict;
  assert.deepEqual([verdictOf("failure_rate"), verdictOf("ttft")], ["worse", "incomparable"]);
});

test("dates and commits come from names and folders too, and undated runs are listed", () => {
  const compact = (night) => dayOf(night).replaceAll("-", "");
  for (const describe of [
    (night) => ({ name: `nightly-${compact(night)}-${commitOf(night)}.json` }),
    (night) => ({ name: `${dayOf(night)}/${commitOf(night)}/result.json` }),
    (night) => ({
      name: `build-${1000 + night}/${dayOf(night)}.json`,
      git_commit: commitOf(night),
    }),
    (night) => ({
      name: `job-${night}.json`,
      date: `${compact(night)}-020000`,
      commit: commitOf(night),
    }),
  ]) {
    const report = historyOf(
      folderOf(quiet({ 18: 0.9 }), (night) =>
        night === 3 ? { name: "stray.json" } : describe(night),
      ),
    );
    assert.deepEqual([report.changes[0].date, report.changes[0].commit], [dayOf(18), commitOf(18)]);
    assert.deepEqual(
      report.undated.map(({ name }) => name),
      ["stray.json"],
    );
  }
});

test("where day and month are ambiguous, it says so", () => {
  const spelt = (nights) => {
    const rows = quiet({ 6: 0.8 }, nights).map(
      (figure, night) => `03/${night + 1}/2026,8,${figure}`,
    );
    return historyOf(tempFile("n.csv", `date,concurrency,output_throughput\n${rows.join("\n")}\n`));
  };
  assert.ok(caveatOf(spelt(12), "day-or-month"));
  assert.equal(spelt(12).changes[0].date, "2026-03-07");
  assert.equal(caveatOf(spelt(20), "day-or-month"), undefined);
});

test("the order of the rows changes nothing, nor do figures that repeat exactly", () => {
  const [head, ...rows] = nightlyTable(
    Array.from({ length: 20 }, (_, night) => (night < 12 ? 1000 : 900)),
  )
    .trim()
    .split("\n");
  for (const ordered of [rows, [...rows].reverse()]) {
    const { changes } = historyOf(tempFile("n.csv", [head, ...ordered, ""].join("\n")));
    assert.deepEqual(
      changes.map(({ date, before, after }) => [date, before, after]),
      [[dayOf(12), 1000, 900]],
    );
  }
});

test("report points to the history, and does not pool across a step", () => {
  const report = inquestJson(["report", folderOf(quiet({ 18: 0.8 }), () => ({}))]);
  assert.ok(findingCodes(report).includes("has-history"));
  const rates = valuesOf(report, "output_throughput.value");
  assert.equal(rates.length, 31, "each run keeps its own figure");
  assertClose(rates.find(({ group }) => !group.run).value, 800, "the pooled rate", 0.01);
  assert.ok(caveatOf(report, "pooled-since-step"));
});

test("a site has a page for a folder of dated folders", () => {
  const tree = folderOf(quiet({ 4: 0.8 }, 8), (night) => ({
    name: `ci/${dayOf(night)}/result.json`,
  }));
  const site = path.join(tempFolder(), "site");
  inquestOk(["site", tree, "-o", site]);
  assert.ok(listFiles(site).includes("reports/ci-history.pdf"));
  assert.match(readText(site, "reports/ci-history.html"), /id="events"/);
  inquestOk(["verify", path.join(site, "reports/ci-history.pdf")]);
});

test("the real nightly table gives its known events, in six pages", needsShared, () => {
  const files = inquestFiles(["history", shared("artifacts/campaigns/nightly")]);
  const report = JSON.parse(readText(files.json));
  const find = (setup, concurrency, date) =>
    report.changes.find(
      ({ group, ...change }) =>
        group.setup.startsWith(setup) &&
        group.workload.startsWith("1,024") &&
        group.concurrency === concurrency &&
        change.date === date,
    );
  assert.equal(report.series.length, 28);
  assertClose(find("MiniMax", 32, "2026-04-10").change_percent, -9, "the fall", 0.15);
  assertClose(find("gpt-oss", 4, "2026-05-16").after, 855, "the new level", 0.01);
  assert.equal(report.outliers[0].date, "2026-05-06");
  assert.ok(report.changes.every(({ date }) => date !== "2026-05-06"));
  inquestOk(["verify", files.pdf]);
  const pages = Number(runOk("pdfinfo", [files.pdf]).stdout.match(/Pages:\s+(\d+)/)[1]);
  assert.ok(pages <= 6, `${pages} pages`);
});
