// Fetches an input by its URL. Every failure names its cause.
import { InquestError } from "../engine/error.mjs";
import { nameOf } from "./names.mjs";
/** @import { OnProgress } from "../engine/engine.mjs" */
/** @import { Host } from "./host.mjs" */

/**
 * @typedef {object} FetchOptions
 * @property {string} [sha256] the file is refused unless it has this hash
 * @property {number} timeout the seconds for which the server may stay silent
 * @property {AbortSignal} signal
 * @property {OnProgress} [onProgress]
 */

/** @typedef {{ name: string, bytes: Blob, url: string }} FetchedFile */

const SNIFFED_BYTES = 1024;
const SIZE_CHECK_INTERVAL_BYTES = 64 << 20;
const WEB_PAGE =
  /^\s*(<\?xml[^>]*>\s*|<!--[^]*?-->\s*)*<(!doctype html|html|head|body|form|meta)\b/i;
const SIGN_IN = "Sign in to that site and reload, or publish the file beside the viewer.";

/**
 * @param {URL | string} url
 * @param {string} cause
 */
const failure = (url, cause) => new InquestError("fetch", `${url}: ${cause}`, { file: `${url}` });

/** One request. It ends when its caller gives up, or when the server stays silent for too long. */
class Transfer {
  hasStalled = false;
  #controller = new AbortController();
  #seconds;
  signal = this.#controller.signal;

  /**
   * @param {AbortSignal} caller
   * @param {number} seconds
   */
  constructor(caller, seconds) {
    this.#seconds = seconds;
    caller.addEventListener("abort", () => this.end(), { signal: this.signal });
  }

  /**
   * Only the wait for the server is timed, so a large file may take as long as it needs.
   * @template T
   * @param {T} step
   */
  async wait(step) {
    const timer = setTimeout(() => {
      this.hasStalled = true;
      this.end();
    }, this.#seconds * 1000);
    try {
      return await step;
    } finally {
      clearTimeout(timer);
    }
  }

  end() {
    this.#controller.abort();
  }
}

/** @param {string} address */
function resolve(address) {
  let url;
  try {
    url = new URL(address, document.baseURI);
  } catch {
    throw failure(address, "this is not a URL.");
  }
  if (url.protocol === "file:") {
    throw failure(address, "a browser may not fetch a file from disk. Drop it on the viewer.");
  }
  if (!["http:", "https:", "blob:"].includes(url.protocol)) {
    throw failure(address, "only http and https addresses are fetched.");
  }
  return url;
}

/**
 * A browser tells a script nothing about a refused request, so ask again without CORS.
 * @param {URL} url
 * @param {AbortSignal} signal
 */
async function explainRefusal(url, signal) {
  if (location.protocol === "https:" && url.protocol === "http:") {
    return "a page on https may not fetch a file from http.";
  }
  try {
    await fetch(url, { method: "HEAD", mode: "no-cors", signal });
  } catch {
    return "the server cannot be reached, or this page's Content Security Policy (connect-src) forbids it.";
  }
  const allowed = window.origin === "null" ? "*" : window.origin;
  return (
    "the server answered, but does not let this page read the answer (CORS). It must send " +
    `"Access-Control-Allow-Origin: ${allowed}". A redirect to a login page also fails this way.`
  );
}

/** @param {number} status */
function explainStatus(status) {
  if (status === 404) {
    return "not found (HTTP 404). Check the address.";
  }
  return [401, 403].includes(status)
    ? `the server refused access (HTTP ${status}). ${SIGN_IN}`
    : `the server answered with HTTP ${status}.`;
}

/**
 * Stops as soon as the file is known to be too large.
 * @param {Host} host
 * @param {URL} url
 * @param {Response} response
 * @param {{ transfer: Transfer, onProgress: OnProgress }} work
 */
async function readBody(host, url, response, { transfer, onProgress }) {
  const name = nameOf(url, response);
  const total = Number(response.headers.get("Content-Length"));
  await host.checkSize(name, total);
  const reader = response.body?.getReader();
  const chunks = [];
  let [done, checked] = [0, 0];
  const breakOff = () => Promise.reject(failure(url, "the connection broke off."));
  for (let chunk; (chunk = (await transfer.wait(reader?.read().catch(breakOff)))?.value);) {
    chunks.push(chunk);
    done += chunk.length;
    onProgress?.({ stage: `fetching ${name.replace(/^.*\//s, "")}`, done, total });
    if (done - checked > SIZE_CHECK_INTERVAL_BYTES) {
      checked = done;
      await host.checkSize(name, done);
    }
  }
  return new Blob(chunks);
}

/**
 * @param {URL} url
 * @param {Response} response
 * @param {Blob} bytes
 */
async function refuseWebPage(url, response, bytes) {
  const start = await bytes.slice(0, SNIFFED_BYTES).text();
  const isTyped = response.headers.get("Content-Type")?.startsWith("text/html");
  if (WEB_PAGE.test(start) || (isTyped && start.trimStart().startsWith("<"))) {
    const advice = `${SIGN_IN} On a code host, use the raw file's address.`;
    throw failure(
      url,
      `the server sent a web page, probably a login page, not the file. ${advice}`,
    );
  }
}

/**
 * @param {Host} host
 * @param {FetchedFile} file
 * @param {string} expected
 */
async function refuseChanged(host, { bytes, url }, expected) {
  const actual = await host.sha256(bytes);
  if (actual !== expected.trim().toLowerCase()) {
    const hashes = `Its SHA-256 is ${actual}, and "${expected}" was expected.`;
    const message = `${url}: the file has changed, so it is not shown. ${hashes}`;
    throw new InquestError("changed", message, { file: url });
  }
}

/**
 * @param {Host} host
 * @param {URL} url
 * @param {Transfer} transfer
 * @param {OnProgress} onProgress
 * @returns {Promise<FetchedFile>}
 */
async function download(host, url, transfer, onProgress) {
  const { signal } = transfer;
  const response = await transfer.wait(
    fetch(url, { signal }).catch(async () => {
      throw failure(url, await explainRefusal(url, signal));
    }),
  );
  if (!response.ok) {
    throw failure(url, explainStatus(response.status));
  }
  const bytes = await readBody(host, url, response, { transfer, onProgress });
  await refuseWebPage(url, response, bytes);
  return { name: nameOf(url, response), bytes, url: response.redirected ? response.url : url.href };
}

/**
 * @param {Host} host
 * @param {string} address absolute, or relative to the page
 * @param {FetchOptions} options
 * @returns {Promise<FetchedFile>}
 */
export async function fetchFile(host, address, { sha256, timeout, signal, onProgress }) {
  const url = resolve(address);
  signal.throwIfAborted();
  const transfer = new Transfer(signal, timeout);
  let file;
  try {
    file = await download(host, url, transfer, onProgress);
  } catch (error) {
    throw transfer.hasStalled ? failure(url, `the server sent nothing for ${timeout} s.`) : error;
  } finally {
    transfer.end();
  }
  if (sha256 !== undefined) {
    await refuseChanged(host, file, sha256);
  }
  return file;
}
