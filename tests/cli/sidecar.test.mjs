// The sidecar, and caveats that someone has added to a file of a known format.
import assert from "node:assert/strict";
import test from "node:test";

import { jsonLines, refusalOf, reportOn, saved, wordsOn } from "../support/content.mjs";
import { example, readJson, tempFolder } from "../support/files.mjs";
import { valueIn } from "../support/report.mjs";
import { inquestJson } from "../support/run.mjs";
import { requestTable } from "../support/table.mjs";

const carriers = (report, text) => {
  const ids = report.caveats.filter((caveat) => caveat.text === text).map((caveat) => caveat.id);
  return report.values.filter((value) => ids.some((id) => value.caveats.includes(id)));
};

test("a sidecar's facts are marked as declared, and its caveats reach every value", () => {
  const meta = readJson(example("meta.json"));
  const report = reportOn(requestTable(), "--meta", example("meta.json"));
  const words = wordsOn(requestTable(), "--meta", example("meta.json"));
  for (const field of ["model", "revision", "engine", "engine_version", "hardware", "date"]) {
    assert.equal(report.identity.find((fact) => fact.field === field).value, meta[field]);
    assert.ok(words.includes(`${meta[field]} (declared by the author)`), field);
  }
  for (const text of [meta.identity_limit, ...meta.caveats]) {
    assert.equal(carriers(report, text).length, report.values.length);
  }
});

test("a declared fact that disagrees stands beside the recorded one", () => {
  for (const file of ["model,ttft_ms\nreal,10\n", { model: "real", score: 1 }]) {
    const meta = ["--meta", saved({ model: "claimed" })];
    assert.match(wordsOn(file, ...meta), /real; claimed \(declared by the author\)/);
    const models = reportOn(file, ...meta).identity.filter((fact) => fact.field === "model");
    assert.deepEqual(
      models.map((fact) => fact.value),
      ["real", "claimed"],
    );
  }
});

test("files limits a sidecar to some inputs, and unlike hardware is not pooled", () => {
  const cwd = tempFolder({
    "a.csv": requestTable(5, 100),
    "b.csv": requestTable(5, 200),
    "a.meta": JSON.stringify({ files: "a.csv", hardware: "A", caveats: "Only A." }),
    "b.meta": JSON.stringify({ files: ["b.csv"], hardware: "B" }),
  });
  const report = inquestJson(["report", "a.csv", "b.csv", "--meta=a.meta", "--meta=b.meta"], {
    cwd,
  });
  const isMean = (value) => value.metric === "ttft" && value.stat === "mean";
  const means = (values) => values.filter(isMean).map((value) => value.value);
  assert.deepEqual(means(report.values), [102, 202]);
  assert.deepEqual(means(carriers(report, "Only A.")), [102]);
});

test("a faulty sidecar is refused, so that nothing in it is lost in silence", () => {
  for (const [meta, message] of [
    [{ caveat: "x" }, /at \/caveat: a sidecar has no such key; expected model/],
    [{ model: { name: "x" } }, /at \/model: expected a string, found an object/],
    [{ caveats: ["x", 1] }, /at \/caveats\/1: expected a string/],
    [{ files: "other.csv" }, /none of the inputs has this name/],
    [{ files: [], model: "x" }, /at \/files: expected/],
    [{ schema: "inquest.meta/v9" }, /expected "inquest.meta\/v1"/],
    ['{"model": "a", "model": "b"}', /each key once/],
    ["model: a\n", /expected a sidecar/],
  ]) {
    assert.match(refusalOf(requestTable(), "--meta", saved(meta)), message);
  }
});

test("a version that is written as a number keeps its digits", () => {
  const { identity } = reportOn(requestTable(), "--meta", saved('{"engine_version": 1.10}'));
  assert.equal(identity.find((fact) => fact.field === "engine_version").value, "1.10");
});

test("a caveat that was added to a known format is quoted once, and bound to its values", () => {
  const vllm = { model_id: "m", backend: "vllm", num_prompts: 1, completed: 1, duration: 1 };
  Object.assign(vllm, {
    input_lens: [8],
    output_lens: [2],
    ttfts: [0.1],
    itls: [[0.1]],
    errors: [""],
  });
  const names = ["observation-archive.json", "refill-trace.json", "canary.json"];
  for (const file of [vllm, ...names.map((name) => readJson(example(name)))]) {
    const report = reportOn({ ...file, extra: { Warnings: ["A fan had failed."] } });
    assert.notEqual(report.sources[0].format, "general");
    const added = report.caveats.filter((caveat) => caveat.text === "A fan had failed.");
    assert.deepEqual(
      added.map(({ author, pointer }) => [author, pointer]),
      [["archive", "/extra/Warnings/0"]],
    );
    assert.equal(carriers(report, "A fan had failed.").length, report.values.length);
  }
});

test("a table's column of notes is quoted", () => {
  const rows = [{ ttft_ms: 1 }, { ttft_ms: 2, note: "Cold cache." }];
  for (const [file, pointer] of [
    ["ttft_ms,Notes\n1,\n2,Cold cache.\n", "/line/3/Notes"],
    [jsonLines(rows), "/1/note"],
  ]) {
    const report = reportOn(file);
    const caveat = report.caveats.find((each) => each.text === "Cold cache.");
    assert.equal(caveat.pointer, pointer);
    assert.ok(valueIn(report, "ttft.mean").caveats.includes(caveat.id));
  }
});
