// The viewer keeps answers with their files, loses no work, and says what it needs.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import {
  andSettle,
  choose,
  download,
  dropFromDisk,
  startBrowser,
  startServer,
} from "../support/browser.mjs";
import { tempFile, tempFolder } from "../support/files.mjs";
import {
  assertCommand,
  button,
  fileNames,
  fillIn,
  giveUnits,
  leaveField,
  notices,
  press,
  shownJson,
  tableFile,
  unzip,
} from "../support/viewer.mjs";
import { ARCHIVE, requestTable } from "../support/web.mjs";

const server = await startServer();
const { openPage, close } = await startBrowser();
after(close);

const BARE = "ttft,e2e\n1,4\n2,5\n3,6\n";

async function medianTtfts(page) {
  const { values } = await shownJson(page);
  const medians = values.filter(({ metric, stat }) => metric === "ttft" && stat === "p50");
  return medians.map(({ value }) => value).sort((left, right) => left - right);
}

const scrolled = (page) => page.evaluate(() => scrollY);

test("an answer belongs to its file, and a title goes with the last file", async (t) => {
  const folder = tempFolder({ "fast.csv": BARE, "slow one.csv": `${BARE}2,7\n` });
  const [fast, slow] = ["fast.csv", "slow one.csv"].map((name) => path.join(folder, name));
  const page = await openPage(t, server.url);
  await choose(page, fast);
  await giveUnits(page, "ms");
  await fillIn(page, "Title and notes", { Title: "Fast", Author: "Ops" });
  await press(page, "Remove fast.csv");
  await choose(page, slow);
  await giveUnits(page, "s");
  assert.deepEqual(await medianTtfts(page), [2000]);
  assert.equal(await page.locator("[name=title]").inputValue(), "");
  assert.equal(await page.locator("[name=author]").inputValue(), "Ops");

  await choose(page, fast);
  await giveUnits(page, "ms");
  assert.deepEqual(await medianTtfts(page), [2, 2000]);
  assert.match(await page.locator("#viewer-files li").last().innerText(), /ttft=ms/);
  assert.match(await assertCommand(page, folder), /--unit fast\.csv:ttft=ms/);
});

test("a file that was left out is named in every download", async (t) => {
  const page = await openPage(t, server.url);
  await choose(page, tableFile("run.csv"));
  await choose(page, [tempFile("cut.json", '{"a": ['), tempFile("bare.csv", BARE)]);
  for (const label of ["HTML", "JSON", "CSV", "Markdown"]) {
    const { bytes } = await download(page, label);
    const text = `${Buffer.from(label === "Markdown" ? unzip(bytes)[0].bytes : bytes)}`;
    assert.ok(text.includes("cut.json") && text.includes("bare.csv"), label);
  }
});

test("Close can be undone, and leaving with typed text asks first", async (t) => {
  const page = await openPage(t, server.url);
  const asksFirst = () =>
    page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await choose(page, ARCHIVE);
  assert.equal(await asksFirst(), false);
  await fillIn(page, "Title and notes", { Notes: "Not yet left" });
  assert.equal(await asksFirst(), true);
  await press(page, "Close");
  await page.locator("#viewer-welcome").waitFor();
  await press(page, "Undo: close");
  assert.match(await page.locator(".inquest").innerText(), /Not yet left/);
  await andSettle(page, () => page.keyboard.press("Control+Z"));
  assert.equal(await page.locator("[name=notes]").inputValue(), "");
  await press(page, "Redo");
  assert.equal(await page.locator("[name=notes]").inputValue(), "Not yet left");
});

test("Back returns from a note and from Contents, and a new report opens at its top", async (t) => {
  const page = await openPage(t, server.url);
  await choose(page, ARCHIVE);
  await page.locator("details.contents").evaluate((contents) => (contents.open = true));
  const links = [page.locator(".marks a").first(), page.locator(".contents a").last()];
  for (const link of [...links, links[1]]) {
    await link.scrollIntoViewIfNeeded();
    const before = await scrolled(page);
    await link.click();
    assert.notEqual(await scrolled(page), before);
    await page.goBack();
    await page.waitForFunction((place) => scrollY === place, before);
  }
  await page.evaluate(() => scrollTo(0, 900));
  await choose(page, tableFile("run.csv"));
  assert.equal(await scrolled(page), 0);
});

test("a double click removes one file, and a corrected file replaces its entry", async (t) => {
  const files = ["a.csv", "b.csv", "c.csv"].map((name, seed) => tableFile(name, { seed }));
  const page = await openPage(t, server.url);
  await choose(page, files);
  await andSettle(page, () => button(page, "Remove a.csv").dblclick());
  assert.deepEqual(await fileNames(page), ["b.csv", "c.csv"]);

  fs.writeFileSync(files[1], requestTable({ rows: 77 }));
  await dropFromDisk(page, [files[1]]);
  assert.deepEqual(await fileNames(page), ["b.csv", "c.csv"]);
  assert.equal((await shownJson(page)).sources[0].bytes, fs.statSync(files[1]).size);
  await press(page, "Keep both");
  assert.deepEqual(await fileNames(page), ["b.csv", "c.csv", "b (2).csv"]);
});

test("a message names the page's control, and leads to it", async (t) => {
  const page = await openPage(t, server.url);
  await choose(page, [tableFile("run.csv"), tempFile("odd.csv", "wait,n\n5,1\n7,2\n")]);
  assert.doesNotMatch(await page.locator("main").textContent(), /--(column|meta|unit|setup|pool)/);
  await button(page, "Go to “Column names”").click();
  await page.keyboard.type("ttft_ms=wait");
  await leaveField(page);
  assert.equal(await notices(page), "");
  assert.equal(await page.locator("#viewer-files .answer").count(), 1);
});

test("an objective's error takes the focus, and its caret points at the place", async (t) => {
  const page = await openPage(t, server.url);
  await choose(page, ARCHIVE);
  await page.evaluate(() => scrollTo(0, 2000));
  await fillIn(page, "Objectives", { "Objectives to meet": "ttft_ms <= 1 + ?" });
  await leaveField(page);
  assert.ok(await page.getByRole("alert").evaluate((alert) => alert === document.activeElement));
  const [fault, caret] = await page.locator(".notice pre").evaluate((pre) => {
    const text = [...pre.childNodes].find((node) => node.nodeType === Node.TEXT_NODE);
    return ["?", "^"].map((mark) => {
      const range = new Range();
      range.setStart(text, text.data.indexOf(mark));
      range.setEnd(text, text.data.indexOf(mark) + 1);
      return range.getBoundingClientRect().toJSON();
    });
  });
  assert.ok(Math.abs(fault.left - caret.left) < 1 && caret.top > fault.top && fault.top > 0);
});
