/* AIPerf's profile_export.jsonl: a request on each line, each metric with its unit. */
#include "base/number.h"
#include "base/text.h"
#include "formats/harness/run.h"
#include "formats/readers/aiperf/parts.h"

#include <math.h>

#define DIVISOR_MARGIN 1e-4

typedef struct Records {
    Reader *reader;
    Population *run;
    const Json **items;                   /* one a row */
    double *values[AIPERF_MEASURE_COUNT]; /* likewise; NULL where no success has the metric */
} Records;

static bool is_profiled(const Json *record) {
    const char *phase =
        json_text(record_first(record, "metadata/benchmark_phase metadata/credit_phase"));
    return !phase || text_equal_any_case(phase, "profiling");
}

static void list_rows(Records *records) {
    Reader *reader = records->reader;
    size_t total = records_count(reader->input);
    size_t *numbers = ARENA_ARRAY(reader->arena, size_t, total);
    size_t count = 0;
    records->items = ARENA_ARRAY(reader->scratch, const Json *, total);
    for (size_t i = 0; i < total; i++) {
        records->items[count] = records_at(reader->input, i);
        numbers[count] = i;
        count += is_profiled(records->items[count]);
    }
    run_add_rows(reader, records->run, NULL, count);
    records->run->row_numbers = numbers;
    if (count < total) {
        run_warn_warm_up(reader, records->run, total - count);
    }
}

static void read_outcomes(const Records *records) {
    for (size_t row = 0; row < records->run->row_count; row++) {
        const Json *error = json_get(records->items[row], "error");
        if (error) {
            bool is_cancelled =
                json_boolean(json_get(records->items[row], "metadata/was_cancelled")) &&
                !options_replay_1_0(records->reader->model->options);
            run_set_error(records->reader, records->run, row,
                          is_cancelled ? OUTCOME_INCOMPLETE : OUTCOME_FAILED,
                          aiperf_error_text(records->reader->scratch, error));
        }
    }
    records->run->counts = population_count_rows(records->run);
    aiperf_count_cancelled(records->reader, records->run, records->run->counts.incomplete);
}

static const Json *metric_at(const Records *records, size_t row, const char *names) {
    if (records->run->outcomes[row] != OUTCOME_OK) {
        return NULL;
    }
    const Json *metrics = json_object(json_get(records->items[row], "metrics"));
    return json_object(record_first(metrics, names));
}

static double *read_measure(const Records *records, const AiperfMeasure *measure) {
    double *values = ARENA_ARRAY(records->reader->scratch, double, records->run->row_count);
    bool is_present = false;
    for (size_t row = 0; row < records->run->row_count; row++) {
        const Json *metric = metric_at(records, row, measure->names);
        values[row] = json_number(json_get(metric, "value"));
        json_get(metric, "unit");
        if (!isnan(values[row])) {
            values[row] *= measure->is_time ? sheet_time_scale(metric) : 1;
            is_present = true;
        }
    }
    return is_present ? values : NULL;
}

static double value_at(const Records *records, AiperfMeasureId id, size_t row) {
    return records->values[id] ? records->values[id][row] : NAN;
}

static void report_as(const Records *records, AiperfMeasureId id, const Metric *metric) {
    if (records->values[id]) {
        Series *series = population_add_series(records->reader->arena, records->run, metric);
        for (size_t row = 0; row < series->count; row++) {
            series->values[row] = records->values[id][row];
        }
    }
}

static void read_gaps(const Records *records) {
    Arena *arena = records->reader->arena;
    NumberList gaps = {0};
    size_t *starts = ARENA_ARRAY(arena, size_t, records->run->row_count + 1);
    for (size_t row = 0; row < records->run->row_count; row++) {
        const Json *metric = metric_at(records, row, "inter_chunk_latency");
        JsonNumbers own = json_numbers(json_get(metric, "value"));
        double scale = own.count > 0 ? sheet_time_scale(metric) : 1;
        for (size_t i = 0; i < own.count; i++) {
            if (isfinite(own.items[i])) {
                LIST_PUSH(arena, &gaps, own.items[i] * scale);
            }
        }
        starts[row + 1] = gaps.count;
    }
    if (gaps.count > 0) {
        Series *series = population_add_unordered(arena, records->run, &METRIC_ITL, 0);
        series->values = gaps.items;
        series->count = gaps.count;
        series->row_starts = starts;
    }
}

