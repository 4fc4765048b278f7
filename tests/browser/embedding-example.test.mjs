// examples/embedding works: a site built by real MkDocs, and the page that uses postMessage.
import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";

import { collapse, startBrowser, startServer, waitForState } from "../support/browser.mjs";
import { built, example, readText, tempFolder } from "../support/files.mjs";
import { inquestJson, runOk } from "../support/run.mjs";
import { ARCHIVE } from "../support/web.mjs";

const folder = path.join(tempFolder(), "site");
runOk(example("embedding", "build-site"), [ARCHIVE, folder], { env: { INQUEST_BUILD: built() } });
const site = await startServer({ folder, prefix: "/teams/serving/" });
const { openPage, close } = await startBrowser();
after(close);

const quoted = inquestJson(["report", ARCHIVE]).caveats.filter((c) => c.author === "archive");

/** Opens a page of the site, and keeps its theme from reaching any other host. */
function openSitePage(t, name) {
  const isOutside = (url) => url.protocol.startsWith("http") && !url.href.startsWith(site.url);
  const beforeLoad = (page) => page.route(isOutside, (route) => route.abort());
  return openPage(t, `${site.url}${name}`, { beforeLoad });
}

async function assertShowsCaveats(part) {
  // The viewer paints a report's opening one frame before the rest.
  await part.getByRole("heading", { name: "Method and sources" }).waitFor();
  const text = collapse(await part.innerText());
  assert.ok(quoted.length > 0);
  quoted.forEach((caveat) => assert.ok(text.includes(collapse(caveat.text)), caveat.text));
}

test("MkDocs shows the element", async (t) => {
  const page = await openSitePage(t, "");
  await assertShowsCaveats(page.locator("inquest-report article"));
});

test("MkDocs shows the iframe", async (t) => {
  const page = await openSitePage(t, "iframe/");
  await assertShowsCaveats(page.frameLocator("iframe").locator("article"));
});

test("MkDocs shows the Markdown, with its tables and figures", async (t) => {
  const page = await openSitePage(t, "report/");
  const main = page.getByRole("main");
  await assertShowsCaveats(main);
  const widths = await main.locator("img").evaluateAll((all) => all.map((i) => i.naturalWidth));
  assert.ok(widths.length > 0 && widths.every((width) => width > 0), `${widths}`);
  assert.ok((await main.locator("table").count()) > 0);
});

test("the postMessage example shows a report, and fits the frame to it", async (t) => {
  const files = { "messages.html": readText(example("embedding", "messages.html")) };
  const page = await openPage(t, `${(await startServer({ files })).url}messages.html`);
  await waitForState(page.frameLocator("iframe"), "report");
  await page.waitForFunction(() => document.querySelector("iframe").clientHeight > 1000);
});
