// The entry of the npm package's "inquest".
import { bundledBinary } from "../engine/bundled.mjs";
import { takeBinaryFrom } from "./start.mjs";

export * from "./index.mjs";

takeBinaryFrom(bundledBinary);
