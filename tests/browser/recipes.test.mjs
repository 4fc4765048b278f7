// The recipes of docs/embedding.md, as they are written, with a local server for their tools' host.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { collapse, hostPage, startBrowser, startServer, styleOf } from "../support/browser.mjs";
import { built, example, readText, tempFolder } from "../support/files.mjs";
import { recipes } from "../support/recipes.mjs";
import { inquestJson, program, runOk } from "../support/run.mjs";
import { ARCHIVE } from "../support/web.mjs";

const recipe = (heading, language) => recipes("docs/embedding.md", heading, language)[0];

const [OWN_POLICY, OTHER_POLICY, CORS] = recipes(
  "docs/embedding.md",
  "What the host must allow",
  "http",
);
const TABLE = example("requests.csv");
const DATA = { "run.json": readText(ARCHIVE), "requests.csv": readText(TABLE) };
const env = { PATH: `${path.dirname(program)}${path.delimiter}${process.env.PATH}` };

const { openPage, close } = await startBrowser();
after(close);

const headersOf = (lines) =>
  Object.fromEntries(
    lines.map((line) =>
      line
        .trim()
        .match(/^(.*?): (.*)/)
        .slice(1),
    ),
  );

/** The viewer under /inquest/, with a run under /runs/. */
async function startTools(...lines) {
  const folder = tempFolder({ "runs/run.json": DATA["run.json"] });
  fs.cpSync(built("web"), path.join(folder, "inquest"), { recursive: true });
  const server = await startServer({ folder, headers: () => headersOf(lines) });
  const localise = (text) => text.replaceAll("https://tools.example.com", server.url.slice(0, -1));
  return { ...server, localise };
}

async function openWiki(t, body, ...lines) {
  const files = { ...DATA, "page.html": hostPage(body) };
  const { url } = await startServer({
    folder: tempFolder(),
    files,
    headers: () => headersOf(lines),
  });
  return openPage(t, `${url}page.html`);
}

const { title } = inquestJson(["report", "run.json"], { cwd: tempFolder(DATA) });

async function assertShowsReport(place) {
  assert.equal(await place.locator("article h1").innerText(), title);
}

test("the element from another origin, under its policy, with the header and without", async (t) => {
  for (const lines of [[CORS], []]) {
    const { localise, requests } = await startTools(...lines);
    const page = await openWiki(t, localise(recipe("The element", "html")), localise(OTHER_POLICY));
    await assertShowsReport(page);
    assert.equal(page.workers().length, 1);
    assert.equal(requests.includes("GET inquest/inquest-engine.js"), lines.length === 0);
  }
});

test("the sandboxed iframe under its policy, with the header", async (t) => {
  const { localise } = await startTools(OWN_POLICY, CORS);
  const page = await openWiki(t, localise(recipe("An iframe", "html")));
  await assertShowsReport(page.frameLocator("iframe"));
});

test("without the header it names what is missing, answers a ping, and takes a message", async (t) => {
  const { localise } = await startTools(OWN_POLICY);
  const page = await openWiki(t, localise(recipe("An iframe", "html")));
  const frame = page.frameLocator("iframe");
  assert.ok((await frame.getByRole("alert").innerText()).includes(CORS.trim()));

  const ask = (message, answer) =>
    new Promise((resolve) => {
      addEventListener("message", ({ data }) => data.type === answer && resolve());
      frames[0].postMessage(message, "*");
    });
  const files = [{ name: "run.json", bytes: DATA["run.json"] }];
  await page.evaluate(`(${ask})({ type: "inquest:ping" }, "inquest:ready")`);
  await page.evaluate(
    `(${ask})(${JSON.stringify({ type: "inquest:load", files })}, "inquest:loaded")`,
  );
  await assertShowsReport(frame);
});

test("the addresses for Confluence and Notion", async (t) => {
  const { localise } = await startTools();
  for (const address of new Set([recipe("Confluence", ""), recipe("Notion", "")])) {
    await assertShowsReport(await openPage(t, localise(address.trim())));
  }
});

