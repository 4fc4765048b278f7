const RESPONSES = "llmperf/invented_individual_responses.json";
const runs = [{ ok: 5, failed: 1, ttft: { mean: 440.2, p50: 474 } }];

export default {
  format: "llmperf",
  examples: [
    { files: [RESPONSES], runs, optional: ["/1/error_msg"], numbers: ["/1/ttft_s"] },
    {
      files: [RESPONSES, "llmperf/invented_summary.json"],
      runs,
      audited: [/^\/results_/u],
      optional: ["/model", "/timestamp", "/results_number_errors", "/results_error_code_frequency"],
      numbers: ["/results_ttft_s_mean", "/results_num_completed_requests"],
    },
  ],
};
