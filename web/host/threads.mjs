// The two places where a Service can run, behind one interface.
import { InquestError, reviveError } from "../engine/error.mjs";
import { Service } from "./service.mjs";
/** @import { OnProgress } from "../engine/engine.mjs" */
/** @import { Method } from "./service.mjs" */

/**
 * @typedef {object} Thread
 * @property {boolean} isStopped
 * @property {(method: Method, argument: any, onProgress?: OnProgress) => Promise<any>} call
 * @property {() => void} stop fails every call under way, and drops every report
 */

/** @typedef {{ resolve(result: any): void, reject(error: Error): void, onProgress: OnProgress }} Pending */

const WORKER_START_TIMEOUT_MS = 10_000;
const PAINT_DELAY_MS = 20;

const cancelled = () => new InquestError("cancelled", "cancelled");

/** @implements {Thread} */
export class WorkerThread {
  isStopped = false;
  #worker;
  /** @type {Map<number, Pending>} */
  #pending = new Map();
  #lastTicket = 0;

  /** @param {Worker} worker one that has started */
  constructor(worker) {
    this.#worker = worker;
    worker.onmessage = ({ data }) => this.#receive(data);
    worker.onerror = ({ message }) =>
      this.stop(new InquestError("internal", `the engine stopped: ${message}`));
  }

  /**
   * Rejects where workers are forbidden.
   * @param {string} url
   * @param {WebAssembly.Module} module
   */
  static async start(url, module) {
    const worker = new Worker(url);
    try {
      await new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) => (data.isStarted ? resolve : reject)(undefined);
        worker.onerror = reject;
        setTimeout(reject, WORKER_START_TIMEOUT_MS);
        worker.postMessage(module);
      });
    } catch (error) {
      worker.terminate();
      throw error;
    }
    return new WorkerThread(worker);
  }

  /** @type {Thread["call"]} */
  call(method, argument, onProgress) {
    return new Promise((resolve, reject) => {
      if (this.isStopped) {
        throw cancelled();
      }
      const ticket = ++this.#lastTicket;
      this.#worker.postMessage({ ticket, method, argument });
      this.#pending.set(ticket, { resolve, reject, onProgress });
    });
  }

  stop(error = cancelled()) {
    this.isStopped = true;
    this.#worker.terminate();
    this.#pending.forEach((pending) => pending.reject(error));
    this.#pending.clear();
  }

  /** @param {any} message */
  #receive({ ticket, progress, result, error, isSpent }) {
    const pending = this.#pending.get(ticket);
    if (progress) {
      pending?.onProgress?.(progress);
      return;
    }
    this.#pending.delete(ticket);
    // An idle worker may never collect its garbage; ending it frees the memory now.
    if (isSpent && this.#pending.size === 0) {
      this.stop();
    }
    if (error) {
      pending?.reject(reviveError(error));
    } else {
      pending?.resolve(result);
    }
  }
}

/**
 * The page cannot respond while the core runs, so a stop takes effect between steps.
 * @implements {Thread}
 */
export class MainThread {
  isStopped = false;
  /** @type {Service | null} */
  #service;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#service = new Service(module);
  }

  /** @type {Thread["call"]} */
  async call(method, argument, onProgress) {
    if (onProgress) {
      await new Promise((resolve) => setTimeout(resolve, PAINT_DELAY_MS));
    }
    const result = await this.#service?.[method](argument, (progress) => {
      onProgress?.(progress);
      return !this.isStopped;
    });
    if (this.isStopped) {
      throw cancelled();
    }
    return result;
  }

  stop() {
    this.isStopped = true;
    this.#service = null;
  }
}
