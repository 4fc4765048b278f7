/* What llama-bench's saved results share with the tables that it prints. */
#ifndef FORMATS_READERS_LLAMA_BENCH_H
#define FORMATS_READERS_LLAMA_BENCH_H

#include "formats/reader.h"

extern const Metric METRIC_TOKEN_RATE;

/* Labels a run with its test, such as "pp512", and its depth. */
void llama_bench_name_test(Reader *reader, Population *run, double prompt, double generated,
                           double depth);

/* A setting under the key that JSON has for it. False if the key is not known. */
bool llama_bench_add_setting(Reader *reader, Population *run, const char *key, const char *value);

#endif
