export default {
  format: "sglang",
  examples: [
    {
      files: ["sglang/runs.jsonl"],
      runs: [
        { ok: 6, failed: 0, ttft: { mean: 70.983333, p50: 70.4 } },
        { ok: 5, failed: 1, ttft: { mean: 120.96, p50: 114.9 } },
      ],
      audited: [/_ms$/u, /_throughput$/u, /\/(total_.*_tokens|completed|concurrency)$/u],
      optional: ["/1/server_info", "/1/ttfts", "/1/itls", "/1/errors", "/1/request_throughput"],
      numbers: ["/1/duration", "/0/ttfts/0", "/1/median_itl_ms"],
    },
  ],
};
