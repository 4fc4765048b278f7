// Four published write-ups against their results. The labels are model-labelled, and checked with Python.
import assert from "node:assert/strict";
import { test } from "node:test";

import { needsShared, readJson, readText, shared, tempFile } from "../support/files.mjs";
import { inquestJson } from "../support/run.mjs";

const PAIRS = ["leaderboard", "speculation", "rate-sweep-nl", "concurrency-zh"];
const NUMBER = /\d[\d,]*(?:\.\d+)?/gu;

const numbersIn = (text) => (text.match(NUMBER) ?? []).map((digits) => digits.replaceAll(",", ""));
const fileOf = (pair, name) => shared("artifacts", "write-ups", pair, name);
const labelsOf = (pair) => readJson(shared("expected", "write-ups.json"))[pair];
const quotesOf = (pair, post = fileOf(pair, "write-up.md")) =>
  inquestJson(["report", fileOf(pair, "results"), "--write-up", post]).quotes;

/** The quotes on the label's line that have one of its numbers. */
const quotesFor = (quotes, label) =>
  quotes.filter(
    (quote) =>
      quote.line === label.line && numbersIn(label.text).includes(numbersIn(quote.text)[0]),
  );

for (const pair of PAIRS) {
  test(`${pair}: what matches is supported, and only what differs is blamed`, needsShared, (t) => {
    const quotes = quotesOf(pair);
    const labels = labelsOf(pair);
    const cells = labels.filter((label) => label.status === "matches" && label.where === "table");
    const supported = cells.filter((label) =>
      quotesFor(quotes, label).some((quote) => quote.verdict === "supported"),
    );
    t.diagnostic(`${supported.length} of ${cells.length} cells supported`);
    assert.ok(supported.length >= 0.95 * cells.length);
    const differing = labels.filter((label) => label.status === "differs");
    const blamable = differing.flatMap((label) => quotesFor(quotes, label));
    const blamed = quotes.filter((quote) => quote.verdict === "contradicted");
    assert.deepEqual(
      blamed.filter((quote) => !blamable.includes(quote)),
      [],
    );
  });
}

test("the leaderboard's tail of TTFT is contradicted", needsShared, () => {
  const wrong = quotesOf("leaderboard")
    .filter((quote) => quote.line === 122 && quote.verdict === "contradicted")
    .map((quote) => [quote.text, quote.expected.toFixed(2)]);
  assert.deepEqual(wrong, [
    ["0.89", "1.90"],
    ["0.91", "100.47"],
    ["0.81", "53.26"],
  ]);
});

/** Raises by 13 % one matching cell in each row: the one that `choose` takes from the row's. */
function altered(pair, choose) {
  const lines = readText(fileOf(pair, "write-up.md")).split("\n");
  const cells = labelsOf(pair).filter(
    (label) => label.status === "matches" && label.where === "table",
  );
  const places = [];
  for (const line of new Set(cells.map((label) => label.line))) {
    const texts = cells.filter((label) => label.line === line).map((label) => label.text);
    const parts = lines[line - 1].split("|");
    const columns = [...parts.keys()].filter(
      (column) => texts.includes(parts[column].trim()) && numbersIn(parts[column]).length === 1,
    );
    if (columns.length === 0) {
      continue;
    }
    const column = columns[choose(line) % columns.length];
    const [digits] = numbersIn(parts[column]);
    const raised = (digits * 1.13).toFixed(digits.split(".")[1]?.length ?? 0);
    if (raised === digits) {
      continue;
    }
    parts[column] = parts[column].replace(NUMBER, raised);
    lines[line - 1] = parts.join("|");
    places.push({ line, text: raised });
  }
  return { post: tempFile("write-up.md", lines.join("\n")), places };
}

const CHOICES = {
  "along a diagonal": (line) => line,
  "along another": (line) => 5 * line + 3,
  "all in one column": () => 2,
};

for (const [name, choose] of Object.entries(CHOICES)) {
  test(`cells altered by 13 %, ${name}, are contradicted`, needsShared, (t) => {
    const missed = [];
    let total = 0;
    for (const pair of PAIRS) {
      const { post, places } = altered(pair, choose);
      const blamed = quotesOf(pair, post).filter((quote) => quote.verdict === "contradicted");
      total += places.length;
      missed.push(...places.filter((place) => quotesFor(blamed, place).length === 0));
      const wrong = [...places, ...labelsOf(pair).filter((label) => label.status === "differs")];
      const blamable = wrong.flatMap((place) => quotesFor(blamed, place));
      assert.deepEqual(
        blamed.filter((quote) => !blamable.includes(quote)),
        [],
      );
    }
    t.diagnostic(`${total - missed.length} of ${total} caught; missed ${JSON.stringify(missed)}`);
    assert.ok(total > 30 && missed.length <= 0.1 * total);
  });
}
