// Measures the viewer: its gzipped size, and the time from a drop to the report on screen.
// Usage: node bench/viewer.mjs [FILE...]. The default is the investigations, or else the examples.
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

import { startServer, waitForEngine } from "../tests/support/browser.mjs";
import { launchChromium } from "../tests/support/chromium.mjs";
import { built, example, listFiles, shared } from "../tests/support/files.mjs";

const MAX_GZIPPED_KB = 800;
const MAX_DROP_MS = 100;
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
  const served = listFiles(built("web")).filter((name) => name !== "inquest-viewer.html");
  const sizes = served.map((name) => gzipSync(fs.readFileSync(built("web", name))).length);
  const kilobytes = sizes.reduce((sum, size) => sum + size) / 1000;
  printRow(
    "Page, element, API and engine, gzipped",
    `${kilobytes.toFixed(0)} KB`,
    `at most ${MAX_GZIPPED_KB}`,
  );
}

/** Runs in the page. The clock stops in the task after the frame that paints the report. */
function timeDrop({ name, text }) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  return new Promise((resolve, reject) => {
    const start = performance.now();
    new MutationObserver(() => {
      const { state } = document.body.dataset;
      if (state === "report") {
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
      } else if (state === "error") {
        reject(new Error(document.querySelector("#viewer-notices").textContent));
      }
    }).observe(document.body, { attributeFilter: ["data-state"] });
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
}

/** Each run is the first drop on a new page, with no cache. */
async function measureDrop(browser, url, file) {
  const dropped = { name: path.basename(file), text: fs.readFileSync(file, "utf8") };
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const page = await browser.newPage();
    await page.goto(url);
    await waitForEngine(page);
    await page.waitForTimeout(500);
    times.push(await page.evaluate(timeDrop, dropped));
    await page.close();
  }
  const sorted = times.sort((left, right) => left - right).map((time) => time.toFixed(0));
  const figure = `${sorted[RUNS >> 1]} ms (${sorted[0]} to ${sorted.at(-1)})`;
  printRow(`Drop to screen, ${dropped.name}`, figure, `at most ${MAX_DROP_MS}`);
}

measureSize();
const files = process.argv.length > 2 ? process.argv.slice(2) : defaultFiles();
const { url } = await startServer();
const browser = await launchChromium();
try {
  for (const file of files) {
    await measureDrop(browser, url, file);
  }
} finally {
  await browser.close();
}
