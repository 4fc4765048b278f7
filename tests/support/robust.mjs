// What every reader of an investigation owes to a file with a member missing or of the wrong type.
import assert from "node:assert/strict";

import { pointersOf, withValue } from "./edit.mjs";
import { readJson } from "./files.mjs";
import { inquest } from "./run.mjs";

function pointersMatching(file, pattern) {
  const found = pointersOf(readJson(file)).filter(([pointer]) => pattern.test(pointer));
  assert.ok(found.length > 0, `nothing matches ${pattern}`);
  return found;
}

/** Without any one of the members, nothing is contradicted and no hole shows in the report. */
export function assertReportsWithout(file, pattern) {
  for (const [pointer] of pointersMatching(file, pattern)) {
    const result = inquest(["check", withValue(file, pointer, undefined), "--format", "html"]);
    assert.equal(result.status, 0, `without ${pointer}: ${result.stderr}`);
    assert.doesNotMatch(result.stdout, /\bnan\b|\binf\b|\(null\)/i, `without ${pointer}`);
  }
}

export function assertRefusesWrongTypes(file, pattern) {
  for (const [pointer, value] of pointersMatching(file, pattern)) {
    const wrong = typeof value === "string" ? { nested: 1 } : "soon";
    const result = inquest(["report", withValue(file, pointer, wrong)]);
    assert.equal(result.status, 2, pointer);
    assert.ok(result.stderr.includes(`at ${pointer}: expected`), `${pointer}: ${result.stderr}`);
  }
}
