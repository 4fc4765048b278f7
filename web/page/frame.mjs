// The postMessage protocol with the page that framed or opened this one.
import { InquestError, plainError } from "../engine/error.mjs";
import { DATA_ROLES, OPTIONS } from "../engine/options.mjs";
import { filesInRole } from "../engine/request.mjs";
/** @import { RequestFile } from "../engine/request.mjs" */

const PROTOCOL_VERSION = 1;

/** Errors whose messages hold nothing from inside a file. */
const PUBLIC_CODES = ["engine", "fetch"];

const ROLES = [...DATA_ROLES.values(), ...OPTIONS.flatMap(({ role }) => role ?? [])];

/**
 * The files of an "inquest:load" message, which may hold anything.
 * @param {unknown} files
 * @returns {(RequestFile & { bytes: Blob })[]}
 */
export function filesInMessage(files) {
  if (!Array.isArray(files) || files.length === 0) {
    throw new InquestError("usage", "inquest:load needs files: [{ name, bytes }]");
  }
  return files.map((file) => {
    const role = file?.role ?? "input";
    if (!ROLES.includes(role)) {
      throw new InquestError("usage", `a file's role must be one of ${ROLES.join(", ")}`);
    }
    const [{ name, bytes }] = filesInRole(role, [file]);
    return { role, name, bytes: new Blob([/** @type {BlobPart} */ (bytes)]) };
  });
}

export class Frame {
  /** @type {Window | null} */
  #partner = window.parent === window ? window.opener : window.parent;
  /**
   * The origin that may be told what is in the files, because it sent them.
   * @type {string | undefined}
   */
  #sender;
  /** @type {(() => void) | undefined} */
  #answerPing;

  /** @param {(message: any) => void} onLoad */
  constructor(onLoad) {
    // A sandboxed frame has no origin to compare with, so the partner is known by its window.
    addEventListener("message", ({ source, origin, data }) => {
      if (!this.#partner || source !== this.#partner) {
        return;
      }
      if (data?.type === "inquest:ping") {
        this.#answerPing?.();
      } else if (data?.type === "inquest:load") {
        this.#sender = origin;
        onLoad(data);
      }
    });
    new ResizeObserver(() => this.#sendHeight()).observe(document.body);
  }

  /** @param {Promise<unknown>} started the engine's start */
  async announce(started) {
    this.#answerPing = await started.then(
      () => () => {
        this.#send("ready");
        this.#sendHeight();
      },
      (error) => () => this.sendError(error),
    );
    this.#answerPing();
  }

  /** The user gave files of their own, of which the partner must learn nothing. */
  forgetSender() {
    this.#sender = undefined;
  }

  sendLoaded() {
    this.#send("loaded");
  }

  /**
   * A message may quote a file. Any site can frame this page, and must not read files through it.
   * @param {unknown} error
   */
  sendError(error) {
    const plain = plainError(error);
    const mayKnow = this.#sender !== undefined || this.#sharesOrigin();
    const brief = { code: plain.code, message: "The viewer shows the cause." };
    this.#send("error", mayKnow || PUBLIC_CODES.includes(plain.code) ? plain : brief);
  }

  #sharesOrigin() {
    try {
      return this.#partner?.origin === window.origin;
    } catch {
      return false;
    }
  }

  #sendHeight() {
    this.#send("resize", { height: Math.ceil(document.body.getBoundingClientRect().height) });
  }

  /**
   * @param {string} name
   * @param {object} [fields]
   */
  #send(name, fields) {
    const message = { type: `inquest:${name}`, version: PROTOCOL_VERSION, ...fields };
    this.#partner?.postMessage(message, "*");
  }
}
