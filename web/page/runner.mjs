// Runs one piece of work at a time. The newest counts: it ends the one before.
/** @import { Host } from "../host/host.mjs" */

/** Stopping the engine costs a new thread, so short work is left to run out. */
const PATIENCE_MS = 300;

export class Runner {
  /** Resolves when the latest work has ended. */
  #latest = Promise.resolve();
  #work = new AbortController();
  #host;
  isBusy = false;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work never rejects */
  start(work) {
    const earlier = this.#latest;
    const stopper = this.isBusy ? setTimeout(() => this.#host.stop(), PATIENCE_MS) : undefined;
    this.#work.abort();
    this.#work = new AbortController();
    const { signal } = this.#work;
    this.isBusy = true;
    this.#latest = earlier.then(async () => {
      clearTimeout(stopper);
      if (!signal.aborted) {
        await work(signal);
        this.isBusy &&= signal.aborted;
      }
    });
  }

  /** Every open report is lost. */
  cancel() {
    this.#work.abort();
    this.#host.stop();
    this.isBusy = false;
  }

  /** Waits for the work under way, and for any that starts meanwhile. */
  async settled() {
    for (let awaited; awaited !== this.#latest;) {
      awaited = this.#latest;
      await awaited;
    }
  }
}
