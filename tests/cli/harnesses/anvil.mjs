export default {
  format: "anvil",
  examples: [
    {
      files: ["anvil/repeat-1.json"],
      runs: [{ ok: 5, failed: 1, ttft: { mean: 198.86, p50: 200.9 } }],
      audited: [/^\/metrics\//u, /^\/(requests|completed|failed)$/u],
      optional: ["/request_timings", "/failures", "/failed", "/wall_clock_ms", "/gpu"],
      numbers: ["/completed", "/metrics/ttft_p50_ms", "/request_timings/1/e2e_ms"],
    },
  ],
};
