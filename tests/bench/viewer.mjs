// Measures the viewer: its gzipped size, and the time from a drop to the report on screen.
// Usage: node tests/bench/viewer.mjs [FILE...]. The default is the investigations, or else the examples.
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

import { choose, startServer, waitForEngine } from "../support/browser.mjs";
import { launchChromium } from "../support/chromium.mjs";
import { built, example, listFiles, shared } from "../support/files.mjs";
import { summary } from "../support/serving.mjs";

const MAX_GZIPPED_KB = 900;
const MAX_DROP_MS = 100;
const MAX_EXPLORE_MS = 200;
const RUNS = 7;

function defaultFiles() {
  const investigations = shared("artifacts", "investigations");
  const folder = fs.existsSync(investigations) ? investigations : example();
  const names = fs.readdirSync(folder).filter((name) => name.endsWith(".json"));
  return names.map((name) => path.join(folder, name));
}

function printRow(label, figure, target) {
  console.log(`${label.padEnd(44)}${figure.padStart(24)}   ${target}`);
}

function measureSize() {
  const inPlaceOfOthers = ["inquest-viewer.html", "inquest-engine.js"];
  const served = listFiles(built("web")).filter((name) => !inPlaceOfOthers.includes(name));
  const sizes = served.map((name) => gzipSync(fs.readFileSync(built("web", name))).length);
  const kilobytes = sizes.reduce((sum, size) => sum + size) / 1000;
  printRow(
    "Page, element, API and engine, gzipped",
    `${kilobytes.toFixed(0)} KB`,
    `at most ${MAX_GZIPPED_KB}`,
  );
}

/**
 * Runs in the page. Gives the times to the first screen (title, findings, identity and limits) and
 * to the whole report with its controls. Each clock stops in the task after the frame that paints it.
 */
async function timeDrop({ name, text }) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  const start = performance.now();
  const timeUntil = (selector) =>
    new Promise((resolve, reject) => {
      new MutationObserver((changes, observer) => {
        if (document.querySelector(selector)) {
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
        } else if (document.body.dataset.state === "error") {
          reject(new Error(document.querySelector("#viewer-notices").textContent));
        }
      }).observe(document.body, { attributes: true, childList: true, subtree: true });
    });
  const times = [timeUntil("#viewer-report .identity"), timeUntil("body[data-state=report]")];
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  const [opening, whole] = await Promise.all(times);
  return { opening, whole };
}

function medianAndRange(times) {
  const sorted = times.sort((left, right) => left - right).map((time) => time.toFixed(0));
  return `${sorted[sorted.length >> 1]} ms (${sorted[0]} to ${sorted.at(-1)})`;
}

/** Each run is the first drop on a new page, with no cache. */
async function measureDrop(browser, url, file) {
  const dropped = { name: path.basename(file), text: fs.readFileSync(file, "utf8") };
  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    const page = await browser.newPage();
    await page.goto(url);
    await waitForEngine(page);
    await page.waitForTimeout(500);
    runs.push(await page.evaluate(timeDrop, dropped));
    await page.close();
  }
  const opening = medianAndRange(runs.map((run) => run.opening));
  printRow(`Drop to first screen, ${dropped.name}`, opening, `at most ${MAX_DROP_MS}`);
  printRow("  to the whole report", medianAndRange(runs.map((run) => run.whole)), "");
}

/** Runs in the page. The clock stops in the task after the frame that paints the new report. */
function timeTick(box) {
  const old = document.querySelector("#viewer-report .findings");
  const start = performance.now();
  return new Promise((resolve) => {
    new MutationObserver((changes, observer) => {
      if (!old.isConnected && document.querySelector("#viewer-report section.result")) {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
      }
    }).observe(document.body, { childList: true, subtree: true });
    box.click();
  });
}

async function measureExploring(browser, url) {
  const runs = Array.from({ length: 100 }, (_, index) => {
    const [card, level] = [index % 10, Math.floor(index / 10) % 5];
    const figures = { rate: 400 * (level + 1) + index, tpot: 9 + index / 4 };
    const text = summary({ ...figures, gpu: `Card ${card}`, max_concurrency: 4 << level });
    return { name: `run-${index}.json`, mimeType: "application/json", buffer: Buffer.from(text) };
  });
  const page = await browser.newPage();
  await page.goto(url);
  await waitForEngine(page);
  await choose(page, runs);
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    await page.waitForTimeout(1000);
    times.push(await page.getByLabel("Show Card 3", { exact: true }).evaluate(timeTick));
  }
  printRow(
    "A tick to the new answer, 100 runs",
    medianAndRange(times),
    `at most ${MAX_EXPLORE_MS}`,
  );
}

measureSize();
const files = process.argv.length > 2 ? process.argv.slice(2) : defaultFiles();
const { url } = await startServer();
const browser = await launchChromium();
try {
  for (const file of files) {
    await measureDrop(browser, url, file);
  }
  await measureExploring(browser, url);
} finally {
  await browser.close();
}
