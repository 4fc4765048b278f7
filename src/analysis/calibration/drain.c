/* The tail of a replay after its last arrival, and the request that drives it. */
#include "analysis/calibration/steps.h"

#include "analysis/derive.h"
#include "base/number.h"
#include "base/text.h"
#include "caveats/calibration.h"

#include <math.h>

/* A first arrival later than this is the reading of some clock, not a time into the replay. */
static const double LATEST_START_MS = 3600e3;

/* Shares of the drain. With more of the driver's time spent so, a queue is not ruled out. */
static const double MOST_OTHER_TIME = 1.0 / 3;
static const double MOST_WAITING = 0.1;

static const Metric TAIL = {
    .key = "drain_tail",
    .title = "drain",
    .unit = "ms",
    .definition = "From the last arrival to the last completion.",
};
static const Metric LEAD = {
    .key = "driver_lead", .title = "driver’s lead on the last arrival", .unit = "ms"};
static const Metric WRITING = {
    .key = "driver_writing",
    .title = "driver’s reply at the median TPOT",
    .unit = "ms",
    .definition = "An estimate: the driver’s output tokens, less one, times the replay’s median "
                  "TPOT. The drain is put down to that reply if the driver’s other time is under a "
                  "third of it, and its recorded waiting under a tenth.",
};

typedef struct Timeline {
    double first_arrival;
    double last_arrival;
    double last_completion;
    size_t driver;
    size_t endless; /* requests that arrived and have no recorded end */
} Timeline;

/* A request that failed late holds the server as long as one that succeeded. */
static Timeline timeline_of(const Population *population) {
    const Series *arrivals = population_series(population, METRIC_ARRIVAL.key);
    const Series *lags = population_series(population, METRIC_ADMISSION_LAG.key);
    const Series *e2es = population_series(population, METRIC_E2E.key);
    Timeline timeline = {NAN, NAN, NAN, 0, 0};
    for (size_t row = 0; row < population->row_count; row++) {
        double arrival = series_at(arrivals, row);
        double lag = series_at(lags, row);
        double completion = arrival + (isnan(lag) ? 0 : lag) + series_at(e2es, row);
        timeline.first_arrival = fmin(timeline.first_arrival, arrival);
        timeline.last_arrival = fmax(timeline.last_arrival, arrival);
        timeline.endless += isfinite(arrival) && !isfinite(completion);
        if (isfinite(completion) && !(completion <= timeline.last_completion)) {
            timeline.last_completion = completion;
            timeline.driver = row;
        }
    }
    return timeline;
}

double replay_duration(const Replay *replay) {
    if (replay->population->duration > 0) {
        return replay->population->duration;
    }
    Timeline timeline = timeline_of(replay->population);
    return timeline.last_completion - timeline.first_arrival;
}

static const Value *add_driver(Analysis *analysis, const Replay *replay, const Metric *metric,
                               double number) {
    return derive_statistic(analysis, replay->group, metric, "value", number, 1,
                            "of the request that finished last");
}

static void warn_of_endless(Analysis *analysis, const Replay *replay, size_t count) {
    group_warn(analysis, replay->group,
               (Caveat){.type = &CAVEAT_DRAIN_OPEN,
                        .arguments = {replay->title, number_count(analysis->arena, count)},
                        .metrics = "last_completion drain_tail driver_request"});
}

void drain_measure(Analysis *analysis, Replay *replay) {
    Timeline timeline = timeline_of(replay->population);
    if (isnan(timeline.last_completion)) {
        return;
    }
    if (timeline.endless > 0) {
        warn_of_endless(analysis, replay, timeline.endless);
    }
    Drain *drain = &replay->drain;
    drain->is_open = timeline.endless > 0;
    double origin = timeline.first_arrival > LATEST_START_MS ? timeline.first_arrival : 0;
    const struct {
        const Value **value;
        const Metric *metric;
        const Metric *column;
        double origin;
    } slots[] = {
        {&drain->arrival, &METRIC_DRIVER_ARRIVAL, &METRIC_ARRIVAL, origin},
        {&drain->lag, &METRIC_DRIVER_LAG, &METRIC_ADMISSION_LAG, 0},
        {&drain->waiting, &METRIC_DRIVER_WAITING, &METRIC_WAITING, 0},
        {&drain->e2e, &METRIC_DRIVER_E2E, &METRIC_E2E, 0},
        {&drain->input_tokens, &METRIC_DRIVER_INPUT, &METRIC_INPUT_TOKENS, 0},
        {&drain->output_tokens, &METRIC_DRIVER_OUTPUT, &METRIC_OUTPUT_TOKENS, 0},
    };
    for (size_t i = 0; i < COUNT_OF(slots); i++) {
        const Series *column = population_series(replay->population, slots[i].column->key);
        *slots[i].value = add_driver(analysis, replay, slots[i].metric,
                                     series_at(column, timeline.driver) - slots[i].origin);
    }
    drain->index =
        add_driver(analysis, replay, &METRIC_DRIVER_INDEX, replay_index(replay, timeline.driver));
    drain->last_arrival =
        derive_value(analysis, replay->group, &METRIC_LAST_ARRIVAL, timeline.last_arrival - origin,
                     "max over the requests", replay->requests, NULL);
}

void drain_derive(Analysis *analysis, Replay *replay) {
    Drain *drain = &replay->drain;
    Group *group = replay->group;
    double busy = (drain->lag ? drain->lag->number : 0) + value_number(drain->e2e);
    if (!drain->last_completion) {
        drain->last_completion = derive_value(
            analysis, group, &METRIC_LAST_COMPLETION, value_number(drain->arrival) + busy,
            "driver’s arrival + admission lag + E2E", drain->e2e, drain->arrival);
    }
    double last_arrival = value_number(drain->last_arrival);
    double tail = value_number(drain->last_completion) - last_arrival;
    drain->tail =
        derive_value(analysis, group, &TAIL, drain->is_open && tail < 0 ? NAN : tail,
                     "last completion - last arrival", drain->last_completion, drain->last_arrival);
    drain->lead =
        derive_value(analysis, group, &LEAD, last_arrival - value_number(drain->arrival),
                     "last arrival - driver’s arrival", drain->arrival, drain->last_arrival);
    const Value *tpot = group_find(group, METRIC_TPOT.key, "p50");
    drain->writing = derive_value(analysis, group, &WRITING,
                                  (value_number(drain->output_tokens) - 1) * value_number(tpot),
                                  "(output tokens - 1) x median TPOT", drain->output_tokens, tpot);
    double waited = fmax(value_number(drain->lag), 0) + fmax(value_number(drain->waiting), 0);
    double other = busy - value_number(drain->writing);
    drain->is_one_reply =
        !drain->is_open && other < MOST_OTHER_TIME * tail && waited < MOST_WAITING * tail;
}
