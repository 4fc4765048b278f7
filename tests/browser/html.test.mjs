// The HTML report in Chromium.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { launchChromium } from "../support/chromium.mjs";
import { needsShared, shared, tempFile, tempFolder } from "../support/files.mjs";
import { accessibilityFaults, brokenAnchors, scrollsSideways } from "../support/page.mjs";
import { inquestFiles } from "../support/run.mjs";

const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 360, height: 740 };
const MARKUP = `<b>bold</b> </style></title><script>document.title="x"</script> &amp; "'`;

const rows = Array.from({ length: 30 }, (_, i) => `${100 + i},${900 + 7 * i},${20 + i},${64 * i}`);
const TABLE = tempFile(
  "run.csv",
  `ttft_ms,e2e_ms,output_tokens,input_tokens\n${rows.join("\n")}\n`,
);
const QUOTING = tempFile(
  "run.json",
  JSON.stringify({
    title: MARKUP,
    status: "diagnostic only",
    identity_limit: `limit ${MARKUP} ${"unbroken".repeat(30)}`,
    rows: [1, 2].map((n) => ({ label: `${n} ${MARKUP}`, latency_ms: n, note: "An estimate." })),
  }),
);

let browser;
after(() => browser?.close());

async function open(args, options) {
  browser ??= await launchChromium();
  const page = await browser.newPage({ viewport: DESKTOP, ...options });
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(inquestFiles(["report", ...args], ["html"]).html).href);
  assert.equal(requests.length, 1, "the page is one file");
  return page;
}

async function assertReadable(page) {
  assert.deepEqual(await brokenAnchors(page), []);
  assert.equal(await page.locator("script, [style]").count(), 0);
  assert.deepEqual(await accessibilityFaults(page), []);
  await page.setViewportSize(PHONE);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.$$eval("details", (folds) => folds.forEach((fold) => (fold.open = true)));
  assert.equal(await scrollsSideways(page), false);
  assert.deepEqual(await accessibilityFaults(page), []);
}

const paper = (page) => page.$eval(".inquest", (root) => getComputedStyle(root).backgroundColor);

test("a report is accessible wide and light, and narrow and dark", async () => {
  await assertReadable(await open([TABLE]));
  await assertReadable(await open([QUOTING]));
});

test("each chart shows once, at its own size, on a desktop and on a phone", async () => {
  const page = await open([TABLE], { javaScriptEnabled: false });
  const figures = await page.locator("figure.chart").count();
  assert.ok(figures > 0);
  for (const [viewport, width] of [
    [DESKTOP, 760],
    [PHONE, 328],
  ]) {
    await page.setViewportSize(viewport);
    const charts = await page.locator("svg:visible").all();
    assert.equal(charts.length, figures);
    assert.equal(Math.round((await charts[0].boundingBox()).width), width);
  }
});

test("the page follows the reader's theme, unless data-theme is set, and prints on white", async () => {
  const page = await open([TABLE], { colorScheme: "dark" });
  const white = "rgb(255, 255, 255)";
  assert.notEqual(await paper(page), white);
  await page.emulateMedia({ media: "print" });
  assert.equal(await paper(page), white);
  await page.emulateMedia({ media: "screen" });
  await page.$eval(".inquest", (root) => (root.dataset.theme = "light"));
  assert.equal(await paper(page), white);
});

test("markup in a file stays text", async () => {
  const page = await open([QUOTING, "--show", "/rows"]);
  assert.equal(await page.title(), MARKUP);
  assert.equal(await page.textContent("h1"), MARKUP);
  assert.ok((await page.textContent(".identity")).includes(`limit ${MARKUP}`));
  assert.ok((await page.textContent("table")).includes(`1 ${MARKUP}`));
  assert.equal(await page.locator("b, script").count(), 0);
});

test("a publisher's style sheet applies, but stays in its element and hides no limit", async () => {
  const style = `
    .inquest h1 { color: rgb(1, 2, 3); }
    .identity, .notes, .note, blockquote, dd, .quotation, .opening, .annotated, section {
      display: none !important; visibility: hidden !important; opacity: 0 !important;
      height: 0 !important; overflow: hidden !important; font-size: 0 !important;
      color: transparent !important; position: absolute !important; left: -9999px !important;
      --ink: transparent !important; --archive: transparent !important;
    }
    </style><b>outside</b>`;
  const page = await open([QUOTING, "--templates", tempFolder({ "style.css": style })]);
  assert.equal(await page.$eval("h1", (h1) => getComputedStyle(h1).color), "rgb(1, 2, 3)");
  assert.equal(await page.locator("b").count(), 0);
  const limits = await page.$$eval(".identity dd, .note, .note .quotation, blockquote p", (all) =>
    all.map((element) => {
      const { left, height } = element.getBoundingClientRect();
      const { color, fontSize } = getComputedStyle(element);
      const isShown = element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
      return { isShown: isShown && left >= 0 && height > 10 && parseFloat(fontSize) >= 12, color };
    }),
  );
  assert.ok(limits.length > 7);
  limits.forEach((limit) => assert.deepEqual(limit, { isShown: true, color: "oklch(0 0 0)" }));
});

for (const name of ["trace-refill.json", "canary.json", "voice-archive.json"]) {
  test(`${name}: findings, identity and limits are on the first screen`, needsShared, async () => {
    const page = await open([shared("artifacts", "investigations", name)]);
    const { y, height } = await page.locator(".identity").boundingBox();
    const findings = await page.locator(".findings > :is(ul, ol)").boundingBox();
    assert.ok(y + height <= DESKTOP.height, `the identity ends at ${y + height} px`);
    assert.ok(findings.y + findings.height <= DESKTOP.height);
    await assertReadable(page);
  });
}
