// The JavaScript API's arguments, errors and memory.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import v8 from "node:v8";
import vm from "node:vm";
import { gzipSync } from "node:zlib";

import { built, listFiles, readText, root } from "../support/files.mjs";
import { inquestOk } from "../support/run.mjs";
import { ARCHIVE, importApi, readInput, requestTable } from "../support/web.mjs";

const api = await importApi();
const { load, InquestError } = api;

const MEBIBYTE = 1 << 20;

const table = (bytes = requestTable()) => [{ name: "run.csv", bytes }];
const text = async (report, ...args) => Buffer.from(await report.render(...args)).toString();
const json = async (report) => JSON.parse(await text(report, "json"));

test("takes bytes in any of their forms", async () => {
  const source = "ttft_ms\n10\n20\n60\n";
  const padded = new TextEncoder().encode(`xx${source}yy`);
  const forms = [source, new Blob([source]), padded.subarray(2, -2), padded.buffer.slice(2, -2)];
  for (const bytes of forms) {
    const { values } = await json(await load(table(bytes)));
    assert.equal(values.find((v) => v.metric === "ttft" && v.stat === "mean").value, 30);
  }
});

test("a large file has the same hash from Node, from Web Crypto and from the engine", async (t) => {
  const bytes = requestTable({ rows: 40000 });
  const expected = createHash("sha256").update(bytes).digest("hex");
  const hash = async () => (await json(await load(table(bytes)))).sources[0].sha256;
  assert.ok(bytes.length > MEBIBYTE);
  assert.equal(await hash(), expected);

  if (process.getBuiltinModule) {
    t.mock.method(process, "getBuiltinModule", () => undefined);
  }
  const digest = globalThis.crypto && t.mock.method(globalThis.crypto.subtle, "digest");
  assert.equal(await hash(), expected);
  if (digest) {
    assert.equal(digest.mock.callCount(), 1);
    t.mock.getter(globalThis.crypto, "subtle", () => undefined);
    assert.equal(await hash(), expected);
    assert.equal(digest.mock.callCount(), 1);
  }
});

test("an error has a code, a file and a place", async () => {
  await assert.rejects(load([{ name: "cut.json", bytes: '{\n  "a": [1, }' }]), (error) => {
    assert.ok(error instanceof InquestError && error instanceof Error);
    assert.deepEqual(
      [error.code, error.file, error.line, error.column],
      ["input", "cut.json", 2, 12],
    );
    assert.match(error.message, /^cut\.json:2:12: /);
    return true;
  });
  await assert.rejects(load(table("")), { code: "input", file: "run.csv" });
});

test("names the columns that lack a unit", async () => {
  const files = table("ttft,e2e\n1,2\n3,4\n");
  await assert.rejects(load(files), { code: "units", columns: ["ttft", "e2e"] });
  const { values } = await json(await load(files, { unit: ["ttft=s", "e2e=s"] }));
  assert.equal(values.find((v) => v.metric === "ttft" && v.stat === "max").value, 3000);
});

test("refuses bad usage", async () => {
  const report = await load(table());
  const misuses = [
    [() => load([]), /./],
    [() => load(["run.csv"]), /name, bytes/],
    [() => load(table(), { titel: "x" }), /unknown option "titel"/],
    [() => load(table(), { title: "a\0b" }), /NUL/],
    [() => load(table(), { paper: "a5" }), /a5/],
    [() => api.compare(table(), []), /candidate/],
    [() => report.render("docx"), /docx/],
    [() => report.render("fragment", { section: "nowhere" }), /nowhere/],
  ];
  for (const [misuse, message] of misuses) {
    await assert.rejects(misuse, { code: "usage", message });
  }
  report.close();
  report.close();
  await assert.rejects(report.render("html"), { code: "usage", message: /closed/ });
});

test("refuses a file past a limit by name, and works on", async () => {
  const block = new Blob([new Uint8Array(MEBIBYTE)]);
  const huge = new Blob(Array(3000).fill(block));
  await assert.rejects(load(table(huge)), { code: "limit", file: "run.csv", message: /limit/ });
  await assert.rejects(load(table("[".repeat(1e6))), { code: "limit", message: /nest|deep/ });
  assert.match(await text(await load(table()), "html"), /^<!DOCTYPE html>/);
});

test("tells progress, and stops when told to", async () => {
  const stages = new Set();
  await load(table(), { onProgress: ({ stage }) => void stages.add(stage) });
  assert.ok(stages.size > 1);
  const last = [...stages].at(-1);
  const refuse = ({ stage }) => stage !== last;
  await assert.rejects(load(table(), { onProgress: refuse }), { code: "cancelled" });
  const raise = ({ stage }) => stage === last && assert.fail("from the callback");
  await assert.rejects(load(table(), { onProgress: (p) => void raise(p) }), /from the callback/);
});

test("reports that are open together keep apart", async () => {
  const titles = ["One", "Two", "Three"];
  const reports = await Promise.all(titles.map((title) => load(table(), { title })));
  reports[1].close();
  assert.deepEqual(
    [(await json(reports[0])).title, (await json(reports[2])).title],
    ["One", "Three"],
  );
});

test("gives the outcome, and the PDF's warnings", async () => {
  const missed = await load(table(), { slo: "ttft_ms<=1", sloTarget: 0.5 });
  assert.equal(missed.outcome.objectivesMissed, 1);
  const secret = await load([{ name: "k.json", bytes: '{"api_key": "hunter2", "n": 1}' }], {
    attach: true,
  });
  assert.match((await secret.warnings("pdf")).join(), /k\.json/);
  assert.deepEqual(await secret.warnings("html"), []);
});

test("verifies with sources that the PDF does not carry", async () => {
  const source = readInput(ARCHIVE);
  const pdf = await (await load([source], { attach: false })).render("pdf");
  assert.equal((await api.verify(pdf, [source])).passed, true);
  const altered = { ...source, bytes: `${source.bytes} ` };
  assert.equal((await api.verify(pdf, [altered])).passed, false);
  await assert.rejects(api.verify(pdf.subarray(0, 2000)), { code: "input" });
});

test("lists what is built in", async () => {
  const listed = inquestOk(["formats"]).stdout;
  const formats = await api.formats();
  assert.ok(formats.length > 10 && formats.every(({ id }) => listed.includes(id)));
  assert.ok(inquestOk(["--version"]).stdout.includes(await api.version()));
  const style = (await api.templates()).find(({ name }) => name === "style.css");
  assert.equal(`${Buffer.from(style.bytes)}`, readText(root, "templates", "style.css"));
});

test("closing gives the memory back", async () => {
  v8.setFlagsFromString("--expose-gc");
  const collect = vm.runInNewContext("gc");
  const used = async () => {
    for (let round = 0; round < 3; round++) {
      await sleep(10);
      collect();
    }
    return process.memoryUsage().external / MEBIBYTE;
  };
  const bytes = Buffer.from(`{"title": "Padded"}${" ".repeat(100 * MEBIBYTE)}`);
  const before = await used();
  const report = await load(table(bytes));
  assert.ok((await used()) > before + 90);
  report.close();
  assert.ok((await used()) < before + 10);
  assert.ok(bytes.length > 0 && report.outcome, "both are still held");
});

test("all that a browser fetches is under 900 KB gzipped", () => {
  const inPlaceOfOthers = ["inquest-viewer.html", "inquest-engine.js"];
  const served = listFiles(built("web")).filter((name) => !inPlaceOfOthers.includes(name));
  const sizes = served.map((name) => gzipSync(fs.readFileSync(built("web", name))).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) <= 900_000, `${sizes}`);
});
