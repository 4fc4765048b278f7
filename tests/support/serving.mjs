// Invented vLLM summaries, for tests of grouping and of answers.

const REQUESTS = 400;
const OUTPUT_TOKENS = 100;

/** A sound summary with this output throughput and mean TTFT. `extra` adds or replaces keys. */
export function summary({ rate = 1000, ttft = 100, tpot = 20, failed = 0, ...extra } = {}) {
  const completed = REQUESTS - failed;
  const duration = (completed * OUTPUT_TOKENS) / rate;
  const spread = (name, mean) => ({
    [`mean_${name}_ms`]: mean,
    [`median_${name}_ms`]: mean * 0.95,
    [`p99_${name}_ms`]: mean * 1.5,
  });
  return JSON.stringify({
    backend: "vllm",
    model_id: "invented/Plover-8B",
    num_prompts: REQUESTS,
    request_rate: "inf",
    max_concurrency: 8,
    duration,
    completed,
    failed,
    total_input_tokens: completed * 512,
    total_output_tokens: completed * OUTPUT_TOKENS,
    request_throughput: completed / duration,
    output_throughput: rate,
    ...spread("ttft", ttft),
    ...spread("tpot", tpot),
    ...extra,
  });
}

export const findingCodes = (report) => report.findings.map(({ code }) => code);

export const setupNames = (report) => report.setups.map(({ name }) => name).sort();

export const setupOf = (report, id) => report.setups.find((setup) => setup.id === id);
