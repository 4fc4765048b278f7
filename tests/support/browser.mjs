// A local server and one Chromium for a test file, and the steps that browser tests share.
import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import path from "node:path";

import { contentType, sendFile } from "../../tools/scripts/serve.mjs";
import { launchChromium } from "./chromium.mjs";
import { built } from "./files.mjs";

export const STRICT_POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'none'";

const STEP_TIMEOUT_MS = 60_000;

/**
 * Serves `folder` under `prefix`. `files` maps more paths to a body or to a handler, and
 * `headers(path)` gives headers for each answer.
 */
export async function startServer(settings = {}) {
  const { folder = built("web"), prefix = "/", files = {}, headers = () => ({}) } = settings;
  const requests = [];
  const server = http.createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = decodeURIComponent(pathname.slice(prefix.length));
    requests.push(`${request.method} ${name}`);
    response.setHeader("Content-Type", contentType(name.replace(/(^|\/)$/, "index.html")));
    Object.entries(headers(name)).forEach((header) => response.setHeader(...header));
    if (!pathname.startsWith(prefix)) {
      response.writeHead(404).end();
    } else if (typeof files[name] === "function") {
      files[name](response);
    } else if (name in files) {
      response.end(files[name]);
    } else {
      sendFile(response, folder, pathname.slice(prefix.length));
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  server.on("connection", (socket) => socket.unref());
  return { url: `http://127.0.0.1:${server.address().port}${prefix}`, files, requests };
}

/** Call `close` after the file's last test. A page that throws an error fails its test. */
export async function startBrowser() {
  const browser = await launchChromium();
  async function openPage(t, url, { beforeLoad, ...options } = {}) {
    const context = await browser.newContext({
      viewport: { width: 1360, height: 850 },
      ...options,
    });
    context.setDefaultTimeout(STEP_TIMEOUT_MS);
    const page = await context.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack));
    t.after(async () => {
      await context.close();
      assert.deepEqual(errors, []);
    });
    await beforeLoad?.(page);
    await page.goto(url);
    return page;
  }
  return { openPage, close: () => browser.close() };
}

/** A page of someone else's, with `body` in it. */
export const hostPage = (body) =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>Wiki</title><main>${body}</main>`;

/** `page` may be a frame locator too. The states are empty, loading, report and error. */
export const waitForState = (page, state) =>
  page.locator(`body[data-state="${state}"]`).waitFor({ state: "attached" });

export const waitForEngine = (page) =>
  page.locator("body[data-engine]").waitFor({ state: "attached" });

/** Does something that starts a new report, and waits until the page has answered. */
export async function andSettle(page, action) {
  await page.evaluate(() => {
    const { body } = document;
    body.removeAttribute("data-settled");
    new MutationObserver((changes, watcher) => {
      if (body.dataset.state !== "loading") {
        watcher.disconnect();
        body.setAttribute("data-settled", "");
      }
    }).observe(body, { attributeFilter: ["data-state"] });
  });
  await action();
  await page.locator("body[data-settled]").waitFor({ state: "attached" });
}

/** Chooses files or, with `input` "folder", a folder, by their paths. */
export const choose = (page, paths, input = "files") =>
  andSettle(page, () => page.setInputFiles(`#viewer-choose-${input}`, paths));

/** Drags files and folders from the disk, as the operating system does, onto a zone or the page. */
export async function dropFromDisk(page, files, zone) {
  const box = zone && (await page.locator(`[data-zone=${zone}]`).last().boundingBox());
  const place = box ? { x: box.x + 12, y: box.y + 12 } : { x: page.viewportSize().width - 4, y: 4 };
  const session = await page.context().newCDPSession(page);
  const drag = { ...place, data: { items: [], files, dragOperationsMask: 1 } };
  await andSettle(page, async () => {
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, ...drag });
    }
  });
}

/** Clicks a control and returns what it saves. */
export async function saveFrom(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return { name: download.suggestedFilename(), bytes: fs.readFileSync(await download.path()) };
}

export const download = (page, label) =>
  saveFrom(page, page.locator("#viewer-downloads").getByRole("button", { name: label }));

export async function assertAccessible(page, what) {
  const folder = path.dirname(createRequire(import.meta.url).resolve("axe-core"));
  await page.evaluate(fs.readFileSync(path.join(folder, "axe.min.js"), "utf8"));
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
  assert.deepEqual(found, [], what);
}

export async function assertNoSideScroll(page) {
  const excess = await page.locator("html").evaluate((root) => root.scrollWidth - root.clientWidth);
  assert.equal(excess, 0, "the page is wider than its window");
}

export const styleOf = (locator, property) =>
  locator.evaluate((element, name) => getComputedStyle(element).getPropertyValue(name), property);

/** Text with its white space collapsed, to compare the page's with the JSON output's. */
export const collapse = (text) => text.replace(/\s+/g, " ").trim();
