// The publisher's own words: title, author, date, notes and templates.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { example, readJson, readText, tempFile, tempFolder } from "../support/files.mjs";
import { inquest, inquestFiles, inquestOk, runOk } from "../support/run.mjs";

const ARCHIVE = example("observation-archive.json");
const TABLE = tempFile("run.csv", "ttft_ms\n10\n20\n30\n41\n");

const flat = (text) => text.replace(/\s+/gu, " ");
const withNotes = (notes) => ["report", TABLE, "--notes", tempFile("notes.md", notes)];
const htmlOf = (args) => inquestOk([...args, "--format", "html"]).stdout;

test("a quoted value is the computed one, with its unit and marks, in every document", () => {
  const files = inquestFiles([
    ...withNotes("We saw {{ttft.mean}} and *{{ ttft.p99 }}*."),
    "--author",
    "The team",
  ]);
  const pdf = flat(runOk("pdftotext", [files.pdf, "-"]).stdout);
  assert.match(pdf, /Commentary by The team/u);
  assert.match(pdf, /We saw 25\.25 ms.* and 40\.67 ms ?†/u);
  assert.match(flat(readText(files.md)), /We saw 25\.25 ms/u);
  assert.match(readText(files.html), /We saw <[^>]*data-value="ttft\.mean"/u);
});

test("an unknown id gives its line and the nearest ids", () => {
  const result = inquest(withNotes("# Title\n\nOne line,\nthen {{tfft.p50}}.\n"));
  assert.equal(result.status, 2);
  assert.match(
    result.stderr,
    /notes\.md:4: .*\{\{tfft\.p50\}\}; the nearest are \{\{ttft\.p50\}\}/u,
  );
});

test("raw HTML, script links and images stay text; braces in code are left alone", () => {
  const html = htmlOf(
    withNotes(
      "<script>alert(1)</script>\n\n[a](javascript:alert(2)) <img src=x> ![b](http://localhost/b.png) `{{x}}` [c](https://example.org/)",
    ),
  );
  assert.doesNotMatch(html, /<script|<img|href="javascript/u);
  assert.match(html, /&lt;script&gt;alert\(1\)/u);
  assert.match(html, /a \(javascript:alert\(2\)\)/u);
  assert.match(html, /<code>\{\{x\}\}<\/code>/u);
  assert.match(html, /href="https:\/\/example\.org\/"/u);
});

test("headings in notes skip no level and take no fixed id", () => {
  const html = htmlOf(withNotes("#### Identity\n\nx\n\n###### Deep\n\ny\n"));
  assert.match(html, /<h3[^>]*>(<[^>]*>)*Identity<.*<h4[^>]*>(<[^>]*>)*Deep</su);
  assert.equal(html.match(/ id="identity"/gu).length, 1);
});

test("notes saved as UTF-16 with CRLF give the same report", () => {
  const notes = "# Café\n\nMedian {{ttft.p50}}.\n";
  const saved = Buffer.from(`\uFEFF${notes.replaceAll("\n", "\r\n")}`, "utf16le");
  assert.equal(htmlOf(withNotes(saved)), htmlOf(withNotes(notes)));
});

test("notes nested without end are refused by name", () => {
  const result = inquest(withNotes(`${">".repeat(5000)} deep`));
  assert.equal(result.status, 2);
  assert.match(result.stderr, /notes\.md:1: .*nesting/u);
});

test("the templates, written out and read back, change nothing", () => {
  const folder = path.join(tempFolder(), "templates");
  inquestOk(["templates", "-o", folder]);
  assert.deepEqual(fs.readdirSync(folder).sort(), ["report.md", "style.css"]);
  assert.equal(htmlOf(["report", ARCHIVE, "--templates", folder]), htmlOf(["report", ARCHIVE]));
});

test("a template can add words and values, but cannot remove identity or caveats", () => {
  const folder = tempFolder({
    "report.md": "## Preface to {{title}}\n\nAll of {{requests.ok@scope=all}}.\n",
  });
  const markdown = flat(
    readText(
      inquestFiles(["report", ARCHIVE, "--templates", folder, "--title", "*Ours*"], ["md"]).md,
    ),
  );
  const archive = readJson(ARCHIVE);
  assert.match(markdown, /Preface to \\\*Ours\\\*/u);
  assert.match(markdown, /All of 936 requests/u);
  for (const text of [
    "Identity and limits",
    "not recorded",
    archive.identity_limit,
    archive.kv_observation.note,
    ...archive.method.instrumentation_limits,
  ]) {
    assert.ok(markdown.includes(text), text);
  }
});

test("a block slot inside a sentence is an error with its line", () => {
  const result = inquest([
    "report",
    TABLE,
    "--templates",
    tempFolder({ "report.md": "\n\nSee {{results}} here" }),
  ]);
  assert.equal(result.status, 2);
  assert.match(result.stderr, /report\.md:3: \{\{results\}\} must stand alone/u);
});

test("a date must be one that exists", () => {
  assert.match(htmlOf(["report", TABLE, "--date", "2028-02-29"]), /2028-02-29/u);
  assert.equal(inquest(["report", TABLE, "--date", "2027-02-29"]).status, 2);
  assert.equal(inquest(["report", TABLE, "--date", "29/02/2028"]).status, 2);
});

test("notes have pipe tables, whose cells hold values and inline markup", () => {
  const notes =
    "Before\n| # of runs | Mean |\n|:--|--:|\n| *a* \\| `b\\|c` | {{ttft.mean}} |\n| - short |\nAfter\n";
  const files = inquestFiles(withNotes(notes));
  const html = readText(files.html);
  assert.match(html, /<p>Before<\/p>.*From notes\.md, line 2\..*<p>After<\/p>/su);
  assert.match(html, /<th scope="col"># of runs<\/th><th scope="col" class="number[^>]*>Mean</u);
  assert.match(html, /<em>a<\/em> \| <code>b\|c<\/code><\/th><td[^>]*><[^>]*"ttft\.mean"/u);
  assert.match(html, /- short<\/th><td[^>]*><\/td>/u);
  assert.match(runOk("pdftotext", ["-layout", files.pdf, "-"]).stdout, /a \| b\|c +25\.25/u);
});
