// Every outcome of `inquest verify`.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { example, root, tempFile, tempFolder } from "../support/files.mjs";
import {
  attachmentsOf,
  awkwardReport,
  CHINESE_FONT,
  editedPdf,
  pdfOf,
  tableFile,
} from "../support/pdf.mjs";
import { inquest, inquestFiles, inquestOk, runOk } from "../support/run.mjs";
import { requestTable } from "../support/table.mjs";

const STORED = path.join(root, "tests", "stored");
const VERSION = inquestOk(["--version"]).stdout.trim().split(" ")[1];
const TABLE = tableFile();
const PDF = pdfOf(TABLE);
const BYTES = fs.readFileSync(PDF);

function assertOutcome(args, status, pattern) {
  const result = inquest(["verify", ...args]);
  assert.equal(result.status, status, result.stdout + result.stderr);
  assert.match(status === 2 ? result.stderr : result.stdout, pattern);
}

/** Each pair is a text and its replacement, of the same length. */
const replaced = (pdf, ...pairs) =>
  editedPdf(pdf, (text) =>
    pairs.reduce((result, [from, to]) => {
      assert.ok(result.includes(from), from);
      return result.replace(from, to);
    }, text),
  );

const ONE_SLOWER_REQUEST = [",139,1139\n", ",939,1139\n"];
const HIGHER_MEAN = ['"value": 119.5,', '"value": 119.6,'];

test("an untouched PDF is the same, byte for byte", () => {
  assertOutcome(
    [PDF],
    0,
    /requests\.csv is attached, and its SHA-256 matches.*byte for byte.*no signature/s,
  );
  assert.equal(inquest(["verify", "-"], { input: BYTES }).status, 0);
});

test("all that shaped a report is stored: options, notes, templates, fonts, roles and the date", () => {
  const trials = [1, 2].map((n) => example("calibrate", `trial-${n}.csv`));
  const commands = [
    ["report", ...awkwardReport(), "--font", CHINESE_FONT, "--paper", "letter"],
    ["report", TABLE, "--templates", tempFolder({ "report.md": "Only {{ttft.p50}}.\n" })],
    ["report", TABLE, "--slo", "ttft_ms <= 120", "--slo-target", "0.9"],
    ["compare", "--base", trials[0], "--candidate", trials[1]],
    ["calibrate", "--real", ...trials, "--sim", example("calibrate", "sim.csv")],
  ];
  for (const command of commands) {
    assertOutcome([inquestFiles(command, ["pdf"]).pdf], 0, /byte for byte/);
  }
  const dated = inquestOk(["report", TABLE, "--format", "pdf"], {
    env: { SOURCE_DATE_EPOCH: "86400" },
  });
  assertOutcome([tempFile("r.pdf", dated.bytes)], 0, /byte for byte/);
  assert.equal(inquest(["verify", PDF], { env: { SOURCE_DATE_EPOCH: "86400" } }).status, 0);
});

test("sources that are not attached are asked for, and matched by their hashes", () => {
  const pdf = pdfOf(TABLE, "--no-attach");
  assertOutcome([pdf], 1, /requests\.csv \(SHA-256 \w{64}\) is not attached\. Give it too/);
  assertOutcome([pdf, tableFile("renamed.txt")], 0, /given as .*renamed\.txt.*byte for byte/s);
  assertOutcome([pdf, path.dirname(TABLE)], 0, /byte for byte/);
  assertOutcome(
    [pdf, tempFile("requests.csv", requestTable(41))],
    1,
    /source requests\.csv differs.*value \S+ differs/s,
  );
});

test("files that the PDF does not need are passed over", () => {
  const others = { "other.csv": requestTable(3), "old/requests.csv": requestTable(4) };
  const folder = tempFolder({ ...others, "broken.zip": "PK\x03\x04", "run.log": "started" });
  assertOutcome([PDF, folder], 0, /byte for byte/);
  assertOutcome([pdfOf(TABLE, "--no-attach"), folder, TABLE], 0, /byte for byte/);
  assertOutcome([PDF, tempFile("requests.csv", requestTable(4))], 1, /requests\.csv differs/);
});

test("notes travel even with no attachments", () => {
  const pdf = pdfOf(TABLE, "--no-attach", "--notes", tempFile("notes.md", "Typed just now."));
  assert.equal(attachmentsOf(pdf).size, 0);
  assertOutcome([pdf, TABLE], 0, /byte for byte/);
});

