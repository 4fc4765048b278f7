const AT = "/benchmarks/0";
const audited = [/\/successful\/(mean|median|std_dev|min|max|percentiles\/.*)$/u, /_totals\//u];
const numbers = [
  `${AT}/requests/successful/2/output_tokens`,
  `${AT}/metrics/request_latency/successful/mean`,
];

export default {
  format: "guidellm",
  examples: [
    {
      files: ["guidellm/old-layout.json"],
      runs: [{ ok: 7, failed: 0, incomplete: 1, ttft: { mean: 138.857126, p50: 154.999971 } }],
      audited,
      optional: [
        `${AT}/requests`,
        `${AT}/args`,
        `${AT}/request_totals`,
        `${AT}/requests/successful/0`,
      ],
      numbers,
    },
    {
      // Eight successes are listed, of which the first is warm-up.
      files: ["guidellm/new-layout.json"],
      runs: [{ ok: 7, failed: 1, ttft: { mean: 128.428595, p50: 121.000051 } }],
      audited,
      optional: ["/metadata", `${AT}/requests`, `${AT}/config`, `${AT}/requests/successful/3`],
      numbers,
    },
  ],
};
