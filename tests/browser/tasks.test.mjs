// What the viewer does besides a plain report: units, sidecars, comparisons, sites and PDFs.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { zipSync } from "fflate";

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
import { needsShared, shared, tempFile, tempFolder } from "../support/files.mjs";
import {
  assertDownload,
  button,
  fillIn,
  fileNames,
  notices,
  press,
  shownJson,
  switchTo,
  tableFile,
  unzip,
} from "../support/viewer.mjs";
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

const prompt = (page) => page.locator("#viewer-prompt").innerText();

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

  await fillIn(page, "Objectives", { "Objectives to meet": "ttft_ms<=", "Target share": "0.9" });
  await andSettle(page, () => page.keyboard.press("Enter"));
  assert.match(await notices(page), /ttft_ms<=/);
  const meta = tempFile("about.json", '{"model": "Invented-7B"}');
  await choose(page, meta, "meta");
  await page.getByLabel("Objectives to meet").fill("ttft_ms<=200");
  await andSettle(page, () => page.keyboard.press("Tab"));
  await assertDownload(page, "JSON", [
    ...["report", file, "--unit", "ttft=s", "--unit", "e2e=ms", "--meta", meta],
    ...["--slo", "ttft_ms<=200", "--slo-target", "0.9"],
  ]);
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

  await page.goBack();
  await page.locator(".byline", { hasText: "Zürich" }).waitFor();
  await page.goBack();
  await page.getByLabel("Search").fill("zürich");
  assert.equal(await page.locator("a.title:visible").count(), 1);
});

test("a file that the browser cannot open is named, and the rest of its folder is read", async (t) => {
  const folder = tempFolder({ "run.csv": requestTable() });
  fs.writeFileSync(Buffer.from(path.join(folder, "café.csv"), "latin1"), requestTable({ seed: 2 }));
  const page = await openPage(t, server.url);
  await dropFromDisk(page, [folder]);
  assert.match(await notices(page), /: the browser cannot open it/);
  assert.match(await page.locator(".byline").innerText(), /run\.csv/);
  assert.equal((await shownJson(page)).unreadable.length, 1);
});

test("a PDF is verified beside the work, with the open files as its sources", async (t) => {
  const page = await openPage(t, server.url);
  await dropFromDisk(page, [ARCHIVE]);
  await fillIn(page, "Title and notes", { Title: "Mine", Notes: "Half a thought" });
  await andSettle(page, () => page.keyboard.press("Tab"));
  const { pdf } = nativeOutputs(["report", ARCHIVE, "--title", "Theirs", "--no-attach"]);
  await dropFromDisk(page, [tempFile("theirs.pdf", pdf)]);
  await page.locator(".notice.good").waitFor();
  assert.deepEqual(await fileNames(page), [path.basename(ARCHIVE)]);
  const title = () => page.locator(".inquest h1").innerText();
  assert.equal(await title(), "Mine");
  await press(page, "Show its report");
  assert.equal(await title(), "Theirs");
  await press(page, "Dismiss");
  assert.equal(await title(), "Mine");
  assert.equal(await page.getByLabel("Notes").inputValue(), "Half a thought");
});

test("reaches a history, a write-up, console text and the detail level", needsShared, async (t) => {
  const page = await openPage(t, server.url, { permissions: ["clipboard-write"] });
  const nights = shared("artifacts", "campaigns", "nightly", "throughput.csv");
  await press(page, "History");
  await dropFromDisk(page, [nights]);
  await andSettle(page, () => page.getByLabel("Detail").selectOption("brief"));
  await assertDownload(page, "HTML", ["history", nights, "--detail", "brief"]);
  await press(page, "Close");

  const pair = shared("artifacts", "write-ups", "speculation");
  const [post, results] = ["write-up.md", "results"].map((name) => path.join(pair, name));
  await dropFromDisk(page, [post, results]);
  await assertDownload(page, "JSON", ["report", results, "--write-up", post]);
  await press(page, "Close");

  const logs = shared("artifacts", "campaigns", "console");
  const log = fs.readdirSync(logs).find((name) => name.endsWith(".txt"));
  const text = fs.readFileSync(path.join(logs, log), "utf8");
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await andSettle(page, () => page.keyboard.press("Control+V"));
  await assertDownload(page, "JSON", ["report", tempFile("pasted", text)]);
});

test("an archive is read as the command line reads it", async (t) => {
  const files = { "a.csv": requestTable(), "b.csv": requestTable({ seed: 2 }), "c.json": "{" };
  const contents = Object.entries(files).map(([name, text]) => [name, Buffer.from(text)]);
  const archive = tempFile("runs.zip", zipSync(Object.fromEntries(contents)));
  const page = await openPage(t, server.url);
  await dropFromDisk(page, [archive]);
  assert.match(await notices(page), /runs\.zip\/c\.json/);
  await assertDownload(page, "JSON", ["report", archive]);
  await switchTo(page, "Site");
  assertSameFiles(unzip((await download(page, "The site")).bytes), nativeSite(archive));
});
