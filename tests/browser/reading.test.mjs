// Reading a report in the viewer: marks, series, axes, tables, provenance and links.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";

import {
  assertAccessible,
  choose,
  collapse,
  saveFrom,
  startBrowser,
  startServer,
} from "../support/browser.mjs";
import { tempFile } from "../support/files.mjs";
import { inquestJson } from "../support/run.mjs";
import { ARCHIVE } from "../support/web.mjs";

const server = await startServer({ files: { "run.json": fs.readFileSync(ARCHIVE) } });
const { openPage, close } = await startBrowser();
after(close);

const analysis = inquestJson(["report", ARCHIVE]);
const [source] = analysis.sources;
const valueOf = async (element) => {
  const id = await element.getAttribute("data-value");
  return analysis.values.find((value) => value.id === id);
};

async function openReport(t, options, hash = "") {
  const page = await openPage(t, `${server.url}?src=run.json${hash}`, options);
  await page.locator(".inquest").waitFor();
  return page;
}

const idsIn = (part) =>
  part.locator("[data-value]").evaluateAll((all) => all.map((element) => element.dataset.value));

/** The source, and the caveats of each of these values, must be in `text`. */
function assertCarriesCaveats(ids, text) {
  const bound = analysis.values.filter((v) => ids.includes(v.id)).flatMap((v) => v.caveats);
  assert.ok(bound.length > 0);
  for (const caveat of analysis.caveats.filter(({ id }) => bound.includes(id))) {
    assert.ok(collapse(text).includes(collapse(caveat.text)), caveat.text);
  }
  assert.ok(text.includes("run.json") && text.includes(source.sha256.slice(0, 8)));
}

const richChart = (page) =>
  page.locator("figure.chart[data-can-flip]:has(.tools label + label + label)").first();
const marksOf = (chart) => chart.locator("svg:visible [data-value][data-tip]");

test("a mark shows its value and count on hover, by keyboard and on a tap", async (t) => {
  const page = await openReport(t, { hasTouch: true });
  const chart = richChart(page);
  const tip = chart.locator(".tip");
  const mark = marksOf(chart).last();
  const { value, n } = await valueOf(mark);
  await mark.hover();
  const shown = (await tip.innerText())
    .replaceAll(",", "")
    .match(/\d+(\.\d+)?/g)
    .map(Number);
  assert.ok(shown.includes(n) && shown.some((x) => Math.abs(x / value - 1) < 1e-4), `${shown}`);
  await page.mouse.move(0, 0);
  assert.equal(await tip.innerText(), "");

  const tips = await chart
    .locator("svg:visible [data-tip]")
    .evaluateAll((all) => all.map((element) => element.dataset.tip));
  await chart.locator(".tools input").first().focus();
  await page.keyboard.press("Shift+Tab");
  const firstLine = async () => (await tip.innerText()).split("\n")[0];
  assert.equal(await firstLine(), tips[0]);
  assert.match(await tip.innerText(), /run\.json[^]*Identity limit/u);
  await page.keyboard.press("ArrowRight");
  assert.equal(await firstLine(), tips[1]);

  await mark.tap();
  assert.equal(await firstLine(), await mark.getAttribute("data-tip"));
});

