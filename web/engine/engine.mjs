// Runs requests on a compiled module.
//
// A WebAssembly memory never shrinks: it is given back only with its instance. So small jobs share
// one instance, a large job gets its own, and the shared one is let go once it has grown large.
import { decode, sizeOf } from "./bytes.mjs";
import { fieldsOf, Instance } from "./instance.mjs";
import { Job } from "./job.mjs";
import { Report } from "./report.mjs";
/** @import { InputFormat, Options, Verification } from "../inquest.mjs" */
/** @import { Request } from "./request.mjs" */

/** @typedef {Options["onProgress"]} OnProgress */

const MAX_SHARED_INPUT_BYTES = 4 << 20;
const MAX_SHARED_HEAP_BYTES = 64 << 20;

export class Engine {
  /** Whether an instance was let go, or will be when its reports close. */
  hasGarbage = false;
  #module;
  /** @type {Promise<Instance> | undefined} */
  #shared;
  /** @type {Instance | undefined} */
  #sharedInstance;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  /**
   * @param {Request} request
   * @param {OnProgress} [onProgress]
   */
  load(request, onProgress) {
    return this.#run(request, onProgress, (job) => {
      job.call("job_load", [], onProgress);
      return new Report(job);
    });
  }

  /**
   * @param {Request} request
   * @param {OnProgress} [onProgress]
   * @returns {Promise<Verification>}
   */
  verify(request, onProgress) {
    return this.#run(request, onProgress, (job) => {
      const { passed, text, hasReport } = fieldsOf(job.call("job_verify", [], onProgress).pieces);
      const report = hasReport === "1" ? new Report(job) : null;
      if (!report) {
        job.close();
      }
      return { passed: passed === "1", text, report };
    });
  }

  /**
   * @param {Request} request
   * @param {OnProgress} [onProgress]
   */
  site(request, onProgress) {
    return this.#runOnce("job_build_site", request, onProgress);
  }

  /**
   * The files' SHA-256, in order.
   * @param {Request} request
   */
  async hashes(request) {
    return (await this.#runOnce("job_emit_hashes", request)).map((piece) => decode(piece.bytes));
  }

  /**
   * For each file, "output" (one of inquest's own), "archive" or "other".
   * @param {Request} request
   */
  async kinds(request) {
    return (await this.#runOnce("job_emit_kinds", request)).map((piece) => decode(piece.bytes));
  }

  /**
   * Rejects a file that is too large to read.
   * @param {string} name
   * @param {number} size
   */
  async checkSize(name, size) {
    (await this.#instanceFor(0)).call("file_check_size", [name, size]);
  }

  async formats() {
    const pieces = await this.#builtIn("formats");
    /** @type {InputFormat[]} */
    const formats = [];
    for (let i = 0; i < pieces.length; i += 2) {
      const [title, description] = pieces.slice(i, i + 2).map((piece) => decode(piece.bytes));
      formats.push({ id: pieces[i].name, title, description });
    }
    return formats;
  }

  templates() {
    return this.#builtIn("templates");
  }

  async version() {
    return fieldsOf(await this.#builtIn("version")).version;
  }

  /** @param {string} what */
  async #builtIn(what) {
    return (await this.#instanceFor(0)).call(`built_in_emit_${what}`, []).pieces;
  }

  /**
   * @param {string} name
   * @param {Request} request
   * @param {OnProgress} [onProgress]
   */
  #runOnce(name, request, onProgress) {
    return this.#run(request, onProgress, (job) => {
      const { pieces } = job.call(name, [], onProgress);
      job.close();
      return pieces;
    });
  }

  /**
   * @template T
   * @param {Request} request
   * @param {OnProgress} onProgress
   * @param {(job: Job) => T} work closes the job, or hands it on
   */
  async #run(request, onProgress, work) {
    const size = request.files.reduce((sum, file) => sum + sizeOf(file.bytes), 0);
    const job = new Job(await this.#instanceFor(size), () => this.#retireIfSpent());
    try {
      await job.fill(request, onProgress);
      return work(job);
    } catch (error) {
      job.close();
      throw error;
    }
  }

  /** @param {number} inputBytes */
  #instanceFor(inputBytes) {
    if (inputBytes > MAX_SHARED_INPUT_BYTES) {
      this.hasGarbage = true;
      return Instance.create(this.#module);
    }
    this.#retireIfSpent();
    this.#shared ??= Instance.create(this.#module).then((made) => (this.#sharedInstance = made));
    return this.#shared;
  }

  #retireIfSpent() {
    const instance = this.#sharedInstance;
    if (instance && (instance.isBroken || instance.heap.length > MAX_SHARED_HEAP_BYTES)) {
      this.#shared = this.#sharedInstance = undefined;
      this.hasGarbage = true;
    }
  }
}
