/* llama-bench. */
#ifndef CAVEATS_LLAMA_BENCH_H
#define CAVEATS_LLAMA_BENCH_H

#include "caveats/type.h"

static const CaveatType CAVEAT_LLAMA_BENCH_DURATION_NOT_POSITIVE = {
    .code = "duration-not-positive",
    .severity = SEVERITY_SERIOUS,
    .label = "Impossible duration",
    .text = "A repetition's time is zero or negative, so it is left out.",
    .remedy = "Check the clock of the machine that ran the benchmark.",
};

static const CaveatType CAVEAT_LLAMA_BENCH_NOT_A_SERVING_TEST = {
    .code = "not-a-serving-test",
    .severity = SEVERITY_NOTE,
    .kind = CAVEAT_IDENTITY,
    .label = "No server was measured",
    .text = "llama-bench times the model alone, one sequence at a time, without tokenising or "
            "sampling. Each request counted here is one repetition of a test.",
    .remedy = "Benchmark a server to learn its latency under load.",
};

static const CaveatType CAVEAT_LLAMA_BENCH_NEVER_RECORDED = {
    .code = "never-recorded",
    .severity = SEVERITY_NOTE,
    .kind = CAVEAT_IDENTITY,
    .label = "Not recorded by the harness",
    .text = "llama-bench records no TTFT, no driver version and no test that failed.",
    .remedy = "Declare what you know with --meta or a sidecar.",
};

#endif
