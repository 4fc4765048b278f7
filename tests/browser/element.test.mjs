// <inquest-report> in someone else's page.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";

import {
  assertAccessible,
  hostPage,
  startBrowser,
  startServer,
  STRICT_POLICY,
  styleOf,
} from "../support/browser.mjs";
import { inquestOk } from "../support/run.mjs";
import { ARCHIVE, lastResultSection, requestTable } from "../support/web.mjs";

const { openPage, close } = await startBrowser();
after(close);

const SCRIPT = '<script src="inquest-element.js"></script>';

/** The events do not bubble, so the page catches them on their way down. */
function recordEvents() {
  globalThis.events = [];
  const record = ({ type, target, detail }) =>
    target.localName === "inquest-report" && globalThis.events.push(detail?.code ?? type);
  ["load", "error"].forEach((type) => document.addEventListener(type, record, true));
}

async function openWiki(t, body, policy) {
  const server = await startServer({
    prefix: "/wiki/",
    files: {
      "page.html": hostPage(body),
      "run.json": fs.readFileSync(ARCHIVE),
      "a.csv": requestTable(),
      "b.csv": requestTable({ scale: 2 }),
      "bare.csv": "ttft\n0.1\n0.3\n",
    },
    headers: () => (policy ? { "Content-Security-Policy": policy } : {}),
  });
  const beforeLoad = (page) => page.addInitScript(recordEvents);
  const page = await openPage(t, `${server.url}page.html`, { beforeLoad });
  const events = async (count) => {
    while ((await page.evaluate(() => globalThis.events.length)) < count) {
      await page.waitForTimeout(20);
    }
    return page.evaluate(() => globalThis.events.splice(0));
  };
  return { page, server, events };
}

test("several share a page and one engine, and styles leak neither way", async (t) => {
  const style = `<style>
    main { letter-spacing: 3px; text-transform: uppercase; }
    td, .number { color: rgb(200, 0, 0) !important; }</style>`;
  const { page, server, events } = await openWiki(
    t,
    `${style}${SCRIPT}<h1>Wiki</h1><p class="inquest" id="own">Ours</p>
     <inquest-report src="run.json">Fallback</inquest-report>
     <inquest-report src="a.csv" theme="dark"></inquest-report>`,
  );
  assert.deepEqual(await events(2), ["load", "load"]);
  assert.equal(server.requests.filter((line) => line.endsWith(".wasm")).length, 1);
  assert.equal(page.workers().length, 1);
  assert.doesNotMatch(await page.locator("main").innerText(), /fallback/i);

  const cell = page.locator("inquest-report td.number").first();
  assert.notEqual(await styleOf(cell, "color"), "rgb(200, 0, 0)");
  assert.equal(await styleOf(cell, "letter-spacing"), "normal");
  assert.equal(await styleOf(cell, "text-transform"), "none");
  assert.equal(await styleOf(page.locator("#own"), "max-width"), "none");
  assert.equal(await styleOf(page.locator("article").last(), "color-scheme"), "dark");

  await page.locator(".contents a").first().click();
  assert.ok((await page.evaluate(() => scrollY)) > 0 && !page.url().includes("#"));
  await assertAccessible(page, "two elements");
});

test("follows its attributes", async (t) => {
  const { page, server, events } = await openWiki(
    t,
    `<script type="module" src="inquest-element.js"></script>
     <inquest-report src="run.json"></inquest-report>`,
  );
  const element = page.locator("inquest-report");
  const set = (properties) => element.evaluate((e, p) => void Object.assign(e, p), properties);
  await events(1);
  await set({ section: lastResultSection(ARCHIVE), theme: "dark" });
  assert.deepEqual(await events(1), ["load"]);
  assert.equal(await page.locator("section.result").count(), 1);
  assert.ok(await page.locator(".identity").isVisible());
  assert.equal(await styleOf(page.locator("article"), "color-scheme"), "dark");
  assert.equal(server.requests.filter((line) => line.endsWith("run.json")).length, 1);

  await set({ src: "gone.json", section: "" });
  assert.deepEqual(await events(1), ["fetch"]);
  assert.match(await element.locator(".message").innerText(), /404/);
  await set({ src: "a.csv", sha256: "00" });
  assert.deepEqual(await events(1), ["changed"]);

  await element.evaluate(async (e) => {
    Object.assign(e, { src: "run.json", sha256: "" });
    await new Promise((resolve) => setTimeout(resolve));
    e.src = "a.csv";
  });
  await page.locator(".byline, h1", { hasText: "a.csv" }).first().waitFor();
  const csv = await element.evaluate(async (e) => new TextDecoder().decode(await e.render("csv")));
  const native = inquestOk(["report", "-", "--format", "csv"], { input: requestTable() }).stdout;
  assert.equal(csv, native.replaceAll("stdin", "a.csv"));
});

test("takes a comparison's files and the options as attributes", async (t) => {
  const { page, events } = await openWiki(
    t,
    `${SCRIPT}<inquest-report src="bare.csv"></inquest-report>`,
  );
  const element = page.locator("inquest-report");
  const jsonAfter = async (properties) => {
    await element.evaluate((e, p) => void Object.assign(e, p), properties);
    assert.deepEqual(await events(1), ["load"]);
    return JSON.parse(
      await element.evaluate(async (e) => new TextDecoder().decode(await e.render("json"))),
    );
  };
  assert.deepEqual(await events(1), ["units"]);
  const { values } = await jsonAfter({ unit: "ttft=s" });
  assert.equal(values.find((v) => v.metric === "ttft" && v.stat === "mean").value, 200);

  const sides = { src: "", unit: "", base: "a.csv", candidate: "b.csv" };
  const { task, options } = await jsonAfter({
    ...sides,
    slo: "ttft_ms<=150\n e2e_ms<=900",
    sloTarget: 0.9,
  });
  assert.deepEqual(
    [task, ...options.map(({ value }) => value)],
    ["compare", "ttft_ms<=150", "e2e_ms<=900", "0.9"],
  );
});

test("is fully styled under a strict policy", async (t) => {
  const body = `${SCRIPT}<inquest-report src="run.json"></inquest-report>`;
  const { page, events } = await openWiki(t, body, STRICT_POLICY);
  assert.deepEqual(await events(1), ["load"]);
  assert.equal(await styleOf(page.locator("td.number").first(), "text-align"), "right");
  await page.locator(".findings span[data-value]").first().click();
  assert.match(await page.getByRole("dialog").innerText(), /run\.json/);
});

test("works with its script on another origin", async (t) => {
  const assets = await startServer({ headers: () => ({ "Access-Control-Allow-Origin": "*" }) });
  const script = `<script src="${assets.url}inquest-element.js"></script>`;
  const { page, events } = await openWiki(
    t,
    `${script}<inquest-report src="a.csv"></inquest-report>`,
  );
  assert.deepEqual(await events(1), ["load"]);
  assert.equal(page.workers().length, 1);
});

test("keeps its children when WebAssembly is blocked", async (t) => {
  const body = `${SCRIPT}<inquest-report src="run.json"><a href="r.pdf">The PDF</a></inquest-report>`;
  const { page, events } = await openWiki(t, body, "default-src 'self'");
  assert.deepEqual(await events(1), ["engine"]);
  assert.ok(await page.getByRole("link", { name: "The PDF" }).isVisible());
  assert.match(await page.locator(".message").innerText(), /wasm-unsafe-eval/);
});
