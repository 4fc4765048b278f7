// Sound runs and planted faults for the diagnoses, drawn at random and put through inquest.
import { capacityOf, dice, simulate } from "./queueing.mjs";
import { tempFolder } from "./files.mjs";
import { inquestJson } from "./run.mjs";
import { WRITERS } from "./simulated-files.mjs";

const EXTENSIONS = { detailed: "json", summary: "json", sglang: "jsonl", table: "csv" };
const WITH_TIMES = ["detailed", "table"];

function server(roll) {
  return {
    step: roll.around(4, 30),
    perStream: roll.around(0.02, 0.4),
    perPromptToken: roll.around(0.01, 0.1),
    budget: roll.pick([2048, 8192]),
    slots: roll.pick([16, 32, 64, 256]),
    input: Math.round(roll.around(64, 2048)),
    output: Math.round(roll.around(32, 256)),
    spread: roll.pick([0, 0.2, 0.5]),
    drift: 0.03,
  };
}

/** The client ramps up, since requests that all start at once are a real cold start. */
function closedLoop(roll, { least = 20 } = {}) {
  const plan = server(roll);
  const cap = roll.pick([1, 2, 4, 8, 16, 32, 64]);
  const reply = plan.output * (plan.step + plan.perStream * cap);
  return {
    ...plan,
    cap,
    count: Math.round(Math.max(least, 5 * cap, roll.around(20, 600))),
    rampUp: Math.max(reply / cap, 1000 / capacityOf(plan)),
  };
}

function openLoop(roll, { load = roll.between(0.1, 0.8), least = 20 } = {}) {
  const plan = server(roll);
  return {
    ...plan,
    rate: Number((load * capacityOf(plan)).toPrecision(3)),
    burstiness: roll.pick([1, 1, 0.5]),
    count: Math.round(roll.around(least, 1000)),
  };
}

/** @typedef {{ plan: Function, formats: string[], after?: Function, repeats?: Function }} Scenario */

/** @type {Record<string, Scenario>} */
export const SOUND = {
  "closed loop": { plan: closedLoop, formats: Object.keys(WRITERS) },
  "open loop": { plan: openLoop, formats: Object.keys(WRITERS) },
  "three repeats": {
    plan: (roll) => roll.pick([closedLoop, openLoop])(roll),
    formats: Object.keys(WRITERS),
    repeats: (plan) => [plan, plan, plan],
  },
};

const closed = (change, options) => (roll) => {
  const plan = closedLoop(roll, options);
  return { ...plan, ...change(plan, roll) };
};
const long = { least: 100 };
const replyTime = (plan) => plan.output * (plan.step + plan.perStream * plan.cap);
const durationOf = (plan) => (plan.count / Math.min(plan.cap, plan.slots)) * replyTime(plan);
const each = (edit) => (requests, roll) => requests.forEach((request) => edit(request, roll));

function delay(request, time) {
  request.chunks = request.chunks.map((chunk) => chunk + time);
  request.end += time;
}

