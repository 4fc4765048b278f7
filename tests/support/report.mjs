// Finding things in a JSON report.
import assert from "node:assert/strict";

/** The values of a name such as "ttft.p50", in order, whose groups have the given labels. */
export function valuesOf(report, name, labels = {}) {
  return report.values.filter(
    ({ metric, stat, group }) =>
      `${metric}.${stat}` === name &&
      Object.entries(labels).every(([label, text]) => group[label] === text),
  );
}

/** The number of the first such value; null when it is missing or absent. */
export const numberOf = (...args) => valuesOf(...args)[0]?.value ?? null;

/** The first such value, which must exist. */
export function valueIn(report, name, labels = {}) {
  const [found] = valuesOf(report, name, labels);
  assert.ok(found, `no ${name} in ${JSON.stringify(labels)}`);
  return found;
}

export const numbersById = (report) =>
  Object.fromEntries(report.values.map(({ id, value }) => [id, value]));

export const contradictions = (report) =>
  report.checks.filter(({ verdict }) => verdict === "contradicted");

export const caveatOf = (report, code) => report.caveats.find((caveat) => caveat.code === code);

/** The codes of the caveats that the first value of that name carries. */
export function codesOn(report, name) {
  const ids = valuesOf(report, name)[0].caveats;
  return report.caveats.filter(({ id }) => ids.includes(id)).map(({ code }) => code);
}

export function caveatIn(report, code) {
  const found = caveatOf(report, code);
  assert.ok(found, `no caveat ${code} among ${report.caveats.map((caveat) => caveat.code)}`);
  return found;
}

export const pointersWith = (report, verdict) =>
  report.checks.filter((check) => check.verdict === verdict).map((check) => check.pointer);

/** The floor lets an expected zero meet rounding noise. */
export const isClose = (actual, expected, tolerance = 1e-7) =>
  typeof actual === "number" &&
  Math.abs(actual - expected) <= Math.max(tolerance * Math.abs(expected), 1e-12);

export function assertClose(actual, expected, name = "the value", tolerance = undefined) {
  assert.ok(isClose(actual, expected, tolerance), `${name} is ${actual}, not ${expected}`);
}

/** Checks values by name. null stands for a value that is missing. */
export function assertValues(report, expected, labels) {
  for (const [name, number] of Object.entries(expected)) {
    const { value } = valueIn(report, name, labels);
    if (number === null) {
      assert.equal(value, null, name);
    } else {
      assertClose(value, number, name, 1e-9);
    }
  }
}
