// The entry of inquest.mjs, which has inquest.wasm beside it, on a server or on disk.
import { BINARY_NAME, engineUrl, fetchBinary } from "../engine/binary.mjs";
import { takeBinaryFrom } from "./start.mjs";

export * from "./index.mjs";

takeBinaryFrom(async () => {
  const url = engineUrl ?? new URL(BINARY_NAME, import.meta.url);
  if (!`${url}`.startsWith("file:")) {
    return fetchBinary(url);
  }
  // A bundler for the browser stops at a name that it can see, and a minifier folds simpler forms.
  const fileSystem = await import(["node", "fs/promises"].join(":"));
  return fileSystem.readFile(new URL(url));
});