/** By the code that each should get. @type {Record<string, Scenario>} */
export const FAULTS = {
  saturated: {
    plan: (roll) => {
      const plan = openLoop(roll, { load: roll.between(1.5, 3), least: 300 });
      return { ...plan, count: Math.max(plan.count, 6 * plan.slots) };
    },
    formats: Object.keys(WRITERS),
  },
  "load-not-reached": {
    plan: (roll) => {
      if (roll.uniform() < 0.5) {
        const plan = closedLoop(roll, long);
        return { ...plan, statedCap: Math.max(4 * plan.cap, 16) };
      }
      const plan = openLoop(roll, { load: roll.between(0.1, 0.5), least: 200 });
      return { ...plan, statedRate: 2.5 * plan.rate };
    },
    formats: ["detailed", "summary", "sglang"],
  },
  "short-outputs": {
    plan: closed((plan, roll) => ({ askedOutput: Math.round(plan.output * roll.around(4, 20)) })),
    formats: ["sglang"],
  },
  "not-streamed": {
    plan: closedLoop,
    after: each(
      (one) => (one.chunks = one.chunks.map((_, i, all) => one.end - 0.02 * (all.length - 1 - i))),
    ),
    formats: Object.keys(WRITERS),
  },
  "token-count-suspect": {
    plan: closedLoop,
    after: (requests, roll) => {
      const request = roll.pick(requests.filter(({ output }) => output >= 20));
      request.output = Math.max(2, Math.round(request.output / roll.between(5, 15)));
    },
    formats: ["detailed"],
  },
  "cold-start": {
    plan: closed(
      (plan, roll) => ({ pause: { at: 1, length: roll.between(5, 20) * replyTime(plan) } }),
      long,
    ),
    formats: WITH_TIMES,
  },
  "runs-disagree": {
    plan: (roll) => closedLoop(roll, long),
    repeats: (plan) => {
      const { step, perStream, perPromptToken, rampUp } = plan;
      const slow = { step: 2 * step, perStream: 2 * perStream, perPromptToken: 2 * perPromptToken };
      return [plan, plan, { ...plan, ...slow, rampUp: 2 * rampUp }, plan];
    },
    formats: Object.keys(WRITERS),
  },
  "timeout-ceiling": {
    plan: closed(() => ({ spread: 0.5, step: 30, output: 200 }), long),
    after: (requests, roll) => {
      const times = requests.map(({ sent, end }) => end - sent).sort((a, b) => a - b);
      const tail = times[Math.floor(roll.between(0.6, 0.9) * times.length)];
      const limit = 1000 * Math.floor(tail / 1000);
      for (const request of requests.filter(({ sent, end }) => end - sent > limit)) {
        Object.assign(request, {
          isTimedOut: true,
          end: request.sent + limit + roll.between(0, 8),
        });
      }
    },
    formats: ["table"],
  },
  stall: {
    plan: closed((plan, roll) => {
      const cap = Math.max(plan.cap, 4);
      const length = Math.max(3000, roll.between(2, 6) * replyTime({ ...plan, cap }));
      return { cap, pause: { at: Math.round(plan.count * roll.between(0.4, 0.7)), length } };
    }, long),
    formats: WITH_TIMES,
  },
  "idle-time": {
    plan: closed((_, roll) => ({ stretch: roll.around(2, 10) })),
    formats: ["detailed"],
  },
  straggler: {
    plan: closed((plan) => {
      const cap = Math.min(Math.max(plan.cap, 4), plan.slots);
      const busy = durationOf({ ...plan, cap }) + plan.count * plan.input * plan.perPromptToken;
      const output = Math.round((3 * busy) / plan.step);
      return { cap, edit: (requests) => (requests.at(-3).output = output) };
    }),
    formats: WITH_TIMES,
  },
  "empty-first-chunk": {
    plan: closed((plan, roll) => ({
      input: Math.round(roll.around(2000, 8000)),
      perPromptToken: 0.1,
      cap: Math.min(plan.cap, 8),
    })),
    after: each((request, roll) => request.chunks.unshift(request.sent + roll.between(2, 6))),
    formats: ["detailed"],
  },
  "hidden-reasoning": {
    plan: closedLoop,
    after: each((request, roll) => {
      request.reasoning = Math.round(request.output * roll.between(1, 8));
      delay(request, (request.reasoning * (request.end - request.chunks[0])) / request.output);
      request.output += request.reasoning;
    }),
    formats: ["table"],
  },
  "chunks-are-not-tokens": {
    plan: closedLoop,
    after: (requests, roll) => {
      const size = roll.pick([2, 3, 4]);
      for (const one of requests) {
        one.chunks = one.chunks.filter((_, i, all) => i % size === 0 || i === all.length - 1);
      }
    },
    formats: ["detailed", "summary"],
  },
};

/**
 * Runs `count` draws of a scenario through inquest at once, each under a model of its own.
 * Returns for each its format, its plan and the codes of its diagnoses.
 */
export function diagnose(name, scenario, count, first = 0) {
  const files = {};
  const trials = Array.from({ length: count }, (_, index) => {
    const seed = `${name} ${first + index}`;
    const roll = dice(`${seed} plan`);
    const plan = scenario.plan(roll);
    const format = scenario.formats[(first + index) % scenario.formats.length];
    (scenario.repeats?.(plan) ?? [plan]).forEach((own, repeat) => {
      const requests = simulate(own, `${seed} ${repeat}`);
      scenario.after?.(requests, roll);
      const text = WRITERS[format]({ model: `model-${index}`, plan: own, requests });
      files[`model-${index}/run-${repeat + 1}.${EXTENSIONS[format]}`] = text;
    });
    return { format, plan, codes: [] };
  });
  const report = inquestJson(["report", tempFolder(files)]);
  if (report.sources.length !== Object.keys(files).length) {
    throw new Error(`${name}: only ${report.sources.length} files were read`);
  }
  for (const { source, code } of report.diagnoses) {
    trials[Number(report.sources[source].name.match(/model-(\d+)/)[1])].codes.push(code);
  }
  return trials;
}
