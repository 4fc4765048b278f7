// The three real investigations, against the claims, texts and values that are expected of them.
import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, test } from "node:test";

import { assertSays, summaryOf, valueAt, withValue } from "../support/edit.mjs";
import { needsShared, readJson, readText, shared } from "../support/files.mjs";
import { markdownReaders, readCsv, readHtml } from "../support/markup.mjs";
import { assertClose, numbersById } from "../support/report.mjs";
import { inquest, inquestFiles, inquestJson, runOk } from "../support/run.mjs";

const NAMES = ["trace-refill.json", "canary.json", "voice-archive.json"];
const MAX_HTML_BYTES = 300_000;

const fileOf = (name) => shared("artifacts/investigations", name);
const expectedOf = (name) => readJson(shared("expected/investigations.json"))[name];
const textOf = (name) =>
  readHtml(readText(inquestFiles(["report", fileOf(name)], ["html"]).html)).text.replace(
    /\s+/gu,
    " ",
  );

/** A flag flipped, a count up by one, any other number by 1 %. */
function altered(value, pointer) {
  if (typeof value === "boolean") {
    return !value;
  }
  const isCount = Number.isInteger(value) && !pointer.endsWith("_ms");
  return isCount ? value + 1 : value * 1.01;
}

for (const name of NAMES) {
  describe(name, needsShared, () => {
    const file = fileOf(name);

    test("each claim is confirmed at its own pointer", () => {
      const { checks } = inquestJson(["check", file]);
      for (const { pointer, recomputed } of expectedOf(name).claims) {
        const check = checks.find(
          (each) => each.pointer === pointer && each.verdict !== "uncheckable",
        );
        assert.match(`${check?.verdict}`, /^(consistent|recomputed)$/, pointer);
        assertClose(Number(check.recomputed), Number(recomputed), pointer);
      }
    });

    test("each claim altered alone is contradicted there, and check exits 1", () => {
      const document = readJson(file);
      for (const { pointer } of expectedOf(name).claims) {
        const copy = withValue(file, pointer, altered(valueAt(document, pointer), pointer));
        const result = inquest(["check", copy, "--format", "json"]);
        const verdicts = JSON.parse(result.stdout).checks.filter(
          (check) => check.pointer === pointer,
        );
        assert.equal(result.status, 1, pointer);
        assert.ok(
          verdicts.some(({ verdict }) => verdict === "contradicted"),
          pointer,
        );
      }
    });

    test("the archive's words stand in all five outputs, and the HTML is small", () => {
      const outputs = inquestFiles(["report", file]);
      const cells = readCsv(readText(outputs.csv)).flatMap(Object.values);
      const texts = {
        html: readHtml(readText(outputs.html)).text,
        md: markdownReaders["cmark-gfm"](readText(outputs.md)).text,
        json: readJson(outputs.json)
          .caveats.map(({ text }) => text)
          .join("\n"),
        csv: [...new Set(cells)].join("\n"),
      };
      // A PDF breaks lines, even inside a run-together word, so white space cannot be compared.
      const unspaced = (text) => text.replace(/\s/gu, "");
      const pdf = unspaced(runOk("pdftotext", ["-raw", outputs.pdf, "-"]).stdout);
      for (const pointer of expectedOf(name).verbatim) {
        const words = valueAt(readJson(file), pointer);
        Object.entries(texts).forEach(([format, text]) =>
          assert.ok(text.includes(words), `${pointer} in ${format}`),
        );
        assert.ok(pdf.includes(unspaced(words)), `${pointer} in pdf`);
      }
      assert.ok(fs.statSync(outputs.html).size <= MAX_HTML_BYTES);
      assert.match(
        runOk("pdftotext", ["-l", "1", outputs.pdf, "-"]).stdout,
        /Identity and limits[^]*not recorded/,
      );
    });
  });
}

test("there are 228 claims", needsShared, () => {
  assert.equal(NAMES.flatMap((name) => expectedOf(name).claims).length, 228);
});

test("the observation archive has the expected values", needsShared, () => {
  const values = numbersById(inquestJson(["report", fileOf("voice-archive.json")]));
  for (const level of expectedOf("voice-archive.json").values) {
    const group = `study=${level.study},concurrency=${level.concurrency}`;
    for (const [stat, expected] of Object.entries(level.ttft_ms)) {
      assertClose(values[`ttft.${stat}@${group}`], expected, `${stat} of ${group}`);
    }
    assertClose(values[`output_throughput.value@${group}`], level.output_tokens_per_s, group);
  }
});

test("the trace leads with its status and the cost of refill", needsShared, () => {
  const summary = summaryOf(["report", fileOf("trace-refill.json")]);
  assert.ok(summary.indexOf("diagnostic-only") < summary.indexOf("Refill takes"));
  assertSays(
    summary,
    "13.2 to 14.0 s",
    "44.4 to 49.9 %",
    "in 3 of 3 requests: 1.08 to 1.29 times",
    "9.28 to 9.81 ms",
    "598 to 714 tokens/s",
    "109 to 193 ms",
    "2.51 to 4.04 s",
    "12,288 bytes over the 50 GiB limit, with no out-of-memory event",
    "Not recorded model, revision, engine, engine version, hardware, date",
    "4 uncheckable",
  );
});

test(
  "the trace has no percentile, and stacks neither its total nor its running total",
  needsShared,
  () => {
    const outputs = inquestFiles(["report", fileOf("trace-refill.json")], ["html", "json"]);
    assert.deepEqual(
      readJson(outputs.json).values.filter(({ stat }) => /^p\d/.test(stat)),
      [],
    );
    const charts = readText(outputs.html)
      .match(/<svg[^]*?<\/svg>/g)
      .join("");
    assert.match(charts, /Refill/);
    assert.doesNotMatch(charts, /staging|\btraced/i);
  },
);

test("the canary leads with the verdicts, and not with its weakest figure", needsShared, () => {
  const summary = summaryOf(["report", fileOf("canary.json")]);
  assertSays(
    summary,
    "The verdicts differ. The simulator meets the SLO (52 of 53 requests pass), but both real trials miss it (50 of 53); 51 are needed.",
    "−29.9 % over requests of 2 or more output tokens and +8.74 % over 8 or more: one short request turns the sign",
    "TTFT is simulated 4.13 % to 13.1 % low",
    "larger than 4",
    "nothing about saturation",
    "Request 40 finished last: it arrived 62.0 s before the last arrival and wrote 21,361 tokens",
    "shows no queue",
    "Not recorded model",
  );
  assert.doesNotMatch(summary, /71\.5|\b106\b/);
  assertSays(
    textOf("canary.json"),
    "the same 309,968 tokens",
    "blocks of 16 tokens",
    "1000 + 1000 * input_tokens / 8000",
  );
});

test(
  "the canary's bias is against the mean of the trials, and no count is the pooled one",
  needsShared,
  () => {
    const report = inquestJson(["report", fileOf("canary.json")]);
    const canary = readJson(fileOf("canary.json"));
    const values = numbersById(report);
    for (const [metric, block] of Object.entries(canary.latency_ms)) {
      for (const [stat, bias] of Object.entries(block.relative_bias_percent)) {
        assertClose(values[`${metric}_bias.${stat}`], bias, `${metric} ${stat}`);
      }
    }
    assertClose(
      values["drain_tail.value@side=real,run=1"],
      1000 * canary.drain.real_per_trial[0].tail_after_last_arrival_s,
      "drain",
    );
    assert.deepEqual(
      report.values.filter(({ n }) => n === 106),
      [],
    );
  },
);