/** Each caveat of each value that `place` shows is there in full. */
async function assertKeepsCaveats(place, file) {
  const { values, caveats } = inquestJson(["report", file]);
  const marks = place.locator("[data-value]");
  await marks.first().waitFor({ state: "attached" });
  const ids = await marks.evaluateAll((all) => all.map((mark) => mark.dataset.value));
  const bound = values.filter(({ id }) => ids.includes(id)).flatMap((value) => value.caveats);
  const text = collapse(await place.textContent());
  assert.ok(bound.length > 0);
  for (const caveat of caveats.filter(({ id }) => bound.includes(id))) {
    assert.ok(text.includes(collapse(caveat.text)), caveat.text);
  }
}

test("one answer: a brief report, a figure and a value, each with its caveats", async (t) => {
  const { localise } = await startTools();
  const script = localise(recipe("The element", "html")).split("\n")[0];
  const page = await openWiki(t, `${script}${recipe("One answer", "html")}`);
  const [brief, figure, value] = await page.locator("inquest-report").all();

  await assertKeepsCaveats(brief.locator("article"), ARCHIVE);
  const html = await brief.evaluate(async (e) => new TextDecoder().decode(await e.render("html")));
  const args = ["report", "run.json", "--detail=brief", "--format=html"];
  assert.equal(html, runOk(program, args, { cwd: tempFolder(DATA) }).stdout);

  await figure.locator("figure").first().waitFor();
  assert.equal(await figure.locator("figure.chart").count(), 1);
  await assertKeepsCaveats(figure.locator("article"), ARCHIVE);

  const { values, caveats } = inquestJson(["report", TABLE]);
  const p99 = values.find(({ id }) => id === "ttft.p99");
  const phrase = await value.getByRole("button").innerText();
  assert.ok(Math.abs(parseFloat(phrase) / p99.value - 1) < 0.005, phrase);
  assert.ok(phrase.includes(caveats.find(({ id }) => id === p99.caveats[0]).label), phrase);
  assert.equal(await styleOf(value, "display"), "inline");
  await value.getByRole("button").click();
  await assertKeepsCaveats(value.locator("dialog[open] article"), TABLE);
});

test("one answer in an iframe", async (t) => {
  const { url } = await startServer({ files: DATA });
  for (const [query, file, charts] of [
    ["src=run.json&figure=figure-ttft-distribution", ARCHIVE, 1],
    ["src=requests.csv&value=ttft.p99", TABLE, 0],
  ]) {
    const page = await openPage(t, `${url}?embed=1&${query}`);
    await assertKeepsCaveats(page.locator("article"), file);
    assert.equal(await page.locator("figure.chart").count(), charts);
  }
});

test("the element in MkDocs", async (t) => {
  const cwd = tempFolder({
    "mkdocs.yml": "site_name: Notes\ntheme: {name: mkdocs, highlightjs: false}\n",
    "docs/latency.md": recipe("MkDocs", "html"),
    "docs/run.json": DATA["run.json"],
  });
  fs.cpSync(built("web"), path.join(cwd, "docs/inquest"), { recursive: true });
  runOk("mkdocs", ["build", "--quiet", "--strict"], { cwd });
  const { url } = await startServer({ folder: path.join(cwd, "site"), prefix: "/team/" });
  const isOutside = ({ protocol, href }) => protocol.startsWith("http") && !href.startsWith(url);
  const beforeLoad = (page) => page.route(isOutside, (route) => route.abort());
  await assertShowsReport(await openPage(t, `${url}latency/`, { beforeLoad }));
});

test("the element of the recipe for Docusaurus", async (t) => {
  const { url, files } = await startTools();
  const script = '<script src="/inquest/inquest-element.js"></script>';
  Object.assign(files, DATA, { "docs/page.html": hostPage(script + recipe("Docusaurus", "html")) });
  await assertShowsReport(await openPage(t, `${url}docs/page.html`));
});

test("the commands for a static page write every file that it refers to", () => {
  const cwd = tempFolder(DATA);
  runOk("git", ["init", "--quiet"], { cwd });
  for (const [heading, page] of [
    ["Markdown and SVG", "report.md"],
    ["GitHub and GitLab", "reports/latency.md"],
  ]) {
    runOk("sh", ["-ec", recipe(heading, "sh")], { cwd, env });
    const images = [...readText(cwd, page).matchAll(/\]\(([^)]+\.svg)\)/g)];
    assert.ok(images.length > 0);
    images.forEach(([, name]) => assert.match(readText(cwd, path.dirname(page), name), /<svg/));
  }
});
