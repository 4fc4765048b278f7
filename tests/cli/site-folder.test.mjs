// What the site command may do to the folder that it writes into.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { listFiles, readText, tempFolder } from "../support/files.mjs";
import { inquest, inquestOk } from "../support/run.mjs";
import { requestTable } from "../support/table.mjs";

const RUNS = { "runs/one/a.csv": requestTable(5, 100), "runs/two/b.csv": requestTable(9, 700) };
const SITE = ["site", "runs", "-o", "out"];

const snapshot = (folder) => listFiles(folder).map((name) => [name, readText(folder, name)]);

test("a second run removes its own stale pages and no other file", () => {
  const cwd = tempFolder({ ...RUNS, "out/mine.html": "mine" });
  const out = path.join(cwd, "out");
  assert.equal(inquestOk(SITE, { cwd }).stdout, "out/index.html\n");
  const before = listFiles(out);

  fs.rmSync(path.join(cwd, "runs/two"), { recursive: true });
  inquestOk(SITE, { cwd });
  inquestOk(["site", "runs", "-o", "fresh"], { cwd });
  const expected = [...listFiles(path.join(cwd, "fresh")), "mine.html"].sort();
  assert.ok(expected.length < before.length);
  assert.deepEqual(listFiles(out), expected);
  assert.equal(readText(out, "mine.html"), "mine");
});

test("a file that it did not write stops it before anything changes", () => {
  const cwd = tempFolder({ ...RUNS, "out/index.html": "mine" });
  const { status, stderr } = inquest(SITE, { cwd });
  assert.equal(status, 2);
  assert.match(stderr, /index\.html: inquest did not write it/);
  assert.deepEqual(fs.readdirSync(path.join(cwd, "out")), ["index.html"]);
  assert.equal(readText(cwd, "out/index.html"), "mine");
});

test("a page that someone edited is neither replaced nor removed", () => {
  const cwd = tempFolder(RUNS);
  const out = path.join(cwd, "out");
  inquestOk(SITE, { cwd });
  const page = listFiles(out).find((name) => name.endsWith(".html") && name.includes("two"));
  fs.writeFileSync(path.join(out, page), "edited");
  assert.match(inquest(SITE, { cwd }).stderr, /it has changed since inquest wrote it/);

  fs.rmSync(path.join(cwd, "runs/two"), { recursive: true });
  inquestOk(SITE, { cwd });
  assert.equal(readText(out, page), "edited");
});

test("a manifest cannot make it remove a file outside the site", () => {
  const EMPTY_FILE_HASH = "cbf29ce484222325";
  const entries = `${EMPTY_FILE_HASH} ../outside\n${EMPTY_FILE_HASH} inside\n`;
  const manifest = `inquest.site-files/v1\n${entries}`;
  const cwd = tempFolder({ ...RUNS, outside: "", "out/inside": "", "out/.inquest-site": manifest });
  inquestOk(SITE, { cwd });
  assert.ok(fs.existsSync(path.join(cwd, "outside")));
  assert.ok(!fs.existsSync(path.join(cwd, "out/inside")));
});

for (const out of ["runs/site", "runs"]) {
  test(`a site written into ${out} is the same the second time`, () => {
    const cwd = tempFolder(RUNS);
    inquestOk(["site", "runs", "-o", out], { cwd });
    const first = snapshot(cwd);
    inquestOk(["site", "runs", "-o", out], { cwd });
    assert.deepEqual(snapshot(cwd), first);
  });
}

test("a failure leaves no folder behind", () => {
  const cwd = tempFolder(RUNS);
  assert.equal(inquest(["site", "runs", "-o", "new/site", "--paper", "a3"], { cwd }).status, 2);
  assert.deepEqual(fs.readdirSync(cwd), ["runs"]);
});
