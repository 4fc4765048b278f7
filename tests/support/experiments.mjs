// Sound benchmarks of many shapes, and the faults that are planted in them.
import { tempFolder } from "./files.mjs";
import { capacityOf, dice, simulate } from "./queueing.mjs";
import { inquestJson } from "./run.mjs";
import { percentile, WRITERS } from "./simulated-files.mjs";

const ALL_FORMS = Object.keys(WRITERS);
const BATCH = 100;

function anySystem(roll) {
  return {
    step: roll.around(5, 40),
    perStream: roll.around(0.02, 0.5),
    perPromptToken: roll.around(0.02, 0.3),
    budget: roll.pick([2048, 8192]),
    slots: roll.pick([8, 32, 128]),
    input: Math.round(roll.around(100, 4000)),
    output: Math.round(roll.around(16, 128)),
    spread: roll.pick([0, 0.3, 0.7]),
    drift: 0.04,
  };
}

/** At `usage` times what the server can finish. */
function open(roll, usage = roll.between(0.1, 0.8), least = 20) {
  const system = anySystem(roll);
  const count = Math.round(roll.around(least, 1000));
  const burstiness = roll.pick([1, 1, Infinity, 0.5]);
  return { ...system, count, burstiness, rate: usage * capacityOf(system) };
}

/** All clients start at once, unless the run is over twenty waves: there, that is a fault. */
function closed(roll, caps = [1, 2, 4, 8, 16, 32, 64], waves = roll.around(1, 40)) {
  const system = anySystem(roll);
  const cap = roll.pick(caps);
  const count = Math.max(8, Math.min(1000, Math.round(cap * waves)));
  const rampUp = count > 20 * cap ? 1000 / capacityOf(system) : 0;
  return { ...system, cap, count, rampUp };
}

const busy = (roll, caps = [4, 8, 16, 32]) => ({
  ...closed(roll, caps, roll.between(6, 16)),
  slots: 128,
});
const either = (roll) => roll.pick([open, closed])(roll);
const e2es = (plan) => simulate(plan, "pilot").map(({ sent, end }) => end - sent);
const eachRequest = (change) => (requests, roll) => requests.forEach((one) => change(one, roll));

export const SOUND = {
  "open loop": { forms: ALL_FORMS, plan: open },
  "closed loop": { forms: ALL_FORMS, plan: closed },
  "2 to 6 repeats": {
    forms: ALL_FORMS,
    plan: (roll) => ({ ...either(roll), repeats: roll.pick([2, 3, 3, 4, 6]) }),
  },
};

