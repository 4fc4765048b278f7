// What a screen reader and a viewer's side panels are given: tags, bookmarks, links and metadata.
import assert from "node:assert/strict";
import { test } from "node:test";

import { example, tempFile } from "../support/files.mjs";
import {
  AWKWARD_TITLE,
  awkwardReport,
  descendants,
  objectsOf,
  pageTexts,
  pdfOf,
  pdfText,
  spaced,
  structureOf,
  tableFile,
} from "../support/pdf.mjs";
import { inquestOk, runOk } from "../support/run.mjs";

const PDF = pdfOf(example("observation-archive.json"), "--notes", example("notes.md"));
const AWKWARD = pdfOf(...awkwardReport(), "--date", "2028-02-29");
const elements = descendants(structureOf(PDF));
const { pages, outlines, objects } = objectsOf(PDF);
const texts = pageTexts(PDF, "-raw");

const ofType = (type, among = elements) => among.filter((element) => element.type === type);
const childTypes = (element) => element.children.map((child) => child.type);
const isHeading = (element) => /^H\d$/.test(element.type);
const pageOf = (destination) => pages.findIndex((page) => page.object === destination[0]);
const qpdfText = (value) => spaced(value.replace(/^u:/, ""));
const letters = (text) => text.replace(/\P{L}/gu, "");

test("there is one title, and no heading skips a level", () => {
  for (const all of [elements, descendants(structureOf(AWKWARD))]) {
    const levels = all.filter(isHeading).map((heading) => Number(heading.type[1]));
    assert.equal(levels.lastIndexOf(1), 0);
    assert.ok(levels.includes(3));
    levels.slice(1).forEach((level, i) => assert.ok(level <= levels[i] + 1, levels.join()));
  }
});

test("findings, identity and caveats are lists of labels and bodies", () => {
  const lists = ofType("L");
  assert.match(lists[0].children[0].text, /median TTFT goes from/);
  assert.equal(lists[1].children[0].children[0].text, "Model");
  assert.match(lists[2].text, /Every number in this file is invented/);
  for (const item of lists.flatMap((list) => list.children)) {
    assert.deepEqual([item.type, ...childTypes(item)], ["LI", "Lbl", "LBody"]);
  }
});

test("a table has a caption, one row of header cells with their scope, and even rows", () => {
  assert.ok(ofType("Table").length >= 5);
  for (const table of ofType("Table")) {
    const [caption, header, ...rows] = table.children;
    assert.match(`${caption.type} ${caption.text}`, /^Caption Table \d+/);
    assert.deepEqual(new Set(childTypes(header)), new Set(["TH"]));
    for (const row of rows) {
      assert.equal(row.children.length, header.children.length);
      assert.ok(childTypes(row).includes("TD"));
    }
  }
  const scopes = objects.filter((o) => o["/S"] === "/TH").map((o) => o["/A"]["/Scope"]);
  assert.deepEqual(new Set(scopes), new Set(["/Column", "/Row"]));
});

test("a figure's alternative text states its section's finding", () => {
  const findings = ofType("Sect").flatMap((section) =>
    ofType("Figure", descendants(section)).map(() => spaced(section.children[0].text)),
  );
  const figures = objects.filter((object) => object["/S"] === "/Figure");
  assert.ok(findings.length >= 4);
  assert.equal(figures.length, findings.length);
  figures.forEach((figure, i) =>
    assert.ok(qpdfText(figure["/Alt"]).includes(findings[i]), findings[i]),
  );
});

test("the tags give all the text in the pages' order, without headers and footers", () => {
  const body = texts.map((text, i) => (i === 0 ? text : text.replace(/^.*?\(invented data\)/, "")));
  const tagged = spaced(structureOf(PDF).text);
  assert.doesNotMatch(tagged, /page \d+ of \d+|Source SHA-256|, continued/);
  const onPages = letters(body.join(""));
  let position = 0;
  for (const leaf of elements.filter((element) => element.children.length === 0)) {
    position = onPages.indexOf(letters(leaf.text), position);
    assert.ok(position >= 0, leaf.text);
  }
});

test("each heading has a bookmark that leads to its page", () => {
  const flatten = (items) => items.flatMap((item) => [item, ...flatten(item.kids)]);
  const bookmarks = flatten(outlines);
  const headings = elements.filter(isHeading).slice(1);
  assert.deepEqual(
    bookmarks.map((mark) => spaced(mark.title)),
    headings.map((h) => spaced(h.text)),
  );
  for (const mark of bookmarks) {
    assert.ok(texts[mark.destpageposfrom1 - 1].includes(spaced(mark.title)), mark.title);
  }
});

test("the contents give each section's page; a short report has none", () => {
  assert.ok(ofType("TOCI").length >= 5);
  for (const entry of ofType("TOCI")) {
    const bookmark = outlines.find((mark) => spaced(entry.text).startsWith(spaced(mark.title)));
    assert.equal(spaced(entry.text), `${spaced(bookmark.title)}${bookmark.destpageposfrom1}`);
  }
  assert.doesNotMatch(pdfText(pdfOf(tempFile("run.csv", "ttft_ms\n10\n20\n"))), /Contents/);
});

test("a note's mark leads to the page of that note", () => {
  const links = objects.filter((object) => object["/Subtype"] === "/Link");
  const marks = links.filter((link) => /^Note \d/.test(qpdfText(link["/Contents"])));
  assert.ok(marks.length > 20);
  for (const mark of marks) {
    const [, number, label] = /^Note (\d+): (.*)/.exec(qpdfText(mark["/Contents"]));
    assert.ok(texts[pageOf(mark["/Dest"])].includes(`${number} ${label}.`), label);
  }
});

test("a link in the notes keeps its address", () => {
  assert.match(
    runOk("pdfinfo", ["-url", AWKWARD]).stdout,
    /https:\/\/example\.com\/%C3%A9\?a=\(1\)/,
  );
});

test("title, author and date are on the page, in the information dictionary and in XMP", () => {
  assert.ok(
    pageTexts(AWKWARD, "-raw")[0].startsWith(`${AWKWARD_TITLE} Zoë <z@example.com> · 2028-02-29`),
  );
  const info = spaced(runOk("pdfinfo", ["-isodates", AWKWARD]).stdout);
  assert.ok(info.includes(`Title: ${AWKWARD_TITLE} Author: Zoë <z@example.com>`), info);
  assert.match(info, /CreationDate: 2028-02-29/);
  const xmp = runOk("pdfinfo", ["-meta", AWKWARD]).stdout;
  assert.match(
    xmp,
    /<dc:title>.*Ünï &lt;b&gt;&amp;.*<dc:creator>.*Zoë &lt;z.*CreateDate>2028-02-29</s,
  );
});

test("the clock is never read: a date is SOURCE_DATE_EPOCH's, or there is none", () => {
  const infoWith = (env) => {
    const input = inquestOk(["report", tableFile(), "--format", "pdf"], { env }).bytes;
    return runOk("pdfinfo", ["-isodates", "-"], { input }).stdout;
  };
  assert.match(infoWith({ SOURCE_DATE_EPOCH: "86400" }), /CreationDate: +1970-01-02/);
  assert.doesNotMatch(infoWith({}), /Date:/);
});
