// <inquest-report> among a page's own layout and anchors, and with servers that misbehave.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { assertNoSideScroll, hostPage, startBrowser, startServer } from "../support/browser.mjs";
import { readText } from "../support/files.mjs";
import { ARCHIVE, requestTable } from "../support/web.mjs";

const { openPage, close } = await startBrowser();
after(close);

const SCRIPT = '<script src="inquest-element.js"></script>';
const ELEMENT = '<inquest-report src="run.json"></inquest-report>';

async function openWiki(t, body, { files, hash = "", ...options } = {}) {
  const data = { "run.json": readText(ARCHIVE), "a.csv": requestTable() };
  const server = await startServer({ files: { "page.html": hostPage(body), ...data, ...files } });
  return { ...server, page: await openPage(t, `${server.url}page.html${hash}`, options) };
}

const waitFor = (element, state) =>
  element.locator(`.message[data-state="${state}"]`).waitFor({ state: "attached" });

const jsonOf = async (element) =>
  JSON.parse(await element.evaluate(async (e) => new TextDecoder().decode(await e.render("json"))));

test("has a width in a flex row, a table's cell and a float, on a phone too", async (t) => {
  const { page } = await openWiki(
    t,
    `${SCRIPT}<div style="display: flex"><p>Notes</p>${ELEMENT}</div>
     <table><tr><td>Notes</td><td>${ELEMENT}</td></tr></table>
     <div style="float: left">${ELEMENT}</div>`,
  );
  for (const [width, least] of [
    [1000, 800],
    [380, 240],
  ]) {
    await page.setViewportSize({ width, height: 800 });
    for (const element of await page.locator("inquest-report").all()) {
      await waitFor(element, "report");
      assert.ok((await element.boundingBox()).width >= least);
    }
    await assertNoSideScroll(page);
  }
});

test("leaves the page's own anchors to the page, and keeps one below it in view", async (t) => {
  const filler = '<div style="height: 3000px"></div>';
  const body = `${SCRIPT}${ELEMENT}<h2 id="below">Below</h2>${filler}<h2 id="audit">Ours</h2>${filler}`;
  for (const hash of ["#audit", "#below"]) {
    const { page } = await openWiki(t, body, { hash });
    await waitFor(page, "report");
    assert.equal(await page.locator("inquest-report #audit").count(), 1);
    await page.waitForFunction(
      (id) => Math.abs(document.querySelector(id).getBoundingClientRect().top) < 2,
      hash,
    );
  }
});

test("takes properties that were set before its script loaded", async (t) => {
  const early = `<script>Object.assign(document.querySelector("inquest-report"),
    { src: "a.csv", reportTitle: "Early" })</script>`;
  const { page } = await openWiki(t, `<inquest-report></inquest-report>${early}${SCRIPT}`);
  assert.equal(await page.locator("article h1").innerText(), "Early");
  await page.locator("inquest-report").evaluate((element) => (element.reportTitle = "Late"));
  await page.locator("article h1", { hasText: "Late" }).waitFor();
});

test("gives up on a silent server, and tries again when src is set to the same", async (t) => {
  const stalls = { "mute.csv": () => {}, "half.csv": (response) => response.write("ttft_ms\n1\n") };
  const elements = Object.keys(stalls).map(
    (name) => `<inquest-report src="${name}" timeout="1"></inquest-report>`,
  );
  const { page, files } = await openWiki(t, SCRIPT + elements.join(""), { files: stalls });
  for (const element of await page.locator("inquest-report").all()) {
    await waitFor(element, "error");
    assert.match(await element.locator(".message").innerText(), /\.csv: .* nothing for 1 s/);
  }
  const element = page.locator("inquest-report").first();
  files["later.csv"] = (response) => response.writeHead(503).end();
  await element.evaluate((e) => Object.assign(e, { src: "later.csv", timeout: "" }).id);
  await element.getByText("HTTP 503").waitFor();
  files["later.csv"] = requestTable();
  await element.evaluate((e) => (e.src = "later.csv"));
  await waitFor(element, "report");
});

test("names files by their query or their header, and keeps a token out", async (t) => {
  const attachment = (response) =>
    response
      .setHeader("Content-Disposition", 'attachment; filename="night.csv"')
      .end(requestTable());
  const sources = ["download?f=a.csv&token=hidden", "download?f=b.csv", "download/7?token=hidden"];
  let served = 0;
  const download = (response) => response.end(requestTable({ seed: (served += 2) }));
  const { page } = await openWiki(
    t,
    `${SCRIPT}<inquest-report src="${sources.join("\n")}"></inquest-report>`,
    { files: { download, "download/7": attachment } },
  );
  await waitFor(page, "report");
  const report = await jsonOf(page.locator("inquest-report"));
  assert.deepEqual(report.sources.map(({ name }) => name).sort(), [
    "7/night.csv",
    "a.csv",
    "b.csv",
  ]);
  assert.doesNotMatch(JSON.stringify(report), /token=|=hidden/);
});

test("its script may name the engine's address", async (t) => {
  const script = SCRIPT.replace("<script", '<script data-engine-url="gone/engine.wasm"');
  const { page } = await openWiki(t, `${script}${ELEMENT}`);
  await waitFor(page, "error");
  assert.match(await page.locator(".message").innerText(), /gone\/engine\.wasm.*404/);
});
