// Typesetting: the exact text, fonts, margins, and where pages may break.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { test } from "node:test";

import { example, readJson, tempFile, tempFolder } from "../support/files.mjs";
import {
  AWKWARD_TEXTS,
  awkwardReport,
  CHINESE_FONT,
  descendants,
  longReport,
  objectsOf,
  pageTexts,
  pdfOf,
  pdfText,
  spaced,
  structureOf,
  tableFile,
  WIDE_COLUMNS,
  wordBoxes,
} from "../support/pdf.mjs";
import { inquest, runOk } from "../support/run.mjs";

const ARCHIVE = example("observation-archive.json");
const AWKWARD = pdfOf(...awkwardReport());
const LONG = ["a4", "letter"].map((paper) => pdfOf(...longReport(), "--paper", paper));
const MARGIN = 66; // points, at least, on every side of the text

/** The lines of each page, without its running header and footer. */
const bodyLines = (pdf) =>
  runOk("pdftotext", ["-raw", pdf, "-"])
    .stdout.split("\f")
    .slice(0, -1)
    .map((page, i) =>
      page
        .trim()
        .split("\n")
        .slice(i === 0 ? 0 : 1, -1)
        .map(spaced),
    );

/** The top left of page 1, in grey, where the title stands. */
const titlePixels = (title, ...flags) =>
  runOk("pdftoppm", [
    "-gray",
    "-l",
    "1",
    "-W",
    "400",
    "-H",
    "200",
    pdfOf(tableFile(), "--title", title, ...flags),
  ]).bytes;

test("pdftotext gives back awkward text exactly, in each of its modes", () => {
  for (const flags of [[], ["-raw"], ["-layout"]]) {
    const text = pdfText(AWKWARD, ...flags);
    for (const awkward of AWKWARD_TEXTS) {
      assert.ok(text.includes(awkward), `${flags}: ${awkward}`);
    }
  }
});

test("a number is not run together with its note's mark", () => {
  assert.match(pdfText(LONG[0], "-raw"), /p95 from [\d.]+ to [\d.]+ ms\. ?\[\d+\]/);
});

test("a character that the fonts lack is drawn as a box, and listed", () => {
  assert.match(pdfText(AWKWARD), /missing from the fonts .* U\+0007, U\+2192, U\+5EF6, .*U\+1F680/);
  assert.deepEqual(titlePixels("a延b"), titlePixels("a🚀b"));
  const darkness = (pixels) => pixels.filter((grey) => grey < 128).length;
  assert.ok(darkness(titlePixels("a延b")) > darkness(titlePixels("a b")) + 100);
  assert.doesNotMatch(pdfText(LONG[0]), /missing from the fonts/);
});

test("a composite glyph keeps its nested parts", () => {
  const ink = (title) => titlePixels(title).reduce((sum, grey) => sum + 255 - grey, 0);
  assert.ok(ink("ậ") > ink("â") && ink("â") > ink("a"));
});

test("--font draws what the built-in fonts lack, and only its used part is embedded", () => {
  const pdf = pdfOf(tableFile(), "--title", "延迟 🚀", "--font", CHINESE_FONT);
  assert.match(pdfText(pdf), /^延迟 🚀 .*has them\. U\+1F680 Source/);
  assert.match(runOk("pdffonts", [pdf]).stdout, /\+DroidSansFallback .* yes yes yes/);
  assert.ok(fs.statSync(pdf).size < fs.statSync(CHINESE_FONT).size / 20);
  assert.notDeepEqual(
    titlePixels("延", "--font", CHINESE_FONT),
    titlePixels("迟", "--font", CHINESE_FONT),
  );
});

test("a file that is no whole TrueType font is refused by name", () => {
  const cut = fs.readFileSync(CHINESE_FONT).subarray(0, 50_000);
  for (const content of ["", "text", "OTTO....", cut]) {
    const result = inquest([
      "report",
      tableFile(),
      "--format",
      "pdf",
      "--font",
      tempFile("f.ttf", content),
    ]);
    assert.equal(result.status, 2);
    assert.match(result.stderr, /f\.ttf: expected a TrueType font/);
  }
});

test("--paper chooses A4 or Letter", () => {
  assert.match(runOk("pdfinfo", [LONG[0]]).stdout, /Page size: .*\(A4\)/);
  assert.match(runOk("pdfinfo", [LONG[1]]).stdout, /Page size: +612 x 792/);
  assert.match(inquest(["report", ARCHIVE, "--paper", "a5"]).stderr, /a4.*letter/);
});

