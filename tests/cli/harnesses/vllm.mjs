export default {
  format: "vllm",
  examples: [
    {
      files: ["vllm/concurrency-12.json"],
      runs: [{ ok: 11, failed: 1, ttft: { mean: 177.763636, p50: 183.1 } }],
      audited: [/_ms$/u, /_throughput$/u, /^\/(total_.*|completed|failed|num_prompts|duration)$/u],
      optional: [
        "/ttfts",
        "/itls",
        "/errors",
        "/input_lens",
        "/output_lens",
        "/start_times",
        "/failed",
        "/backend",
        "/date",
        "/total_output_tokens",
        "/request_rate",
      ],
      numbers: ["/duration", "/completed", "/ttfts/2", "/itls/1/0", "/mean_ttft_ms"],
    },
  ],
};
