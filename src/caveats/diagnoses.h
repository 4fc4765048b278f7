/* Runs that are right in their arithmetic and still mislead. The first sentence of each text
 * stands alone, as a finding. */
#ifndef CAVEATS_DIAGNOSES_H
#define CAVEATS_DIAGNOSES_H

#include "caveats/type.h"

static const CaveatType CAVEAT_QUEUE_GROWS = {
    .code = "saturated",
    .severity = SEVERITY_SERIOUS,
    .label = "Server overloaded",
    .text = "The server was overloaded: it completed {completed} of {offered} offered, and median "
            "{metric} rose from {early} in the first half of the run to {late} in the second. The "
            "queue kept growing, so the latencies depend on the length of the run, and the "
            "throughput is the server’s limit.",
    .remedy = "Lower the rate until latency is level through the run.",
};

static const CaveatType CAVEAT_STATED_QUEUE = {
    .code = "saturated",
    .severity = SEVERITY_SERIOUS,
    .label = "Server overloaded",
    .text =
        "The server was overloaded: it completed {completed} of {offered} offered, and requests "
        "waited up to about {tail} for a first token. The run overran its schedule by about as "
        "much, as when a queue keeps growing. The latencies then depend on the length of the run.",
    .remedy = "Lower the rate until latency is level through the run.",
};

static const CaveatType CAVEAT_PILE_UP = {
    .code = "saturated",
    .severity = SEVERITY_SERIOUS,
    .label = "Server overloaded",
    .text = "The server was overloaded: it completed {completed} of {offered} offered. A reply "
            "took {e2e} on average, and all were sent within about {sending}, so requests piled up "
            "and held each other back. The latencies depend on the length of the run.",
    .remedy = "Lower the rate until latency is level through the run.",
};

static const CaveatType CAVEAT_RATE_NOT_COMPLETED = {
    .code = "rate-not-completed",
    .severity = SEVERITY_CAUTION,
    .label = "Too short to show the rate",
    .text = "The run completed {completed} of {offered} offered. A reply took {e2e} on average, "
            "and all were sent within about {sending}, so the run is too short to show whether the "
            "server keeps up with that rate.",
    .remedy = "Keep sending for ten times as long as a reply takes.",
};

static const CaveatType CAVEAT_TOO_FEW_PROMPTS = {
    .code = "load-not-reached",
    .severity = SEVERITY_SERIOUS,
    .label = "Load never reached",
    .text = "Concurrency {stated} was never reached: the run had too few requests, so no more than "
            "{requests} were in flight. Its figures are those of that lower load.",
    .remedy = "Send at least ten times as many requests as the concurrency.",
};

static const CaveatType CAVEAT_FEW_IN_FLIGHT = {
    .code = "load-not-reached",
    .severity = SEVERITY_SERIOUS,
    .label = "Load never reached",
    .text = "Concurrency {stated} was never reached: the most in flight was {peak}. The figures "
            "are those of that lower load.",
    .remedy =
        "Check the client’s connection limit and its CPU, or spread the load over several clients.",
};

static const CaveatType CAVEAT_FEW_IN_FLIGHT_ON_AVERAGE = {
    .code = "load-not-reached",
    .severity = SEVERITY_SERIOUS,
    .label = "Load never reached",
    .text = "Concurrency {stated} was never reached for long: {mean} requests were in flight on "
            "average. The figures are those of that lower load.",
    .remedy =
        "Check the client’s connection limit and its CPU, or spread the load over several clients.",
};

static const CaveatType CAVEAT_SENT_LATE = {
    .code = "load-not-reached",
    .severity = SEVERITY_SERIOUS,
    .label = "Rate never reached",
    .text =
        "The rate of {stated} was not reached: the client sent {sent}. {cause}, and the last "
        "request went out {lateness} late. The latencies leave that wait out, and do not stand for "
        "the stated rate: from an evenly spaced schedule, median {metric} is {wait}.{objectives}",
    .remedy = "Lift the cap on concurrency, or lower the rate, and check the client’s CPU.",
};

static const CaveatType CAVEAT_STATED_RATE_NOT_REACHED = {
    .code = "load-not-reached",
    .severity = SEVERITY_SERIOUS,
    .label = "Rate never reached",
    .text = "The rate of {stated} was not reached: the run got through {reached}. {cause}. The "
            "latencies leave that wait out, and do not stand for the stated rate.",
    .remedy = "Lift the cap on concurrency, or lower the rate, and check the client’s CPU.",
};

static const CaveatType CAVEAT_IDLE_TIME = {
    .code = "idle-time",
    .severity = SEVERITY_SERIOUS,
    .label = "Idle time in the duration",
    .text = "No request was in flight for {idle} of the run’s {duration}, and over the requests’ "
            "own span the throughput is {throughput}. The rates that divide by the whole duration "
            "are too low.",
    .remedy = "Time the requests alone, without start-up, warm-up, pauses or shutdown.",
};

