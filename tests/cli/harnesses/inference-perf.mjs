const RECORDS = "inference-perf/per_request_lifecycle_metrics.json";
const SUMMARY = "inference-perf/summary_lifecycle_metrics.json";
const runs = [{ ok: 7, failed: 1, ttft: { mean: 150.285714, p50: 161 } }];

export default {
  format: "inference-perf",
  examples: [
    { files: [RECORDS], runs, optional: ["/1/info/response_metrics"], numbers: ["/1/end_time"] },
    { files: [SUMMARY], runs, audited: [/_per_sec$/u, /^\/load_summary\/count$/u] },
    {
      files: [RECORDS, SUMMARY],
      runs,
      audited: [/^\/successes\/(count|latency|throughput|.*_len)/u, /^\/benchmark_time/u],
      optional: ["/benchmark_time_seconds", "/failures/by_label", "/successes/throughput"],
      numbers: ["/successes/count", "/successes/latency/request_latency/mean"],
    },
  ],
};
