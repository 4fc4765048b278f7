// A site's index in Chromium.
import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { ARCHIVE } from "../support/archive.mjs";
import { startServer } from "../support/browser.mjs";
import { launchChromium } from "../support/chromium.mjs";
import { tempFolder } from "../support/files.mjs";
import { accessibilityFaults, scrollsSideways } from "../support/page.mjs";
import { inquestOk } from "../support/run.mjs";

const host = tempFolder();
const site = path.join(host, "team", "archive");
inquestOk(["site", tempFolder(ARCHIVE), "-o", site]);

const browser = await launchChromium();
after(() => browser.close());

async function open(options, url = pathToFileURL(path.join(site, "index.html")).href) {
  const page = await browser.newPage(options);
  await page.goto(url);
  return page;
}

const column = (page, n) => page.locator(`tbody tr:visible > :nth-child(${n})`).allTextContents();

test("the index is complete without scripts, and offers no dead controls", async () => {
  const page = await open({ javaScriptEnabled: false });
  assert.equal((await column(page, 1)).length, 7);
  assert.equal(await page.locator("input:visible, button").count(), 0);
});

test("search keeps the rows that hold every word, in folded file names too", async () => {
  const page = await open();
  await page.getByLabel("Search").fill("WREN c4.json");
  assert.deepEqual(await column(page, 3), ["wren-7b"]);
  assert.equal(await page.getByRole("status").textContent(), "1 of 7 shown");
  await page.getByLabel("Search").fill("");
  assert.equal((await column(page, 1)).length, 7);
});

test("columns sort both ways, with what is not recorded last", async () => {
  const page = await open();
  await page.getByRole("button", { name: "Date" }).click();
  assert.deepEqual((await column(page, 3)).slice(0, 3), ["auk-13b", "wren-7b", "not recorded"]);
  await page.keyboard.press("Enter");
  assert.deepEqual((await column(page, 3)).slice(0, 3), ["wren-7b", "auk-13b", "not recorded"]);
  await page.getByRole("button", { name: "Audit" }).dblclick();
  assert.match((await column(page, 1))[0], /^Derived analysis/);
});

test("the index and its pages are accessible, wide and narrow", async () => {
  const page = await open();
  assert.deepEqual(await accessibilityFaults(page), []);
  await page.setViewportSize({ width: 360, height: 740 });
  await page.emulateMedia({ colorScheme: "dark" });
  assert.equal(await scrollsSideways(page), false);
  assert.deepEqual(await accessibilityFaults(page), []);
  await page.getByRole("link", { name: "Derived analysis" }).click();
  assert.deepEqual(await accessibilityFaults(page), []);
});

test("under a sub-path, lineage leads there and back, and the script runs", async () => {
  const { url } = await startServer({ folder: host });
  const page = await open({}, `${url}team/archive/index.html`);
  for (const name of ["Derived analysis", "raw/requests.csv", "étude #1/analysis.json"]) {
    await page.getByRole("link", { name }).and(page.locator("[href$=html]")).click();
  }
  assert.equal(await page.textContent("h1"), "Derived analysis");
  await page.getByRole("link", { name: "All investigations" }).click();
  await page.getByLabel("Search").fill("auk");
  assert.deepEqual(await column(page, 3), ["auk-13b"]);
});
