// Seeded random numbers, the same on every run.
import { createHash } from "node:crypto";

/** Returns a function that gives standard normal numbers. */
export function normals(seed) {
  let state = createHash("sha256").update(`${seed}`).digest().readUInt32BE() || 1;
  const uniform = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return ((state >>> 0) + 0.5) / 2 ** 32;
  };
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}
