// The WebAssembly build gives the native program's bytes.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { example, listFiles, needsShared, shared, tempFolder } from "../support/files.mjs";
import { inquest, inquestJson, inquestOk } from "../support/run.mjs";
import {
  ARCHIVE,
  assertSameBytes,
  assertSameFiles,
  FORMATS,
  importApi,
  nativeOutputs,
  nativeSite,
  readInput,
  requestTable,
} from "../support/web.mjs";

const api = await importApi();

const FALLBACK_FONT = "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf";

async function assertParity(loading, args) {
  const report = await loading;
  const native = nativeOutputs(args);
  for (const format of FORMATS) {
    assertSameBytes(await report.render(format), native[format], `${args.at(-1)} as ${format}`);
  }
  assertSameFiles(await report.assets(), native.figures);
  assertSameBytes(await report.render("text"), inquestOk(args).bytes, "the summary");
  report.close();
}

/** A file that the native program refuses must be refused in the same words. */
async function assertFolderParity(folder) {
  const names = listFiles(folder).filter((name) => /\.(jsonl?|csv|tsv)$/.test(name));
  assert.ok(names.length > 0);
  for (const file of names.map((name) => path.join(folder, name))) {
    const native = inquest(["report", file]);
    const loading = api.load([readInput(file)]);
    if (native.status === 0) {
      await assertParity(loading, ["report", file]);
    } else {
      await assert.rejects(loading, (error) => native.stderr.includes(error.message));
    }
  }
}

/** Returns the paths of the files that it writes. */
function writeFiles(files) {
  const folder = tempFolder(files);
  return Object.keys(files).map((name) => path.join(folder, name));
}

const tables = (name, scale) =>
  Object.fromEntries(
    [1, 2, 3].map((seed) => [`${name}-${seed}.csv`, requestTable({ scale, seed })]),
  );

test("every example", () => assertFolderParity(example()));
test("every real file", needsShared, () => assertFolderParity(shared("artifacts")));
test("every awkward case", needsShared, () => assertFolderParity(shared("cases")));

test("a sweep of several files", needsShared, async () => {
  const folder = shared("artifacts", "harnesses", "vllm-sweep");
  const files = listFiles(folder).map((name) => path.join(folder, name));
  await assertParity(api.load(files.map(readInput)), ["report", ...files]);
});

test("a large gzipped table", async () => {
  const [file] = writeFiles({ "run.csv.gz": gzipSync(requestTable({ rows: 50_000 })) });
  await assertParity(api.load([readInput(file)]), ["report", file]);
});

test("the publisher's options", async () => {
  const { id } = inquestJson(["report", ARCHIVE]).values[0];
  const [notes, meta] = writeFiles({
    "notes.md": `# Reading\n\nThe figure **{{${id}}}** holds. 延迟\n`,
    "meta.json": JSON.stringify({ model: "Invented-7B", caveats: ["A made-up limit."] }),
  });
  const [style] = writeFiles({ "style.css": ".inquest h1 { color: teal; }\n" });
  const texts = { title: "Zürich <b>", author: "Ops", date: "2026-03-04", paper: "letter" };
  const options = {
    ...texts,
    notes: fs.readFileSync(notes, "utf8"),
    meta: readInput(meta),
    templates: [readInput(style)],
    fonts: [readInput(FALLBACK_FONT)],
    attach: false,
  };
  await assertParity(api.load([readInput(ARCHIVE)], options), [
    "report",
    ...Object.entries(texts).flatMap(([name, value]) => [`--${name}`, value]),
    ...["--font", FALLBACK_FONT, "--templates", path.dirname(style), "--notes", notes],
    ...["--meta", meta, "--no-attach", ARCHIVE],
  ]);
});

test("a table's options and objectives", async () => {
  const [file] = writeFiles({ "t.csv": "zone,wait,e2e_ms\na,0.1,900\nb,0.3,950\na,0.2,990\n" });
  const options = {
    column: "ttft=wait",
    unit: ["wait=s"],
    groupBy: "zone",
    slo: ["ttft_ms<=250", "e2e_ms<=980"],
    sloTarget: 0.9,
  };
  await assertParity(api.load([readInput(file)], options), [
    ...["report", "--column", "ttft=wait", "--unit", "wait=s", "--group-by", "zone"],
    ...["--slo", "ttft_ms<=250", "--slo", "e2e_ms<=980", "--slo-target", "0.9", file],
  ]);
});

test("a comparison", async () => {
  const files = writeFiles({ ...tables("old", 1), ...tables("new", 0.7) });
  const [base, candidate] = [files.slice(0, 3), files.slice(3)];
  const failOn = "ttft:p95:5%";
  await assertParity(api.compare(base.map(readInput), candidate.map(readInput), { failOn }), [
    ...["compare", "--fail-on", failOn, "--base", ...base, "--candidate", ...candidate],
  ]);
});

test("a calibration", async () => {
  const [sim, ...real] = writeFiles({ "sim.csv": requestTable({ scale: 0.9 }), ...tables("r", 1) });
  const args = ["calibrate", "--slo", "ttft_ms<=120", "--real", ...real, "--sim", sim];
  const report = await api.calibrate(real.map(readInput), readInput(sim), { slo: "ttft_ms<=120" });
  const canary = inquestOk([...args, "--format", "canary"]).bytes;
  assertSameBytes(await report.render("canary"), canary, "the canary");
  await assertParity(report, args);
});

test("a site", async () => {
  // The command line takes a page in a folder for an earlier output.
  const names = listFiles(example()).filter((name) => !name.endsWith(".html"));
  const files = names.map((name) => ({ ...readInput(example(name)), name }));
  assertSameFiles(await api.site(files), nativeSite(example()));
});

test("a native PDF verifies, and gives its report back", async () => {
  const native = nativeOutputs(["report", "--title", "Filed", ARCHIVE]);
  const { passed, text, report } = await api.verify(native.pdf);
  assert.ok(passed, text);
  assertSameBytes(await report.render("html"), native.html, "the report");
});
