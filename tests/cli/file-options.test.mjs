// Options that belong to one file, files that were left out, and inquest's outputs among inputs.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import { example, listFiles, readText, tempFile, tempFolder } from "../support/files.mjs";
import { valuesOf } from "../support/report.mjs";
import { inquest, inquestFiles, inquestJson, inquestOk } from "../support/run.mjs";

const bare = (model, header = "ttft,e2e") => `${header},model\n1,4,${model}\n3,6,${model}\n`;
const FILES = { "lab/old/a.csv": bare("a"), "lab/old/b.csv": bare("b"), "lab/c.csv": bare("c") };

/** The median TTFT of each file, in the order of their names' last parts. */
function medians(report) {
  const nameOf = (value) => path.basename(report.sources[value.source].name);
  const values = valuesOf(report, "ttft.p50");
  return Object.fromEntries(values.map((value) => [nameOf(value), value.value]));
}

test("a unit belongs to a file, to a folder or to all, and the narrowest holds", () => {
  const cwd = tempFolder(FILES);
  const read = (...units) =>
    medians(inquestJson(["report", "lab", ...units.flatMap((unit) => ["--unit", unit])], { cwd }));
  assert.deepEqual(read("lab/c.csv:s", "ms"), { "a.csv": 2, "b.csv": 2, "c.csv": 2000 });
  assert.deepEqual(read("old/b.csv:ms", "old/:s", "lab/:us"), {
    "a.csv": 2000,
    "b.csv": 2,
    "c.csv": 0.002,
  });
  assert.deepEqual(read("ttft=ms", "e2e=s", "c.csv:ttft=s"), {
    "a.csv": 2,
    "b.csv": 2,
    "c.csv": 2000,
  });
  assert.deepEqual(read("c.csv:s"), { "c.csv": 2000 }, "the others still lack a unit");
});

test("columns and groups belong to a file too, and a column's name may hold a colon", () => {
  const cwd = tempFolder({
    "a.csv": "wait,vllm:first,model\n1,10,a\n3,30,a\n",
    "b.csv": "wait,vllm:first,model,region\n1,10,b,eu\n3,30,b,us\n",
  });
  const options = [
    ...["--column", "ttft=vllm:first", "--unit", "vllm:first=ms"],
    ...["--column", "a.csv:ttft_s=wait", "--group-by", "b.csv:region"],
  ];
  const report = inquestJson(["report", "a.csv", "b.csv", ...options], { cwd });
  const found = valuesOf(report, "ttft.p50").map(({ value }) => value);
  assert.deepEqual(
    found.sort((left, right) => left - right),
    [10, 30, 2000],
  );
});

test("the folders that files share are not recorded, and the PDF verifies", () => {
  const folder = tempFolder(FILES);
  const args = ["report", folder, "--unit", "ms", "--unit", `${folder}/lab/c.csv:s`];
  const { json, pdf } = inquestFiles(args, ["json", "pdf"]);
  assert.ok(readText(json).includes('"c.csv:s"') && !readText(json).includes(folder));
  inquestOk(["verify", pdf]);
});

test("a name that no input has is refused", () => {
  const { status, stderr } = inquest(["report", tempFile("a.csv", bare("a")), "--unit", "b.csv:s"]);
  assert.equal(status, 2);
  assert.match(stderr, /b\.csv:s.*name of an input/);
});

test("each report of a site gets its own files' units", () => {
  const [cwd, site] = [tempFolder(FILES), tempFolder()];
  inquestOk(["site", "lab", "-o", site, "--unit", "old/:s", "--unit", "c.csv:ms"], { cwd });
  assert.match(readText(site, "reports", "old-a.html"), />2\.00\ss</);
  assert.match(readText(site, "reports", "c.html"), />2\.00\sms</);
  inquestOk(["verify", path.join(site, "reports", "old-a.pdf")]);
});

test("every output names a file that was left out", () => {
  const trials = [1, 2].map((trial) => example("calibrate", `trial-${trial}.csv`));
  const files = ["--real", ...trials, tempFile("torn.json", '{"a": [1, }')];
  const args = ["calibrate", ...files, "--sim", example("calibrate", "sim.csv")];
  for (const format of ["html", "md", "json", "csv", "canary"]) {
    const { stdout } = inquestOk([...args, "--skip-unreadable", "--format", format]);
    assert.match(stdout, /torn\.json:1:11/, format);
  }
});

test("outputs written into a folder change nothing about its next report", () => {
  const cwd = tempFolder({ "run.csv": readText(example("requests.csv")) });
  const before = inquestJson(["report", "."], { cwd });
  const outputs = ["html", "pdf", "md", "json", "csv", "txt"].flatMap((end) => ["-o", `r.${end}`]);
  inquestOk(["report", ".", ...outputs], { cwd });
  inquestOk(["site", ".", "-o", "site"], { cwd });
  assert.deepEqual(inquestJson(["report", "."], { cwd }), before);

  const [first, second] = [path.join(cwd, "site"), tempFolder()];
  inquestOk(["site", ".", "-o", second], { cwd });
  assert.deepEqual(listFiles(second), listFiles(first));
  assert.doesNotMatch(readText(second, "index.html"), /could not be read/);
});
