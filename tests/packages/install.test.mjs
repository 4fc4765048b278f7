// `make install` and `make uninstall`, and the use of what they put in place.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { before, test } from "node:test";

import { example, listFiles, tempFile, tempFolder } from "../support/files.mjs";
import { make } from "../support/make.mjs";
import { inquestOk, runOk } from "../support/run.mjs";
import { requestTable } from "../support/table.mjs";

const destination = path.join(tempFolder(), "with space");
const SETTINGS = [`DESTDIR=${destination}`, "PREFIX=/opt/inquest"];
const prefix = path.join(tempFolder(), "moved");
const installed = (name) => path.join(prefix, name);

before(() => {
  make(["install", ...SETTINGS]);
  fs.cpSync(path.join(destination, "opt/inquest"), prefix, { recursive: true });
});

test("the program is static, and needs no other file for a PDF", () => {
  const headers = runOk("readelf", ["--program-headers", installed("bin/inquest")]).stdout;
  assert.doesNotMatch(headers, /INTERP|DYNAMIC/);
  const options = { cwd: tempFolder(), input: requestTable() };
  assert.match(
    runOk(installed("bin/inquest"), ["report", "-", "--format=pdf"], options).stdout,
    /^%PDF/,
  );
});

test("the library defines only public names", () => {
  const listing = runOk("nm", ["-gP", "--defined-only", installed("lib/libinquest.a")]).stdout;
  const names = [...listing.matchAll(/^(\S+) [A-Z] /gm)].map((match) => match[1]);
  assert.ok(names.includes("inquest_report_load"));
  const header = fs.readFileSync(installed("include/inquest.h"), "utf8");
  assert.deepEqual(
    names.filter((name) => !header.includes(`${name}(`)),
    [],
  );
});

test("the example program builds with pkg-config, and writes what the command does", () => {
  const env = { PKG_CONFIG_PATH: installed("lib/pkgconfig") };
  const flags = runOk("pkg-config", ["--cflags", "--libs", "inquest"], { env }).stdout;
  const library = path.join(tempFolder(), "library");
  runOk("cc", [example("library.c"), ...flags.trim().split(/\s+/), "-o", library]);

  const input = tempFile("a.csv", requestTable());
  const args = ["report", input, "--format=html", "--title=A report made with the library"];
  assert.equal(runOk(library, [input]).stdout, inquestOk(args).stdout);
});

test("the manual page renders without a warning, and has every option", () => {
  const page = runOk("man", ["--warnings", "-l", installed("share/man/man1/inquest.1")]);
  assert.equal(page.stderr, "");
  for (const command of ["report", "compare", "calibrate"]) {
    for (const [flag] of inquestOk([command, "--help"]).stdout.matchAll(/--[a-z-]+/g)) {
      assert.ok(page.stdout.includes(flag), flag);
    }
  }
});

test("bash completes commands, options and their values", () => {
  const script = `. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
    _inquest "$1" "\${@: -1}" "\${@: -2:1}"; echo "\${COMPREPLY[*]}"`;
  const files = [installed("share/bash-completion/completions/inquest"), installed("bin/inquest")];
  const complete = (...words) => runOk("bash", ["-c", script, ...files, ...words]).stdout.trim();
  assert.equal(complete("c"), "check compare calibrate");
  assert.equal(complete("compare", "--fo"), "--format --font");
  assert.equal(complete("report", "--format", "p"), "pdf");
  assert.equal(complete("report", "r"), "");
});

test("the viewer and the notices are installed", () => {
  assert.ok(fs.existsSync(installed("share/inquest/viewer/inquest-viewer.html")));
  assert.ok(fs.existsSync(installed("share/doc/inquest/THIRD-PARTY-NOTICES.txt")));
});

test("uninstall removes all of it and nothing else", () => {
  fs.writeFileSync(path.join(destination, "opt/inquest/bin/other"), "");
  make(["uninstall", ...SETTINGS]);
  assert.deepEqual(listFiles(destination), ["opt/inquest/bin/other"]);
});
