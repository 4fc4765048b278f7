/* The result layout that vLLM's and SGLang's benchmark clients share: flat statistics in
 * milliseconds, and optional parallel arrays in seconds. */
#ifndef FORMATS_HARNESS_SERVING_H
#define FORMATS_HARNESS_SERVING_H

#include "formats/harness/stated.h"

/* Where the two clients, and their versions, differ. */
typedef struct ServingDialect {
    const char *e2e_suffix; /* "_e2el_ms" */
    bool has_trailing_line; /* E2E runs on past the last chunk, so the arrays fall a little short */
    bool repeats_first_gap; /* it is known to open each request's gaps with its TTFT */
    bool is_pooling;        /* of embeddings or scores: its zeros stand for no tokens at all */
    bool counts_dataset_input; /* its total may be the dataset's, and its list the server's */
    bool lacks_input_total;    /* it wrote 0 for that, and for the rates that follow from it */
    const char *itl_missing;   /* why the stated ITL is not that of the gaps; else NULL */
} ServingDialect;

/* Reads a run's requests, counts, totals and latencies, and claims what it states of them. */
Population *serving_read(Reader *reader, const Json *root, ServingDialect dialect);

/* The two halves of that. The first does nothing where the arrays were not saved. */
void serving_read_rows(Reader *reader, Population *run, const Json *root, ServingDialect dialect);
void serving_claim_peaks(Reader *reader, const Population *run, const Json *root);

/* The gaps as such a client lists them, each request's TTFT among them. */
extern const Metric METRIC_ITL_WITH_TTFT;

/* Reports and audits E2E and TPOT, which may have been rebuilt from TTFT and the gaps. */
void serving_state_rebuilt(Reader *reader, Population *run, const Json *root,
                           ServingDialect dialect);

/* The statistics whose keys end in `suffix`. */
void serving_state_latency(Reader *reader, Population *run, const Json *root, const char *suffix,
                           Stated stated);

#endif
