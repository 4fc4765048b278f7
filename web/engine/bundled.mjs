// The engine inside the npm package's modules. A module is the one kind of file that every bundler
// carries along unasked; most make this one a chunk that loads when it is first needed.
import { engineUrl, fetchBinary, unpackBinary } from "./binary.mjs";
import { InquestError, messageOf } from "./error.mjs";

export async function bundledBinary() {
  if (engineUrl) {
    return fetchBinary(engineUrl);
  }
  const { default: binary } = await import("built:packed-binary").catch((error) => {
    throw new InquestError("engine", `Cannot load the engine's module (${messageOf(error)}).`);
  });
  return unpackBinary(binary);
}
