// The API's one engine, started when it is first needed.
import { compile } from "../engine/compile.mjs";
import { Engine } from "../engine/engine.mjs";

/** @type {() => Promise<BufferSource>} */
let readBinary;
/** @type {Promise<Engine> | undefined} */
let started;

/** @param {typeof readBinary} source */
export function takeBinaryFrom(source) {
  readBinary = source;
}

/** After a failure, the next call tries again. */
export function engine() {
  started ??= readBinary()
    .then(compile)
    .then((module) => new Engine(module))
    .catch((error) => {
      started = undefined;
      throw error;
    });
  return started;
}
