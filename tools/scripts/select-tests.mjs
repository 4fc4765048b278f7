// Prints the tests that are nearest to the named files, for `make changed`. It is a quick guess at
// where a mistake would show first; `make test` runs them all.
import fs from "node:fs";
import path from "node:path";

/** The tests of an area, for a file that no test is named after. The first match counts. */
/** @type {[RegExp, string[]][]} */
const AREAS = [
  [/^src\/(base|input)\//, ["cli/reading", "cli/saving"]],
  [/^src\/formats\//, ["cli/harnesses", "cli/table"]],
  [/^src\/campaign\//, ["cli/pooling", "cli/sidecar"]],
  [/^src\/(font|render\/pdf)/, ["cli/pdf-pages", "cli/pdf-tags"]],
  [/^src\/cli\//, ["cli/usage", "wasm/options"]],
  [/^(src\/wasm|web\/(api|engine|inquest))/, ["wasm/api", "wasm/options", "wasm/types"]],
  [/^(src|include|templates)\//, ["cli/runs-report", "cli/outputs"]],
  [/^web\/(element|host)\//, ["browser/element"]],
  [/^web\/view\//, ["browser/reading"]],
  [/^web\//, ["browser/page"]],
  [/^tools\/packaging\/python\//, ["packages/wheel"]],
  [/^tools\/packaging\/npm\//, ["packages/bundlers"]],
  [/^(tools|Makefile)/, ["packages/install"]],
  [/^(docs|examples|README)/, ["cli/docs"]],
];

/** @param {string} file */
const isTest = (file) => /^tests\/\w+\/[^/]+(\.test\.mjs|_test\.c)$/.test(file);

const TESTS = fs
  .readdirSync("tests", { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .flatMap(({ name }) => fs.readdirSync(`tests/${name}`).map((file) => `tests/${name}/${file}`))
  .filter(isTest);

/**
 * So that "comparisons" meets "compare", and "json_writer" meets "json-writer".
 * @param {string} name
 */
const stemOf = (name) =>
  name
    .replace(/(_test)?\..*/, "")
    .replaceAll("_", "-")
    .replace(/(isons?|ions?|es|is|e|s)$/, "");

/** @param {string} file */
function namedAfter(file) {
  const kinds = file.startsWith("web/") ? /^tests\/(browser|wasm)/ : /^tests\/(cli|unit)/;
  const stems = file.split("/").slice(1).map(stemOf);
  return TESTS.filter((test) => kinds.test(test) && stems.includes(stemOf(path.basename(test))));
}

/** @param {string} file */
function testsFor(file) {
  if (isTest(file)) {
    return [file];
  }
  if (file.startsWith("tests/")) {
    const name = file.replace(/\.c$/, ".h").split("/").slice(-2).join("/");
    return TESTS.filter((test) => fs.readFileSync(test, "utf8").includes(name));
  }
  const named = /^(src|web)\//.test(file) ? namedAfter(file) : [];
  const [, area = []] = AREAS.find(([pattern]) => pattern.test(file)) ?? [];
  return named.length > 0 ? named : area.map((name) => `tests/${name}.test.mjs`);
}

console.log([...new Set(process.argv.slice(2).flatMap(testsFor))].join(" "));
