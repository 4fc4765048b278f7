// Runs one piece of work at a time. The newest counts: it ends the one before.
/** @import { Host } from "../host/host.mjs" */

/** Stopping the engine costs a new thread, so short work is left to run out. */
const PATIENCE_MS = 300;

export class Runner {
  /** Resolves when the latest work has ended. */
  #latest = Promise.resolve();
  #work = new AbortController();
  #host;
  #tickets = 0;
  isBusy = false;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work never rejects */
  start(work) {
    if (this.isBusy) {
      const stopper = setTimeout(() => this.#host.stop(), PATIENCE_MS);
      this.#latest = this.#latest.then(() => clearTimeout(stopper));
    }
    this.#abort();
    this.follow(work);
  }

  /**
   * Lets the work under way finish first, so that a moving slider shows results as it goes.
   * @param {(signal: AbortSignal) => Promise<void>} work never rejects
   */
  follow(work) {
    const ticket = ++this.#tickets;
    const { signal } = this.#work;
    this.isBusy = true;
    this.#latest = this.#latest.then(async () => {
      if (ticket === this.#tickets && !signal.aborted) {
        await work(signal);
        this.isBusy &&= ticket !== this.#tickets;
      }
    });
  }

  /** Every open report is lost. */
  cancel() {
    this.#abort();
    this.#host.stop();
    this.isBusy = false;
  }

  #abort() {
    this.#work.abort();
    this.#work = new AbortController();
  }

  /** Waits for the work under way, and for any that starts meanwhile. */
  async settled() {
    for (let awaited; awaited !== this.#latest;) {
      awaited = this.#latest;
      await awaited;
    }
  }
}