test("no word stands in a side margin", () => {
  for (const { width, words } of [AWKWARD, ...LONG].flatMap(wordBoxes)) {
    for (const word of words) {
      assert.ok(word.xMin >= MARGIN && word.xMax <= width - MARGIN, word.text);
    }
  }
});

test("a table too wide for the page keeps every column", () => {
  const headers = descendants(structureOf(AWKWARD)).filter((element) => element.type === "TH");
  const names = headers.map((header) => header.text.toLowerCase().replace(" ", "_"));
  assert.deepEqual(
    WIDE_COLUMNS.filter((column) => !names.some((name) => name.split(" ")[0] === column)),
    [],
  );
});

test("a table that cannot be made to fit goes on below, with its other columns", () => {
  const objectives = Array.from({ length: 16 }, (_, index) => `ttft_ms<=${index}`);
  const text = pdfText(pdfOf(tableFile(), ...objectives.flatMap((rule) => ["--slo", rule])));
  assert.match(text, /Table \d+, further columns/);
  assert.match(text, /Misses by cause.*ttft_ms<=15/);
});

test("findings, identity and the limit stay on page 1, however long the notes are", () => {
  for (const pdf of LONG) {
    const [first] = pageTexts(pdf, "-raw");
    assert.match(first, /^A long report .* Findings .* Identity and limits .* example\/pantry-9b/);
    assert.ok(first.includes(readJson(ARCHIVE).identity_limit));
  }
});

test("every page has its number and the source's hash, and later ones the title", () => {
  const hash = createHash("sha256").update(fs.readFileSync(ARCHIVE)).digest("hex").slice(0, 12);
  const pages = pageTexts(pdfOf(ARCHIVE, "--title", "Ours"), "-raw");
  pages.forEach((page, i) => {
    assert.ok(page.startsWith("Ours "), page);
    assert.ok(page.endsWith(`Source SHA-256 ${hash} page ${i + 1} of ${pages.length}`), page);
  });
});

test("no page ends in a heading or a table's caption, or opens with a figure's caption", () => {
  for (const pdf of LONG) {
    const titlesOf = ({ title, kids }) => [spaced(title), ...kids.flatMap(titlesOf)];
    const headings = objectsOf(pdf).outlines.flatMap(titlesOf);
    assert.ok(headings.length > 320);
    for (const lines of bodyLines(pdf)) {
      assert.ok(!headings.includes(lines.at(-1)), lines.at(-1));
      assert.doesNotMatch(lines.at(-1), /^Table \d+\./);
      assert.doesNotMatch(lines[0], /^Figure \d+\./);
    }
  }
});

test("a caveat stays on one page, unless it is longer than one", () => {
  for (const pages of LONG.map((pdf) => pageTexts(pdf, "-raw"))) {
    for (let i = 0; i < 60; i++) {
      assert.ok(pages.find((page) => page.includes(`begin${i}x`)).includes(`end${i}x`), `${i}`);
    }
  }
  const text = bodyLines(AWKWARD).flat().join(" ");
  assert.equal(text.match(/A caveat that is longer than a page\./g).length, 260);
});

test("a table that runs on says so, and repeats its header", () => {
  const pages = bodyLines(pdfOf(example("canary.json"), "--detail=full"));
  const continued = pages
    .filter((lines) => lines.some((line) => /^\/.* (consistent|uncheckable) /.test(line)))
    .slice(1);
  assert.ok(continued.length >= 2);
  for (const lines of continued) {
    assert.match(`${lines[0]} ${lines[1]}`, /^Table \d+, continued\. Place Stated/);
  }
});

test("no page but the last is a third empty", () => {
  for (const pages of LONG.map(wordBoxes)) {
    pages.slice(0, -1).forEach(({ height, words }, i) => {
      const body = words.filter((word) => word.yMin < height - MARGIN);
      const spare = height - MARGIN - Math.max(...body.map((word) => word.yMax));
      assert.ok(spare < (height - 2 * MARGIN) / 3, `page ${i + 1}`);
    });
  }
});

test("a template shapes the PDF, but cannot take its identity or caveats away", () => {
  const archive = readJson(ARCHIVE);
  const text = pdfText(
    pdfOf(ARCHIVE, "--templates", tempFolder({ "report.md": "## Only this\n\nBy {{version}}.\n" })),
    "-raw",
  );
  for (const kept of [
    "Only this",
    "not recorded",
    archive.identity_limit,
    ...archive.method.instrumentation_limits,
  ]) {
    assert.ok(text.includes(kept), kept);
  }
});
