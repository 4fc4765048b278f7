// The engine as the page and the element see it: in a worker, or else on the main thread.
import { decode } from "../engine/bytes.mjs";
import { compile } from "../engine/compile.mjs";
import { reviveError } from "../engine/error.mjs";
import { MainThread, WorkerThread } from "./threads.mjs";
/** @import { Bytes, Format, InputFormat, OutputFile, View } from "../inquest.mjs" */
/** @import { OnProgress } from "../engine/engine.mjs" */
/** @import { InquestError } from "../engine/error.mjs" */
/** @import { Request } from "../engine/request.mjs" */
/** @import { Origin } from "./origin.mjs" */
/** @import { Method } from "./service.mjs" */
/** @import { Thread } from "./threads.mjs" */

/** A report that lives in a thread. */
export class HostedReport {
  #thread;
  #id;

  /**
   * @param {Thread} thread
   * @param {number} id
   */
  constructor(thread, id) {
    this.#thread = thread;
    this.#id = id;
  }

  /**
   * @param {Format} format
   * @param {View} [view]
   * @returns {Promise<Bytes>}
   */
  render(format, view) {
    return this.#thread.call("render", { id: this.#id, format, view });
  }

  /**
   * @param {Format} format
   * @param {View} [view]
   */
  async text(format, view) {
    return decode(await this.render(format, view));
  }

  /** @returns {Promise<OutputFile[]>} */
  assets() {
    return this.#thread.call("assets", this.#id);
  }

  /**
   * @param {Format} format
   * @returns {Promise<string[]>}
   */
  warnings(format) {
    return this.#thread.call("warnings", { id: this.#id, format });
  }

  /** @returns {Promise<InquestError[]>} */
  async unreadable() {
    return (await this.#thread.call("unreadable", this.#id)).map(reviveError);
  }

  /** Never fails: a thread that has stopped has dropped the report already. */
  async close() {
    await this.#thread.call("close", this.#id).catch(() => {});
  }
}

export class Host {
  #origin;
  /** @type {Promise<WebAssembly.Module> | undefined} */
  #module;
  /** @type {Promise<Thread> | undefined} */
  #starting;
  /** @type {Thread | undefined} */
  #thread;
  #mayUseWorkers = true;

  /** @param {Origin} origin */
  constructor(origin) {
    this.#origin = origin;
  }

  /** The running thread, started if need be. */
  async start() {
    if (this.#thread && !this.#thread.isStopped) {
      return this.#thread;
    }
    this.#starting ??= this.#startThread().finally(() => (this.#starting = undefined));
    return this.#starting;
  }

  /** Interrupts the work under way. Every open report is lost. */
  stop() {
    this.#thread?.stop();
  }

  /**
   * @param {Request} request
   * @param {OnProgress} [onProgress]
   */
  async load(request, onProgress) {
    const thread = await this.start();
    return new HostedReport(thread, await thread.call("load", request, onProgress));
  }

  /**
   * @param {Request} request
   * @param {OnProgress} [onProgress]
   * @returns {Promise<{ passed: boolean, text: string, report: HostedReport | null }>}
   */
  async verify(request, onProgress) {
    const thread = await this.start();
    const { passed, text, id } = await thread.call("verify", request, onProgress);
    return { passed, text, report: id ? new HostedReport(thread, id) : null };
  }

  /**
   * @param {Request} request
   * @param {OnProgress} [onProgress]
   * @returns {Promise<OutputFile[]>}
   */
  async site(request, onProgress) {
    return (await this.start()).call("site", request, onProgress);
  }

  /**
   * @param {Blob} bytes
   * @returns {Promise<string>}
   */
  async sha256(bytes) {
    const request = { files: [{ role: "input", name: "file", bytes }], options: [] };
    return (await this.#call("hashes", request))[0];
  }

  /**
   * For each file, "output" (one of inquest's own), "archive" or "other".
   * @param {{ name: string, bytes: Uint8Array }[]} openings
   * @returns {Promise<string[]>}
   */
  kinds(openings) {
    const files = openings.map((opening) => ({ ...opening, role: "input" }));
    return this.#call("kinds", { files, options: [] });
  }

  /**
   * Rejects a file that is too large to read.
   * @param {string} name
   * @param {number} size
   */
  checkSize(name, size) {
    return this.#call("checkSize", { name, size });
  }

  /** @returns {Promise<InputFormat[]>} */
  formats() {
    return this.#call("formats", undefined);
  }

  /**
   * @param {Method} method
   * @param {unknown} argument
   */
  async #call(method, argument) {
    return (await this.start()).call(method, argument);
  }

  async #startThread() {
    this.#module ??= this.#origin.binary().then(compile);
    const module = await this.#module.catch((error) => {
      this.#module = undefined;
      throw error;
    });
    if (this.#mayUseWorkers) {
      try {
        return (this.#thread = await WorkerThread.start(this.#origin.workerUrl(), module));
      } catch {
        this.#mayUseWorkers = false;
      }
    }
    return (this.#thread = new MainThread(module));
  }
}
