// The viewer in an iframe: its URL, its messages, and hosts that restrict it.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { after, test } from "node:test";

import {
  assertAccessible,
  assertNoSideScroll,
  collapse,
  hostPage,
  saveFrom,
  startBrowser,
  startServer,
  STRICT_POLICY,
  styleOf,
  waitForState,
} from "../support/browser.mjs";
import { example, readText, tempFile } from "../support/files.mjs";
import { inquestJson, inquestOk } from "../support/run.mjs";
import { ARCHIVE, assertSameBytes, lastResultSection, requestTable } from "../support/web.mjs";

const bytes = fs.readFileSync(ARCHIVE);
const NAME = ARCHIVE.split("/").at(-1);
const files = {
  [NAME]: bytes,
  "a.csv": requestTable(),
  "b.csv": requestTable({ scale: 2 }),
  "private.json": '{"salary": confidential}',
  "login.json": (response) => response.writeHead(302, { Location: "login.html" }).end(),
  "login.html": hostPage("<form>Sign in</form>"),
  "denied.json": (response) => response.writeHead(403).end(),
};
const plain = await startServer({ files });
const open = await startServer({ files, headers: () => ({ "Access-Control-Allow-Origin": "*" }) });
const wiki = await startServer();
const { openPage, close } = await startBrowser();
after(close);

const SANDBOX = 'sandbox="allow-scripts allow-downloads"';

/** Frames the viewer in a page of another origin, which records the messages that it gets. */
async function openFramed(t, url, attributes = "") {
  wiki.files["page.html"] = hostPage(`
    <script>heard = []; addEventListener("message", (event) => heard.push(event.data))</script>
    <iframe title="Report" width="600" height="400" ${attributes} src="${url}"></iframe>`);
  const page = await openPage(t, `${wiki.url}page.html`);
  const hear = async (name) => {
    const isHeard = (type) => globalThis.heard.find((message) => message.type === type);
    return (await page.waitForFunction(isHeard, `inquest:${name}`)).jsonValue();
  };
  const send = (message) =>
    page.evaluate(({ files, ...rest }) => {
      const encoded = files?.map((f) => ({
        ...f,
        bytes: new TextEncoder().encode(f.bytes).buffer,
      }));
      globalThis.heard = [];
      frames[0].postMessage({ ...rest, files: encoded }, "*");
    }, message);
  return { page, frame: page.frameLocator("iframe"), hear, send };
}

async function messageAt(t, url) {
  const page = await openPage(t, url);
  return page.getByRole("alert").innerText();
}

test("is fully styled under a strict policy, without a worker", async (t) => {
  const headers = () => ({ "Content-Security-Policy": STRICT_POLICY });
  const strict = await startServer({ files, headers });
  const beforeLoad = (page) =>
    page.addInitScript(() => {
      globalThis.refused = [];
      addEventListener("securitypolicyviolation", (e) =>
        globalThis.refused.push(e.effectiveDirective),
      );
    });
  const page = await openPage(t, `${strict.url}?src=${NAME}`, { beforeLoad });
  await page.locator(".findings span[data-value]").first().click();
  assert.equal(await styleOf(page.getByRole("dialog"), "position"), "absolute");
  assert.equal(await styleOf(page.locator("td.number").first(), "text-align"), "right");
  const pdf = await saveFrom(page, page.getByRole("button", { name: "PDF" }));
  assertSameBytes(pdf.bytes, inquestOk(["report", ARCHIVE, "--format", "pdf"]).bytes, "the PDF");
  assert.equal(page.workers().length, 0);
  assert.deepEqual(await page.evaluate(() => globalThis.refused), ["worker-src"]);
});

test("works in a sandboxed frame of 600 by 400", async (t) => {
  const { page, frame, hear } = await openFramed(t, `${open.url}?src=${NAME}&embed=1`, SANDBOX);
  await hear("loaded");
  assert.equal(await frame.locator("#viewer-origin").innerText(), `From ${open.url}${NAME}`);
  assert.equal(await frame.locator(".side").isVisible(), false);
  await assertNoSideScroll(frame);
  const csv = await saveFrom(page, frame.getByRole("button", { name: "CSV" }));
  assertSameBytes(csv.bytes, inquestOk(["report", ARCHIVE, "--format", "csv"]).bytes, "the CSV");
});