test("series hide, the axis turns logarithmic, and a saved chart keeps its caveats", async (t) => {
  const page = await openReport(t);
  const chart = richChart(page);
  const redrawn = async (action) => {
    const old = await chart.locator("svg:visible").elementHandle();
    await action();
    await old.waitForElementState("hidden");
  };
  const all = await marksOf(chart).count();
  const series = chart.getByRole("checkbox").first();
  await redrawn(() => series.press("Space"));
  assert.ok((await marksOf(chart).count()) < all);
  await redrawn(() => series.press("Space"));
  assert.equal(await marksOf(chart).count(), all);

  for (const way of ["there", "back"]) {
    await redrawn(() => chart.getByLabel("Log axis").click());
    const scale = (await chart.getByLabel("Log axis").isChecked()) ? "log" : "linear";
    assert.equal(await chart.locator("svg").getAttribute("data-scale"), scale, way);
  }

  const saved = await saveFrom(page, chart.getByRole("button", { name: "Save chart" }));
  const words = await page.evaluate(
    (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement.textContent,
    `${saved.bytes}`,
  );
  assert.match(saved.name, /\.svg$/);
  assertCarriesCaveats(await idsIn(chart), words);
});

test("a chart is drawn for the width that it has", async (t) => {
  const page = await openReport(t, { viewport: { width: 520, height: 700 } });
  const chart = richChart(page);
  await chart.scrollIntoViewIfNeeded();
  const width = await chart.evaluate((figure) => figure.clientWidth);
  await chart.locator(`svg[width="${width}"]`).waitFor();
});

test("tables sort by number, both ways, and go back", async (t) => {
  const page = await openPage(t, server.url);
  const rows = [9, 1000, null, 80].map((time, i) => ({ name: `row ${i}`, time_ms: time }));
  await choose(page, tempFile("rows.json", JSON.stringify({ rows })));
  const table = page.locator("figure.table", { hasText: "row 3" }).first();
  const orders = [];
  for (let press = 0; press < 3; press++) {
    await table.getByRole("button", { name: /^Sort by time/i }).press("Enter");
    orders.push((await table.locator("tbody").innerText()).match(/(?<=row )\d/g).join(""));
  }
  assert.deepEqual(orders, ["0312", "1302", "0123"]);
});

test("a copied table brings its source and caveats, and no formula", async (t) => {
  const page = await openReport(t, { permissions: ["clipboard-read"] });
  const copy = async (table) => {
    await table.getByRole("button", { name: "Copy table" }).press("Enter");
    await table.getByText("Copied").waitFor();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  const table = page.locator("figure.table:has([data-value])").first();
  const text = await copy(table);
  assertCarriesCaveats(await idsIn(table), text);
  const rowCount = await table.locator("tr").count();
  assert.equal(text.split("\n").filter((line) => line.includes("\t")).length, rowCount);

  await page.goto(server.url);
  const rows = ["=1+1", "@cmd", "plain"].map((name, i) => ({ name, change: -1.5 - i }));
  await choose(page, tempFile("rows.json", JSON.stringify({ rows })));
  const copied = await copy(page.locator("figure.table", { hasText: "=1+1" }).first());
  assert.match(copied, /'=1\+1\t-1\.5/);
});

test("a number tells where it came from", async (t) => {
  const page = await openReport(t);
  const dialog = page.getByRole("dialog");
  const number = page.locator(".findings span[data-value]").first();
  const value = await valueOf(number);
  await number.press("Enter");
  const text = await dialog.innerText();
  for (const expected of [`${value.value}`, value.id, value.formula ?? value.pointer, "Audit"]) {
    assert.ok(text.includes(expected), expected);
  }
  assertCarriesCaveats([value.id], text);
  await assertAccessible(page, "with the box open");
  await page.keyboard.press("Escape");
  assert.equal(await dialog.count(), 0);
  assert.ok(await number.evaluate((element) => element === document.activeElement));

  await marksOf(richChart(page)).last().click();
  assert.ok(
    (await dialog.innerText()).includes((await valueOf(marksOf(richChart(page)).last())).id),
  );
  await page.locator(".inquest h1").click();
  assert.equal(await dialog.count(), 0);
});

test("every number on the page has an entry in the JSON output", async (t) => {
  const page = await openReport(t);
  const known = new Set(analysis.values.map((value) => value.id));
  const ids = await idsIn(page);
  assert.ok(ids.length > 20);
  assert.deepEqual(
    ids.filter((id) => !known.has(id)),
    [],
  );
});

test("a table is one stop for Tab, and the arrows move within it", async (t) => {
  const page = await openReport(t);
  const body = page.locator("tbody:has(tr + tr [data-value])").first();
  assert.equal(await body.locator("[data-value][tabindex='0']").count(), 1);
  const place = () =>
    page.evaluate(() => {
      const cell = document.activeElement.closest("td, th");
      return [cell.parentElement.sectionRowIndex, cell.cellIndex];
    });
  await body.locator("[data-value]").first().focus();
  const [row, column] = await place();
  await page.keyboard.press("ArrowDown");
  assert.deepEqual(await place(), [row + 1, column]);
});

test("a section's link leads back to it", async (t) => {
  const page = await openReport(t);
  const section = page.locator("section.result").last();
  await section.locator(".anchor").first().press("Enter");
  const { hash } = new URL(page.url());
  assert.equal(hash, `#${await section.getAttribute("id")}`);
  const again = await openReport(t, {}, hash);
  assert.ok(Math.abs((await again.locator(hash).boundingBox()).y) < 50);
});
