export default {
  format: "genai-perf",
  examples: [
    {
      files: ["genai-perf/profile_export_genai_perf.json"],
      runs: [{ ok: 7, ttft: { mean: 130.714286, p50: 126 }, tpot: { mean: 22.3765306 } }],
      audited: [/^\/output_token_throughput/u],
      optional: ["/input_config", "/time_to_first_token", "/request_count"],
      numbers: ["/request_latency/p50"],
    },
    {
      files: ["genai-perf/profile_export_genai_perf.csv"],
      runs: [{ ok: 7, ttft: { mean: 130.71, p50: 126 }, output_throughput: { value: 23.06 } }],
      numbers: ["/line/2/avg"],
    },
  ],
};
