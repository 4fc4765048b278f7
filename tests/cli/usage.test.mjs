// Help, version and mistakes on the command line.
import assert from "node:assert/strict";
import test from "node:test";

import { listFiles, readText, root, tempFolder } from "../support/files.mjs";
import { inquest, inquestOk } from "../support/run.mjs";
import { requestTable } from "../support/table.mjs";

const COMMANDS = "report check compare calibrate verify site formats templates".split(" ");
const [, VERSION] = readText(root, "include/inquest.h").match(/INQUEST_VERSION "(.*)"/);

test("--help and --version work alone and after every command", () => {
  const overview = inquestOk(["--help"]).stdout;
  assert.equal(inquestOk(["--version"]).stdout, `inquest ${VERSION}\n`);
  for (const command of COMMANDS) {
    assert.match(overview, new RegExp(`^  ${command} `, "m"));
    assert.match(inquestOk([command, "--help"]).stdout, new RegExp(`^Usage: inquest ${command}`));
    assert.equal(inquestOk([command, "--version"]).stdout, `inquest ${VERSION}\n`);
  }
});

test("help is given whatever else is on the line", () => {
  const help = inquestOk(["help", "report"]).stdout;
  assert.equal(inquestOk(["report", "missing.json", "--nonsense", "-h"]).stdout, help);
});

test("the commands page covers every command and option", () => {
  const page = readText(root, "docs/commands.md");
  for (const command of COMMANDS) {
    assert.ok(page.includes(`inquest ${command}`), command);
    for (const [flag] of inquestOk([command, "--help"]).stdout.matchAll(/--[a-z-]+/g)) {
      assert.ok(page.includes(flag), flag);
    }
  }
});

const MISTAKES = [
  ["", /a command is needed/],
  ["reprot a.csv", /there is no command 'reprot'/],
  ["a.csv", /try 'inquest report a.csv'/],
  ["report", /a file to report on is missing/],
  ["report a.csv --titel x", /no option --titel; did you mean --title\?/],
  ["report a.csv --base a.csv", /no option --base for 'report'/],
  ["report a.csv -o", /--output needs OUT/],
  ["report a.csv --title --paper a4", /--title needs TEXT/],
  ["report a.csv --attach=yes", /--attach takes no value/],
  ["report a.csv --format docx", /no format 'docx'/],
  ["report a.csv --format canary", /only 'calibrate'/],
  ["report a.csv -o r.docx", /r.docx: the extension names no format/],
  ["report a.csv -o r.html --format pdf", /--format pdf disagrees with the extension of r.html/],
  ["report a.csv --paper a3 -o r.pdf", /paper.*a3|a3.*paper/],
  ["report missing.csv", /missing.csv: cannot read: No such file/],
  ["report a.csv --notes .", /expected a file, found a folder/],
  ["report - -", /only once/],
  ["compare --base a.csv", /--candidate is missing/],
  ["compare b.csv --base a.csv --candidate a.csv", /b.csv must follow --base or --candidate/],
  ["calibrate --real a.csv", /--sim is missing/],
  ["verify", /the PDF to verify is missing/],
  ["site .", /with -o/],
  ["site a.csv -o out", /expected a folder or an archive, found a file/],
  ["formats a.csv", /takes no file/],
  ["templates", /name one folder/],
];

for (const [line, message] of MISTAKES) {
  test(`"inquest ${line}" exits with 2, says why and writes nothing`, () => {
    const cwd = tempFolder({ "a.csv": requestTable() });
    const { status, stdout, stderr } = inquest(line.split(" ").filter(Boolean), { cwd });
    assert.match(stderr, message);
    assert.deepEqual([status, stdout, listFiles(cwd)], [2, "", ["a.csv"]]);
  });
}

test("a file's name cannot send control codes to the terminal", () => {
  assert.match(inquest(["report", "a\x1b[2Jb"]).stderr, /a<U\+001B>\[2Jb: cannot read/);
});
