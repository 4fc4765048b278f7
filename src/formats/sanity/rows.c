/* What cannot be true of single requests. */
#include "caveats/sanity.h"
#include "formats/sanity/sanity.h"

#include <math.h>

static void check_errors(const Sanity *sanity) {
    Population *run = sanity->run;
    Tally tally = {0};
    for (size_t row = 0; run->remarks && row < run->row_count; row++) {
        bool has_both = run->outcomes[row] == OUTCOME_OK && run->remarks[row];
        tally_add(&tally, row, has_both);
        run->outcomes[row] = has_both ? OUTCOME_FAILED : run->outcomes[row];
    }
    if (tally.count > 0 && !run->is_partial) {
        run->counts.ok -= (double)tally.count;
        run->counts.failed = fmax(run->counts.failed, 0) + (double)tally.count;
    }
    sanity_warn_of_rows(sanity, tally, (Caveat){.type = &CAVEAT_SUCCESS_WITH_ERROR});
}

/* A TTFT of 0 on a request that went on to produce tokens is another fault: see check_order. */
static void check_empty_replies(const Sanity *sanity) {
    Population *run = sanity->run;
    Tally tally = {0};
    for (size_t row = 0; row < run->row_count; row++) {
        double tokens = series_at(sanity->tokens, row);
        double ttft = series_at(sanity->ttft, row);
        bool is_silent = ttft == 0 ? !(tokens > 1) : isnan(ttft) && tokens == 0 && sanity->ttft;
        if (run->outcomes[row] == OUTCOME_OK && is_silent) {
            run->outcomes[row] = OUTCOME_EMPTY;
        }
        tally_add(&tally, row, run->outcomes[row] == OUTCOME_EMPTY);
    }
    if (tally.count > 0 && !run->is_partial) {
        run->counts.empty = (double)tally.count;
    }
    sanity_warn_of_rows(sanity, tally,
                        (Caveat){.type = &CAVEAT_EMPTY_REPLIES,
                                 .metrics = TIMES " requests ttft_with_empty_replies"});
}

static void check_order(const Sanity *sanity) {
    const Population *run = sanity->run;
    const Series *inputs = population_series(run, METRIC_INPUT_TOKENS.key);
    const Series *outputs = population_series(run, METRIC_OUTPUT_TOKENS.key);
    const double longest = run->duration * ORDER_MARGIN;
    Tally negative = {0};
    Tally instant = {0};
    Tally reversed = {0};
    Tally overlong = {0};
    Tally endless = {0};
    for (size_t row = 0; row < run->row_count; row++) {
        double ttft = series_at(sanity->ttft, row);
        double e2e = series_at(sanity->e2e, row);
        if (run->outcomes[row] == OUTCOME_OK) {
            tally_add(&negative, row,
                      ttft < 0 || e2e < 0 || series_at(inputs, row) < 0 ||
                          series_at(outputs, row) < 0);
            tally_add(&instant, row, ttft == 0 || e2e == 0);
            tally_add(&endless, row, isinf(ttft) || isinf(e2e));
            tally_add(&reversed, row, e2e > 0 && ttft > e2e * ORDER_MARGIN);
            tally_add(&overlong, row, ttft > longest || e2e > longest);
        }
    }
    sanity_warn_of_rows(sanity, negative, (Caveat){.type = &CAVEAT_NEGATIVE_VALUE});
    sanity_warn_of_rows(sanity, endless, (Caveat){.type = &CAVEAT_INFINITE_TIME, .metrics = TIMES});
    sanity_warn_of_rows(sanity, instant, (Caveat){.type = &CAVEAT_ZERO_TIME, .metrics = TIMES});
    sanity_warn_of_rows(sanity, reversed,
                        (Caveat){.type = &CAVEAT_FIRST_TOKEN_AFTER_END, .metrics = TIMES});
    sanity_warn_of_rows(sanity, overlong,
                        (Caveat){.type = &CAVEAT_LONGER_THAN_RUN, .metrics = TIMES " " RATES});
}

void sanity_check_rows(const Sanity *sanity) {
    check_errors(sanity);
    check_empty_replies(sanity);
    check_order(sanity);
}
