// A plain per-request table, for tests that need any valid input.

/** Request i has a TTFT of `firstTtftMs` + i ms, and takes a second longer in all. */
export function requestTable(count = 5, firstTtftMs = 100) {
  const rows = Array.from({ length: count }, (_, index) => {
    const ttft = firstTtftMs + index;
    return `${index},${index / 2},${50 + index},21,${ttft},${ttft + 1000}\n`;
  });
  return `request_index,arrival_s,input_tokens,output_tokens,ttft_ms,e2e_ms\n${rows.join("")}`;
}
