// Seeded random numbers, the same on every run.
import { createHash } from "node:crypto";

/** Returns a function that gives numbers evenly between 0 and 1. */
export function uniforms(seed) {
  let state = createHash("sha256").update(`${seed}`).digest().readUInt32BE() || 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return ((state >>> 0) + 0.5) / 2 ** 32;
  };
}

/** Returns a function that gives standard normal numbers. */
export function normals(seed) {
  const uniform = uniforms(seed);
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}
