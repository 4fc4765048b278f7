const RECORDS = "aiperf/profile_export.jsonl";
const JSON_SUMMARY = "aiperf/profile_export_aiperf.json";
const runs = [
  {
    ok: 7,
    failed: 1,
    ttft: { mean: 130.714286, p50: 126 },
    tpot: { mean: 22.3765306 },
    output_throughput: { value: 23.0627306 },
  },
];

export default {
  format: "aiperf",
  examples: [
    {
      files: [RECORDS],
      runs,
      optional: ["/1/metrics/inter_chunk_latency", "/1/error"],
      numbers: ["/1/metrics/request_latency/value"],
    },
    { files: [JSON_SUMMARY], runs, audited: [/_throughput\/avg$/u] },
    {
      files: [RECORDS, JSON_SUMMARY],
      runs,
      audited: [/\/(avg|p50|p90|min|max|std)$/u],
      optional: ["/input_config", "/time_to_first_token", "/total_osl"],
      numbers: ["/request_latency/p50", "/request_count/avg"],
    },
    {
      files: [RECORDS, "aiperf/profile_export_aiperf.csv"],
      runs,
      audited: [/\/p90$/u, /\/Value$/u],
      numbers: ["/line/2/avg"],
    },
  ],
};
