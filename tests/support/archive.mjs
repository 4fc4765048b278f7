// A small invented archive for the site's tests.
import { createHash } from "node:crypto";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");

/** A vLLM summary. */
export function servingRun(model, concurrency, duration, date = "20260301-120000") {
  return JSON.stringify({
    date,
    backend: "vllm",
    model_id: model,
    num_prompts: 100,
    request_rate: "inf",
    max_concurrency: concurrency,
    duration,
    completed: 100,
    total_input_tokens: 10000,
    total_output_tokens: 20000,
    request_throughput: 100 / duration,
    output_throughput: 20000 / duration,
    mean_ttft_ms: 50 * concurrency,
    median_ttft_ms: 48 * concurrency,
    p99_ttft_ms: 90 * concurrency,
  });
}

const REQUESTS = "ttft_ms,e2e_ms\n100,900\n120,950\n";

export const ARCHIVE = {
  "sweep/c1.json": servingRun("wren-7b", 1, 200),
  "sweep/c4.json": servingRun("wren-7b", 4, 60),
  "sweep/other-model.json": servingRun("auk-13b", 4, 90, "20260105-120000"),
  "raw/requests.csv": REQUESTS,
  "raw/edited.csv": "ttft_ms\n7\n",
  "raw/cut.json": '{"title": "cut off',
  "one/summary.json": JSON.stringify({ title: "First <b>summary</b>", requests: 1 }),
  "two/summary.json": JSON.stringify({ title: "Second summary", requests: 2 }),
  "étude #1/analysis.json": JSON.stringify({
    title: "Derived analysis",
    source_artifacts: {
      "renamed.csv": sha256(REQUESTS),
      "edited.csv": sha256("what it held before"),
      "summary.json": sha256("neither of the two"),
    },
  }),
};
