/* The checks for what cannot be true of a run, whatever its format. Values are never changed. */
#ifndef FORMATS_SANITY_SANITY_H
#define FORMATS_SANITY_SANITY_H

#include "formats/reader.h"

/* The metrics that the caveats touch. */
#define TIMES "ttft tpot e2e"
#define RATES "duration output_throughput request_throughput total_throughput input_throughput"

/* Clocks and rounding may put a time this far past one that bounds it. */
#define ORDER_MARGIN 1.001

typedef struct Sanity {
    Reader *reader;
    Population *run;
    const Series *ttft;
    const Series *e2e;
    const Series *tokens;
} Sanity;

/* The rows that have one fault. */
typedef struct Tally {
    size_t count;
    size_t first;
} Tally;

static inline void tally_add(Tally *tally, size_t row, bool has_fault) {
    if (has_fault && tally->count++ == 0) {
        tally->first = row;
    }
}

const char *sanity_row_pointer(const Sanity *sanity, size_t row);

/* Does nothing for an empty tally. It fills in the caveat's first argument: "3 requests". */
void sanity_warn_of_rows(const Sanity *sanity, Tally tally, Caveat caveat);

/* With NULL, the caveat points at the run. */
void sanity_warn_at(const Sanity *sanity, const char *pointer, Caveat caveat);

/* Errors on successes, empty replies and times out of order. It may change outcomes. */
void sanity_check_rows(const Sanity *sanity);

/* Figures that look as if they were in another unit. The outcomes must be final. */
void sanity_check_scale(const Sanity *sanity);

#endif
