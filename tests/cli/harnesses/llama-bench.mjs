const TIMES_NS = [219048044, 214333292, 218739561];
const MEAN_RATE = TIMES_NS.reduce((sum, time) => sum + 512e9 / time, 0) / TIMES_NS.length;

export default {
  format: "llama-bench",
  examples: [
    {
      files: ["llama-bench/depths.jsonl"],
      runs: [{ ok: 3, failed: 0, token_rate: { mean: MEAN_RATE } }],
      audited: [/\/(avg|stddev)_(ns|ts)$/u],
      optional: ["/0/samples_ns", "/0/samples_ts", "/0/n_depth", "/0/gpu_info", "/0/stddev_ns"],
      numbers: ["/0/avg_ts", "/2/samples_ns/1", "/1/n_gen"],
    },
  ],
};
