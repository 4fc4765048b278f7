// What travels inside a PDF, and what stays out.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { tempFile, tempFolder } from "../support/files.mjs";
import { attachmentsOf, editedPdf, pdfOf, pdfText, tableFile } from "../support/pdf.mjs";
import { inquestFiles, inquestOk } from "../support/run.mjs";
import { requestTable } from "../support/table.mjs";

const OWN = ["inquest-manifest.json", "inquest-report.json"];
const SECRET = "the-invented-secret";
const PRIVATE_ROWS = [10, 20].map((ttft) => JSON.stringify({ ttft_ms: ttft, prompt: SECRET }));
const PRIVATE = tempFile("chat.jsonl", PRIVATE_ROWS.join("\n"));

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const expanded = (pdf) =>
  fs.readFileSync(
    editedPdf(pdf, (text) => text),
    "latin1",
  );

test("inputs, sidecar, notes and templates come out byte for byte, with the JSON and the options", () => {
  const files = {
    "wide.csv": Buffer.from(`\uFEFF${requestTable(9).replaceAll("\n", "\r\n")}`, "utf16le"),
    "packed.csv.gz": gzipSync(requestTable(7)),
    "meta.json": '{"model": "Invented-7B"}',
    "notes.md": "Our *words*.\r\n",
    "templates/report.md": "{{findings}}\n\n{{results}}\n",
    "templates/style.css": "h1 { color: teal }",
  };
  const folder = tempFolder(files);
  const at = (name) => path.join(folder, name);
  const { pdf, json } = inquestFiles(
    [
      "report",
      at("wide.csv"),
      at("packed.csv.gz"),
      "--meta",
      at("meta.json"),
      "--notes",
      at("notes.md"),
      "--templates",
      at("templates"),
      "--title",
      "Ours",
    ],
    ["pdf", "json"],
  );
  const attached = attachmentsOf(pdf);
  const manifest = JSON.parse(attached.get(OWN[0]));
  assert.equal(attached.size, Object.keys(files).length + OWN.length);
  for (const [name, content] of Object.entries(files)) {
    assert.deepEqual(attached.get(path.basename(name)), Buffer.from(content), name);
    assert.equal(
      manifest.files.find((file) => file.attachment === path.basename(name)).sha256,
      sha256(content),
    );
  }
  assert.deepEqual(attached.get(OWN[1]), fs.readFileSync(json));
  assert.equal(manifest.schema, "inquest.archive/v1");
  assert.deepEqual(manifest.options, [{ name: "title", value: "Ours" }]);
  assert.ok(!expanded(pdf).includes(path.basename(path.dirname(folder))), "a folder's name leaked");
});

test("inputs whose names clash or are unsafe are all saved, each under a name of its own", () => {
  const names = [
    "a/run.csv",
    "b/run.csv",
    "a_run.csv",
    "A_RUN.csv",
    "inquest-report.json",
    "é 延:*.csv",
  ];
  const files = Object.fromEntries(names.map((name, i) => [name, requestTable(5 + i)]));
  const pdf = pdfOf(tempFolder(files));
  const attached = attachmentsOf(pdf);
  assert.equal(
    new Set([...attached.keys()].map((name) => name.toLowerCase())).size,
    names.length + OWN.length,
  );
  const saved = [...attached.values()].map(String);
  Object.values(files).forEach((content) => assert.ok(saved.includes(content)));
  inquestOk(["verify", pdf]);
});

test("--no-attach leaves everything out", () => {
  const pdf = pdfOf(tableFile(), "--no-attach");
  assert.equal(attachmentsOf(pdf).size, 0);
  assert.ok(!expanded(pdf).includes("request_index,arrival_s"));
  assert.ok(expanded(pdfOf(tableFile())).includes("request_index,arrival_s"));
});

test("an input with withheld text travels as a cleaned copy, under its original's hash", () => {
  const pdf = pdfOf(PRIVATE, tableFile());
  const names = [...attachmentsOf(pdf).keys()].flatMap((name) => /chat.*/u.exec(name) ?? []);
  assert.deepEqual(names, ["chat.cleaned.jsonl"]);
  assert.ok(!expanded(pdf).includes(SECRET));
  const text = pdfText(pdf, "-raw");
  assert.ok(text.includes(sha256(fs.readFileSync(PRIVATE))));
  assert.ok(!text.includes(SECRET));
});

test("--attach attaches it, and the pages still do not show it", () => {
  const pdf = pdfOf(PRIVATE, "--attach");
  assert.deepEqual(attachmentsOf(pdf).get("chat.jsonl"), fs.readFileSync(PRIVATE));
  assert.doesNotMatch(pdfText(pdf), new RegExp(`${SECRET}|not attached`));
});

test("a file that could not be read may hold anything, so it stays out too", () => {
  const pdf = pdfOf(tempFolder({ "run.csv": requestTable(), "server.log": `key ${SECRET}` }));
  assert.ok(!expanded(pdf).includes(SECRET));
});
