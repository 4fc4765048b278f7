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

static bool has_negative(const Population *run, size_t row) {
    static const Metric *const NEVER_NEGATIVE[] = {&METRIC_TTFT, &METRIC_E2E, &METRIC_INPUT_TOKENS,
                                                   &METRIC_OUTPUT_TOKENS};
    for (size_t i = 0; i < run->series.count; i++) {
        const Series *series = run->series.items[i];
        for (size_t k = 0; k < COUNT_OF(NEVER_NEGATIVE); k++) {
            if (series->metric == NEVER_NEGATIVE[k] && series_at(series, row) < 0) {
                return true;
            }
        }
    }
    return false;
}

static void check_order(const Sanity *sanity) {
    const Population *run = sanity->run;
    Tally negative = {0};
    Tally instant = {0};
    Tally reversed = {0};
    Tally overlong = {0};
    Tally endless = {0};
    for (size_t row = 0; row < run->row_count; row++) {
        double ttft = series_at(sanity->ttft, row);
        double e2e = series_at(sanity->e2e, row);
        if (run->outcomes[row] == OUTCOME_OK) {
            tally_add(&negative, row, has_negative(run, row));
            tally_add(&instant, row, ttft == 0 || e2e == 0);
            tally_add(&endless, row, isinf(ttft) || isinf(e2e));
            tally_add(&reversed, row, e2e > 0 && ttft > e2e * ORDER_MARGIN);
            tally_add(&overlong, row, fmax(ttft, e2e) > run->duration * ORDER_MARGIN);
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
