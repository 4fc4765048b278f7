// The viewer's page: taking files, options, downloads, and running the engine.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import {
  andSettle,
  assertAccessible,
  assertNoSideScroll,
  choose,
  download,
  dropFromDisk,
  startBrowser,
  startServer,
  waitForEngine,
  waitForState,
} from "../support/browser.mjs";
import { built, needsShared, shared, tempFile, tempFolder } from "../support/files.mjs";
import { inquestOk } from "../support/run.mjs";
import {
  assertDownload,
  button,
  fileNames,
  fillIn,
  notices,
  shownJson,
  tableFile,
  unzip,
} from "../support/viewer.mjs";
import {
  ARCHIVE,
  assertSameBytes,
  assertSameFiles,
  nativeOutputs,
  requestTable,
} from "../support/web.mjs";

const server = await startServer();
const { openPage, close } = await startBrowser();
after(close);

const BROKEN = '{"a": [1, }';

test("the empty page explains itself, and opens an example", async (t) => {
  const requested = [];
  const beforeLoad = (page) => page.on("request", (request) => requested.push(request));
  const page = await openPage(t, server.url, { beforeLoad });
  await waitForEngine(page);
  assert.match(await page.locator("#viewer-formats").innerText(), /vLLM[^]*GuideLLM/);
  await assertAccessible(page, "empty");

  await andSettle(page, () => button(page, "Open an example").click());
  assert.match(await page.locator("#viewer-origin").innerText(), /invented/);
  await choose(page, tableFile("mine.csv"));
  assert.deepEqual(await fileNames(page), ["mine.csv"], "the example makes way");
  await andSettle(page, () => button(page, "Close").click());
  assert.ok(await page.locator("#viewer-welcome").isVisible());
  assert.ok(requested.every((r) => r.method() === "GET" && r.url().startsWith(server.url)));
});

test("each download is what the command line gives", async (t) => {
  const page = await openPage(t, server.url);
  await dropFromDisk(page, [ARCHIVE]);
  const fields = { Title: "Q3 <review>", Author: "Ops", Date: "2026-03-04", Notes: "A *note*." };
  await fillIn(page, "Title and notes", fields);
  await page.getByLabel("Paper").selectOption("letter");
  const native = nativeOutputs([
    ...["report", ARCHIVE, "--title", fields.Title, "--author", "Ops", "--date", fields.Date],
    ...["--paper", "letter", "--notes", tempFile("notes.md", fields.Notes)],
  ]);
  for (const label of ["PDF", "HTML", "JSON", "CSV"]) {
    assertSameBytes((await download(page, label)).bytes, native[label.toLowerCase()], label);
  }
  const zip = await download(page, "Markdown");
  assertSameFiles(unzip(zip.bytes), {
    [zip.name.replace(/zip$/, "md")]: native.md,
    ...native.figures,
  });
  assert.equal(await page.locator(".inquest h1").innerText(), fields.Title);
});

test("each investigation shows the command line's report", needsShared, async (t) => {
  const page = await openPage(t, server.url);
  const wordsIn = (html) =>
    page.evaluate((source) => {
      const root = source ? new DOMParser().parseFromString(source, "text/html") : document;
      const article = root.querySelector("article").cloneNode(true);
      article.querySelectorAll("svg, .tools").forEach((added) => added.remove());
      // The page names its controls where the command line names flags.
      const control = /--meta or a sidecar|--[a-z-]+|“[^”]*”/g;
      return article.textContent.replace(/\s+/g, " ").replace(control, "");
    }, html);
  for (const name of ["canary.json", "trace-refill.json", "voice-archive.json"]) {
    const file = shared("artifacts", "investigations", name);
    await dropFromDisk(page, [file]);
    const native = inquestOk(["report", file, "--format", "html"]).stdout;
    assert.equal(await wordsIn(), await wordsIn(native));
    await andSettle(page, () => button(page, "Close").click());
  }
});

test("a bad file gets its own message, and files can be added and removed", async (t) => {
  const page = await openPage(t, server.url);
  const name = "<img src=x onerror=alert(1)>.json";
  await choose(page, tempFile(name, BROKEN));
  assert.ok((await notices(page)).includes(`${name}:1:11`));
  assert.equal(await page.locator("img").count(), 0);
  await assertAccessible(page, "error");

  const good = tableFile("run.csv");
  await choose(page, good);
  assert.ok((await notices(page)).includes(name));
  assert.ok((await shownJson(page)).unreadable[0].name.includes(name));

  await choose(page, [good, tableFile("run.csv", { rows: 70 })]);
  await andSettle(page, () => button(page, `Remove ${name}`).click());
  assert.deepEqual(await fileNames(page), ["run.csv", "run (2).csv"]);
  assert.equal(await notices(page), "");
});

