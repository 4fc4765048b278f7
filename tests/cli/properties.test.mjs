// What must hold for any table, tried on seeded random ones.
import assert from "node:assert/strict";
import { test } from "node:test";

import { readText, tempFile } from "../support/files.mjs";
import { readCsv } from "../support/markup.mjs";
import { inquestFiles, inquestJson, python, runOk } from "../support/run.mjs";

const SEEDS = Array.from({ length: 24 }, (_, index) => index + 1);
const ORDERED_STATS = ["min", "p50", "p90", "p95", "p99", "max"];
const AWKWARD_TEXTS = ["timeout", "<b>&amp;</b>", "=1+1", "a|b*c_", "延迟 \u202e", "]]>", "{{x}}"];

/** Lehmer's generator: from 0 to 1. */
function randomFrom(seed) {
  let state = seed * 1_000_003;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** Times are whole microseconds, over up to six decades and with many ties when they are few. */
function randomRequests(seed) {
  const random = randomFrom(seed);
  const decades = 6 * random();
  const failingShare = random() ** 3;
  const time = () => Math.ceil(10 ** (decades * random())) * 7;
  return Array.from({ length: Math.ceil(500 ** random()) }, (_, index) => {
    const ttft = time();
    return {
      index,
      arrival: index * 250_000,
      ttft,
      e2e: ttft + time(),
      tokens: Math.ceil(300 ** random()),
      error: random() < failingShare ? AWKWARD_TEXTS[index % AWKWARD_TEXTS.length] : "",
    };
  });
}

const EXPONENTS = { s: -6, ms: -3, us: 0, ns: 3 };

function tableOf(requests, unit = "ms") {
  const time = (microseconds) => Number(`${microseconds}e${EXPONENTS[unit]}`);
  const header = `request_index,arrival_${unit},ttft_${unit},e2e_${unit},output_tokens,error`;
  const rows = requests.map(({ index, arrival, ttft, e2e, tokens, error }) =>
    [index, time(arrival), time(ttft), time(e2e), tokens, error].join(),
  );
  return tempFile("requests.csv", `${header}\n${rows.join("\n")}\n`);
}

const valuesOf = (file) =>
  new Map(inquestJson(["report", file]).values.map(({ id, value }) => [id, value]));

function assertSameValues(actual, expected, seed) {
  assert.deepEqual([...actual.keys()].sort(), [...expected.keys()].sort(), `seed ${seed}`);
  for (const [id, value] of expected) {
    const other = actual.get(id);
    assert.equal(other === null, value === null, `seed ${seed}: ${id}`);
    const isClose = Math.abs(other - value) <= 1e-9 * Math.abs(value) + 1e-12;
    assert.ok(isClose, `seed ${seed}: ${id} is ${other}, not ${value}`);
  }
}

function shuffled(items, random) {
  return items
    .map((item) => ({ item, key: random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}

test("percentiles are in order, between the extremes of the successes", () => {
  for (const seed of SEEDS) {
    const requests = randomRequests(seed);
    const times = requests.filter(({ error }) => !error).map(({ ttft }) => ttft / 1000);
    const values = valuesOf(tableOf(requests));
    const found = ORDERED_STATS.map((stat) => values.get(`ttft.${stat}`) ?? null);
    if (times.length === 0) {
      assert.deepEqual(new Set(found), new Set([null]), `seed ${seed}`);
      continue;
    }
    assert.equal(found.at(0), Math.min(...times), `seed ${seed}`);
    assert.equal(found.at(-1), Math.max(...times), `seed ${seed}`);
    assert.ok(
      found.every((value, index) => index === 0 || value >= found[index - 1]),
      `seed ${seed}: ${found}`,
    );
  }
});

test("the order of the rows changes no value", () => {
  for (const seed of SEEDS) {
    const requests = randomRequests(seed);
    const mixed = shuffled(requests, randomFrom(seed));
    assertSameValues(valuesOf(tableOf(mixed)), valuesOf(tableOf(requests)), seed);
  }
});

test("the unit of the file changes no value", () => {
  for (const seed of SEEDS) {
    const requests = randomRequests(seed);
    const expected = valuesOf(tableOf(requests));
    for (const unit of ["s", "us", "ns"]) {
      assertSameValues(valuesOf(tableOf(requests, unit)), expected, seed);
    }
  }
});

const CHECK_MARKUP = `
import glob, html5lib, json, os, sys
from xml.dom import minidom
figures = 0
for page in json.load(sys.stdin):
    html5lib.HTMLParser(strict=True).parse(open(page, encoding="utf-8").read())
    for figure in glob.glob(os.path.join(os.path.dirname(page), "*.svg")):
        minidom.parse(figure)
        figures += 1
print(figures)
`;

test("every output is well formed", () => {
  const reports = SEEDS.slice(0, 10).map((seed) =>
    inquestFiles(["report", tableOf(randomRequests(seed)), "--slo", "ttft_ms<=5"]),
  );
  const pages = reports.map(({ html }) => html);
  assert.ok(python(["-c", CHECK_MARKUP], pages) > reports.length);
  for (const { html, md, json, csv, pdf } of reports) {
    runOk("qpdf", ["--check", pdf]);
    const rows = readCsv(readText(csv));
    assert.ok(rows.length >= JSON.parse(readText(json)).values.length);
    assert.ok(rows.every((row) => Object.values(row).every((cell) => typeof cell === "string")));
    assert.doesNotMatch(
      readText(html) + readText(md),
      /\b(nan|inf|infinity|undefined)\b|\(null\)/i,
    );
  }
});
