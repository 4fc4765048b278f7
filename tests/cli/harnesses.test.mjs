// What every harness's reader must do. Each file in harnesses/ describes one format's examples:
//   files     under examples/harnesses; the last is the one that the tests change
//   runs      for each run: ok, failed, and any statistics by metric, as in ttft: { mean, p50 }
//   audited   patterns for pointers of figures that the audit must cover
//   optional  pointers or columns that a file may lack
//   numbers   pointers or columns at which text is an error
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";

import { checked, editable, withChange } from "../support/editable.mjs";
import { example, needsShared, readJson, readText, shared, tempFile } from "../support/files.mjs";
import { inquest, inquestFiles, inquestOk, run } from "../support/run.mjs";
import { contradictions, isClose, valuesOf } from "../support/report.mjs";

const SECRET = "zq7-not-a-real-key-5821";
const PROMPT = "Tell me of the zebrafinch";
const MOST_REAL_BYTES = 60_000;
const MOST_REAL_FIGURES = 30;

const folder = new URL("harnesses/", import.meta.url);
const modules = await Promise.all(
  fs.readdirSync(folder).map((name) => import(new URL(name, folder))),
);

function assertSome(report, name, expected) {
  const found = valuesOf(report, name).map(({ value }) => value);
  const matches = (value) => (expected === null ? value === null : isClose(value, expected));
  assert.ok(found.some(matches), `${name} is ${found.join(" or ") || "absent"}, not ${expected}`);
}

function assertRun(report, { ok, failed, incomplete, ...metrics }) {
  for (const [stat, count] of Object.entries({ ok, failed, incomplete })) {
    if (count !== undefined) {
      assertSome(report, `requests.${stat}`, count);
    }
  }
  for (const [metric, statistics] of Object.entries(metrics)) {
    for (const [stat, expected] of Object.entries(statistics ?? {})) {
      assertSome(report, `${metric}.${stat}`, expected);
    }
  }
}

/** The pointers in the last file whose figures the audit found to follow from others. */
function confirmedPointers(report, files) {
  const source = report.sources.findIndex(({ name }) => name === path.basename(files.at(-1)));
  const checks = report.checks.filter(
    (check) => check.source === source && ["recomputed", "consistent"].includes(check.verdict),
  );
  return new Map(checks.map(({ pointer, stated }) => [pointer, stated]));
}

function assertAlterationsAreFound(files, figures) {
  for (const [pointer, stated] of figures) {
    const wrong = Number.isInteger(stated) ? stated * 2 + 1 : stated * 1.02 + 0.02;
    const report = checked(withChange(files, (file) => file.set(pointer, wrong)));
    const found = contradictions(report).map((check) => check.pointer);
    assert.ok(found.includes(pointer), `${pointer} passes as ${wrong}, not ${stated}`);
    assert.equal(report.status, 1);
  }
}

const numbersOf = (report) => report.values.map(({ id, value }) => [id, value]);

