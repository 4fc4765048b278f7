// An archive stands for the folder inside it. The archives come from tar and from Python.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { example, tempFile, tempFolder } from "../support/files.mjs";
import { inquest, inquestJson, inquestOk, run, runOk, program } from "../support/run.mjs";

const MEBIBYTE = 1 << 20;
const sweep = example("harnesses/vllm");
const result = fs.readFileSync(path.join(sweep, "concurrency-01.json"));

/** Runs Python statements with `z`, a zip file that is open for writing. */
function zipOf(statements, method = "ZIP_DEFLATED") {
  const file = path.join(tempFolder(), "results.zip");
  const script = `import zipfile, sys, os
result = sys.stdin.buffer.read()
with zipfile.ZipFile(sys.argv[1], "w", zipfile.${method}) as z:
    ${statements}`;
  runOk("/usr/bin/python3", ["-c", script, file], { input: result });
  return file;
}

function tarOf(folder, ...flags) {
  const file = path.join(tempFolder(), "results.tar");
  runOk("tar", [...flags, "-cf", file, "-C", folder, "."]);
  return file;
}

const zipFolder = (folder, method) =>
  zipOf(
    `[z.write(f"${folder}/{n}", f"out/{n}") for n in sorted(os.listdir("${folder}"))[::-1]]`,
    method,
  );
const namesIn = (file) => inquestJson(["report", file]).sources.map((source) => source.name);

function refusal(args) {
  const { status, stderr } = inquest(args);
  assert.equal(status, 2, stderr);
  return stderr;
}

const PACKERS = {
  zip: () => zipFolder(sweep),
  "zip without compression": () => zipFolder(sweep, "ZIP_STORED"),
  tar: () => tarOf(sweep),
  "tar.gz": () => tarOf(sweep, "-z"),
  "tar of the first Unix layout": () => tarOf(sweep, "--format=v7"),
  "tar.gz within a zip": () => zipOf(`z.write("${tarOf(sweep, "-z")}", "artifact.tgz")`),
};

for (const [name, pack] of Object.entries(PACKERS)) {
  test(`${name} gives the folder's report`, () => {
    assert.deepEqual(inquestJson(["report", pack()]), inquestJson(["report", sweep]));
  });
}

test("long and non-ASCII paths survive every layout of tar", () => {
  const long = `${"é".repeat(40)}/${"b".repeat(60)}/run.json`;
  const folder = tempFolder({ [long]: result, "a.json": `${result} ` });
  for (const layout of ["gnu", "pax", "ustar"]) {
    assert.deepEqual(namesIn(tarOf(folder, `--format=${layout}`)), ["a.json", long]);
  }
});

test("paths from Windows and macOS, and paths that lead outside, become plain names", () => {
  const names = ["a\\\\x.json", "../../b.json", "/c.json", "__MACOSX/._b.json", ".git/d.json"];
  const file = zipOf(`[z.writestr(n, result + b" " * len(n)) for n in ["${names.join('","')}"]]`);
  assert.deepEqual(namesIn(file), ["a/x.json", "b.json", "c.json"]);
});

test("a log is listed, an earlier report is passed over, and a broken result stops check", () => {
  const files = { "run.json": result, "notes.bin": "\0\0\0x", "r.html": "<!doctype html><p>" };
  const { stderr } = inquestOk(["check", tarOf(tempFolder(files))]);
  assert.match(stderr, /results\.tar\/notes\.bin/u);
  assert.doesNotMatch(stderr, /r\.html/u);
  const broken = tarOf(tempFolder({ ...files, "cut.json": '{"a": [1,,' }));
  assert.match(refusal(["check", broken]), /results\.tar\/cut\.json:1:/u);
});

test("compare takes an archive for each side", () => {
  const side = (name) => [1, 2, 3, 4].map((run) => example(`compare/${name}-${run}.csv`));
  const packed = (name) =>
    zipOf(`[z.write(f, os.path.basename(f)) for f in ${JSON.stringify(side(name))}]`);
  const changes = (base, candidate) =>
    inquestJson(["compare", "--base", ...base, "--candidate", ...candidate]).comparisons.map(
      (row) => [row.metric, row.stat, row.change_percent, row.verdict],
    );
  const expected = changes(side("base"), side("candidate"));
  assert.ok(expected.length > 0);
  assert.deepEqual(changes([packed("base")], [packed("candidate")]), expected);
});

test("a site of an archive is the site of its folder", () => {
  const [fromFolder, fromArchive] = [sweep, tarOf(sweep, "-z")].map((input) => {
    const out = tempFolder();
    inquestOk(["site", input, "-o", out]);
    return fs.readFileSync(path.join(out, "index.html"), "utf8");
  });
  assert.equal(fromArchive, fromFolder);
});

test("a PDF verifies alone, or with the archive where nothing is attached", () => {
  const archive = zipFolder(sweep);
  const pdf = path.join(tempFolder(), "r.pdf");
  inquestOk(["report", archive, "--attach", "-o", pdf]);
  inquestOk(["verify", pdf]);
  inquestOk(["report", archive, "--no-attach", "-o", pdf]);
  assert.equal(inquest(["verify", pdf]).status, 1);
  inquestOk(["verify", pdf, archive]);
});

