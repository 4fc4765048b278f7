/* The formats, in the order in which they are tried: the more particular first. */
#include "formats/format.h"

#define FORMATS(X)                                                                                 \
    X(FORMAT_REFILL_TRACE)                                                                         \
    X(FORMAT_CANARY)                                                                               \
    X(FORMAT_OBSERVATION_ARCHIVE)                                                                  \
    X(FORMAT_ANVIL)                                                                                \
    X(FORMAT_SGLANG) /* before vLLM, whose keys it shares */                                       \
    X(FORMAT_VLLM)                                                                                 \
    X(FORMAT_GUIDELLM)                                                                             \
    X(FORMAT_AIPERF)                                                                               \
    X(FORMAT_GENAI_PERF)                                                                           \
    X(FORMAT_LLMPERF)                                                                              \
    X(FORMAT_INFERENCE_PERF)                                                                       \
    X(FORMAT_LLAMA_BENCH)                                                                          \
    X(FORMAT_TRTLLM)                                                                               \
    X(FORMAT_VLLM_THROUGHPUT)                                                                      \
    X(FORMAT_GENAI_BENCH)                                                                          \
    X(FORMAT_INFERENCEX)                                                                           \
    X(FORMAT_EVALSCOPE)                                                                            \
    X(FORMAT_FRONTIER) /* before Vidur, whose columns it shares */                                 \
    X(FORMAT_VIDUR)                                                                                \
    X(FORMAT_BATCH_LOG)                                                                            \
    X(FORMAT_RUNS)                                                                                 \
    X(FORMAT_TABLE)                                                                                \
    X(FORMAT_CONSOLE)                                                                              \
    X(FORMAT_GENERAL)

#define DECLARE(name) extern const Format name;
#define ADDRESS(name) &(name),

FORMATS(DECLARE)

static const Format *const REGISTRY[] = {FORMATS(ADDRESS)};

const Format *format_at(size_t index) {
    return index < COUNT_OF(REGISTRY) ? REGISTRY[index] : NULL;
}
