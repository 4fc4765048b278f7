// How the command line finds its inputs: files, standard input, folders and the environment.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { readText, tempFolder } from "../support/files.mjs";
import { inquest, inquestJson, inquestOk, program, runOk } from "../support/run.mjs";
import { requestTable } from "../support/table.mjs";

const LOG = "server started\nlistening\n";
const CUT_OFF = '{"completed": 3, "ttfts": [0.1,';

const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const sourcesOf = (args, options) => inquestJson(["report", ...args], options).sources;
const namesOf = (args, cwd) => sourcesOf(args, { cwd }).map((source) => source.name);

test("a large file is read whole from a path, a pipe and a process substitution", () => {
  const table = requestTable(40_000);
  assert.ok(table.length > 1 << 20);
  const cwd = tempFolder({ "a.csv": table });
  const substituted = runOk("bash", ["-c", '"$0" report <(cat a.csv) --format json', program], {
    cwd,
  });
  assert.equal(sourcesOf(["a.csv"], { cwd })[0].sha256, sha256(table));
  assert.equal(sourcesOf(["-"], { input: table })[0].sha256, sha256(table));
  assert.equal(JSON.parse(substituted.stdout).sources[0].sha256, sha256(table));
});

test("a name that starts with a dash follows --", () => {
  const cwd = tempFolder({ "-a.csv": requestTable() });
  assert.match(inquestOk(["report", "--format=json", "--", "-a.csv"], { cwd }).stdout, /"-a.csv"/);
});

test("a folder is read in byte order, at any depth, without hidden files, loops or pipes", () => {
  const cwd = tempFolder({
    "runs/b.csv": requestTable(5, 100),
    "runs/Z.csv": requestTable(5, 200),
    "runs/a/é.csv": requestTable(5, 300),
    "runs/.hidden.csv": requestTable(5, 400),
  });
  fs.symlinkSync("..", path.join(cwd, "runs/a/loop"));
  runOk("mkfifo", ["runs/pipe"], { cwd });
  assert.deepEqual(namesOf(["runs/"], cwd), ["Z.csv", "a/é.csv", "b.csv"]);
});

test("a file counts once, however it is reached", () => {
  const cwd = tempFolder({ "runs/a.csv": requestTable() });
  fs.symlinkSync("a.csv", path.join(cwd, "runs/latest.csv"));
  assert.deepEqual(namesOf(["runs", "runs/a.csv"], cwd), ["a.csv"]);
  assert.deepEqual(namesOf(["runs/a.csv", "runs"], cwd), ["a.csv"]);
});

test("an empty folder is an error", () => {
  const { status, stderr } = inquest(["report", tempFolder()]);
  assert.equal(status, 2);
  assert.match(stderr, /holds no file/);
});

test("a report on a folder names the files that it could not read", () => {
  const cwd = tempFolder({ "a.csv": requestTable(), "b.json": CUT_OFF });
  fs.symlinkSync("nowhere", path.join(cwd, "c.csv"));
  const { stdout, stderr } = inquestOk(["report", ".", "--format", "html"], { cwd });
  for (const text of [stdout, stderr]) {
    assert.match(text, /b\.json/);
    assert.match(text, /c\.csv.*No such file/);
  }
});

test("check passes over a log in a folder, but not over a broken result", () => {
  const cwd = tempFolder({ "a.csv": requestTable(), "server.log": LOG });
  inquestOk(["check", "."], { cwd });
  fs.writeFileSync(path.join(cwd, "b.json"), CUT_OFF);
  const { status, stderr } = inquest(["check", "."], { cwd });
  assert.equal(status, 2);
  assert.match(stderr, /b\.json/);
  inquestOk(["check", ".", "--skip-unreadable"], { cwd });
});

test("a broken file that was named is an error, even beside a folder", () => {
  const cwd = tempFolder({ "runs/a.csv": requestTable(), "b.json": CUT_OFF });
  assert.equal(inquest(["report", "runs", "b.json"], { cwd }).status, 2);
});

test("reports written into a folder are not its inputs next time", () => {
  const cwd = tempFolder({ "a.csv": requestTable(50) });
  const outputs = ["html", "pdf", "md", "json", "csv"].flatMap((kind) => ["-o", `r.${kind}`]);
  inquestOk(["report", ".", ...outputs], { cwd });
  const first = readText(cwd, "r.json");
  assert.equal(inquestOk(["report", ".", ...outputs], { cwd }).stderr, "");
  assert.equal(readText(cwd, "r.json"), first);
});

test("SOURCE_DATE_EPOCH dates the report, unless --date does", () => {
  const cwd = tempFolder({ "a.csv": requestTable() });
  const html = (epoch, ...args) =>
    inquest(["report", "a.csv", "--format", "html", ...args], {
      cwd,
      env: { SOURCE_DATE_EPOCH: epoch, TZ: "Pacific/Kiritimati" },
    });
  for (const day of ["1970-01-01", "2024-02-29", "2100-03-01"]) {
    const lastSecond = `${Date.parse(`${day}T23:59:59Z`) / 1000}`;
    assert.ok(html(lastSecond).stdout.includes(day), day);
  }
  assert.equal(html("0", "--date", "2031-05-06").stdout, html("", "--date=2031-05-06").stdout);
  assert.match(html("yesterday").stderr, /SOURCE_DATE_EPOCH is 'yesterday'/);
});
