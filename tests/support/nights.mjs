// Seeded nightly figures with known steps, and the table that holds them.
import { normals, uniforms } from "./random.mjs";

export const dayOf = (night) => new Date(Date.UTC(2026, 0, 1 + night)).toISOString().slice(0, 10);
export const nightOf = (day) => (Date.parse(day) - Date.UTC(2026, 0, 1)) / 86_400_000;
export const commitOf = (night) => `c0ffee${night.toString(16).padStart(4, "0")}`;

/**
 * Throughputs round 1,000. `steps` maps a night to the factor that applies from then on, `drift` is
 * the share lost evenly over all nights, and `badNight` puts one night, at random, at 60 %.
 */
export function throughputs(
  seed,
  { nights = 60, noise = 0.03, correlation = 0, steps = {}, drift = 0, badNight = false } = {},
) {
  const normal = normals(seed);
  const bad = badNight ? Math.floor(nights * uniforms(`${seed} bad`)()) : -1;
  let luck = normal();
  let level = 1000;
  return Array.from({ length: nights }, (_, night) => {
    luck = correlation * luck + Math.sqrt(1 - correlation ** 2) * normal();
    level *= steps[night] ?? 1;
    return level * (1 + noise * luck) * (1 - (drift * night) / nights) * (night === bad ? 0.6 : 1);
  });
}

/** A row for each night of each series, which a concurrency of its own tells apart. */
export function nightlyTable(...series) {
  const rows = series.flatMap((figures, index) =>
    figures.map((figure, night) =>
      [dayOf(night), commitOf(night), index + 1, figure.toFixed(2)].join(),
    ),
  );
  return `date,commit,concurrency,output_throughput\n${rows.join("\n")}\n`;
}
