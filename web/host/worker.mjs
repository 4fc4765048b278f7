// The worker's entry: its first message is the compiled module, and the others are calls.
import { plainError } from "../engine/error.mjs";
import { Service } from "./service.mjs";
/** @import { Progress } from "../inquest.mjs" */
/** @import { Method } from "./service.mjs" */

const PROGRESS_INTERVAL_MS = 50;

/** @type {Service} */
let service;

/** @param {number} ticket */
function progressReporter(ticket) {
  let last = performance.now();
  return (/** @type {Progress} */ progress) => {
    if (performance.now() - last >= PROGRESS_INTERVAL_MS) {
      last = performance.now();
      postMessage({ ticket, progress });
    }
  };
}

/** @param {{ ticket: number, method: Method, argument: any }} call */
async function answer({ ticket, method, argument }) {
  try {
    const result = await service[method](argument, progressReporter(ticket));
    const transfer = result instanceof Uint8Array ? [result.buffer] : [];
    postMessage({ ticket, result, isSpent: service.isSpent }, { transfer });
  } catch (error) {
    postMessage({ ticket, error: plainError(error), isSpent: service.isSpent });
  }
}

addEventListener("message", ({ data }) => {
  if (service) {
    answer(data);
  } else {
    service = new Service(data);
    postMessage({ isStarted: true });
  }
});
addEventListener("messageerror", () => postMessage({ isStarted: false }));
