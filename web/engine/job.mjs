// A request inside an instance's memory.
import { encode, isBlob, sizeOf } from "./bytes.mjs";
import { InquestError, messageOf } from "./error.mjs";
import { hashByHost } from "./hash.mjs";
import { placeOf } from "./instance.mjs";
/** @import { Bytes, Options } from "../inquest.mjs" */
/** @import { Argument, Instance } from "./instance.mjs" */
/** @import { Request, RequestFile } from "./request.mjs" */

/** A blob is read in slices, so that it is never in memory twice. */
const SLICE_BYTES = 8 << 20;

export class Job {
  /** @type {Instance | null} */
  #instance;
  #handle;
  #onClose;
  /** @type {string[]} */
  #hashed = [];

  /**
   * @param {Instance} instance
   * @param {() => void} onClose
   */
  constructor(instance, onClose) {
    this.#instance = instance;
    this.#handle = instance.call("job_new", []).result;
    this.#onClose = onClose;
  }

  /**
   * @param {Request} request
   * @param {Options["onProgress"]} onProgress
   */
  async fill({ files, options }, onProgress) {
    for (const option of options) {
      this.call("job_add_option", option);
    }
    // Every size is checked before any file is read.
    const addresses = files.map(
      ({ role, name, bytes, problem }) =>
        this.call("job_add_file", [role, name, sizeOf(bytes), problem]).result,
    );
    const total = files.reduce((sum, { bytes }) => sum + sizeOf(bytes), 0);
    let done = 0;
    for (const [index, file] of files.entries()) {
      for (let start = 0; start < sizeOf(file.bytes); start += SLICE_BYTES) {
        const slice = await readSlice(file, start);
        this.#open.heap.set(slice, addresses[index] + start);
        done += slice.length;
        if (onProgress?.({ stage: "opening files", done, total }) === false) {
          throw new InquestError("cancelled", "cancelled");
        }
      }
      await this.#hash(addresses[index], sizeOf(file.bytes));
    }
  }

  /**
   * @param {number} address
   * @param {number} size
   */
  async #hash(address, size) {
    const bytes = /** @type {Bytes} */ (this.#open.heap.subarray(address, address + size));
    const hex = await hashByHost(bytes);
    if (hex) {
      this.#open.hashes.set(placeOf(address, size), encode(hex));
      this.#hashed.push(placeOf(address, size));
    }
  }

  /**
   * @param {string} name an export that takes the job first
   * @param {Argument[]} [args]
   * @param {Options["onProgress"]} [onProgress]
   */
  call(name, args = [], onProgress = undefined) {
    return this.#open.call(name, [this.#handle, ...args], onProgress);
  }

  close() {
    const instance = this.#instance;
    this.#instance = null;
    this.#hashed.forEach((place) => instance?.hashes.delete(place));
    if (instance && !instance.isBroken) {
      instance.call("job_free", [this.#handle]);
      this.#onClose();
    }
  }

  get #open() {
    if (!this.#instance) {
      throw new InquestError("usage", "the report is closed");
    }
    return this.#instance;
  }
}

/**
 * @param {RequestFile} file
 * @param {number} start
 */
async function readSlice({ name, bytes }, start) {
  if (!isBlob(bytes)) {
    return bytes.subarray(start, start + SLICE_BYTES);
  }
  try {
    return new Uint8Array(await bytes.slice(start, start + SLICE_BYTES).arrayBuffer());
  } catch (error) {
    const message = `${name}: cannot read it; it may have changed or moved (${messageOf(error)})`;
    throw new InquestError("input", message, { file: name });
  }
}
