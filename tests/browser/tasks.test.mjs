// What the viewer does besides a plain report: units, sidecars, comparisons, sites and PDFs.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import {
  andSettle,
  assertAccessible,
  choose,
  download,
  dropFromDisk,
  saveFrom,
  startBrowser,
  startServer,
} from "../support/browser.mjs";
import { tempFile, tempFolder } from "../support/files.mjs";
import { assertDownload, button, fillIn, notices, tableFile, unzip } from "../support/viewer.mjs";
import {
  ARCHIVE,
  assertSameBytes,
  assertSameFiles,
  nativeOutputs,
  nativeSite,
  requestTable,
} from "../support/web.mjs";

const server = await startServer();
const { openPage, close } = await startBrowser();
after(close);

const prompt = (page) => page.locator("#viewer-prompt:visible").innerText();
const switchTo = (page, name) => andSettle(page, () => page.getByRole("radio", { name }).check());

test("asks for units, and takes objectives and a sidecar", async (t) => {
  const page = await openPage(t, server.url);
  const file = tempFile("bare.csv", "ttft,e2e\n0.1,900\n0.3,950\n");
  await choose(page, file);
  await assertAccessible(page, "the question");
  await page.locator(".notice").getByLabel("ttft").selectOption("s");
  await button(page, "Use these units").click();
  assert.equal(await page.locator(".inquest").count(), 0, "no unit is guessed");
  await page.locator(".notice").getByLabel("e2e").selectOption("ms");
  await andSettle(page, () => button(page, "Use these units").click());

  await fillIn(page, "Objectives", { "Each request": "ttft_ms<=", "Target share": "0.9" });
  await andSettle(page, () => page.keyboard.press("Enter"));
  assert.match(await notices(page), /ttft_ms<=/);
  const meta = tempFile("about.json", '{"model": "Invented-7B"}');
  await choose(page, meta, "meta");
  await page.getByLabel("Each request").fill("ttft_ms<=200");
  await andSettle(page, () => page.keyboard.press("Tab"));
  await assertDownload(page, "JSON", [
    ...["report", file, "--unit", "ttft=s", "--unit", "e2e=ms", "--meta", meta],
    ...["--slo", "ttft_ms<=200", "--slo-target", "0.9"],
  ]);
});

test("compares and calibrates", async (t) => {
  const names = ["a.csv", "b.csv", "c.csv"];
  const folder = tempFolder(
    Object.fromEntries(names.map((n, seed) => [n, requestTable({ seed })])),
  );
  const [a, b, c] = names.map((name) => path.join(folder, name));
  const page = await openPage(t, server.url);
  await choose(page, [a, b, c]);
  await switchTo(page, "Compare");
  await andSettle(page, () => page.getByLabel("Role of b.csv").selectOption("candidate"));
  await assertDownload(page, "PDF", ["compare", "--base", a, "--candidate", b, c]);
  await assertAccessible(page, "a comparison");

  await switchTo(page, "Calibrate");
  await assertDownload(page, "Canary", ["calibrate", "--real", a, b, "--sim", c]);
  await andSettle(page, () => page.getByLabel("Role of a.csv").selectOption("sim"));
  await andSettle(page, () => page.getByLabel("Role of c.csv").selectOption("real"));
  await assertDownload(page, "PDF", ["calibrate", "--real", b, c, "--sim", a]);
});

test("verifies a dropped PDF and opens its report", async (t) => {
  const page = await openPage(t, server.url);
  const { pdf } = nativeOutputs(["report", ARCHIVE, "--title", "Filed in March"]);
  await dropFromDisk(page, [tempFile("filed.pdf", pdf)]);
  assert.match(await notices(page), /agrees with its sources/);
  assert.equal(await page.locator(".inquest h1").innerText(), "Filed in March");

  const altered = Buffer.from(pdf.toString("latin1").replace("/MediaBox", "/MediaBoy"), "latin1");
  await dropFromDisk(page, [tempFile("altered.pdf", altered)]);
  assert.match(await notices(page), /did not pass/);
  await dropFromDisk(page, [tempFile("cut.pdf", pdf.subarray(0, 3000))]);
  assert.match(await notices(page), /cut\.pdf/);

  const bare = nativeOutputs(["report", ARCHIVE, "--no-attach"]).pdf;
  await dropFromDisk(page, [tempFile("bare.pdf", bare)]);
  assert.ok((await notices(page)).includes(path.basename(ARCHIVE)));
  assert.match(await prompt(page), /made from/);
  await dropFromDisk(page, [ARCHIVE]);
  assert.match(await notices(page), /agrees with its sources/);
});