test("an archive that a file cites is hashed, not unpacked", () => {
  const logs = fs.readFileSync(tarOf(sweep, "-z"));
  const sha256 = createHash("sha256").update(logs).digest("hex");
  const study = JSON.stringify({ ttft_ms: 5, logs: { path: "logs.tgz", sha256 } });
  const verdicts = (bytes) =>
    inquestJson(["report", tempFolder({ "study.json": study, "logs.tgz": bytes })]).checks.map(
      (check) => check.verdict,
    );
  assert.deepEqual(verdicts(logs), ["recomputed"]);
  assert.deepEqual(verdicts(fs.readFileSync(tarOf(sweep))), ["contradicted"]);
});

function altered(file, change) {
  fs.writeFileSync(file, change(fs.readFileSync(file)));
  return file;
}

const cut = (bytes) => bytes.subarray(0, 1500);
const flipped = (at) => (bytes) => {
  bytes[at < 0 ? bytes.length + at : at] ^= 1;
  return bytes;
};
const oneFile = (method) => zipOf('z.writestr("run.json", result)', method);

const DAMAGE = [
  ["a zip cut off", () => altered(zipFolder(sweep), cut), /zip: .*cut off/u],
  ["a tar cut off", () => altered(tarOf(sweep), cut), /tar: .*cut off/u],
  ["a tar.gz cut off", () => altered(tarOf(sweep, "-z"), cut), /tar: .*ends early/u],
  ["a wrong gzip checksum", () => altered(tarOf(sweep, "-z"), flipped(-6)), /tar: .*damaged/u],
  ["a changed byte", () => altered(oneFile("ZIP_STORED"), flipped(99)), /damaged in run\.json/u],
  ["another compression", () => oneFile("ZIP_BZIP2"), /run\.json is compressed by .* 12/u],
  [
    "a password",
    () => zipOf('z.writestr("run.json", result); z.filelist[0].flag_bits |= 1'),
    /run\.json is encrypted/u,
  ],
  ["no files", () => zipOf("pass"), /holds no file/u],
  ["a workbook", () => zipOf('z.writestr("[Content_Types].xml", "<x/>")'), /save the sheet/u],
];

for (const [name, make, message] of DAMAGE) {
  test(`refused, with the cause: ${name}`, () =>
    assert.match(refusal(["report", make()]), message));
}

function nested(levels) {
  return levels === 1 ? oneFile() : zipOf(`z.write("${nested(levels - 1)}", "inner.zip")`);
}

/** Only the header of a huge member: the refusal must come before its bytes are needed. */
function hugeTar() {
  const script = `import tarfile, sys
entry = tarfile.TarInfo("run.json")
entry.size = ${1024 * MEBIBYTE + 1}
sys.stdout.buffer.write(entry.tobuf())`;
  return tempFile("results.tgz", gzipSync(runOk("/usr/bin/python3", ["-c", script]).bytes));
}

const LIMITS = [
  ["members", () => zipOf('z.writestr("a", ""); z.filelist *= 100_001'), /members.* 100,000/u],
  ["nesting", () => nested(4), /results\.zip: .*archives within archives.* 3 levels/u],
  [
    "expanded size of a zip",
    () => zipOf(`z.writestr("a", bytes(${MEBIBYTE})); z.filelist *= 1025`),
    /expanded size.* 1,024 MiB/u,
  ],
  ["expanded size of a tar.gz", hugeTar, /expanded size.* 1,024 MiB/u],
];

const capped = (args) =>
  run("sh", ["-c", `ulimit -v ${200 * 1024} && exec "$@"`, "sh", program, ...args]);

for (const [name, make, message] of LIMITS) {
  test(`the limit on ${name} refuses within little memory`, () => {
    const { status, stderr } = capped(["report", make()]);
    assert.equal(status, 2);
    assert.match(stderr, message);
  });
}

test("three levels of archives are read", () => {
  assert.deepEqual(namesIn(nested(3)), ["run.json"]);
});

test("a file that exhausts the memory is named, and the others can go on", () => {
  const blank = gzipSync(Buffer.alloc(16 * MEBIBYTE, " "), { level: 1 });
  const folder = tempFolder({
    "big.json.gz": Buffer.concat(Array(16).fill(blank)),
    "z.json": result,
  });
  const cause = /big\.json\.gz: there is not enough memory/u;
  const stopped = capped(["check", folder]);
  assert.equal(stopped.status, 2);
  assert.match(stopped.stderr, cause);
  const skipped = capped(["report", folder, "--skip-unreadable", "--format", "json"]);
  assert.match(skipped.stderr, cause);
  assert.deepEqual(
    JSON.parse(skipped.stdout).sources.map((source) => source.name),
    ["z.json"],
  );
  const out = tempFolder();
  assert.equal(capped(["site", folder, "-o", out]).status, 0);
  assert.match(fs.readFileSync(path.join(out, "index.html"), "utf8"), cause);
  assert.ok(fs.existsSync(path.join(out, "reports/z.html")));
});
