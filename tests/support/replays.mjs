// Invented replays of one set of requests, and what NumPy makes of them.
import path from "node:path";

import { root } from "./files.mjs";
import { python } from "./run.mjs";

export const SLO = { target: 0.9, tpot_ms: 24, ttft_ms: 100, ttft_ms_per_token: 0.25 };
export const SLO_FLAGS = [
  "--slo",
  "ttft_ms<=100+input_tokens/4",
  "--slo",
  "tpot_ms<=24",
  "--slo-target",
  "0.9",
];

/** The same from 0 to 1 for the same numbers. */
function noise(...numbers) {
  const mixed = Math.sin(numbers.reduce((sum, number) => sum * 31.7 + number + 1, 0)) * 43758.5453;
  return mixed - Math.floor(mixed);
}

/** Rows with a table's column names. Every seed replays the same requests; `speed` scales the times. */
export function replay(count, { seed = 0, speed = 1 } = {}) {
  return Array.from({ length: count }, (_, index) => {
    const input = 100 + Math.floor(2000 * noise(index, 1));
    const output = [40, 1, 3, 12][index] ?? 2 + Math.floor(200 * noise(index, 2));
    const ttft =
      speed * (30 + input * (0.1 + 0.17 * noise(index, 3))) * (1 + 0.1 * noise(index, seed, 4));
    const tpot = speed * (12 + 8 * noise(index, 5)) * (1 + 0.1 * noise(index, seed, 6));
    return {
      request_index: index,
      arrival_s: index * 0.75,
      input_tokens: input,
      output_tokens: output,
      cached_tokens: index % 3 === 0 ? 64 : 0,
      ttft_ms: ttft,
      e2e_ms: ttft + tpot * (output - 1),
    };
  });
}

/** A member that a row lacks is an empty cell. */
export function csvOf(rows) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const lines = [columns, ...rows.map((row) => columns.map((column) => row[column] ?? ""))];
  return lines.map((cells) => `${cells.join(",")}\n`).join("");
}

/** See calibration.py. */
export const oracle = (trials, sim, slo) =>
  python([path.join(root, "tests/support/calibration.py")], { trials, sim, slo });
