/* Results as tools print them. */
#ifndef CAVEATS_CONSOLE_H
#define CAVEATS_CONSOLE_H

#include "caveats/type.h"

static const CaveatType CAVEAT_PRINTED_FIGURES = {
    .code = "printed-figures",
    .severity = SEVERITY_NOTE,
    .kind = CAVEAT_IDENTITY,
    .label = "Printed figures",
    .text = "These figures are as a tool printed them: rounded, and without the requests. They "
            "are audited against each other, at that precision.",
    .remedy = "Save the tool’s result file, with its requests.",
};

static const CaveatType CAVEAT_BLOCKS_KEPT_APART = {
    .code = "blocks-kept-apart",
    .severity = SEVERITY_NOTE,
    .kind = CAVEAT_IDENTITY,
    .label = "Told apart by line",
    .text = "Several results in this text state the same set-up and load, but were pasted "
            "separately. They are not taken as repeats, and are named by their lines.",
    .remedy = "Put a heading above each. Put true repeats in one code block.",
};

static const CaveatType CAVEAT_ONE_REPETITION = {
    .code = "maybe-one-repetition",
    .severity = SEVERITY_CAUTION,
    .label = "Perhaps one repetition",
    .text = "The deviation is printed as 0.00, which llama-bench also does for a single "
            "repetition. How much the rate varies is not known.",
    .remedy = "Save the results with -o json, which lists the repetitions.",
};

static const CaveatType CAVEAT_BATCHED_PHASES = {
    .code = "batched-phases",
    .severity = SEVERITY_NOTE,
    .kind = CAVEAT_IDENTITY,
    .label = "No server was measured",
    .text = "llama-batched-bench times the model alone. Its output throughput is over the time of"
            " generation only, without the prompts’ time, and its concurrency is the size of the "
            "batch.",
    .remedy = "Benchmark a server to learn its latency under load.",
};

static const CaveatType CAVEAT_OFFLINE_THROUGHPUT = {
    .code = "offline-throughput",
    .severity = SEVERITY_NOTE,
    .kind = CAVEAT_IDENTITY,
    .label = "No server was measured",
    .text = "All prompts were handed to the engine at once, so no request’s latency is known. The"
            " total token throughput includes the prompts.",
    .remedy = "Benchmark a server to learn its latency under load.",
};

static const CaveatType CAVEAT_MLPERF_INVALID = {
    .code = "mlperf-invalid",
    .severity = SEVERITY_SERIOUS,
    .label = "INVALID result",
    .text = "MLPerf’s load generator marks this run as INVALID.",
    .remedy = "See which of its conditions was not satisfied, and run again.",
};

static const CaveatType CAVEAT_MLPERF_OFFLINE = {
    .code = "mlperf-offline",
    .severity = SEVERITY_NOTE,
    .label = "Offline scenario",
    .text = "All queries were issued at the start, so their latencies count from the start of the"
            " run. They are not shown as E2E.",
};

static const CaveatType CAVEAT_INFERRED_TOKEN_RATE = {
    .code = "inferred-token-rate",
    .severity = SEVERITY_CAUTION,
    .label = "Tokens not counted",
    .text = "This rate is the rate of samples times a fixed number of tokens. No token was "
            "counted, so it is not shown as output throughput.",
};

static const CaveatType CAVEAT_EVALSCOPE_OLD_TPOT = {
    .code = "evalscope-old-tpot",
    .severity = SEVERITY_SERIOUS,
    .label = "Not a request’s TPOT",
    .text = "This version of EvalScope divides the run’s duration by all output tokens, so its "
            "mean TPOT shrinks as concurrency grows. No single request decoded that fast.",
    .remedy = "Run a newer EvalScope, with --stream.",
};

static const CaveatType CAVEAT_WRITE_UP_BESIDE = {
    .code = "write-up-left-out",
    .severity = SEVERITY_NOTE,
    .kind = CAVEAT_IDENTITY,
    .label = "Write-up not counted",
    .text = "The tables of {file} are not counted as runs, since they are likely to restate the "
            "results beside it.",
    .remedy = "Give that file alone to read its tables, or use --quotes to check its figures.",
};

#endif