test("an altered cleaned copy is named", () => {
  const pdf = pdfOf(tempFile("t.csv", "ttft_ms,prompt\n111,Hello.\n222,Bye.\n"));
  assertOutcome(
    [replaced(pdf, ["111,[", "911,["])],
    1,
    /cleaned copy .* differs.*value \S+ differs/s,
  );
});

test("a folder's unreadable file is not needed to verify its report", () => {
  const pdf = pdfOf(tempFolder({ "run.csv": requestTable(), "server.log": "started" }));
  assertOutcome([pdf], 0, /byte for byte/);
});

test("an altered source is named, with the values that it changes", () => {
  // The mean of 100 to 139 is 119.5; 800 ms more on one request of 40 adds 20.
  assertOutcome(
    [replaced(PDF, ONE_SLOWER_REQUEST)],
    1,
    /source requests\.csv differs.*ttft\.mean differs: the PDF has 119\.5 ms, the sources give 139\.5 ms/s,
  );
});

test("an altered value is named", () => {
  assertOutcome(
    [replaced(PDF, HIGHER_MEAN)],
    1,
    /ttft\.mean differs: the PDF has 119\.6 ms, the sources give 119\.5 ms/,
  );
});

test("an altered page is named", () => {
  assertOutcome(
    [replaced(PDF, ["/Subtype /Header", "/Subtype /Footer"])],
    1,
    /values .* agree.*pages differ .*: page 2\.\nNot verified/s,
  );
});

test("a removed page or attachment is found", () => {
  const saved = (...flags) => tempFile("r.pdf", runOk("qpdf", [PDF, ...flags, "-"]).bytes);
  assertOutcome([saved("--pages", ".", "1", "--")], 1, /pages differ: the PDF has 1,/);
  assertOutcome([saved("--remove-attachment=requests.csv")], 1, /attachment has been removed/);
});

test("a file that was saved again or appended to is not the same", () => {
  assertOutcome([replaced(PDF)], 1, /agree.*another program saved it again/s);
  assertOutcome(
    [tempFile("r.pdf", Buffer.concat([BYTES, Buffer.from("% more\n")]))],
    1,
    /7 bytes were appended/,
  );
});

test("only a true earlier release is verified by its values alone", () => {
  for (const version of ["0.0.0", "1.0.1", "9.9.9", "1.0.0"]) {
    const edit = [
      `"version": "${VERSION}",\n  "grouping"`,
      `"version": "${version}",\n  "grouping"`,
    ];
    assertOutcome([replaced(PDF, edit)], 1, /names (a|the) version/);
  }
  const old = path.join(STORED, "1.0.0.pdf");
  const higher = editedPdf(old, (text) => text.replace(/("value": )[1-8]/, "$19"));
  assertOutcome([higher], 1, /value \S+ differs/);
  assertOutcome([replaced(PDF, ["archive/v1", "archive/v9"])], 2, /a later inquest may know it/);
});

test("what is not a PDF of ours gives status 2", () => {
  const foreign = runOk("qpdf", ["--empty", "--pages", PDF, "--", "-"]).bytes;
  for (const streams of ["--object-streams=disable", "--object-streams=generate"]) {
    const locked = runOk("qpdf", [PDF, "--encrypt", "", "owner", "256", "--", streams, "-"]).bytes;
    assertOutcome([tempFile("r.pdf", locked)], 2, /r\.pdf: the PDF is encrypted/);
  }
  assertOutcome([tempFile("r.pdf", foreign)], 2, /r\.pdf: this PDF was not made by inquest/);
  assertOutcome([tempFile("r.pdf", "")], 2, /r\.pdf: .*empty/);
  assertOutcome([TABLE], 2, /requests\.csv: not a PDF/);
  assertOutcome([tempFolder()], 2, /expected a PDF, found a folder/);
  assertOutcome([], 2, /PDF to verify is missing/);
});

const PLACES = Array.from({ length: 60 }, (_, i) => 9 + Math.floor((i * (BYTES.length - 12)) / 59));

test("a PDF cut off anywhere is called so", () => {
  for (const size of PLACES) {
    assertOutcome([tempFile("r.pdf", BYTES.subarray(0, size))], 2, /r\.pdf: .*cut off/);
  }
});

test("a PDF damaged anywhere never passes, and gets a reason", () => {
  for (const at of PLACES) {
    const damaged = Buffer.from(BYTES);
    damaged[at] ^= 0x55;
    const { status, stdout, stderr } = inquest(["verify", tempFile("r.pdf", damaged)]);
    assert.match(
      `${status} ${stderr || stdout}`,
      /^2 .*r\.pdf.*: \w+|^1 .*(differ|cannot be computed)/s,
      `byte ${at}`,
    );
  }
});
