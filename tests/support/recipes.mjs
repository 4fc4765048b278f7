// The docs' own code, so that tests run it as it is written.
import assert from "node:assert/strict";

import { readText, root } from "./files.mjs";

/** The blocks of `language` under a heading of a page, up to the next heading. */
export function recipes(page, heading, language) {
  const pieces = readText(root, page).matchAll(/^```(\w*)\n([^]*?)^```$|^#+ (.*)$/gm);
  const found = [];
  let current;
  for (const [, kind, code, title] of pieces) {
    current = title ?? current;
    if (current === heading && kind === language) {
      found.push(code);
    }
  }
  assert.ok(found.length > 0, `${page} has no "${language}" block under "${heading}"`);
  return found;
}