test("takes bytes by message, in a sandbox whose host sends no CORS header", async (t) => {
  const { page, frame, hear, send } = await openFramed(t, `${plain.url}?embed=1`, SANDBOX);
  await hear("ready");
  await send({ type: "inquest:ping" });
  assert.deepEqual(await hear("ready"), { type: "inquest:ready", version: 1 });

  const options = { title: "Sent" };
  await send({ type: "inquest:load", files: [{ name: NAME, bytes: `${bytes}` }], options });
  await hear("loaded");
  assert.equal(await frame.locator(".inquest h1").innerText(), "Sent");
  const height = await frame.locator("html").evaluate((root) => root.scrollHeight);
  const isTold = (wanted) => globalThis.heard.some((m) => Math.abs(m.height - wanted) <= 1);
  await page.waitForFunction(isTold, height);

  await send({ type: "inquest:load", files: [{ name: "cut.json", bytes: '{"a": ]' }] });
  const { code, file, line } = await hear("error");
  assert.deepEqual([code, file, line], ["input", "cut.json", 1]);
  await send({ type: "inquest:load" });
  assert.equal((await hear("error")).code, "usage");
});

test("tells another origin nothing from inside a fetched file", async (t) => {
  const { frame, hear } = await openFramed(t, `${plain.url}?src=private.json`);
  const { code, message, line } = await hear("error");
  assert.deepEqual([code, message, line], ["input", "The viewer shows the cause.", undefined]);
  assert.match(await frame.getByRole("alert").innerText(), /private\.json:1:/);
});

test("works under a sub-path, with .wasm served as an octet stream", async (t) => {
  const headers = (name) =>
    /wasm$/.test(name) ? { "Content-Type": "application/octet-stream" } : {};
  const nested = await startServer({ files, headers, prefix: "/team/tools/inquest/" });
  const page = await openPage(t, `${nested.url}index.html?src=a.csv&src=${open.url}b.csv`);
  await waitForState(page, "report");
  assert.deepEqual((await page.locator("#viewer-origin").innerText()).split("\n"), [
    `From ${nested.url}a.csv`,
    `From ${open.url}b.csv`,
  ]);
  assert.equal(page.workers().length, 1);
});

test("a section alone keeps its identity limits and caveats", async (t) => {
  const section = lastResultSection(ARCHIVE);
  const page = await openPage(t, `${plain.url}?src=${NAME}&embed=1&theme=dark&section=${section}`);
  const text = collapse(await page.locator(".inquest").innerText());
  assert.equal(await page.locator("section.result").count(), 1);
  const ids = await page
    .locator("[data-value]")
    .evaluateAll((all) => all.map((e) => e.dataset.value));
  const { values, caveats } = inquestJson(["report", ARCHIVE]);
  const bound = values.filter(({ id }) => ids.includes(id)).flatMap((value) => value.caveats);
  assert.ok(bound.length > 0 && (await page.locator(".identity").isVisible()));
  for (const caveat of caveats.filter(({ id }) => bound.includes(id))) {
    assert.ok(text.includes(collapse(caveat.text)), caveat.text);
  }
  assert.equal(await styleOf(page.locator("html"), "color-scheme"), "dark");
  assert.equal(await styleOf(page.locator(".inquest"), "color-scheme"), "dark");
  await assertAccessible(page, "embedded");
});

test("a URL can ask for a comparison", async (t) => {
  const page = await openPage(t, `${plain.url}?base=a.csv&candidate=b.csv&slo=ttft_ms<=150`);
  await waitForState(page, "report");
  const { bytes } = await saveFrom(page, page.getByRole("button", { name: "JSON" }));
  const { task, options } = JSON.parse(bytes);
  assert.deepEqual([task, options], ["compare", [{ name: "slo", value: "ttft_ms<=150" }]]);
});

test("an embedded page says what it lacks", async (t) => {
  const page = await openPage(t, `${plain.url}?embed=1`);
  await page.getByText("Waiting for a file").waitFor();
  assert.match(await messageAt(t, `${plain.url}?embed=1&base=a.csv`), /candidate/);
});

test("sha256 refuses a file that has changed", async (t) => {
  const hash = createHash("sha256").update(bytes).digest("hex");
  const page = await openPage(t, `${plain.url}?src=${NAME}&sha256=${hash.toUpperCase()}`);
  assert.match(await page.locator("#viewer-origin:visible").innerText(), /expected SHA-256/);
  for (const query of [`src=a.csv&sha256=${hash}`, `src=${NAME}&sha256=`]) {
    await page.goto(`${plain.url}?${query}`);
    assert.match(await page.getByRole("alert").innerText(), /has changed/);
    assert.equal(await page.locator(".inquest").count(), 0);
  }
  assert.match(await messageAt(t, `${plain.url}?src=a.csv&src=b.csv&sha256=${hash}`), /each file/);
});