test("a folder, dropped or chosen, is read as the command line reads it", async (t) => {
  const folder = tempFolder({
    "b/run.csv": requestTable(),
    "b.csv": requestTable({ seed: 2 }),
    "a/broken.json": BROKEN,
    "a/old-report.html": "<!DOCTYPE html>",
    "a/old-values.csv": inquestOk(["report", ARCHIVE, "--format", "csv"]).bytes,
    "a/login.json": "<!DOCTYPE html>",
    ".git/config": "x",
  });
  const page = await openPage(t, server.url);
  for (const give of [() => dropFromDisk(page, [folder]), () => choose(page, folder, "folder")]) {
    await give();
    assert.match(await notices(page), /broken\.json:1:11/);
    await assertDownload(page, "JSON", ["report", folder]);
    await andSettle(page, () => button(page, "Close").click());
  }
});

test("takes pasted text and pasted files", async (t) => {
  const page = await openPage(t, server.url, { permissions: ["clipboard-write"] });
  await page.evaluate((text) => navigator.clipboard.writeText(text), requestTable());
  await andSettle(page, () => page.keyboard.press("Control+V"));
  const paste = (text) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([text], "copied.csv"));
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  };
  await andSettle(page, () => page.evaluate(paste, requestTable({ seed: 2 })));
  assert.deepEqual(await fileNames(page), ["pasted", "copied.csv"]);
  await waitForState(page, "report");
});

test("long work shows progress, can be cancelled, and gives its memory back", async (t) => {
  const page = await openPage(t, server.url);
  await waitForEngine(page);
  const [first] = page.workers();
  const ended = (worker) => new Promise((resolve) => worker.once("close", resolve));
  const firstEnded = ended(first);
  // The click comes from inside the page, so that it cannot be too late.
  await page.locator("#viewer-progress progress").evaluate((bar) => {
    const cancel = () => bar.value > 0 && bar.nextElementSibling.click();
    globalThis.watcher = new MutationObserver(cancel);
    globalThis.watcher.observe(bar, { attributes: true });
  });
  await choose(page, tableFile("large.csv", { rows: 400_000 }));
  assert.match(await notices(page), /Cancelled/);
  await firstEnded;

  await page.evaluate(() => globalThis.watcher.disconnect());
  await andSettle(page, () => button(page, "Start again").click());
  assert.match(await page.locator(".inquest").innerText(), /400,000/);
  await Promise.all([ended(page.workers()[0]), button(page, "Close").click()]);
});

test("refuses each file past a limit, the largest without reading it", async (t) => {
  const huge = tempFile("huge.json", "");
  fs.truncateSync(huge, 5 * 2 ** 30);
  const page = await openPage(t, server.url);
  const deep = tempFile("deep.json", "[".repeat(1e6));
  const wide = tempFile("wide.csv", `ttft_ms${",x".repeat(20_000)}\n1${",1".repeat(20_000)}\n`);
  await choose(page, [huge, deep, wide, ARCHIVE]);
  const said = await notices(page);
  for (const refusal of [/huge\.json.*limit/, /deep\.json.*128/, /wide\.csv.*10,?000/]) {
    assert.match(said, refusal);
  }
  await waitForState(page, "report");
});

test("the single file works alone from disk, and index.html hands over to it", async (t) => {
  const alone = tempFile("viewer.html", fs.readFileSync(built("web", "inquest-viewer.html")));
  for (const file of [alone, built("web", "index.html")]) {
    const page = await openPage(t, pathToFileURL(file).href, { offline: true });
    await waitForEngine(page);
    await choose(page, ARCHIVE);
    await assertDownload(page, "PDF", ["report", ARCHIVE]);
    assert.equal(page.workers().length, 1);
  }
});

test("works at 360 px in the dark", async (t) => {
  const phone = { viewport: { width: 360, height: 740 }, colorScheme: "dark" };
  const page = await openPage(t, server.url, phone);
  await waitForEngine(page);
  await assertNoSideScroll(page);
  await assertAccessible(page, "empty");
  await choose(page, [ARCHIVE, tempFile("broken.json", BROKEN)]);
  await button(page, "Files and downloads").click();
  await page.getByText("Title and notes").click();
  assert.match((await download(page, "CSV")).name, /-report\.csv$/);
  await assertNoSideScroll(page);
  await assertAccessible(page, "a report");
});