function testExample(format, { files: names, runs, audited = [], optional = [], numbers = [] }) {
  const files = names.map((name) => example("harnesses", name));
  const report = checked(files);

  test("gives its counts and statistics, and no contradiction", () => {
    assert.deepEqual(new Set(report.sources.map((source) => source.format)), new Set([format]));
    assert.deepEqual(contradictions(report), []);
    runs.forEach((expected) => assertRun(report, expected));
  });

  test("is recognised without its name", () => {
    for (const file of files) {
      const unnamed = checked([tempFile("data.bin", fs.readFileSync(file))]);
      assert.equal(unnamed.sources[0].format, format);
    }
  });

  test("has each figure contradicted when it alone is altered", () => {
    const figures = confirmedPointers(report, files);
    const pointers = [...editable(files.at(-1)).numbers(), ...figures.keys()];
    for (const pattern of audited) {
      const matches = pointers.filter((pointer) => pattern.test(pointer));
      assert.notDeepEqual(matches, [], `nothing matches ${pattern}`);
      matches.forEach((pointer) => assert.ok(figures.has(pointer), `${pointer} is not audited`));
    }
    assertAlterationsAreFound(files, figures);
  });

  test("gives the same values with unknown fields, and lists them as settings or as unread", () => {
    const extended = checked(withChange(files, (file) => file.add({ later_field: 7, zz: "z" })));
    assert.deepEqual(numbersOf(extended), numbersOf(report));
    const unread = extended.sources.flatMap((source) => source.unread);
    assert.match(`${unread} ${extended.identity.map(({ field }) => field)}`, /later_field/u);
  });

  test("is read without any optional part", () => {
    for (const pointer of optional) {
      const lacking = checked(withChange(files, (file) => file.remove(pointer)));
      assert.equal(lacking.sources.at(-1).format, format, pointer);
      assert.deepEqual(contradictions(lacking), [], pointer);
    }
  });

  test("fails at the place of a number that is text", () => {
    for (const pointer of numbers) {
      const changed = withChange(files, (file) => file.set(pointer, "fast"));
      const { status, stderr } = inquest(["check", ...changed]);
      assert.equal(status, 2, pointer);
      assert.ok(stderr.includes(path.basename(files.at(-1))), stderr);
      assert.ok(stderr.includes(pointer.replace(/^\/line\/\d+\//u, "")), stderr);
    }
  });

  test("lets no private text reach an output", () => {
    const changed = withChange(files, (file) => file.add({ api_key: SECRET, prompt: PROMPT }));
    const { pdf, ...others } = inquestFiles(["report", ...changed]);
    const texts = Object.values(others).map((file) => readText(file));
    texts.push(run("pdftotext", [pdf, "-"]).stdout, inquestOk(["report", ...changed]).stdout);
    texts.forEach((text) => assert.doesNotMatch(text, /zq7-not|zebrafinch|An invented reply/u));
    const attachments = run("pdfdetach", ["-list", pdf]).stdout;
    assert.ok(!attachments.includes(path.basename(files.at(-1))), attachments);
  });
}

for (const { format, examples } of modules.map((module) => module.default)) {
  test(`inquest formats lists ${format}`, () => {
    assert.match(inquestOk(["formats"]).stdout, new RegExp(`^\\s*${format}\\s`, "mu"));
  });
  for (const described of examples) {
    describe(described.files.join(" + "), () => testExample(format, described));
  }
}

/** An entry of the expected values, as `assertRun` takes it. Null there means "not computed". */
function expectedRun(entry, isSampled) {
  const ttft = entry.ttft_ms_own_rule
    ? { mean: entry.ttft_ms.mean, ...entry.ttft_ms_own_rule }
    : entry.ttft_ms;
  const counts = { ok: entry.ok ?? undefined, failed: entry.failed ?? undefined };
  return isSampled
    ? {}
    : {
        ...counts,
        incomplete: entry.incomplete || undefined,
        requests: entry.empty_replies ? { empty: entry.empty_replies } : {},
        ttft,
        token_rate: entry.avg_ts ? { mean: entry.avg_ts } : {},
        ...(ttft && { ttft_with_empty_replies: entry.ttft_ms_with_empty_replies }),
      };
}

describe("real files", needsShared, () => {
  const expected = needsShared.skip ? {} : readJson(shared("expected/harnesses.json"));
  const real = (name) => shared("artifacts/harnesses", name);
  for (const [name, { runs, check_exit: status, note = "" }] of Object.entries(expected)) {
    test(name, () => {
      assert.equal(inquest(["check", real(name)]).status, status);
      const report = checked([real(name)], ...(status === 2 ? ["--unit", "s"] : []));
      assert.notEqual(report.sources[0].format, "general");
      runs.forEach((entry) => assertRun(report, expectedRun(entry, note.includes("a sample"))));

      const files = [real(name), ...(runs[0].summary ? [real(runs[0].summary)] : [])];
      if (status === 0 && fs.statSync(files.at(-1)).size <= MOST_REAL_BYTES) {
        const together = checked(files);
        assert.equal(contradictions(together).length, note.includes("one contradiction") ? 1 : 0);
        const figures = [...confirmedPointers(together, files)].slice(0, MOST_REAL_FIGURES);
        assertAlterationsAreFound(files, figures);
      }
    });
  }
});
