// The engine behind calls whose arguments and results can cross to another thread.
import { Engine } from "../engine/engine.mjs";
import { plainError } from "../engine/error.mjs";
/** @import { Format, Report, View } from "../inquest.mjs" */
/** @import { OnProgress } from "../engine/engine.mjs" */
/** @import { Request } from "../engine/request.mjs" */

/** @typedef {Exclude<keyof Service, "isSpent">} Method */

export class Service {
  #engine;
  /** @type {Map<number, Report>} */
  #reports = new Map();
  #lastId = 0;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#engine = new Engine(module);
  }

  /** Whether ending this thread would lose nothing and give much memory back. */
  get isSpent() {
    return this.#engine.hasGarbage && this.#reports.size === 0;
  }

  /**
   * @param {Request} request
   * @param {OnProgress} [onProgress]
   */
  async load(request, onProgress) {
    return this.#keep(await this.#engine.load(request, onProgress));
  }

  /**
   * @param {Request} request
   * @param {OnProgress} [onProgress]
   */
  async verify(request, onProgress) {
    const { passed, text, report } = await this.#engine.verify(request, onProgress);
    return { passed, text, id: report && this.#keep(report) };
  }

  /**
   * @param {Request} request
   * @param {OnProgress} [onProgress]
   */
  site(request, onProgress) {
    return this.#engine.site(request, onProgress);
  }

  /** @param {{ id: number, format: Format, view?: View }} call */
  render({ id, format, view }) {
    return this.#report(id).render(format, view);
  }

  /** @param {number} id */
  assets(id) {
    return this.#report(id).assets();
  }

  /** @param {{ id: number, format: Format }} call */
  warnings({ id, format }) {
    return this.#report(id).warnings(format);
  }

  /** @param {number} id */
  async unreadable(id) {
    return this.#report(id).unreadable.map(plainError);
  }

  /** @param {number} id */
  async close(id) {
    this.#reports.get(id)?.close();
    this.#reports.delete(id);
  }

  /** @param {Request} request */
  hashes(request) {
    return this.#engine.hashes(request);
  }

  /** @param {Request} request */
  kinds(request) {
    return this.#engine.kinds(request);
  }

  /** @param {{ name: string, size: number }} file */
  checkSize({ name, size }) {
    return this.#engine.checkSize(name, size);
  }

  formats() {
    return this.#engine.formats();
  }

  /** @param {Report} report */
  #keep(report) {
    this.#reports.set(++this.#lastId, report);
    return this.#lastId;
  }

  /** @param {number} id */
  #report(id) {
    return /** @type {Report} */ (this.#reports.get(id));
  }
}
