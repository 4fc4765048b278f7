// The postMessage protocol with the page that framed or opened this one.
import { plainError } from "../engine/error.mjs";

const PROTOCOL_VERSION = 1;

/** Errors whose messages hold nothing from inside a file. */
const PUBLIC_CODES = ["engine", "fetch"];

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
