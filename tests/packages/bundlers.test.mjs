// The packed npm package, built by each bundler with no configuration, shows a report in a browser.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import * as esbuild from "esbuild";
import * as vite from "vite";
import webpack from "webpack";

import { hostPage, saveFrom, startBrowser, startServer } from "../support/browser.mjs";
import { archive } from "../support/dist.mjs";
import { built, tempFile, tempFolder } from "../support/files.mjs";
import { recipes } from "../support/recipes.mjs";
import { inquestOk, runOk } from "../support/run.mjs";
import { ARCHIVE, assertSameBytes } from "../support/web.mjs";

const [PROGRAM, NAMING_THE_ENGINE] = recipes("docs/javascript.md", "With a bundler", "js");
const [BODY] = recipes("docs/javascript.md", "With a bundler", "html");

const run = fs.readFileSync(ARCHIVE);
const expected = inquestOk(["report", tempFile("run.json", run), "--format=pdf"]).bytes;
const pageWith = (script) => hostPage(`${BODY}<script ${script}></script>`);

const project = tempFolder({
  "package.json": '{"type": "module"}',
  "index.html": pageWith('type="module" src="/src/index.js"'),
  "src/index.js": PROGRAM,
  "src/named.js": `${NAMING_THE_ENGINE}\n${PROGRAM}`,
  "src/server.js": 'import "inquest/element"; export { version } from "inquest";',
  "public/run.json": run,
});
const installing = ["install", "--offline", "--no-audit", "--no-fund", archive(".tgz")];
runOk("npm", installing, { cwd: project });

const { openPage, close } = await startBrowser();
after(close);

/** The element shows the report, from a worker, and the API gives the command line's PDF. */
async function assertWorks(t, url) {
  const page = await openPage(t, url);
  await page.locator("inquest-report article h1").waitFor();
  assert.equal(page.workers().length, 1);
  const { bytes } = await saveFrom(page, page.locator("#pdf[href]"));
  assertSameBytes(bytes, expected, "the PDF");
}

function serve(folder, script, more = {}) {
  const files = { "page.html": pageWith(script), "run.json": run, ...more };
  return startServer({ folder, files });
}

async function buildWithEsbuild(entry, options = {}) {
  const outdir = tempFolder();
  const entryPoints = [path.join(project, "src", entry)];
  const { warnings } = await esbuild.build({ entryPoints, outdir, bundle: true, ...options });
  assert.deepEqual(warnings, []);
  return outdir;
}

const VITE = { root: project, logLevel: "error" };

test("vite build", async (t) => {
  await vite.build(VITE);
  await assertWorks(t, (await startServer({ folder: path.join(project, "dist") })).url);
});

test("Vite's development server, for a browser and for server rendering", async (t) => {
  const server = await vite.createServer({ ...VITE, server: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await server.listen();
  await assertWorks(t, server.resolvedUrls.local[0]);
  const { version } = await server.ssrLoadModule("/src/server.js");
  assert.equal(`inquest ${await version()}\n`, inquestOk(["--version"]).stdout);
});

test("webpack", async (t) => {
  const output = { path: tempFolder() };
  const stats = await new Promise((resolve, reject) =>
    webpack({ context: project, mode: "production", output }, (error, result) =>
      error ? reject(error) : resolve(result),
    ),
  );
  const { errors, warnings } = stats.toJson("errors-warnings");
  const others = warnings.filter(({ message }) => !/size limit|performance/.test(message));
  assert.deepEqual([...errors, ...others], []);
  await assertWorks(t, `${(await serve(output.path, 'src="main.js"')).url}page.html`);
});

test("esbuild", async (t) => {
  const { url } = await serve(await buildWithEsbuild("index.js"), 'src="index.js"');
  await assertWorks(t, `${url}page.html`);
});

test("a host that names the engine's address is sent no other", async (t) => {
  const folder = await buildWithEsbuild("named.js", { format: "esm", splitting: true });
  const engine = { "static/inquest.wasm": fs.readFileSync(built("web", "inquest.wasm")) };
  const { url, requests } = await serve(folder, 'type="module" src="named.js"', engine);
  await assertWorks(t, `${url}page.html`);
  assert.ok(requests.includes("GET static/inquest.wasm"));
  assert.ok(fs.readdirSync(folder).some((name) => name.includes("packed")));
  assert.ok(!requests.some((line) => line.includes("packed")));
});
