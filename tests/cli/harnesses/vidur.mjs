export default {
  format: "vidur",
  examples: [
    {
      files: ["vidur/request_metrics.csv"],
      runs: [{ ok: 7, failed: null, incomplete: 1, ttft: { mean: 142.457143, p50: 167.8 } }],
      optional: ["prefill_e2e_time", "request_inter_arrival_delay", "request_num_decode_tokens"],
      numbers: ["prefill_e2e_time", "/line/4/request_e2e_time"],
    },
  ],
};
