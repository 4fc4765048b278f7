// Exploring a campaign: each control changes the answer as its option does on the command line.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { andSettle, choose, startBrowser, startServer } from "../support/browser.mjs";
import { example, listFiles, readText, tempFolder } from "../support/files.mjs";
import { assertCommand, leaveField, press, shownJson } from "../support/viewer.mjs";

const server = await startServer();
const { openPage, close } = await startBrowser();
after(close);

const FILES = listFiles(example("campaign")).filter((name) => name.endsWith(".jsonl"));
const CAMPAIGN = tempFolder(
  Object.fromEntries(FILES.map((name) => [name, readText(example("campaign", name))])),
);

async function openCampaign(t) {
  const page = await openPage(t, server.url);
  await choose(
    page,
    FILES.map((name) => `${CAMPAIGN}/${name}`),
  );
  return page;
}

const findings = (page) => page.locator("section.findings").innerText();
const control = (page, label) => page.locator("#viewer-explore").getByLabel(label, { exact: true });

async function type(page, label, text) {
  await control(page, label).fill(text);
  await leaveField(page);
}

test("the winner follows the ticks and the names, and Undo brings it back", async (t) => {
  const page = await openCampaign(t);
  assert.match(await findings(page), /Osprey x1 has the highest output/u);
  await andSettle(page, () => control(page, "Show Osprey x1").uncheck());
  assert.match(await findings(page), /Kestrel x2 has the highest output/u);
  await type(page, "Name of Kestrel x2", "Two cards");
  assert.match(await findings(page), /Two cards has the highest output/u);
  await assertCommand(page, CAMPAIGN);
  await press(page, "Undo");
  await press(page, "Undo");
  assert.match(await findings(page), /Osprey x1 has the highest output/u);
});

test("capacity follows an objective, cost a price, and the chart its axes", async (t) => {
  const page = await openCampaign(t);
  await andSettle(page, () => page.getByLabel("Add an objective").selectOption("p99(tpot_ms)<="));
  const loads = async () => (await shownJson(page)).capacity.map(({ load }) => load);
  await type(page, "Limit of p99(tpot_ms)<=", "30");
  assert.deepEqual(await loads(), [64, 64, 32, 4]);
  await andSettle(page, () => control(page, "Move p99(tpot_ms)<=").press("End"));
  assert.deepEqual(await loads(), [128, 128, 128, 128]);

  await type(page, "Price of Merlin x1", "3.6");
  const priced = (await shownJson(page)).capacity.at(-1);
  assert.equal(
    (priced.cost_per_million_output_tokens * priced.output_throughput).toFixed(6),
    "1000.000000",
  );

  await andSettle(page, () => page.getByLabel("Horizontal axis").first().selectOption("ttft"));
  assert.match(await page.locator("figure.chart svg:visible").first().textContent(), /TTFT/u);
  await assertCommand(page, CAMPAIGN);
});