static const CaveatType CAVEAT_STATED_IDLE_TIME = {
    .code = "idle-time",
    .severity = SEVERITY_SERIOUS,
    .label = "Idle time in the duration",
    .text = "No request was in flight for at least {idle} of the run’s {duration}. The rates that "
            "divide by that duration are too low: at the stated load, its latencies give about "
            "{throughput}.",
    .remedy = "Time the requests alone, without start-up, warm-up, pauses or shutdown.",
};

static const CaveatType CAVEAT_STRAGGLER = {
    .code = "straggler",
    .severity = SEVERITY_SERIOUS,
    .label = "A straggler sets the duration",
    .text = "{requests} ran alone for {share} of the run: {request} went on from {from} to {to}. "
            "The throughput mostly measures that. In the first {time}, under load, it was about "
            "{throughput}.",
    .remedy = "Cap the output length, or run for a fixed time.",
};

static const CaveatType CAVEAT_NOT_STREAMED = {
    .code = "not-streamed",
    .severity = SEVERITY_SERIOUS,
    .label = "Not streamed",
    .text = "{replies} were not streamed, so TTFT ({ttft}) is the time of the whole reply ({e2e}). "
            "The pace of generation was not measured.",
    .remedy = "Turn streaming on, and turn buffering off in any proxy between client and server.",
};

static const CaveatType CAVEAT_ONE_BURST = {
    .code = "not-streamed",
    .severity = SEVERITY_SERIOUS,
    .label = "Replies came in one burst",
    .text =
        "{replies} came in one burst, as from a proxy that buffers them: TTFT ({ttft}) is nearly "
        "the time of the whole reply ({e2e}). TPOT and ITL time the burst, not the generation.",
    .remedy = "Turn streaming on, and turn buffering off in any proxy between client and server.",
};

static const CaveatType CAVEAT_EMPTY_FIRST_CHUNK = {
    .code = "empty-first-chunk",
    .severity = SEVERITY_SERIOUS,
    .label = "First chunk seems empty",
    .text = "The first chunk of each reply seems to be empty: it came after a median of {first}, "
            "and the second after {second}. TTFT times the empty one, and TPOT takes in the wait "
            "for the first text. After the second chunk, median TPOT is {tpot}.",
    .remedy = "Time the first chunk that holds text, or use the completions endpoint.",
};

static const CaveatType CAVEAT_STATED_EMPTY_FIRST_CHUNK = {
    .code = "empty-first-chunk",
    .severity = SEVERITY_SERIOUS,
    .label = "First chunk seems empty",
    .text = "The first chunk of each reply seems to be empty: a TTFT of {ttft} is too short to "
            "read a prompt of {prompt}, when one later token takes {step}. TPOT then takes in the "
            "wait for the first text.",
    .remedy = "Time the first chunk that holds text, or use the completions endpoint.",
};

static const CaveatType CAVEAT_REASONING_IN_TPOT = {
    .code = "hidden-reasoning",
    .severity = SEVERITY_SERIOUS,
    .label = "Reasoning precedes the text",
    .text = "A median TPOT of {tpot} is too low, since it counts reasoning tokens that were made "
            "before the first visible one. {basis}, a token took {pace}. TTFT includes the time "
            "spent reasoning.",
    .remedy = "Time the first token of any kind, as well as the first visible one.",
};

static const CaveatType CAVEAT_TOKEN_COUNT_SUSPECT = {
    .code = "token-count-suspect",
    .severity = SEVERITY_SERIOUS,
    .label = "Token count suspect",
    .text = "In {count} of {all} replies the token count disagrees with the chunks: {request} "
            "counts {tokens}, but came in {chunks} chunks. TPOT and throughput rest on those "
            "counts. Mean TPOT is {tpot}, but {basis} it is {without}.",
    .remedy =
        "Have the server report its usage, and check that the client’s tokenizer is the model’s.",
};

static const CaveatType CAVEAT_STATED_TOKEN_COUNT_SUSPECT = {
    .code = "token-count-suspect",
    .severity = SEVERITY_SERIOUS,
    .label = "Token count suspect",
    .text = "The run counts {tokens} output tokens, but its gaps imply {chunks} chunks. TPOT and "
            "throughput rest on that count, and may be off by as much.",
    .remedy =
        "Have the server report its usage, and check that the client’s tokenizer is the model’s.",
};

static const CaveatType CAVEAT_SEVERAL_TOKENS_A_CHUNK = {
    .code = "chunks-are-not-tokens",
    .severity = SEVERITY_CAUTION,
    .label = "Chunks are not tokens",
    .text = "Chunks held several tokens, {tokens} on average. ITL is the gap between chunks, not "
            "tokens, and so exceeds TPOT.",
    .remedy = "Read TPOT for the pace of generation.",
};

static const CaveatType CAVEAT_SHORT_OUTPUTS = {
    .code = "short-outputs",
    .severity = SEVERITY_SERIOUS,
    .label = "Replies far too short",
    .text = "The mean reply has {mean}, {share} of the {asked} that were asked for. The figures "
            "are those of that lighter workload.",
    .remedy = "Have the server ignore the end-of-sequence token, and check that it honours that.",
};

