// The table of options in web/ keeps step with the command line and with the declarations.
import assert from "node:assert/strict";
import { test } from "node:test";

import { DATA_ROLES, OPTIONS } from "../../web/engine/options.mjs";
import { readText, root } from "../support/files.mjs";
import { inquestOk } from "../support/run.mjs";

/** These name inputs and outputs, or are another spelling of an option. */
const NOT_OPTIONS = [...DATA_ROLES.keys(), "output", "format", "help", "version", "no-attach"];

/** Each flag in the help of any command, with the name of its value and its description. */
function commandLineFlags() {
  const overview = inquestOk(["--help"]).stdout.match(/^Commands:\n([^]*?)\n\n/m)[1];
  const flags = new Map();
  for (const [, command] of overview.matchAll(/^ {2}(\w+)/gm)) {
    const entries = inquestOk([command, "--help"]).stdout.split(/^ {2}(?:-\w, )?--/m);
    for (const entry of entries.slice(1)) {
      const [, name, value, help] = entry.match(/^([\w-]+)(?: (\S+))?([^]*)/);
      flags.set(name, { value, help: help.replace(/\s+/g, " ") });
    }
  }
  NOT_OPTIONS.forEach((name) => flags.delete(name));
  return flags;
}

const flags = commandLineFlags();

test("web/engine/options.mjs has a row for each flag of the command line, and no other", () => {
  assert.deepEqual(OPTIONS.map(({ name }) => name).sort(), [...flags.keys()].sort());
});

test("each row is of its flag's kind", () => {
  for (const { name, kind, words, role } of OPTIONS) {
    const { value, help } = flags.get(name) ?? assert.fail(`there is no --${name}`);
    assert.equal(kind === "file", role !== undefined, `${name}: a file, and only one, has a role`);
    if (kind !== "file" && !words) {
      const expected = !value ? "switch" : /May repeat/.test(help) ? "list" : "text";
      assert.equal(kind, expected, name);
    }
  }
});

test("web/inquest.d.mts declares each option", () => {
  const [declared] = readText(root, "web/inquest.d.mts").match(
    /^export interface Options [^]*?^}/m,
  );
  const keys = [...declared.matchAll(/^ {2}(\w+)\?:/gm)].map((match) => match[1]);
  assert.deepEqual(keys.sort(), [...OPTIONS.map(({ key }) => key), "onProgress"].sort());
});
