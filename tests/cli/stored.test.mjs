// What users stored with a release still opens. `make stored` adds the files of a new one.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { listFiles, readJson, readText, root, tempFile, tempFolder } from "../support/files.mjs";
import { assertClose, numbersById } from "../support/report.mjs";
import { inquest, inquestFiles, inquestJson, inquestOk } from "../support/run.mjs";

const STORED = path.join(root, "tests", "stored");
const FIRST = path.join(STORED, "1.0.0");
const inputs = (name) => path.join(FIRST, "inputs", name);

test("every stored PDF verifies, and only wrongly pooled runs get a warning", () => {
  const pdfs = listFiles(STORED).filter((name) => name.endsWith(".pdf"));
  const outputs = pdfs.map((name) => [name, inquestOk(["verify", path.join(STORED, name)]).stdout]);
  outputs.forEach(([name, output]) => assert.match(output, /Verified/u, name));
  assert.deepEqual(
    outputs.filter(([, output]) => output.includes("would keep apart")).map(([name]) => name),
    ["1.0.0/site/reports/engines-first.pdf", "1.0.0/wrongly-pooled.pdf"],
  );
});

test("a PDF whose figures have been corrected since verifies, and says so", () => {
  const says = (name) =>
    inquestOk(["verify", path.join(FIRST, name)]).stdout.includes(
      "reads these sources differently",
    );
  assert.deepEqual(["misread-rows.pdf", "misread-runs.pdf", "sweep.pdf", "repeats.pdf"].map(says), [
    true,
    true,
    false,
    false,
  ]);
});

for (const name of ["sweep", "repeats", "cards"]) {
  test(`the ${name} of 1.0.0 keep their value ids, and their notes`, () => {
    const now = numbersById(inquestJson(["report", inputs(name)]));
    const { values } = readJson(FIRST, `${name}.json`);
    for (const { id, value } of values.filter(({ metric }) => metric !== "failures")) {
      assert.ok(id in now, id);
      if (value !== null) {
        assertClose(now[id], value, id);
      }
    }
    const notes = path.join(FIRST, `${name}-notes.md`);
    const { md } = inquestFiles(["report", inputs(name), "--notes", notes], ["md"]);
    assert.match(readText(md), /These notes are invented[^{]*median TTFT (of|is)\s+\d/u);
  });
}

test("notes may still cite a count of failures by the error's text, which is withheld now", () => {
  const { id, value } = readJson(FIRST, "sweep.json").values.find(
    ({ metric }) => metric === "failures",
  );
  const notes = tempFile("notes.md", `Lost: {{${id}}}`);
  const { md } = inquestFiles(["report", inputs("sweep"), "--notes", notes], ["md"]);
  assert.ok(readText(md).includes(`Lost: at most ${value}`));
});

/** The report with these notes, whose PDF must verify. */
function withNotes(input, text) {
  const folder = tempFolder({ "notes.md": text });
  const [notes, md, pdf] = ["notes.md", "r.md", "r.pdf"].map((name) => path.join(folder, name));
  const { stderr } = inquestOk(["report", input, "--notes", notes, "-o", md, "-o", pdf]);
  inquestOk(["verify", pdf]);
  return { text: readText(md), stderr };
}

test("notes on a format that 1.0.0 did not know keep their figures and caveats", () => {
  const result = {
    elapsed_time: 12.25,
    num_requests: 98,
    total_num_tokens: 49000,
    requests_per_second: 8,
    tokens_per_second: 4000,
  };
  const input = tempFile("offline.json", JSON.stringify(result));
  const { text } = withNotes(input, "It took {{elapsed_time.value}} s.");
  assert.match(text, /It took 12\.25<sup>[\d,]+<\/sup> s/u);
  assert.match(text, /As inquest 1\.0 read it[^]*Format not recognised/u);
});

test("a figure of runs that 1.0.0 wrongly pooled is withdrawn, and the notes still open", () => {
  const id = "ttft.p50@concurrency=4,request_rate=inf";
  const { text, stderr } = withNotes(inputs("engines"), `It was {{${id}}}.`);
  assert.match(text, /It was missing \(withdrawn\)[^]*Withdrawn figure/u);
  assert.ok(stderr.includes(`{{${id}}} is a figure of inquest 1.0 that is withdrawn`));
});

test("a count by an error's text is never bounded by another class's count", () => {
  // The id ends before the word that decides the class, and has the word of another class.
  const long = `connection pool of worker ${"seven and ".repeat(30)}eight: request cancelled`;
  const errors = [...Array(5).fill(long), "connection refused", "", ""];
  const rows = errors.map((error) => JSON.stringify({ ttft_ms: 50, e2e_ms: 90, error }));
  const input = tempFile("requests.jsonl", rows.join("\n"));
  const id = `failures.count@reason=${long.slice(0, 200).replaceAll(" ", "-")}…`;
  const { text } = withNotes(input, `Lost: {{${id}}}`);
  assert.match(text, /Lost: at most 6\srequests/u);
});

test("a figure of a file that is now left out is withdrawn, and credited to no other", () => {
  const folder = tempFolder({
    "offline.json": JSON.stringify({
      elapsed_time: 12.25,
      num_requests: 98,
      total_num_tokens: "many",
      requests_per_second: 8,
      tokens_per_second: 4000,
    }),
  });
  fs.cpSync(inputs("sweep"), folder, { recursive: true });
  const notes = tempFile("notes.md", "It took {{elapsed_time.value}}.");
  const { md } = inquestFiles(["report", folder, "--skip-unreadable", "--notes", notes], ["md"]);
  assert.match(readText(md), /It took missing \(withdrawn\)/u);
  const [note] = readText(md).match(/Figure of a file left out.*/u);
  assert.match(note, /offline\.json/u);
  assert.doesNotMatch(note, /concurrency/u);
});

test("a template may cite such an id too", () => {
  const templates = tempFolder({
    "report.md": "Once {{ttft.p50@concurrency=4,request_rate=inf}}.\n\n{{results}}\n",
  });
  const { md } = inquestFiles(["report", inputs("engines"), "--templates", templates], ["md"]);
  assert.match(readText(md), /Once missing \(withdrawn\)/u);
});

test("an id that no release gave is still an error", () => {
  const notes = tempFile("notes.md", "{{ttft.p50@concurrency=5}}");
  const { status, stderr } = inquest(["report", inputs("engines"), "--notes", notes]);
  assert.equal(status, 2);
  assert.match(stderr, /notes\.md:1: no value has the id/u);
});

test("the templates of 1.0.0 work at any detail", () => {
  for (const detail of ["brief", "standard", "full"]) {
    const flags = ["--templates", path.join(FIRST, "templates"), "--detail", detail];
    const { html } = inquestFiles(["report", inputs("sweep"), ...flags], ["html"]);
    assert.match(readText(html), /id="findings"[^]*id="audit"[^]*id="method"/u);
  }
});

test("a site of 1.0.0 is rebuilt in place", () => {
  const site = tempFolder();
  fs.cpSync(path.join(FIRST, "site"), site, { recursive: true });
  inquestOk(["site", inputs(""), "-o", site]);
  assert.notEqual(readText(site, "index.html"), readText(FIRST, "site/index.html"));
  assert.ok(listFiles(site).includes("reports/sweep-concurrency-01.html"));
});
