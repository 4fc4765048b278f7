// The docs' commands run, and their links lead somewhere.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { example, listFiles, readText, root, tempFolder } from "../support/files.mjs";
import { program, run } from "../support/run.mjs";

const docs = listFiles(path.join(root, "docs")).filter((name) => name.endsWith(".md"));
const PAGES = ["README.md", ...docs.map((name) => `docs/${name}`)];

function commandsOf(page) {
  const lines = readText(root, page).replaceAll("\\\n", "").split("\n");
  return lines.filter((line) => line.startsWith("build/inquest "));
}

for (const page of PAGES.filter((each) => commandsOf(each).length > 0)) {
  test(`the commands of ${page} run`, () => {
    const cwd = tempFolder({ "build/.keep": "" });
    fs.symlinkSync(program, path.join(cwd, "build/inquest"));
    fs.symlinkSync(example(), path.join(cwd, "examples"));
    for (const command of commandsOf(page)) {
      const { status, stderr } = run("sh", ["-c", command], { cwd });
      assert.equal(status, command.includes("# exit 1") ? 1 : 0, `${command}\n${stderr}`);
    }
  });
}

function anchorsOf(file) {
  const headings = readText(file).match(/^#+ .*/gmu) ?? [];
  return headings.map((line) =>
    line
      .toLowerCase()
      .replace(/^#+ |[^\w\s-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

test("every relative link leads to a file, and to a heading in it", () => {
  for (const page of PAGES) {
    const prose = readText(root, page).replace(/```[^]*?```|`[^`]*`/gu, "");
    for (const [, target, anchor] of prose.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/gu)) {
      const file = target ? path.join(root, path.dirname(page), target) : path.join(root, page);
      assert.ok(fs.existsSync(file), `${page} links to ${target}`);
      assert.ok(
        !anchor || anchorsOf(file).includes(anchor),
        `${page} links to ${target}#${anchor}`,
      );
    }
  }
});
