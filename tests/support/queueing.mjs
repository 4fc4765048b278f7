// A seeded simulator of a server that batches continuously, and of the client that loads it.
// Times are in ms. It knows nothing of the detectors.
import { normals, uniforms } from "./random.mjs";

/** Draws from the distributions that workloads are made of. */
export function dice(seed) {
  const uniform = uniforms(`${seed} uniform`);
  const normal = normals(`${seed} normal`);
  const exponential = () => -Math.log(uniform());
  return {
    uniform,
    between: (low, high) => low + (high - low) * uniform(),
    /** Evenly on a log scale. */
    around: (low, high) => low * (high / low) ** uniform(),
    pick: (items) => items[Math.floor(uniform() * items.length)],
    /** Log-normal, with a mean of 1. */
    factor: (sigma) => Math.exp(sigma * normal() - (sigma * sigma) / 2),
    /** The gap between arrivals, with a mean of 1: even, Poisson, or gamma of shape 0.5. */
    gap: (burstiness) =>
      ({ Infinity: () => 1, 1: exponential, 0.5: () => normal() ** 2 })[burstiness](),
  };
}

function drawRequests({ count, input, output, spread, rate, burstiness = 1 }, roll) {
  let due = 0;
  return Array.from({ length: count }, () => {
    const request = {
      due,
      input: Math.max(8, Math.round(input * roll.factor(spread))),
      output: Math.max(2, Math.min(4 * output, Math.round(output * roll.factor(spread)))),
      chunks: [],
    };
    due += rate ? (1000 * roll.gap(burstiness)) / rate : 0;
    return request;
  });
}

/** Reads prompts in the order of arrival, up to the step's budget. Returns the tokens read. */
function prefill(running, budget) {
  let read = 0;
  for (const request of running) {
    const part = Math.min(request.unread, budget - read);
    request.unread -= part;
    read += part;
  }
  return read;
}

/**
 * Runs `plan` and returns its requests, each with `sent`, `input`, `output` and the times of its
 * `chunks`. A step reads prompts and gives a token to every stream, and takes longer for both.
 *
 *   server    step, perStream, perPromptToken, budget, slots
 *   client    rate (an open loop), cap (requests in flight), rampUp (ms between first requests)
 *   faults    pause {at, length}, timeout, edit(requests)
 */
export function simulate(plan, seed) {
  const roll = dice(seed);
  const requests = drawRequests(plan, roll);
  requests
    .slice(0, plan.rampUp ? plan.cap : 0)
    .forEach((request, i) => (request.due = i * plan.rampUp));
  plan.edit?.(requests, roll);
  const speed = roll.factor(plan.drift ?? 0);
  let pause = plan.pause;
  let active = [];
  let next = 0;
  let freedAt = 0;
  let now = 0;
  const maySend = () => next < requests.length && active.length < (plan.cap ?? Infinity);
  const send = (until) => {
    while (maySend() && requests[next].due <= until) {
      const request = requests[next++];
      request.sent = Math.max(request.due, freedAt, requests[next - 2]?.sent ?? 0);
      request.unread = request.input;
      active.push(request);
    }
  };
  while (next < requests.length || active.length > 0) {
    now = active.length > 0 ? now : Math.max(now, requests[next].due);
    send(now);
    const running = active.slice(0, plan.slots);
    const read = prefill(running, plan.budget);
    const work = plan.step + plan.perStream * running.length + plan.perPromptToken * read;
    now += speed * work * roll.factor(0.05);
    if (pause && next >= pause.at) {
      now += pause.length;
      pause = undefined;
    }
    send(now);
    running.filter(({ unread }) => unread === 0).forEach(({ chunks }) => chunks.push(now));
    freedAt = maySend() ? freedAt : now;
    active = active.filter((request) => {
      request.isTimedOut = now - request.sent > (plan.timeout ?? Infinity);
      return request.chunks.length < request.output && !request.isTimedOut;
    });
  }
  for (const request of requests) {
    request.end = request.isTimedOut
      ? request.sent + plan.timeout + roll.between(0, 8)
      : request.chunks.at(-1);
  }
  return requests;
}

/** The requests a second that the server finishes when it always has work. */
export function capacityOf(plan) {
  const prompts = plan.input * plan.perPromptToken;
  const tokens = plan.output * plan.perStream;
  const steps = Math.max((plan.output + 1) / plan.slots, plan.input / plan.budget) * plan.step;
  return 1000 / (prompts + tokens + steps);
}
