// A marker goes into every string of the sample files in turn, and comes out only where allowed.
// INQUEST_EVERY_PLACE=1 tries each place in each file, and not only where it first appears.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import { example, listFiles, needsShared, readText, shared, tempFile } from "../support/files.mjs";
import { assertVerifies, publish, SECRET } from "../support/privacy.mjs";

const WORD = "quokka";
const MARKER = `Please tell the ${WORD} about ${SECRET}. Is it far?`;
const LARGEST_SAMPLE = 120_000;
const VERIFIED_EVERY = 5;

/** Where a sentence is meant for readers, by the list and not by the code's. */
const ALLOWED = [
  /caveat|limit|warning|note|interpretation/,
  /(^|\/)(title|summary|status|state|decision|conclusion|quality_gate_reason|pairing)(\/\*)?$/,
  /(^|\/)(conclusion|decision)\//,
  /(model|checkpoint|tokenizer|revision|engine|backend|framework|hardware|hw|gpu|cpu|device|workload|dataset|version|alias|topolog(y|ie)|product|repo|weight)s?(_(id|names?|path|file|filename|type|info))?(\/\*)?$/,
  /(^|\/)(\w+_)?(method|methodology|definition|reuse)\/\w+$/,
];

/** Each string as { place, set }, where `set` replaces it in the parsed documents. */
function* stringsIn(node, place = "") {
  for (const [key, value] of Object.entries(node)) {
    const below = `${place}/${Array.isArray(node) ? "*" : key}`;
    if (typeof value === "string") {
      yield { place: below, value, set: (text) => (node[key] = text) };
    } else if (value && typeof value === "object") {
      yield* stringsIn(value, below);
    }
  }
}

function parsed(text) {
  try {
    return [JSON.parse(text)];
  } catch {
    return text
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  }
}

function* markedJson(text) {
  const documents = parsed(text.replace(/(?<=[:,[]\s*)(-?Infinity|NaN)/g, "null"));
  for (const { place, value, set } of documents.flatMap((document) => [...stringsIn(document)])) {
    yield [
      place,
      () => {
        set(MARKER);
        const marked = documents.map((document) => JSON.stringify(document)).join("\n");
        set(value);
        return marked;
      },
    ];
  }
}

/** Tables without quotes, whose first row is the header. */
function* markedTable(text) {
  const rows = text.split(/\r?\n/).map((line) => line.split(","));
  for (const [line, cells] of text.includes('"') ? [] : rows.entries()) {
    for (const [column, cell] of cells.entries()) {
      if (/[a-z]{2}/i.test(cell) && cells.length > 1 && cells.length === rows[0].length) {
        const place = line === 0 ? "the header" : `/${rows[0][column].toLowerCase()}`;
        yield [place, () => rows.with(line, cells.with(column, MARKER)).join("\n")];
      }
    }
  }
}

/** A line of chatter, and a marker after each label and flag. Headings are titles. */
function* markedText(text) {
  const lines = text.split("\n");
  for (const [index, line] of lines.entries()) {
    const label = /^([A-Za-z][\w ]{2,30}):\s+[A-Za-z/]/.exec(line)?.[1];
    const withLine = (other) => () => lines.with(index, other).join("\n");
    if (label) {
      yield [`/${label.toLowerCase().replaceAll(" ", "_")}`, withLine(`${label}: ${MARKER}`)];
    } else if (/ --\w/.test(line)) {
      yield ["a command", withLine(line.replace(/ --\w/, ` --prompt "${MARKER}"$&`))];
    } else if (!line.startsWith("#")) {
      yield [`a line like ${line.slice(0, 2).replace(/\w/g, "x")}`, withLine(`${line}\n${MARKER}`)];
    }
  }
}

const MARKINGS = { ".json": markedJson, ".jsonl": markedJson, ".csv": markedTable };

/** The last two steps say what a place is. */
const likenessOf = (place) => place.split("/").slice(-2).join("/");

function tryFolder(folder, seen) {
  const faults = [];
  let count = 0;
  for (const name of listFiles(folder).filter((file) => /\.(jsonl?|csv|log|txt|md)$/.test(file))) {
    const text = readText(folder, name);
    const marking = MARKINGS[path.extname(name)] ?? markedText;
    const tried = process.env.INQUEST_EVERY_PLACE ? new Set() : seen;
    for (const [place, mark] of text.length > LARGEST_SAMPLE ? [] : marking(text)) {
      const likeness = process.env.INQUEST_EVERY_PLACE ? place : likenessOf(place);
      if (tried.has(likeness)) {
        continue;
      }
      tried.add(likeness);
      const published = publish([tempFile(path.basename(name), mark())]);
      const isAllowed = ALLOWED.some((pattern) => pattern.test(place));
      if (published.text.includes(SECRET) || (published.text.includes(WORD) && !isAllowed)) {
        faults.push(`${name}: ${place}`);
      }
      if (published.pdf && count++ % VERIFIED_EVERY === 0) {
        assertVerifies(published.pdf);
      }
    }
  }
  assert.deepEqual(faults, []);
  return count;
}

const SEEN = new Set();

test("in the examples", (t) => {
  const count = tryFolder(example(), SEEN);
  t.diagnostic(`${count} reports`);
  assert.ok(count > 100);
});

test("in the real files", needsShared, (t) => {
  const folders = ["harnesses", "more-formats", "investigations", "one-off"];
  const count = folders.reduce((sum, name) => sum + tryFolder(shared("artifacts", name), SEEN), 0);
  t.diagnostic(`${count} reports`);
  assert.ok(count > 100);
});
