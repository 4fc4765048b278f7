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

export const contradictions = (report) =>
  report.checks.filter(({ verdict }) => verdict === "contradicted");

export const caveatOf = (report, code) => report.caveats.find((caveat) => caveat.code === code);

/** The codes of the caveats that the first value of that name carries. */
export function codesOn(report, name) {
  const ids = valuesOf(report, name)[0].caveats;
  return report.caveats.filter(({ id }) => ids.includes(id)).map(({ code }) => code);
}

export const isClose = (actual, expected, tolerance = 1e-7) =>
  actual !== null && Math.abs(actual - expected) <= tolerance * Math.abs(expected);

export function assertClose(actual, expected, name = "the value") {
  assert.ok(isClose(actual, expected), `${name} is ${actual}, not ${expected}`);
}
