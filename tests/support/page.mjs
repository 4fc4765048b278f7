// Checks that hold for every page that inquest writes.
import { createRequire } from "node:module";

import { readText } from "./files.mjs";

const AXE = readText(createRequire(import.meta.url).resolve("axe-core/axe.min.js"));

/** What axe-core finds, one line a rule. */
export async function accessibilityFaults(page) {
  await page.evaluate(AXE);
  const { violations } = await page.evaluate(() =>
    globalThis.axe.run({ resultTypes: ["violations"] }),
  );
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

export function scrollsSideways(page) {
  return page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
}

/** The links within the page that lead nowhere. */
export function brokenAnchors(page) {
  return page.$$eval("a[href^='#']", (links) =>
    links.map((link) => link.hash).filter((hash) => !document.getElementById(hash.slice(1))),
  );
}
