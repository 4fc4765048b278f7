// How long a report is at each detail, and that no detail loses a caveat.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { example, needsShared, readText, shared, tempFolder } from "../support/files.mjs";
import { readHtml } from "../support/markup.mjs";
import { pageTexts, pdfOf, spaced } from "../support/pdf.mjs";
import { inquestFiles, inquestJson, inquestOk } from "../support/run.mjs";
import { summary } from "../support/serving.mjs";

const ONE_RUN = example("harnesses/vllm/concurrency-12.json");
const INVESTIGATIONS = ["trace-refill.json", "canary.json", "voice-archive.json"];

function fiftyRuns(extra = {}) {
  const runs = Array.from({ length: 50 }, (_, index) => {
    const [system, level] = [Math.floor(index / 5), index % 5];
    const figures = { rate: 300 * (level + 1) + 37 * system, ttft: 90 + index, tpot: 9 + index };
    return [
      `${index}.json`,
      summary({ ...figures, gpu: `Card ${system}`, max_concurrency: 4 << level }),
    ];
  });
  return tempFolder({ ...Object.fromEntries(runs), ...extra });
}

function assertFits(input, standardPages) {
  for (const [detail, most] of [
    ["brief", 2],
    ["standard", standardPages],
  ]) {
    const count = pageTexts(pdfOf(input, "--detail", detail)).length;
    assert.ok(count <= most, `${input} takes ${count} pages in ${detail}`);
  }
}

test("one run and fifty fit their pages, and fifty a megabyte of HTML", () => {
  assertFits(ONE_RUN, 3);
  assertFits(fiftyRuns(), 12);
  assert.ok(fs.statSync(inquestFiles(["report", fiftyRuns()], ["html"]).html).size < 1e6);
});

test("the real campaigns and investigations fit theirs", needsShared, () => {
  for (const name of ["gpus", "engines", "numa", "console"]) {
    assertFits(shared("artifacts/campaigns", name), 12);
  }
  for (const name of INVESTIGATIONS) {
    assertFits(shared("artifacts/investigations", name), 8);
  }
});

test("no detail loses a caveat of the archive", needsShared, () => {
  for (const name of INVESTIGATIONS) {
    const args = ["report", shared("artifacts/investigations", name)];
    const caveats = inquestJson(args).caveats.filter(({ author }) => author === "archive");
    assert.ok(caveats.length > 0);
    for (const detail of ["brief", "standard", "full"]) {
      const { html } = inquestFiles([...args, "--detail", detail], ["html"]);
      const text = spaced(readHtml(readText(html)).text);
      assert.deepEqual(
        caveats.filter((caveat) => !text.includes(spaced(caveat.text))),
        [],
        `${name} in ${detail}`,
      );
    }
  }
});

test("the JSON holds everything at any detail", () => {
  const at = (detail) => ({ ...inquestJson(["report", ONE_RUN, "--detail", detail]), options: [] });
  assert.deepEqual(at("brief"), at("full"));
});

test("one run's summary fits a screen of the terminal's width", () => {
  const lines = inquestOk(["report", ONE_RUN], { env: { COLUMNS: "80" } }).stdout.split("\n");
  assert.ok(lines.length <= 40, `${lines.length} lines`);
  assert.deepEqual(
    lines.filter((line) => [...line].length > 80),
    [],
  );
});

test("many warnings take five lines", () => {
  const broken = Array.from({ length: 30 }, (_, index) => [`broken-${index}.json`, "{"]);
  const { stderr } = inquestOk(["report", fiftyRuns(Object.fromEntries(broken))]);
  assert.equal(stderr.trim().split("\n").length, 5);
  assert.match(stderr, /25 more warnings/u);
});