test("each failure to fetch names its cause", async (t) => {
  const causes = {
    "missing.json": /missing\.json: not found \(HTTP 404\)/,
    [`${wiki.url}index.html`]: /CORS.*Access-Control-Allow-Origin/,
    "login.json": /login page/,
    "denied.json": /HTTP 403.*Sign in/,
    "javascript:void(0)": /only http and https/,
  };
  for (const [src, cause] of Object.entries(causes)) {
    assert.match(await messageAt(t, `${plain.url}?embed=1&src=${src}`), cause);
  }
});

test("a file that fails to load refuses the report, unless it may be skipped", async (t) => {
  for (const query of [
    "src=missing.json&src=a.csv",
    "src=private.json&src=a.csv",
    "src=a.csv&meta=missing.json&skip-unreadable",
    "base=a.csv&candidate=b.csv&candidate=private.json",
  ]) {
    const page = await openPage(t, `${plain.url}?embed=1&${query}`);
    await waitForState(page, "error");
    assert.match(await page.getByRole("alert").innerText(), /(missing|private)\.json/);
    assert.equal(await page.locator(".inquest").count(), 0, query);
  }
  const page = await openPage(t, `${plain.url}?src=missing.json&src=a.csv&skip-unreadable`);
  await waitForState(page, "report");
  const { bytes } = await saveFrom(page, page.getByRole("button", { name: "JSON", exact: true }));
  assert.match(`${bytes}`, /missing\.json: not found \(HTTP 404\)/);
});

test("a message takes the API's options, and is answered with its errors", async (t) => {
  const { page, frame, hear, send } = await openFramed(t, `${plain.url}?embed=1`);
  await hear("ready");
  const load = (options) =>
    send({ type: "inquest:load", files: [{ name: "a.csv", bytes: requestTable() }], options });
  const meta = readText(example("meta.json"));
  const date = "2026-03-04T05:06:07Z";
  await load({ meta, date, slo: ["ttft_ms<=120"], "slo-target": 0.5 });
  await hear("loaded");
  const flags = ["--meta", example("meta.json"), "--date", date, "--slo=ttft_ms<=120"];
  const table = tempFile("a.csv", requestTable());
  const native = inquestOk(["report", table, ...flags, "--slo-target=0.5", "--format=html"]);
  const html = await saveFrom(page, frame.getByRole("button", { name: "HTML" }));
  assertSameBytes(html.bytes, native.bytes, "the HTML");

  for (const [options, cause] of [
    [{ paper: "a5" }, /a4 or letter/],
    [{ date: "yesterday" }, /expected a date/],
    [{ colour: "red" }, /unknown option "colour"/],
    [{ title: {} }, /takes text/],
  ]) {
    await load(options);
    const { code, message } = await hear("error");
    assert.equal(code, "usage");
    assert.match(message, cause);
  }
});

test("blocked WebAssembly names what to allow", async (t) => {
  const headers = () => ({ "Content-Security-Policy": "default-src 'self'" });
  const blocked = await startServer({ files, headers });
  assert.match(await messageAt(t, blocked.url), /blocks WebAssembly.*'wasm-unsafe-eval'/);
  const { frame, hear } = await openFramed(t, `${blocked.url}?src=a.csv&embed=1`);
  assert.equal((await hear("error")).code, "engine");
  assert.match(await frame.getByRole("alert").innerText(), /wasm-unsafe-eval/);
});

test("markup in a file, its name or a URL parameter stays text", async (t) => {
  const markup = '"><img src=x id=planted><b id=planted>';
  const rows = [1, 2, 3].map((n) => ({ name: `${markup}${n}`, [`${markup}_ms`]: n }));
  files[`${markup}.json`] = JSON.stringify({ title: markup, caveat: markup, rows });
  const quoted = encodeURIComponent(markup);
  const src = encodeURIComponent(`${quoted}.json`);
  for (const query of [
    `src=${src}&theme=${quoted}`,
    `src=a.csv&section=${quoted}`,
    `src=a.csv&sha256=${quoted}`,
  ]) {
    const page = await openPage(t, `${plain.url}?${query}`);
    await page.locator("main").getByText(markup).first().waitFor();
    assert.equal(await page.locator("#planted").count(), 0);
  }
});