static const CaveatType CAVEAT_MANY_EMPTY_REPLIES = {
    .code = "short-outputs",
    .severity = SEVERITY_SERIOUS,
    .label = "Many replies empty",
    .text = "{empty} of the {all} replies that count as successes are empty. They cost the server "
            "almost nothing, so the load was lighter than it seems.",
    .remedy = "Have the server ignore the end-of-sequence token, and check that it honours that.",
};

static const CaveatType CAVEAT_TIMEOUT_CEILING = {
    .code = "timeout-ceiling",
    .severity = SEVERITY_SERIOUS,
    .label = "Cut off by a timeout",
    .text = "{count} of {all} requests failed at a limit of {limit}, which caps the latencies. "
            "Over all requests, every percentile of E2E from p{percentile} on is at least that "
            "limit. Median E2E is {successes} over the successes, but {overall} over all.",
    .remedy = "Raise the timeout, in the client and in any proxy, or lower the load.",
};

static const CaveatType CAVEAT_REPLIES_CUT_OFF = {
    .code = "timeout-ceiling",
    .severity = SEVERITY_SERIOUS,
    .label = "Cut off by a timeout",
    .text = "{count} of {all} requests ended at a limit of {limit}, which caps the latencies. They "
            "count as successes, but seem to have been cut off. Every percentile of E2E from "
            "p{percentile} on is only a lower bound.",
    .remedy = "Raise the timeout, in the client and in any proxy, or lower the load.",
};

static const CaveatType CAVEAT_STATED_TIMEOUT_CEILING = {
    .code = "timeout-ceiling",
    .severity = SEVERITY_SERIOUS,
    .label = "Cut off by a timeout",
    .text = "{count} of {all} requests failed, it seems at a limit of {limit}: the slowest "
            "successes took {slowest}. That caps the latencies, whose true tail is not known.",
    .remedy = "Raise the timeout, in the client and in any proxy, or lower the load.",
};

static const CaveatType CAVEAT_STALL = {
    .code = "stall",
    .severity = SEVERITY_SERIOUS,
    .label = "All streams paused",
    .text = "All {streams} streams paused at once for {length}, {time} into the run. The tails of "
            "the latencies measure that. Without {pauses}, the throughput is about {throughput}.",
    .remedy = "Look in the logs of the server and the client for that moment: compilation, garbage "
              "collection or preemption.",
};

static const CaveatType CAVEAT_COLD_START = {
    .code = "cold-start",
    .severity = SEVERITY_SERIOUS,
    .label = "Cold start",
    .text = "The run started cold: the first {requests} lifted p99 {metric} to {p99}, from "
            "{without} for the rest. Among the rest, the highest is {max} and the mean {mean}. "
            "Nothing is dropped.",
    .remedy = "Send warm-up requests before the measured ones.",
};

static const CaveatType CAVEAT_TAIL_IS_BURST = {
    .code = "cold-start",
    .severity = SEVERITY_SERIOUS,
    .label = "Tail from the opening burst",
    .text = "The tail comes from the opening burst: the first {requests} started together and "
            "queued, which lifts p99 {metric} to {p99}, from {without} without them. Among the "
            "rest, the highest is {max} and the mean {mean}. Nothing is dropped.",
    .remedy = "Raise the concurrency gradually, or leave the first wave out as warm-up.",
};

static const CaveatType CAVEAT_OPENING_BURST = {
    .code = "opening-burst",
    .severity = SEVERITY_CAUTION,
    .label = "Tail from the opening burst",
    .text = "The tail comes from the opening burst: the first {requests} started together and "
            "queued, which lifts p99 {metric} to {p99}, from {without} without them. Among the "
            "rest, the highest is {max} and the mean {mean}.",
    .remedy = "Raise the concurrency gradually, or leave the first wave out as warm-up.",
};

static const CaveatType CAVEAT_COLD_REPETITION = {
    .code = "cold-start",
    .severity = SEVERITY_SERIOUS,
    .label = "Cold first repetition",
    .text = "The first repetition ran cold, at {first}, and the other {count} at {others}. The "
            "mean of {mean} includes it. The median of all is {median}.",
    .remedy = "Discard the first repetition, or warm the machine up with a run before.",
};

static const CaveatType CAVEAT_RUNS_DISAGREE = {
    .code = "runs-disagree",
    .severity = SEVERITY_SERIOUS,
    .label = "Runs disagree",
    .text = "The runs disagree: {figure} is {outlier} in {run}, and {others} in the {count}. A "
            "figure pooled over them describes no run. Nothing is dropped.",
    .remedy = "Find what was different about that run, and repeat it.",
};

static const CaveatType CAVEAT_CACHED_REPEATS = {
    .code = "runs-disagree",
    .severity = SEVERITY_SERIOUS,
    .label = "Runs disagree",
    .text = "The runs disagree: {figure} is {outlier} in {run}, and {others} in the {count}. A "
            "likely cause is a prefix cache that was warm for all but that run. A figure pooled "
            "over them mixes the two states. Nothing is dropped.",
    .remedy = "Give each repeat its own prompts, or clear the server’s cache between them.",
};

#endif
