// What a site holds.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import { ARCHIVE, servingRun } from "../support/archive.mjs";
import { listFiles, needsShared, readText, shared, tempFolder } from "../support/files.mjs";
import { readHtml } from "../support/markup.mjs";
import { inquest, inquestOk } from "../support/run.mjs";

function build(folder, ...options) {
  const out = path.join(tempFolder(), "site");
  inquestOk(["site", folder, "-o", out, ...options]);
  return out;
}

const pages = (site) => listFiles(path.join(site, "reports")).filter((n) => n.endsWith(".html"));
const textOf = (site, name) => readHtml(readText(site, name)).text;

const site = build(tempFolder(ARCHIVE), "--title", "Serving lab");

test("a sweep is one investigation, and unlike files are one each", () => {
  const slugs = ["one-summary", "raw-edited", "raw-requests", "sweep-c1", "sweep-other-model"];
  assert.deepEqual(
    listFiles(path.join(site, "reports")),
    [...slugs, "tude-1-analysis", "two-summary"].flatMap((slug) => [`${slug}.html`, `${slug}.pdf`]),
  );
  assert.match(textOf(site, "reports/sweep-c1.html"), /c4\.json/);
  assert.doesNotMatch(textOf(site, "reports/sweep-c1.html"), /auk-13b|Serving lab/);
});

test("the index lists each investigation, and each unreadable file with its reason", () => {
  const { text, tags } = readHtml(readText(site, "index.html"));
  assert.match(text, /Serving lab[^]*7 investigations from 8 files\. 1 has a contradiction\./);
  assert.match(text, /2026-03-01.*wren-7b.*not recorded/);
  assert.match(text, /raw\/cut\.json.*cut\.json:1:\d+: \S/);
  assert.ok(text.includes("First <b>summary</b>") && !tags.includes("b"));
});

test("lineage is by hash, across folders and in both directions", () => {
  const citing = textOf(site, "reports/tude-1-analysis.html");
  assert.match(citing, /cites raw\/requests\.csv: the hash matches/);
  assert.match(citing, /cites raw\/edited\.csv: contradicted/);
  assert.doesNotMatch(
    citing,
    /cites \w+\/summary\.json/,
    "a name that recurs elsewhere is no link",
  );
  assert.match(textOf(site, "index.html"), /1 contradicted 1 recomputed 1 uncheckable/);
  assert.match(textOf(site, "reports/raw-requests.html"), /is cited by étude #1\/analysis\.json/);
});

test("every link is relative and leads to something", () => {
  const files = new Set(listFiles(site));
  for (const name of [...files].filter((each) => each.endsWith(".html"))) {
    for (const [, file, id] of readText(site, name).matchAll(
      / (?:href|src)="([^"#]*)#?([^"]*)"/g,
    )) {
      const target = file ? path.join(path.dirname(name), file) : name;
      assert.ok(files.has(target), `${name}: ${file}`);
      assert.ok(!id || readText(site, target).includes(` id="${id}"`), `${name}: ${file}#${id}`);
    }
  }
});

test("a site's PDFs verify on their own", () => {
  inquestOk(["verify", path.join(site, "reports/sweep-c1.pdf")]);
  inquestOk(["verify", path.join(site, "reports/tude-1-analysis.pdf")]);
});

test("names that read alike get pages of their own", () => {
  const names = ["a b.json", "A-B.json", "a/b.json", "中.json", "文.json"];
  const files = names.map((name, index) => [name, JSON.stringify({ title: `Title ${index}` })]);
  assert.equal(pages(build(tempFolder(Object.fromEntries(files)))).length, names.length);
});

test("a tree with nothing readable gives an index that says why", () => {
  const empty = build(tempFolder({ "a.json": "{", "b.json": "" }));
  assert.match(textOf(empty, "index.html"), /0 investigations.*2 files could not be read/);
});

test("a bad sidecar is an error, not a reason to list every file as unreadable", () => {
  const cwd = tempFolder({ "runs/a.json": servingRun("m", 1, 9), "meta.json": "{" });
  const { status, stderr } = inquest(["site", "runs", "-o", "out", "--meta", "meta.json"], { cwd });
  assert.equal(status, 2);
  assert.match(stderr, /meta\.json/);
});

test("the repeats of a large folder share one page", () => {
  const files = Array.from({ length: 205 }, (_, i) => [`${i}.json`, servingRun("m", 1, 100 + i)]);
  const large = build(tempFolder(Object.fromEntries(files)));
  assert.match(textOf(large, "index.html"), /1 investigation from 205 files/);
});

test("records and their summary share a page", needsShared, () => {
  assert.equal(pages(build(shared("artifacts", "harnesses", "llmperf"))).length, 1);
});