test("a sidecar that says so may be dropped with the data", async (t) => {
  const meta = tempFile("about.json", '{"schema": "inquest.meta/v1", "model": "Invented-7B"}');
  const run = tableFile("run.csv");
  const page = await openPage(t, server.url);
  await dropFromDisk(page, [meta, run]);
  await assertDownload(page, "JSON", ["report", run, "--meta", meta]);
});

test("a comparison asks for each side, and takes a gate", async (t) => {
  const folder = tempFolder({ "a.csv": requestTable(), "b.csv": requestTable({ scale: 2 }) });
  const [base, candidate] = ["a.csv", "b.csv"].map((name) => path.join(folder, name));
  const page = await openPage(t, server.url);
  await andSettle(page, () => button(page, "Compare").click());
  assert.match(await prompt(page), /base/);
  await assertAccessible(page, "waiting for files");
  await dropFromDisk(page, [base]);
  assert.match(await prompt(page), /candidate/);
  await dropFromDisk(page, [candidate]);
  await fillIn(page, "Objectives", { "Fail on": "ttft:p95:500%" });
  const sides = ["--base", base, "--candidate", candidate];
  await assertDownload(page, "JSON", ["compare", "--fail-on", "ttft:p95:500%", ...sides]);
  await switchTo(page, "Report");
  await assertDownload(page, "JSON", ["report", base, candidate]);
});

test("the sides are guessed from folders and names", async (t) => {
  const page = await openPage(t, server.url);
  const cases = [
    ["Compare", { "x/1.csv": "base", "y/1.csv": "candidate", "y/2.csv": "candidate" }],
    ["Compare", { "after-1.csv": "candidate", "before-1.csv": "base", "before-2.csv": "base" }],
    ["Calibrate", { "sim/a.csv": "real", "sim/sim.csv": "sim", "sim/z.csv": "real" }],
  ];
  for (const [task, roles] of cases) {
    const files = Object.keys(roles).map((name, seed) => [name, requestTable({ seed })]);
    await choose(page, tempFolder(Object.fromEntries(files)), "folder");
    await switchTo(page, task);
    const selects = page.locator("#viewer-files select");
    assert.deepEqual(
      await selects.evaluateAll((all) => all.map((s) => s.value)),
      Object.values(roles),
    );
    await andSettle(page, () => button(page, "Close").click());
  }
});

test("a folder becomes the command line's site, which can be read before it is saved", async (t) => {
  const folder = tempFolder({
    "a/run.csv": requestTable(),
    "b/Zürich 1.csv": requestTable({ seed: 2 }),
    c: "{",
  });
  const expected = nativeSite(folder);
  const page = await openPage(t, server.url);
  await andSettle(page, () => button(page, "Make a site").click());
  await dropFromDisk(page, [folder]);
  await assertAccessible(page, "a site");
  assertSameFiles(unzip((await download(page, "The site")).bytes), expected);

  await page.locator("tr", { hasText: "Zürich" }).locator("a.title").click();
  assert.match(await page.locator(".byline").innerText(), /Zürich/);
  const pdf = await saveFrom(page, page.getByRole("link", { name: "PDF" }));
  assertSameBytes(pdf.bytes, expected[`reports/${pdf.name}`], "the PDF");
  await page.getByRole("link", { name: "All investigations" }).click();
  assert.equal(await page.locator("a.title").count(), 2);
});

test("a file that the browser cannot open is named, and the rest of its folder is read", async (t) => {
  const folder = tempFolder({ "run.csv": requestTable() });
  fs.writeFileSync(Buffer.from(path.join(folder, "café.csv"), "latin1"), requestTable({ seed: 2 }));
  const page = await openPage(t, server.url);
  await dropFromDisk(page, [folder]);
  assert.match(await notices(page), /: the browser cannot open it/);
  assert.match(await page.locator(".byline").innerText(), /run\.csv/);
});
