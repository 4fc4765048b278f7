// One WebAssembly instance, and calls into it. src/wasm/exports.h lists what may be called.
import createGlue from "built:glue";

import { decode, encode } from "./bytes.mjs";
import { InquestError, messageOf } from "./error.mjs";
/** @import { Glue } from "built:glue" */
/** @import { ErrorCode, Options, OutputFile } from "../inquest.mjs" */

/** @typedef {string | number | boolean | undefined} Argument */
/** @typedef {{ pieces: OutputFile[], onProgress: Options["onProgress"], thrown: unknown[] }} Call */

/**
 * Pieces of text, by name.
 * @param {OutputFile[]} pieces
 */
export function fieldsOf(pieces) {
  return Object.fromEntries(pieces.map(({ name, bytes }) => [name, decode(bytes)]));
}

/** @param {OutputFile[]} pieces */
function errorOf(pieces) {
  const { code, message, file, pointer, line, column, columns } = fieldsOf(pieces);
  return new InquestError(/** @type {ErrorCode} */ (code), message, {
    file: file || undefined,
    pointer: pointer || undefined,
    line: Number(line) || undefined,
    column: Number(column) || undefined,
    columns: columns ? columns.split("\n").filter(Boolean) : undefined,
  });
}

/** @param {OutputFile[]} pieces the fields of one error after another */
export function errorsOf(pieces) {
  const starts = pieces.flatMap(({ name }, index) => (name === "code" ? [index] : []));
  return starts.map((start, index) => errorOf(pieces.slice(start, starts[index + 1])));
}

/**
 * @param {number} address
 * @param {number} size
 */
export const placeOf = (address, size) => `${address}+${size}`;

export class Instance {
  /** Set after a trap, which leaves the heap in an unknown state. */
  isBroken = false;
  #glue;
  #calls;

  /**
   * @param {Glue} glue
   * @param {Call[]} calls the calls under way, the innermost first
   * @param {Map<string, Uint8Array>} hashes in hexadecimal, of the files in the heap, by `placeOf`
   */
  constructor(glue, calls, hashes) {
    this.hashes = hashes;
    this.#glue = glue;
    this.#calls = calls;
  }

  /** @param {WebAssembly.Module} module */
  static async create(module) {
    /** @type {Call[]} */
    const calls = [];
    /** @type {Map<string, Uint8Array>} */
    const hashes = new Map();
    /** @type {Glue} */
    const glue = await new Promise((resolve, reject) => {
      createGlue({
        instantiateWasm: (imports, receive) =>
          WebAssembly.instantiate(module, imports).then(receive, reject),
        onEmit: (name, bytes) =>
          guard(calls[0], (call) => call.pieces.push({ name, bytes: bytes.slice() })),
        onProgress: (stage, done, total) =>
          guard(calls[0], (call) => call.onProgress?.({ stage, done, total })),
        sha256At: (address, size) => hashes.get(placeOf(address, size)),
      }).then(resolve, reject);
    });
    return new Instance(glue, calls, hashes);
  }

  /** Valid until the next call, which may grow the memory. */
  get heap() {
    return this.#glue.HEAPU8;
  }

  /**
   * Calls an export. Returns its result and what it emitted, or throws the error that it emitted.
   * @param {string} name
   * @param {Argument[]} args
   * @param {Options["onProgress"]} [onProgress]
   */
  call(name, args, onProgress) {
    /** @type {Call} */
    const call = { pieces: [], onProgress, thrown: [] };
    this.#calls.unshift(call);
    let result;
    try {
      result = this.#invoke(name, args);
    } finally {
      this.#calls.shift();
    }
    if (call.thrown.length > 0) {
      throw call.thrown[0];
    }
    if (result === 0) {
      throw errorOf(call.pieces);
    }
    return { result, pieces: call.pieces };
  }

  /**
   * @param {string} name
   * @param {Argument[]} args
   */
  #invoke(name, args) {
    if (this.isBroken) {
      throw new InquestError("internal", "the engine has stopped; load the files again");
    }
    const numbers = args.map((arg) =>
      typeof arg === "string" ? this.#copyIn(arg) : Number(arg ?? 0),
    );
    try {
      const result = this.#glue[`_${name}`](...numbers);
      numbers.filter((_, i) => typeof args[i] === "string").forEach((at) => this.#glue._free(at));
      return result;
    } catch (error) {
      this.isBroken = true;
      throw new InquestError("internal", `the engine stopped: ${messageOf(error)}`);
    }
  }

  /** @param {string} text */
  #copyIn(text) {
    const bytes = encode(`${text}\0`);
    const address = this.#glue._malloc(bytes.length);
    if (address === 0) {
      throw new InquestError("memory", "there is not enough memory");
    }
    this.heap.set(bytes, address);
    return address;
  }
}

/**
 * Keeps an exception from unwinding through C: the callback answers "stop" instead.
 * @param {Call} call
 * @param {(call: Call) => unknown} callback
 */
function guard(call, callback) {
  try {
    return callback(call) !== false;
  } catch (error) {
    call.thrown.push(error);
    return false;
  }
}
