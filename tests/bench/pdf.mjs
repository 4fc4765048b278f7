// Times the whole of `inquest report FILE -o r.pdf` against headless Chromium printing the same
// report's HTML. Usage: node tests/bench/pdf.mjs [FILE...]; the default is the real investigations, or
// without them the examples.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";

import { chromiumPath } from "../support/chromium.mjs";
import { example, listFiles, shared, tempFolder } from "../support/files.mjs";
import { inquestOk, runOk } from "../support/run.mjs";

const ROUNDS = 5;
const OUR_RUNS_PER_ROUND = 5;
const WANTED_RATIO = 20;
const WANTED_BYTES = 250_000;

function defaultInputs() {
  const investigations = shared("artifacts", "investigations");
  const folder = fs.existsSync(investigations) ? investigations : example();
  return listFiles(folder)
    .filter((name) => /^[^/]+\.json$/.test(name))
    .map((name) => path.join(folder, name));
}

function milliseconds(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

const median = (times) => [...times].sort((a, b) => a - b)[Math.floor(times.length / 2)];

function printWithChromium(html, folder) {
  const pdf = path.join(folder, "chromium.pdf");
  fs.rmSync(pdf, { force: true });
  runOk(chromiumPath(), [
    "--headless",
    "--no-sandbox",
    "--disable-gpu",
    "--disable-background-networking",
    `--user-data-dir=${path.join(folder, "profile")}`,
    `--print-to-pdf=${pdf}`,
    pathToFileURL(html).href,
  ]);
  fs.accessSync(pdf);
}

/** The two take turns, so that other load on the machine falls on both. */
function measure(file) {
  const folder = tempFolder();
  const [html, pdf] = ["r.html", "r.pdf"].map((name) => path.join(folder, name));
  inquestOk(["report", file, "-o", html]);
  printWithChromium(html, folder); // Its first start also makes a profile.
  const ours = [];
  const theirs = [];
  for (let round = 0; round < ROUNDS; round++) {
    theirs.push(milliseconds(() => printWithChromium(html, folder)));
    for (let run = 0; run < OUR_RUNS_PER_ROUND; run++) {
      ours.push(milliseconds(() => inquestOk(["report", file, "-o", pdf])));
    }
  }
  return { ours: median(ours), theirs: median(theirs), bytes: fs.statSync(pdf).size };
}

const files = process.argv.length > 2 ? process.argv.slice(2) : defaultInputs();
console.log(`PDF against headless Chromium (wanted: ${WANTED_RATIO} times as fast, and 250 KB)`);
for (const file of files) {
  const { ours, theirs, bytes } = measure(file);
  const holds = theirs / ours >= WANTED_RATIO && bytes <= WANTED_BYTES;
  console.log(
    `  ${path.basename(file)}: ${ours.toFixed(0)} ms against ${theirs.toFixed(0)} ms,`,
    `${(theirs / ours).toFixed(1)} times as fast; ${Math.round(bytes / 1000)} KB`,
    holds ? "" : "(missed)",
  );
}