/** `after` changes the requests once they have run, as something between server and client would. */
export const FAULTS = {
  "1.5 to 4 times the rate that the server can finish": {
    code: "saturated",
    forms: ALL_FORMS,
    plan: (roll) => {
      const plan = open(roll, roll.around(1.5, 4), 200);
      return { ...plan, count: Math.max(plan.count, 8 * plan.slots) };
    },
  },
  "prompts for 10 to 80 % of the concurrency": {
    code: "load-not-reached",
    forms: ["detailed", "summary", "sglang"],
    plan: (roll) => {
      const plan = closed(roll, [32, 64, 256]);
      return { ...plan, rampUp: 0, count: Math.round(plan.cap * roll.between(0.1, 0.8)) };
    },
  },
  "a connection limit of 20 to 50 % of the concurrency": {
    code: "load-not-reached",
    forms: ["detailed", "summary", "sglang"],
    plan: (roll) => {
      const plan = busy(roll);
      return { ...plan, statedCap: Math.round(plan.cap * roll.between(2, 5)) };
    },
  },
  "a cap that holds the rate to 20 to 50 %": {
    code: "load-not-reached",
    forms: ["detailed", "summary", "sglang"],
    plan: (roll) => {
      const plan = { ...busy(roll), count: Math.round(roll.around(200, 600)) };
      const times = e2es(plan);
      const reached = (1000 * plan.cap * times.length) / times.reduce((a, b) => a + b);
      return { ...plan, rate: reached * roll.between(2, 5) };
    },
  },
  "replies of 5 to 40 % of the length asked for": {
    code: "short-outputs",
    forms: ["sglang"],
    plan: (roll) => {
      const plan = either(roll);
      return { ...plan, askedOutput: Math.round(plan.output * roll.around(2.5, 20)) };
    },
  },
  "a proxy that holds each reply until it is whole": {
    code: "not-streamed",
    forms: ALL_FORMS,
    plan: either,
    after: eachRequest((request, roll) => {
      const gap = roll.between(0, 0.05);
      request.chunks = request.chunks.map((_, i) => request.end + i * gap);
      request.end = request.chunks.at(-1);
    }),
  },
  "one reply counted at a tenth of its tokens": {
    code: "token-count-suspect",
    forms: ["detailed"],
    plan: either,
    after: (requests, roll) => {
      const request = roll.pick(requests.filter(({ output }) => output >= 10));
      request.output = Math.ceil(request.output / 10);
    },
  },
  "a first step of 3 to 10 times a request's time": {
    code: "cold-start",
    forms: ["detailed", "table"],
    plan: (roll) => {
      const plan = busy(roll, [2, 4, 8, 16]);
      return {
        ...plan,
        pause: { at: 0, length: percentile(e2es(plan), 50) * roll.between(3, 10) },
      };
    },
  },
  "one of 3 to 6 repeats at half to a quarter of the speed": {
    code: "runs-disagree",
    forms: ALL_FORMS,
    plan: (roll) => ({ ...busy(roll), repeats: roll.pick([3, 4, 6]) }),
    firstRun: (plan, roll) => {
      const slowing = roll.between(2, 4);
      const costs = ["step", "perStream", "perPromptToken"];
      return { ...plan, ...Object.fromEntries(costs.map((cost) => [cost, plan[cost] * slowing])) };
    },
  },
  "a timeout that cuts off about 10 to 40 %": {
    code: "timeout-ceiling",
    forms: ["detailed", "table"],
    plan: (roll) => {
      const plan = {
        ...busy(roll),
        spread: 0.7,
        drift: 0,
        count: Math.round(roll.around(100, 600)),
      };
      const timeout = 1000 * roll.pick([10, 30, 60, 120, 300]);
      const scale = timeout / percentile(e2es(plan), roll.between(60, 90));
      const costs = ["step", "perStream", "perPromptToken"].map((cost) => [
        cost,
        plan[cost] * scale,
      ]);
      return { ...plan, ...Object.fromEntries(costs), timeout };
    },
  },
  "a pause of 2 to 5 times a request's time, and at least 2 s": {
    code: "stall",
    forms: ["detailed", "table"],
    plan: (roll) => {
      const plan = { ...busy(roll, [8, 16, 32]), spread: roll.pick([0.3, 0.7]) };
      const length = Math.max(2000, percentile(e2es(plan), 50) * roll.between(2, 5));
      return { ...plan, pause: { at: plan.count * roll.between(0.4, 0.9), length } };
    },
  },
  "a duration 1.5 to 10 times too long": {
    code: "idle-time",
    forms: ["detailed"],
    plan: (roll) => ({ ...busy(roll), stretch: roll.around(1.5, 10) }),
  },
  "one reply 5 to 10 times as long as a client's share of the rest": {
    code: "straggler",
    forms: ["detailed", "table"],
    plan: (roll) => {
      const plan = busy(roll);
      const steps = (percentile(e2es(plan), 50) * plan.count) / plan.cap / plan.step;
      const output = Math.round(steps * roll.between(5, 10));
      return { ...plan, edit: (requests) => (roll.pick(requests).output = output) };
    },
  },
  "an empty chunk 2 to 5 ms after sending": {
    code: "empty-first-chunk",
    forms: ["detailed"],
    plan: either,
    after: eachRequest((request, roll) =>
      request.chunks.unshift(request.sent + roll.between(2, 5)),
    ),
  },
  "30 to 90 % of each reply hidden as reasoning": {
    code: "hidden-reasoning",
    forms: ["table"],
    plan: either,
    after: eachRequest((request, roll) => {
      request.reasoning = Math.floor((request.output - 1) * roll.between(0.3, 0.9));
      request.chunks = request.chunks.slice(request.reasoning);
    }),
  },
  "2 to 4 tokens to a chunk": {
    code: "chunks-are-not-tokens",
    forms: ["detailed", "summary", "sglang"],
    plan: either,
    after: eachRequest((request, roll) => {
      const size = roll.pick([2, 3, 4]);
      request.chunks = request.chunks.filter((_, i, all) => i % size === 0 || i === all.length - 1);
    }),
  },
};

function filesOf(name, experiment, index) {
  const roll = dice(`${name} ${index}`);
  const common = experiment.plan(roll);
  const form = experiment.forms[index % experiment.forms.length];
  return Array.from({ length: common.repeats ?? 1 }, (_, run) => {
    const plan = run === 0 && experiment.firstRun ? experiment.firstRun(common, roll) : common;
    const requests = simulate(plan, `${name} ${index} ${run}`);
    experiment.after?.(requests, roll);
    const text = WRITERS[form]({ model: `model-${index}`, plan, requests });
    return [`${index}-${form}/run-${run + 1}.${form === "table" ? "csv" : "json"}`, text];
  });
}

/** Runs `count` experiments through inquest, and gives the diagnoses of each. */
export function diagnose(name, experiment, count) {
  const found = Array.from({ length: count }, () => []);
  for (let first = 0; first < count; first += BATCH) {
    const indices = Array.from({ length: Math.min(BATCH, count - first) }, (_, i) => first + i);
    const files = Object.fromEntries(indices.flatMap((index) => filesOf(name, experiment, index)));
    const report = inquestJson(["report", tempFolder(files)]);
    for (const diagnosis of report.diagnoses) {
      found[parseInt(report.sources[diagnosis.source].name)].push(diagnosis);
    }
  }
  return found;
}
