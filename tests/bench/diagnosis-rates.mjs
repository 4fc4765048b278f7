// The rates of false alarms and of finds in docs/methods.md. Arguments: the draws of each fault,
// and "list" to print each false alarm and each miss.
import { diagnose, FAULTS, SOUND } from "../support/scenarios.mjs";

const BATCH = 50;
const draws = Number(process.argv[2] ?? 200);

function measure(name, scenario, count, isWrong) {
  const trials = [];
  for (let first = 0; first < count; first += BATCH) {
    trials.push(...diagnose(name, scenario, BATCH, first));
  }
  const wrong = trials.filter(({ codes }) => isWrong(codes));
  for (const { format, codes, plan } of process.argv[3] === "list" ? wrong.slice(0, 8) : []) {
    const rounded = (_, value) => (typeof value === "number" ? +value.toPrecision(3) : value);
    console.log(`    ${format} [${codes}] ${JSON.stringify(plan, rounded).replaceAll('"', "")}`);
  }
  return { share: (100 * wrong.length) / trials.length, count: trials.length };
}

for (const [name, scenario] of Object.entries(SOUND)) {
  const { share, count } = measure(name, scenario, 3 * draws, (codes) => codes.length > 0);
  console.log(`${name}: ${share.toFixed(1)} % of ${count} raise a diagnosis`);
}
for (const [code, scenario] of Object.entries(FAULTS)) {
  const { share, count } = measure(code, scenario, draws, (codes) => !codes.includes(code));
  console.log(`${code}: ${(100 - share).toFixed(1)} % of ${count} are found`);
}
