// The rates of false and of found changes in docs/methods.md, and how time grows with the nights.
// Each series is searched alone, where the penalty is lowest. The argument is the number of draws.
import { tempFile } from "../support/files.mjs";
import { nightlyTable, nightOf, throughputs } from "../support/nights.mjs";
import { inquestJson, inquestOk } from "../support/run.mjs";

const draws = Number(process.argv[2] ?? 500);

const CASES = [
  {},
  { nights: 10 },
  { nights: 20 },
  { nights: 200 },
  { noise: 0.01 },
  { noise: 0.06 },
  { correlation: 0.3 },
  { correlation: 0.6 },
];
const OTHERS = [
  { steps: { 30: 0.95 } },
  { steps: { 55: 0.9 } },
  { steps: { 20: 0.9, 40: 1 / 0.9 } },
  { drift: 0.1 },
];

function percentOf(options, holds) {
  const counts = holds.map(() => 0);
  for (let draw = 0; draw < draws; draw++) {
    const figures = throughputs(`${JSON.stringify(options)} ${draw}`, {
      ...options,
      badNight: true,
    });
    const { changes } = inquestJson(["history", "-"], { input: nightlyTable(figures) });
    holds.forEach((test, index) => (counts[index] += test(changes, options)));
  }
  return counts.map((count) => `${((100 * count) / draws).toFixed(1)} %`);
}

const hasAny = (changes) => changes.length > 0;
const isGradual = (changes) => changes.some(({ gradual }) => gradual);
const isPlaced = (changes, { steps = {} }) =>
  Object.keys(steps).every((night) =>
    changes.some(({ date }) => Math.abs(nightOf(date) - night) <= 2),
  );

for (const options of CASES) {
  const [raised] = percentOf(options, [hasAny]);
  const [placed] = percentOf({ ...options, steps: { [(options.nights ?? 60) / 2]: 0.9 } }, [
    isPlaced,
  ]);
  console.log(
    `${JSON.stringify(options)}: flat raises a change ${raised}, a step is placed ${placed}`,
  );
}
for (const options of OTHERS) {
  const [any, placed, gradual] = percentOf(options, [hasAny, isPlaced, isGradual]);
  console.log(`${JSON.stringify(options)}: a change ${any}, placed ${placed}, gradual ${gradual}`);
}

function secondsFor(nights) {
  const series = [1, 2, 3, 4].map((seed) =>
    throughputs(seed, { nights, steps: { [nights / 2]: 0.9 } }),
  );
  const file = tempFile("nights.csv", nightlyTable(...series));
  const times = [1, 2, 3].map(() => {
    const start = performance.now();
    inquestOk(["history", file]);
    return performance.now() - start;
  });
  return Math.min(...times) / 1000;
}

console.log(
  `10,000 nights take ${(secondsFor(10_000) / secondsFor(1000)).toFixed(1)} times as long as 1,000`,
);
