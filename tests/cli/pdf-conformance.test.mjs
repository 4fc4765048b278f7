// Every PDF is PDF/A-3a and PDF/UA-1, as veraPDF and qpdf judge it.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { example, listFiles, needsShared, shared, tempFolder } from "../support/files.mjs";
import {
  awkwardReport,
  CHINESE_FONT,
  editedPdf,
  longReport,
  pageTexts,
  pdfOf,
  tableFile,
} from "../support/pdf.mjs";
import { inquestFiles, runOk } from "../support/run.mjs";
import { needsVerapdf, verapdf } from "../support/verapdf.mjs";

const PROFILES = ["3a", "ua1"];

const inputsIn = (folder) => listFiles(folder).filter((name) => /^[^/]+\.(json|csv)$/.test(name));
const examplesLike = (pattern) =>
  listFiles(example())
    .filter((name) => pattern.test(name))
    .map((name) => example(name));
const pdfFrom = (...args) => inquestFiles(args, ["pdf"]).pdf;

function examplePdfs() {
  const alone = inputsIn(example()).filter((name) => name !== "meta.json");
  const trials = examplesLike(/^calibrate\/trial/);
  const pdfs = new Map(alone.map((name) => [name, pdfOf(example(name))]));
  pdfs.set(
    "calibration",
    pdfFrom("calibrate", "--real", ...trials, "--sim", example("calibrate/sim.csv")),
  );
  pdfs.set("comparison", pdfFrom("compare", "--base", trials[0], "--candidate", trials[1]));
  pdfs.set("notes", pdfOf(example("observation-archive.json"), "--notes", example("notes.md")));
  return pdfs;
}

const pdfs = new Map([
  ...examplePdfs(),
  ["long", pdfOf(...longReport())],
  ["awkward", pdfOf(...awkwardReport())],
  [
    "fallback font",
    pdfOf(...awkwardReport(), "--font", CHINESE_FONT, "--no-attach", "--paper", "letter"),
  ],
  ["empty template", pdfOf(tableFile(), "--templates", tempFolder({ "report.md": "" }))],
]);
const investigations = needsShared.skip ? [] : inputsIn(shared("artifacts", "investigations"));
for (const name of investigations) {
  pdfs.set(`real ${name}`, pdfOf(shared("artifacts", "investigations", name)));
}

test(
  "veraPDF passes them all for both profiles, and fails one that lacks its tags",
  needsVerapdf,
  () => {
    const spoilt = editedPdf(pdfs.get("empty template"), (text) =>
      text.replace("/Marked true", "/Marker true"),
    );
    // Without a profile named, veraPDF checks each one that the file claims.
    const { stdout, stderr } = verapdf(["--format", "text", "--verbose", spoilt, ...pdfs.values()]);
    const lines = stdout.split("\n");
    for (const profile of PROFILES) {
      assert.ok(lines.includes(`FAIL ${spoilt} ${profile}`), stdout + stderr);
      for (const [name, pdf] of pdfs) {
        assert.ok(lines.includes(`PASS ${pdf} ${profile}`), `${name}: ${pdf}\n${stdout}${stderr}`);
      }
    }
  },
);

test("qpdf finds no fault, and poppler reads them without complaint", () => {
  for (const [name, pdf] of pdfs) {
    assert.match(
      runOk("qpdf", ["--check", pdf]).stdout,
      /No syntax or stream encoding errors/,
      name,
    );
    assert.equal(runOk("pdftotext", [pdf, "-"]).stderr, "", name);
  }
});

test("the long report has fifty pages", () => {
  assert.ok(pageTexts(pdfs.get("long")).length >= 50);
});

test(
  "each investigation takes at most 250 KB, with its findings and limits on page 1",
  needsShared,
  () => {
    assert.equal(investigations.length, 3);
    for (const name of investigations) {
      const pdf = pdfs.get(`real ${name}`);
      assert.ok(fs.statSync(pdf).size <= 250_000, name);
      assert.match(
        pageTexts(pdf, "-raw")[0],
        /Findings .* Identity and limits .* Audit \d+ contradicted/,
        name,
      );
    }
  },
);