/* Times are taken from the first record's, since a double cannot hold epoch nanoseconds. */
static void read_times(const Records *records) {
    Population *run = records->run;
    Series *arrivals = population_add_series(records->reader->arena, run, &METRIC_ARRIVAL);
    int64_t origin = 0;

    for (size_t row = 0; row < run->row_count; row++) {
        const Json *node =
            record_first(records->items[row], "metadata/request_start_ns metadata/timestamp_ns");
        int64_t start = 0;
        if (!json_int64(node, &start) || start < 0) {
            continue;
        }
        origin = origin == 0 ? start : origin;
        arrivals->values[row] = (double)(start - origin) / NS_PER_MS;
    }
    aiperf_read_phases(records->reader, run, records->items);
}

/* Later versions may divide by fewer tokens, leaving out all those of the first chunk. */
static void check_inter_token(const Records *records) {
    size_t found = 0;
    for (size_t row = 0; row < records->run->row_count; row++) {
        const Json *metric = metric_at(records, row, AIPERF_MEASURES[AIPERF_INTER_TOKEN].names);
        double decode =
            value_at(records, AIPERF_LATENCY, row) - value_at(records, AIPERF_FIRST_TOKEN, row);
        double tokens = value_at(records, AIPERF_OUTPUT, row);
        double divisor = decode / value_at(records, AIPERF_INTER_TOKEN, row);
        bool is_token_count = fabs(divisor - round(divisor)) < DIVISOR_MARGIN &&
                              round(divisor) >= 1 && round(divisor) <= tokens;
        if (!isnan(divisor) && !is_token_count) {
            stated_spot_check(records->reader, json_get(metric, "value"),
                              decode / (tokens - 1) / sheet_time_scale(metric),
                              "(latency − time to first token) / (output length − 1)", &found);
        }
    }
}

static bool has_two_clocks(const Records *records) {
    for (size_t row = 0; row < records->run->row_count; row++) {
        if (value_at(records, AIPERF_FIRST_VISIBLE, row) >
            value_at(records, AIPERF_FIRST_TOKEN, row)) {
            return true;
        }
    }
    return false;
}

static bool has_reasoning(const Records *records) {
    for (size_t row = 0; row < records->run->row_count; row++) {
        if (value_at(records, AIPERF_REASONING_TOKENS, row) > 0) {
            return true;
        }
    }
    return false;
}

void aiperf_read_records(Reader *reader) {
    Population *run = reader_add_population(reader, POPULATION_RUN, NULL);
    Records records = {.reader = reader, .run = run};
    run->method = (Method){PERCENTILE_LINEAR, DEVIATION_POPULATION};
    list_rows(&records);
    run->is_half = run->row_count > 0;
    read_outcomes(&records);
    for (size_t i = 0; i < AIPERF_MEASURE_COUNT; i++) {
        records.values[i] = read_measure(&records, &AIPERF_MEASURES[i]);
        if (records.values[i]) {
            run_add_own(reader, run, &AIPERF_MEASURES[i].audited, records.values[i], NULL,
                        run->row_count);
        }
    }
    bool two_clocks = has_two_clocks(&records);
    report_as(&records, two_clocks ? AIPERF_FIRST_VISIBLE : AIPERF_FIRST_TOKEN, &METRIC_TTFT);
    report_as(&records, AIPERF_LATENCY, &METRIC_E2E);
    report_as(&records, AIPERF_INPUT, &METRIC_INPUT_TOKENS);
    report_as(&records, AIPERF_OUTPUT, &METRIC_OUTPUT_TOKENS);
    if (two_clocks) {
        report_as(&records, AIPERF_FIRST_TOKEN, &METRIC_FIRST_OUTPUT);
        report_as(&records, AIPERF_INTER_TOKEN, &METRIC_DECODE_PER_TOKEN);
    }
    population_derive_tpot(reader->arena, run);
    read_gaps(&records);
    read_times(&records);
    check_inter_token(&records);
    aiperf_explain(reader, run, two_clocks, has_reasoning(&records));
}
