// Outputs appear whole and together or not at all, and never harm another file.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { listFiles, readJson, readText, tempFolder } from "../support/files.mjs";
import { inquest, inquestOk, program, run, runOk } from "../support/run.mjs";
import { requestTable } from "../support/table.mjs";

const TABLE = requestTable(50);
const NOBODY = 65534;

const workplace = () => tempFolder({ "a.csv": TABLE, "old.html": "earlier" });
const shell = (script, cwd) => run("bash", ["-c", script, program], { cwd });

function assertUntouched(cwd, others = []) {
  assert.deepEqual(listFiles(cwd), ["a.csv", "old.html", ...others]);
  assert.equal(readText(cwd, "a.csv"), TABLE);
  assert.equal(readText(cwd, "old.html"), "earlier");
}

function assertRefused(result, message, cwd, others) {
  assert.match(result.stderr, message);
  assert.equal(result.status, 2);
  assertUntouched(cwd, others);
}

test("each extension gives the bytes that --format prints, and nothing else is said", () => {
  const cwd = workplace();
  const formats = { html: "r.HTML", pdf: "r.pdf", md: "r.md", json: "r.json", csv: "r.csv" };
  const outputs = Object.values(formats).flatMap((name) => ["-o", name]);
  const { stdout, stderr } = inquestOk(["report", "a.csv", ...outputs], { cwd });
  assert.equal(stdout + stderr, "");
  for (const [format, name] of Object.entries(formats)) {
    const printed = inquestOk(["report", "a.csv", "--format", format], { cwd }).bytes;
    assert.ok(printed.equals(fs.readFileSync(path.join(cwd, name))), format);
  }
});

test("--format serves a name without an extension, and -o - is standard output", () => {
  const cwd = workplace();
  const { stdout } = inquestOk(["report", "a.csv", "-oout", "-o", "-", "--format=json"], { cwd });
  assert.deepEqual(JSON.parse(stdout), readJson(cwd, "out"));
});

test("Markdown's figures are written beside it", () => {
  const cwd = tempFolder({ "a.csv": TABLE, "out/other.txt": "" });
  inquestOk(["report", "a.csv", "-o", "out/r.md"], { cwd });
  const linked = [...readText(cwd, "out/r.md").matchAll(/\(([^()]+\.svg)\)/g)].map((m) => m[1]);
  assert.ok(linked.length > 0);
  assert.deepEqual(listFiles(path.join(cwd, "out")), [...linked, "other.txt", "r.md"].sort());
});

test("an input is never replaced, under any of its names", () => {
  const cwd = workplace();
  fs.symlinkSync("a.csv", path.join(cwd, "y.csv"));
  fs.linkSync(path.join(cwd, "a.csv"), path.join(cwd, "z.csv"));
  const lines = ["a.csv -o ./a.csv", "a.csv -o y.csv", "a.csv -o z.csv", ". -o a.csv"];
  for (const line of [...lines, "- -o a.csv < a.csv", "a.csv --notes old.html -o old.html"]) {
    const result = shell(`"$0" report ${line}`, cwd);
    assertRefused(result, /one of the inputs/, cwd, ["y.csv", "z.csv"]);
  }
});

test("a replaced file keeps its mode, and a link to it stays a link", () => {
  const cwd = workplace();
  fs.chmodSync(path.join(cwd, "old.html"), 0o600);
  fs.symlinkSync("old.html", path.join(cwd, "link.html"));
  inquestOk(["report", "a.csv", "-o", "link.html"], { cwd });
  assert.equal(fs.readlinkSync(path.join(cwd, "link.html")), "old.html");
  assert.match(readText(cwd, "old.html"), /<\/html>/);
  assert.equal(fs.statSync(path.join(cwd, "old.html")).mode & 0o777, 0o600);
});

test("bad input, or one bad output among good ones, changes nothing", () => {
  const cwd = workplace();
  const broken = inquest(["report", "-", "-o", "old.html"], { cwd, input: '{"a": [1,' });
  assertRefused(broken, /stdin/, cwd);
  const astray = inquest(["report", "a.csv", "-o", "old.html", "-o", "no/r.pdf"], { cwd });
  assertRefused(astray, /no\/r\.pdf: cannot write: No such file/, cwd);
});

test("a full disk changes nothing", () => {
  const cwd = workplace();
  const limited = shell(`trap '' XFSZ; ulimit -f 1; "$0" report a.csv -o old.html`, cwd);
  assertRefused(limited, /old\.html: cannot write: File too (large|big)/, cwd);
  const full = shell('"$0" report a.csv -o old.html -o r.md -o - > /dev/full', cwd);
  assertRefused(full, /standard output: cannot write: No space left/, cwd);
  assert.equal(shell('"$0" --help > /dev/full', cwd).status, 2);
});

test("an unwritable folder changes nothing", () => {
  const cwd = workplace();
  // Root may write anywhere, so it runs a copy of the program as another user.
  const copy = tempFolder();
  fs.cpSync(program, path.join(copy, path.basename(program)));
  for (const folder of [path.dirname(cwd), cwd, copy]) {
    fs.chmodSync(folder, folder === cwd ? 0o555 : 0o755);
  }
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  const args = ["report", "a.csv", "-o", "r.pdf"];
  const result = run(path.join(copy, path.basename(program)), args, { cwd, ...user });
  fs.chmodSync(cwd, 0o755);
  assertRefused(result, /r\.pdf: cannot write: Permission denied/, cwd);
});

test("a closed pipe changes nothing", async () => {
  const cwd = workplace();
  const child = spawn(program, ["report", "-", "-o", "old.html", "-o", "-"], { cwd });
  child.stdout.destroy();
  await once(child.stdout, "close");
  child.stdin.end(TABLE);
  const [status] = await once(child, "exit");
  assert.notEqual(status, 0);
  assertUntouched(cwd);
});

for (const signal of ["SIGINT", "SIGTERM"]) {
  test(`${signal} in the middle of writing changes nothing`, { timeout: 60_000 }, async () => {
    const cwd = workplace();
    // Nobody reads the pipe, so the program waits there with its first output staged.
    runOk("mkfifo", ["wait.json"], { cwd });
    const child = spawn(program, ["report", "a.csv", "-o", "old.html", "-o", "wait.json"], { cwd });
    const exit = once(child, "exit");
    while (child.exitCode === null && !listFiles(cwd).some((name) => name.endsWith(".tmp"))) {
      await sleep(10);
    }
    child.kill(signal);
    assert.deepEqual(await exit, [null, signal]);
    assertUntouched(cwd, ["wait.json"]);
  });
}

test("templates writes a set to edit, and never replaces an edit", () => {
  const cwd = workplace();
  inquestOk(["templates", "mine/set"], { cwd });
  inquestOk(["templates", "mine/set"], { cwd });
  fs.appendFileSync(path.join(cwd, "mine/set/style.css"), "h1{color:#123456}");
  const args = ["report", "a.csv", "--templates", "mine/set", "--format", "html"];
  assert.match(inquestOk(args, { cwd }).stdout, /#123456/);
  const again = inquest(["templates", "mine/set"], { cwd });
  assert.equal(again.status, 2);
  assert.match(again.stderr, /style\.css: it exists and differs/);
  assert.match(readText(cwd, "mine/set/style.css"), /#123456/);
});
