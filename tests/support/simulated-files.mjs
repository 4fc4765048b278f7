// Simulated requests, written as the harnesses write them.
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export function percentile(numbers, percent) {
  const sorted = Float64Array.from(numbers).sort();
  const place = ((sorted.length - 1) * percent) / 100;
  const below = Math.floor(place);
  return sorted[below] + (place - below) * ((sorted[below + 1] ?? sorted[below]) - sorted[below]);
}

const ttftOf = ({ sent, chunks }) => chunks[0] - sent;
const e2eOf = ({ sent, end }) => end - sent;
const gapsOf = ({ chunks }) => chunks.slice(1).map((time, i) => time - chunks[i]);
const seconds = (ms) => Math.round(ms * 1e3) / 1e6;

function statistics(name, numbers) {
  return {
    [`mean_${name}_ms`]: sum(numbers) / numbers.length || 0,
    [`median_${name}_ms`]: percentile(numbers, 50) || 0,
    [`p99_${name}_ms`]: percentile(numbers, 99) || 0,
  };
}

function totals({ plan, requests }, e2eName) {
  const done = requests.filter(({ isTimedOut }) => !isTimedOut);
  const tpots = done.map((one) => (e2eOf(one) - ttftOf(one)) / (one.output - 1));
  return {
    request_rate: plan.statedRate ?? plan.rate ?? "inf",
    max_concurrency: plan.statedCap ?? plan.cap ?? null,
    duration: (Math.max(...requests.map(({ end }) => end)) * (plan.stretch ?? 1)) / 1000 + 0.02,
    completed: done.length,
    total_input_tokens: sum(done.map(({ input }) => input)),
    total_output_tokens: sum(done.map(({ output }) => output)),
    ...statistics("ttft", done.map(ttftOf)),
    ...statistics("tpot", tpots.filter(Number.isFinite)),
    ...statistics("itl", done.flatMap(gapsOf)),
    ...statistics(e2eName, done.map(e2eOf)),
  };
}

function vllmSummary(run) {
  const { request_rate, ...rest } = totals(run, "e2el");
  const burstiness = run.plan.burstiness === 0.5 ? 0.5 : 1;
  const head = { date: "20260410-090000", backend: "openai", model_id: run.model };
  return { ...head, num_prompts: run.requests.length, request_rate, burstiness, ...rest };
}

function vllmDetailed(run) {
  const each = (read, ofFailure) =>
    run.requests.map((request) => (request.isTimedOut ? ofFailure : read(request)));
  return {
    ...vllmSummary(run),
    input_lens: run.requests.map(({ input }) => input),
    output_lens: each(({ output }) => output, 0),
    start_times: run.requests.map(({ sent }) => 5000 + seconds(sent)),
    ttfts: each((request) => seconds(ttftOf(request)), 0),
    itls: each((request) => gapsOf(request).map(seconds), []),
    errors: each(() => "", "asyncio.TimeoutError"),
  };
}

function sglangSummary(run) {
  const figures = totals(run, "e2e_latency");
  return {
    backend: "sglang-oai",
    dataset_name: "random",
    random_input_len: run.plan.input,
    random_output_len: run.plan.askedOutput ?? run.plan.output,
    random_range_ratio: 1,
    server_info: { model_path: run.model },
    ...figures,
    total_output_tokens_retokenized: figures.total_output_tokens,
  };
}

/** It states no load, so the detectors must tell an open loop from a closed one themselves. */
function table({ model, requests }) {
  const rows = requests.map((request) => {
    const ttft = request.isTimedOut ? "" : ttftOf(request).toFixed(3);
    const times = [seconds(request.sent), ttft, e2eOf(request).toFixed(3)];
    const tokens = [request.input, request.output, request.reasoning ?? 0];
    return [model, ...times, ...tokens, request.isTimedOut ? "timeout" : ""].join();
  });
  const head =
    "model,start_time_s,ttft_ms,e2e_ms,input_tokens,output_tokens,reasoning_tokens,error";
  return `${[head, ...rows].join("\n")}\n`;
}

/** Each takes { model, plan, requests } and gives a file's text. */
export const WRITERS = {
  detailed: (run) => JSON.stringify(vllmDetailed(run)),
  summary: (run) => JSON.stringify(vllmSummary(run)),
  sglang: (run) => JSON.stringify(sglangSummary(run)),
  table,
};
