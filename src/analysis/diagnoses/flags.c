/* The harnesses' own options for the remedies. */
#include "analysis/diagnoses/traps.h"
#include "base/text.h"
#include "caveats/diagnoses.h"

enum {
    HARNESS_COUNT = 6
};

/* A format's id starts with its harness's, as "vllm-console" does. */
static const char *const HARNESSES[HARNESS_COUNT] = {"vllm",       "sglang",   "aiperf",
                                                     "genai-perf", "guidellm", "llmperf"};

/* Caveats that share a remedy share its flags, so one of them stands for the rest. */
static const struct {
    const CaveatType *type;
    const char *flags[HARNESS_COUNT];
} FLAGS[] = {
    {&CAVEAT_QUEUE_GROWS,
     {"--request-rate", "--request-rate", "--request-rate", "--request-rate", "--rate"}},
    {&CAVEAT_TOO_FEW_PROMPTS,
     {"--num-prompts", "--num-prompts", "--request-count", "--request-count", "--max-requests",
      "--max-num-completed-requests"}},
    {&CAVEAT_SENT_LATE, {"--max-concurrency", "--max-concurrency", "--concurrency"}},
    {&CAVEAT_STRAGGLER,
     {NULL, "--sharegpt-output-len", "--benchmark-duration", NULL, "--max-seconds"}},
    {&CAVEAT_NOT_STREAMED, {NULL, "without --disable-stream", "--streaming", "--streaming"}},
    {&CAVEAT_EMPTY_FIRST_CHUNK, {"--backend openai", "--backend sglang-oai"}},
    {&CAVEAT_TOKEN_COUNT_SUSPECT,
     {"--tokenizer", "--tokenizer", "--use-server-token-count", "--tokenizer", "--processor"}},
    {&CAVEAT_SHORT_OUTPUTS,
     {"--ignore-eos", "without --disable-ignore-eos", "--extra-inputs ignore_eos:true",
      "--extra-inputs ignore_eos:true", NULL, "--additional-sampling-params"}},
    {&CAVEAT_TIMEOUT_CEILING, {NULL, NULL, "--request-timeout-seconds"}},
    {&CAVEAT_COLD_START,
     {"--num-warmups", "--warmup-requests", "--warmup-request-count", "--warmup-request-count"}},
    {&CAVEAT_CACHED_REPEATS,
     {"--seed", "--flush-cache", "--random-seed", "--random-seed", "--random-seed"}},
};

const char *remedy_flag(const Population *run, const CaveatType *type) {
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++) {
        for (size_t k = 0; k < HARNESS_COUNT; k++) {
            if (text_equal(FLAGS[i].type->remedy, type->remedy) &&
                text_starts_with(run->source->format->id, HARNESSES[k])) {
                return FLAGS[i].flags[k];
            }
        }
    }
    return NULL;
}
