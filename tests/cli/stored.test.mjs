// What users stored with a release still opens. `make stored` adds the files of a new one.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { listFiles, readJson, readText, root, tempFile, tempFolder } from "../support/files.mjs";
import { assertClose, numbersById } from "../support/report.mjs";
import { inquestFiles, inquestJson, inquestOk } from "../support/run.mjs";

const STORED = path.join(root, "tests", "stored");
const FIRST = path.join(STORED, "1.0.0");
const inputs = (name) => path.join(FIRST, "inputs", name);

test("every stored PDF verifies, and only wrongly pooled runs get a warning", () => {
  const pdfs = listFiles(STORED).filter((name) => name.endsWith(".pdf"));
  const outputs = pdfs.map((name) => [name, inquestOk(["verify", path.join(STORED, name)]).stdout]);
  outputs.forEach(([name, output]) => assert.match(output, /Verified/u, name));
  assert.deepEqual(
    outputs.filter(([, output]) => output.includes("would keep apart")).map(([name]) => name),
    ["1.0.0/site/reports/engines-first.pdf", "1.0.0/wrongly-pooled.pdf"],
  );
});

test("a PDF whose figures have been corrected since verifies, and says so", () => {
  const says = (name) =>
    inquestOk(["verify", path.join(FIRST, name)]).stdout.includes(
      "reads these sources differently",
    );
  assert.deepEqual(["misread-rows.pdf", "misread-runs.pdf", "sweep.pdf", "repeats.pdf"].map(says), [
    true,
    true,
    false,
    false,
  ]);
});

for (const name of ["sweep", "repeats", "cards"]) {
  test(`the ${name} of 1.0.0 keep their value ids, and their notes`, () => {
    const now = numbersById(inquestJson(["report", inputs(name)]));
    const { values } = readJson(FIRST, `${name}.json`);
    for (const { id, value } of values.filter(({ metric }) => metric !== "failures")) {
      assert.ok(id in now, id);
      if (value !== null) {
        assertClose(now[id], value, id);
      }
    }
    const notes = path.join(FIRST, `${name}-notes.md`);
    const { md } = inquestFiles(["report", inputs(name), "--notes", notes], ["md"]);
    assert.match(readText(md), /These notes are invented[^{]*median TTFT (of|is)\s+\d/u);
  });
}

test("notes may still cite a count of failures by the error's text, which is withheld now", () => {
  const { id, value } = readJson(FIRST, "sweep.json").values.find(
    ({ metric }) => metric === "failures",
  );
  const notes = tempFile("notes.md", `Lost: {{${id}}}`);
  const { md } = inquestFiles(["report", inputs("sweep"), "--notes", notes], ["md"]);
  assert.ok(readText(md).includes(`Lost: ${value}`));
});

test("the templates of 1.0.0 work at any detail", () => {
  for (const detail of ["brief", "standard", "full"]) {
    const flags = ["--templates", path.join(FIRST, "templates"), "--detail", detail];
    const { html } = inquestFiles(["report", inputs("sweep"), ...flags], ["html"]);
    assert.match(readText(html), /id="findings"[^]*id="audit"[^]*id="method"/u);
  }
});

test("a site of 1.0.0 is rebuilt in place", () => {
  const site = tempFolder();
  fs.cpSync(path.join(FIRST, "site"), site, { recursive: true });
  inquestOk(["site", inputs(""), "-o", site]);
  assert.notEqual(readText(site, "index.html"), readText(FIRST, "site/index.html"));
  assert.ok(listFiles(site).includes("reports/sweep-concurrency-01.html"));
});
