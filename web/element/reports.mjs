// The reports that are open on a page. Elements that ask for the same files and options share one.
import { makeRequest } from "../engine/request.mjs";
import { readSettings } from "../host/settings.mjs";
import { fetchSources } from "../host/sources.mjs";
/** @import { Host, HostedReport } from "../host/host.mjs" */

/** @typedef {{ report: Promise<HostedReport>, users: number, work: AbortController }} Shared */

export class Reports {
  #host;
  /** @type {Map<string, Shared>} */
  #open = new Map();

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /**
   * @param {string} query the files and options, as the viewer's URL would give them
   * @param {AbortSignal} release aborts when the caller has no more use for the report
   */
  use(query, release) {
    // A single-page application moves on to other folders, where "run.json" is another file.
    const key = `${query} ${new URL(".", document.baseURI)}`;
    const shared = this.#open.get(key) ?? this.#start(key, query);
    shared.users++;
    release.addEventListener("abort", () => {
      if (--shared.users === 0) {
        this.#close(key, shared);
      }
    });
    return shared.report;
  }

  /**
   * @param {string} key
   * @param {string} query
   */
  #start(key, query) {
    const work = new AbortController();
    const shared = { report: this.#load(query, work.signal), users: 0, work };
    this.#open.set(key, shared);
    shared.report.catch(() => this.#close(key, shared));
    return shared;
  }

  /**
   * @param {string} key
   * @param {Shared} shared
   */
  #close(key, shared) {
    if (this.#open.get(key) === shared) {
      this.#open.delete(key);
      shared.work.abort();
      shared.report.then(
        (report) => report.close(),
        () => {},
      );
    }
  }

  /**
   * @param {string} query
   * @param {AbortSignal} signal
   */
  async #load(query, signal) {
    const settings = readSettings(new URLSearchParams(query));
    const { files, refusals } = await fetchSources(this.#host, settings, { signal });
    if (refusals.length > 0) {
      throw refusals[0];
    }
    return this.#host.load(makeRequest(files, settings.options));
  }
}
