/* A table's duration: from the first arrival to the last completion, where that span is sound. */
#include "base/number.h"
#include "base/text.h"
#include "caveats/tables.h"
#include "formats/reader.h"
#include "formats/table/instant.h"
#include "formats/table/requests.h"
#include "metrics/replay.h"

#include <math.h>

enum {
    SHORTEST_RUN = 4 /* in rows */
};

#define NEAR_START 0.1 /* of the time over which requests arrived */

typedef struct Times {
    const Population *run;
    const Series *arrivals;
    const Series *lags;
    const Series *e2e;
    const Series *ids;
} Times;

static inline double end_of(const Times *times, size_t row) {
    double lag = series_at(times->lags, row);
    return series_at(times->arrivals, row) + (lag > 0 ? lag : 0) + series_at(times->e2e, row);
}

static size_t count_untimed(const Times *times) {
    size_t count = 0;
    for (size_t row = 0; row < times->run->row_count; row++) {
        count += times->run->outcomes[row] == OUTCOME_OK && !isfinite(end_of(times, row));
    }
    return count;
}

/* Rows in the order of their starts, or of their ends, but for a few steps back. */
static bool is_in_time_order(const Times *times) {
    size_t earlier_starts = 0;
    size_t earlier_ends = 0;
    for (size_t row = 1; row < times->run->row_count; row++) {
        earlier_starts += series_at(times->arrivals, row) < series_at(times->arrivals, row - 1);
        earlier_ends += end_of(times, row) < end_of(times, row - 1);
    }
    return (earlier_starts < earlier_ends ? earlier_starts : earlier_ends) * SHORTEST_RUN <
           times->run->row_count;
}

/* Ids that fall, and were not seen before, are those of one run that was sorted by something. */
static bool is_sorted_otherwise(const Times *times, size_t row) {
    for (size_t before = 0; before < row; before++) {
        if (series_at(times->ids, before) == series_at(times->ids, row)) {
            return false;
        }
    }
    return series_at(times->ids, row) < series_at(times->ids, row - 1);
}

/* The row at which the clock starts again; 0 if it never does. */
static size_t find_restart(const Times *times) {
    double first = series_at(times->arrivals, 0);
    double latest = first;
    for (size_t row = 1; row + 1 < times->run->row_count; row++) {
        double arrival = series_at(times->arrivals, row);
        bool is_near_start = arrival - first <= NEAR_START * (latest - first);
        if (is_near_start && series_at(times->ids, row) == series_at(times->ids, 0) &&
            series_at(times->ids, row - 1) != series_at(times->ids, 0)) {
            return row;
        }
        /* One slow request also starts early, but it ends last. */
        bool steps_back = arrival < series_at(times->arrivals, row - 1) &&
                          end_of(times, row) < series_at(times->arrivals, row - 1);
        if (row >= SHORTEST_RUN && is_near_start && steps_back) {
            return is_in_time_order(times) && !is_sorted_otherwise(times, row) ? row : 0;
        }
        latest = fmax(latest, arrival);
    }
    return 0;
}

/* Why the rows give no one span; NULL when they do. A clock that counts from 1970 never restarts.
 */
static const char *find_flaw(const RequestTable *table, const RequestGroup *group,
                             const Times *times) {
    Arena *arena = table->reader->arena;
    size_t untimed = count_untimed(times);
    if (untimed > 0) {
        return text_format(arena, "%s of the successful requests %s no arrival time or no E2E",
                           number_count(arena, untimed), untimed == 1 ? "has" : "have");
    }
    Instant first =
        instant_read(&table->rows, group->rows.items[0], table->columns.of[COLUMN_ARRIVAL],
                     table->columns.units[COLUMN_ARRIVAL]);
    size_t restart = instant_is_epoch(first) ? 0 : find_restart(times);
    return restart > 0
               ? text_format(arena, "the clock starts again at %s, as if another run began there",
                             population_row_place(arena, times->run, restart))
               : NULL;
}

void requests_set_duration(const RequestTable *table, const RequestGroup *group) {
    Population *run = group->population;
    Times times = {run, population_series(run, METRIC_ARRIVAL.key),
                   population_series(run, METRIC_ADMISSION_LAG.key),
                   population_series(run, METRIC_E2E.key),
                   population_series(run, METRIC_REQUEST_INDEX.key)};
    double first = INFINITY;
    double last = -INFINITY;
    for (size_t row = 0; row < run->row_count; row++) {
        double arrival = series_at(times.arrivals, row);
        double end = end_of(&times, row);
        first = arrival < first ? arrival : first;
        last = isfinite(end) && end > last ? end : last;
    }
    if (!(last > first && isfinite(first))) {
        return;
    }
    run->why_untimed =
        options_replay_1_0(table->reader->model->options) ? NULL : find_flaw(table, group, &times);
    if (run->why_untimed) {
        reader_warn(table->reader, run,
                    (Caveat){.type = &CAVEAT_NO_TIME_SPAN,
                             .arguments = {run->why_untimed},
                             .metrics = "requests output_throughput request_throughput"});
    } else {
        run->duration = last - first;
    }
}
