// The viewer's main paths in Firefox and WebKit.
import path from "node:path";
import { test } from "node:test";

import { startServer } from "../support/browser.mjs";
import { tempFile, tempFolder } from "../support/files.mjs";
import { inquestOk } from "../support/run.mjs";
import { ARCHIVE, assertSameBytes, requestTable } from "../support/web.mjs";
import { BROWSERS, drive } from "../support/webdriver.mjs";

const server = await startServer();
const TAB = "\uE004";

const button = (name) => `//button[normalize-space()="${name}" or @aria-label="${name}"]`;
const settle = (page, state = "report") => page.find(`//body[@data-state="${state}"]`);

async function press(page, name, state) {
  await page.click(button(name));
  await settle(page, state);
}

async function choose(page, file, state) {
  await page.type('//input[@id="viewer-choose-files"]', file);
  await page.find(`//main//*[contains(., "${path.basename(file)}")]`);
  await settle(page, state);
}

/** Runs in the page. Keeps what would be saved, since neither driver hands a download over. */
function catchDownloads() {
  HTMLAnchorElement.prototype.click = async function () {
    const bytes = new Uint8Array(await (await fetch(this.href)).arrayBuffer());
    document.body.dataset.saved = btoa(Array.from(bytes, (b) => String.fromCharCode(b)).join(""));
  };
}

async function assertDownload(page, label, args) {
  await page.run(() => delete document.body.dataset.saved);
  await page.click(button(label));
  const saved = Buffer.from(await page.until(() => document.body.dataset.saved), "base64");
  assertSameBytes(saved, inquestOk([...args, "--format", label.toLowerCase()]).bytes, label);
  return saved;
}

async function readAndVerify(page) {
  await choose(page, ARCHIVE);
  await page.click('//summary[.="Title and notes"]');
  await page.type('//input[@name="title"]', `Filed${TAB}`);
  await page.find('//article//h1[.="Filed"]');
  await settle(page);
  await page.click('//*[@class="findings"]//span[@data-value]');
  await page.click('//*[@role="dialog"]/button');
  await page.run(() => scrollTo(0, 0));
  await page.click('//*[@class="marks"]/a');
  await page.until(() => location.hash !== "");
  await page.back();
  await page.until(() => location.hash === "" && scrollY === 0);

  const pdf = await assertDownload(page, "PDF", ["report", ARCHIVE, "--title", "Filed"]);
  await page.type('//input[@id="viewer-choose-files"]', tempFile("filed.pdf", pdf));
  await page.find('//*[@class="notice good"]');
  await press(page, "Close", "empty");
  await press(page, "Undo: close");
  await page.find('//article//h1[.="Filed"]');
  await press(page, "Close", "empty");
}

async function answerAndCompare(page) {
  const folder = tempFolder({ "before.csv": requestTable(), "after.csv": "ttft\n90\n95\n140\n" });
  const [base, candidate] = ["before.csv", "after.csv"].map((name) => path.join(folder, name));
  await choose(page, candidate, "error");
  await page.click('//select[@name="ttft"]/option[@value="ms"]');
  await press(page, "Use these units");
  await choose(page, base);
  await page.click('//input[@value="compare"]');
  await press(page, "They are right");
  const sides = ["--base", base, "--candidate", candidate];
  await assertDownload(page, "JSON", ["compare", ...sides, "--unit", "after.csv:ttft=ms"]);
}

for (const browser of Object.keys(BROWSERS)) {
  test(`${browser} reports, verifies, undoes, asks for units and compares`, async (t) => {
    const page = await drive(t, browser, server.url);
    await page.find("//body[@data-engine]");
    await page.run(catchDownloads);
    await readAndVerify(page);
    await answerAndCompare(page);
  });
}
