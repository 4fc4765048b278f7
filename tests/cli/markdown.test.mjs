// The Markdown output, as real parsers read it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { readText, tempFile } from "../support/files.mjs";
import { markdownReaders } from "../support/markup.mjs";
import { inquestFiles } from "../support/run.mjs";

const AWKWARD = [
  "<b>tag</b> </script> <!-- gone --> <https://example.org> a<=b",
  "*one* **two** _three_ __four__ ~five~ ~~six~~ `seven` $x$ 2*3*4",
  "[link](https://example.org) ![image](x.png) [[wiki]] [^1]",
  "[name]: https://example.org",
  "{1 + 1} {#id} {: .class}",
  "&amp; &#35; &copy; AT&T",
  "back\\slash \\* \\\\ \\| end\\",
  "a|b | c || d",
  "# heading #",
  "> quote",
  "- bullet",
  "+ bullet",
  "1. first",
  "2) second",
  "---",
  "===",
  "```js",
  "[ ] task",
  "[TOC]",
  "import x from 'y'",
  "export const z = 1",
  "https://example.org/_a_/*b* www.example.org/{c}",
  "two\n\n# lines",
];

/** A repeatable jumble of the characters that mean something in Markdown. */
function jumbles(count) {
  const pieces = [..."\\`*_{}[]()<>#+-.!|~$&;:=a1  ", "é", "](", "&lt"];
  let state = 1;
  const pick = () => {
    state = (state * 48271) % 2147483647;
    return pieces[state % pieces.length];
  };
  const texts = Array.from({ length: count }, () => Array.from({ length: 9 }, pick).join(""));
  return [...new Set(texts.map((text) => text.trim()))];
}

/** Puts each text in a table's cell and in a note; one is the title and one the status. */
function reportOn(texts) {
  const rows = texts.map((label, index) => ({ label, latency_ms: index + 1 }));
  const document = { title: texts[0], status: texts[1], notes: texts, rows };
  const file = tempFile("run.json", JSON.stringify(document));
  return readText(inquestFiles(["report", file, "--detail", "full", "--show", "/rows"], ["md"]).md);
}

const occurrences = (text, part) => text.split(part).length - 1;
const count = (tags, name) => tags.filter((tag) => tag === name).length;

for (const [name, read] of Object.entries(markdownReaders)) {
  test(`${name} shows awkward text as typed, in notes and in cells`, () => {
    const { text, tags } = read(reportOn(AWKWARD));
    const shown = text.replace(/\n +/g, "\n");
    for (const typed of AWKWARD) {
      assert.ok(occurrences(shown, typed) >= 2, `${typed}\n${shown}`);
    }
    const plain = read(
      reportOn(AWKWARD.map((typed, index) => `plain words ${index}`.padEnd(typed.length, "x"))),
    ).tags;
    for (const tag of new Set(tags.filter((each) => each !== "br" && each !== "a"))) {
      assert.equal(count(tags, tag), count(plain, tag), `number of <${tag}> elements`);
    }
  });

  test(`${name} shows jumbled punctuation as typed`, () => {
    const texts = jumbles(40);
    const { text } = read(reportOn(texts));
    assert.deepEqual(
      texts.filter((typed) => occurrences(text, typed) < 2),
      [],
    );
  });

  test(`${name} reads the table in a folded appendix`, () => {
    const figures = { latency_ms: { min: 1, p50: 2, p95: 3, max: 4 } };
    const file = tempFile("run.json", JSON.stringify(figures));
    const { text, tags } = read(
      readText(inquestFiles(["report", file, "--detail", "full"], ["md"]).md),
    );
    assert.ok(tags.includes("details") && tags.includes("table"));
    assert.ok(!text.includes("| :--"), text);
  });
}

test("ordinary prose is not escaped, so it can be found in the raw file", () => {
  const texts = [
    "ttft_all_ms is sorted; p95 > p50, and a < b (see run #3).",
    "About ~5 % [estimated] of R&D's runs cost $4 - or 2 * 3 of them!",
    "See https://example.org/a_b and C:\\runs\\first.",
  ];
  const markdown = reportOn(texts);
  for (const typed of texts) {
    assert.ok(markdown.includes(typed), typed);
  }
});

test("each figure is a file beside the Markdown", () => {
  const file = tempFile("run.csv", "ttft_ms,e2e_ms\n100,900\n120,950\n150,990\n");
  const { md } = inquestFiles(["report", file], ["md"]);
  const names = [...readText(md).matchAll(/^!\[.+\]\((.+)\)$/gm)].map((match) => match[1]);
  assert.ok(names.length > 0);
  for (const name of names) {
    assert.ok(fs.existsSync(path.join(path.dirname(md), name)), name);
  }
});
