const REQUESTS = "frontier/request_metrics.csv";
const runs = [{ ok: 6, failed: null, ttft: { mean: 146.1, p50: 157.9 } }];

export default {
  format: "frontier",
  examples: [
    { files: [REQUESTS], runs, optional: ["tpot", "Request Id"], numbers: ["ttft", "tpot"] },
    {
      files: [REQUESTS, "frontier/system_metrics.json"],
      runs,
      audited: [/_statistics\//u, /^\/throughput_metrics\//u, /completed_requests$/u],
      optional: ["/tpot_statistics", "/throughput_metrics", "/system_architecture_info"],
      numbers: ["/ttft_statistics/mean", "/throughput_metrics/total_duration_ms"],
    },
  ],
};
