/* Caveats for what cannot be true of a run as a whole, and the order of all such checks. */
#include "formats/sanity/sanity.h"
#include "base/number.h"
#include "base/text.h"
#include "caveats/sanity.h"
#include "formats/passes.h"

#include <math.h>

#define MANY_FAILURES 0.05

const char *sanity_row_pointer(const Sanity *sanity, size_t row) {
    const char *place = population_row_place(sanity->reader->scratch, sanity->run, row);
    return place ? place : sanity->run->pointer;
}

void sanity_warn_of_rows(const Sanity *sanity, Tally tally, Caveat caveat) {
    if (tally.count == 0) {
        return;
    }
    Arena *arena = sanity->reader->scratch;
    caveat.pointer = sanity_row_pointer(sanity, tally.first);
    const char *place = sanity->run->row_place ? text_format(arena, "at %s", caveat.pointer)
                                               : text_format(arena, "row %zu", tally.first + 1);
    caveat.arguments[0] = tally.count == 1 ? text_format(arena, "1 request (%s)", place)
                                           : text_format(arena, "%s requests (the first %s)",
                                                         number_count(arena, tally.count), place);
    reader_warn(sanity->reader, sanity->run, caveat);
}

void sanity_warn_at(const Sanity *sanity, const char *pointer, Caveat caveat) {
    caveat.pointer = pointer ? pointer : sanity->run->pointer;
    reader_warn(sanity->reader, sanity->run, caveat);
}

static void check_duration(const Sanity *sanity) {
    const Reading *stated = population_reading(sanity->run, METRIC_DURATION.key, "value");
    if (sanity->run->duration <= 0) {
        sanity->run->duration = NAN;
        sanity_warn_at(sanity, stated ? stated->pointer : NULL,
                       (Caveat){.type = &CAVEAT_DURATION_NOT_POSITIVE});
    }
}

/* What check_order finds in rows, in a summary's statistics. */
static void check_stated_order(const Sanity *sanity) {
    const Population *run = sanity->run;
    const Reading *reversed = NULL;
    const Reading *overlong = NULL;
    for (size_t i = 0; i < run->readings.count; i++) {
        const Reading *reading = &run->readings.items[i];
        bool is_ttft = metric_is(reading->metric, &METRIC_TTFT);
        if ((!is_ttft && !metric_is(reading->metric, &METRIC_E2E)) ||
            text_equal(reading->stat, "std")) {
            continue;
        }
        const Reading *end = population_reading(run, METRIC_E2E.key, reading->stat);
        if (!reversed && end && reading->value > end->value * ORDER_MARGIN) {
            reversed = reading;
        }
        if (!overlong && reading->value > run->duration * ORDER_MARGIN) {
            overlong = reading;
        }
    }
    if (reversed) {
        sanity_warn_at(sanity, reversed->pointer,
                       (Caveat){.type = &CAVEAT_STATED_TTFT_AFTER_END, .metrics = TIMES});
    }
    if (overlong) {
        sanity_warn_at(
            sanity, overlong->pointer,
            (Caveat){.type = &CAVEAT_STATED_LONGER_THAN_RUN, .metrics = TIMES " " RATES});
    }
}

/* The minimum is needed anyway, and saves a pass over millions of gaps. */
static bool may_be_negative(const Sanity *sanity, Series *gaps) {
    Sample *sample = series_sample(sanity->reader->arena, sanity->run, gaps);
    return sample_count(sample) < gaps->count ||
           sample_statistic(sample, (Statistic){STATISTIC_MIN, 0}, (Method){0}) < 0;
}

static void check_gaps(const Sanity *sanity) {
    Series *gaps = population_series(sanity->run, METRIC_ITL.key);
    if (!gaps || !may_be_negative(sanity, gaps)) {
        return;
    }
    size_t negative = 0;
    for (size_t i = 0; i < gaps->count; i++) {
        negative += gaps->values[i] < 0;
    }
    if (negative > 0) {
        Arena *arena = sanity->reader->scratch;
        sanity_warn_at(sanity, NULL,
                       (Caveat){.type = &CAVEAT_NEGATIVE_GAPS,
                                .arguments = {number_count(arena, negative)},
                                .metrics = "itl tpot e2e"});
    }
}

static void check_losses(const Sanity *sanity) {
    Counts counts = sanity->run->counts;
    if (counts.ok > 0 && counts.failed > MANY_FAILURES * (counts.ok + counts.failed)) {
        reader_warn(sanity->reader, sanity->run,
                    (Caveat){.type = &CAVEAT_MANY_FAILURES, .metrics = TIMES " itl first_output"});
    }
}

static void check_run(Reader *reader, Population *run) {
    Sanity sanity = {reader, run, population_series(run, METRIC_TTFT.key),
                     population_series(run, METRIC_E2E.key),
                     population_series(run, METRIC_OUTPUT_TOKENS.key)};
    check_duration(&sanity);
    if (run->row_count == 0) {
        check_stated_order(&sanity);
    }
    sanity_check_rows(&sanity);
    sanity_check_scale(&sanity);
    check_losses(&sanity);
    check_gaps(&sanity);
}

void sanity_check(Reader *reader) {
    for (size_t i = 0; i < reader->source->populations.count; i++) {
        Population *population = reader->source->populations.items[i];
        if (population->kind == POPULATION_RUN) {
            check_run(reader, population);
        }
    }
}
