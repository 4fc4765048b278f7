/* What the readers of benchmark harnesses all do with a run. */
#include "formats/harness/run.h"

#include "base/number.h"
#include "base/text.h"
#include "caveats/harness.h"

#include <math.h>
#include <string.h>

#define MAX_PATH_SIZE 128
#define MAX_REASONS 8

const Metric METRIC_TOTAL_THROUGHPUT = {
    .key = "total_throughput",
    .title = "total token throughput",
    .unit = "tokens/s",
    .definition = "Input and output tokens of the successful requests, per second of the run.",
    .better = BETTER_HIGHER};

const Metric METRIC_INPUT_THROUGHPUT = {
    .key = "input_throughput",
    .title = "input throughput",
    .unit = "tokens/s",
    .definition = "Input tokens of the successful requests, per second of the run.",
    .better = BETTER_HIGHER};

const Metric METRIC_STATED_GOODPUT = {
    .key = "stated_goodput",
    .title = "stated goodput",
    .unit = "requests/s",
    .definition = "Requests per second that met the limits which the harness was given.",
    .better = BETTER_HIGHER};

const Metric METRIC_E2E_PER_TOKEN = {
    .key = "e2e_per_token",
    .title = "latency per token",
    .unit = "ms",
    .definition = "A request's time, TTFT included, divided by its output tokens.",
    .better = BETTER_LOWER};

const Metric METRIC_TTFT_WITH_EMPTY = {
    .key = "ttft_with_empty_replies",
    .title = "TTFT with empty replies",
    .unit = "ms",
    .definition = "TTFT as the harness states it, with each empty reply averaged in as 0.",
    .better = BETTER_LOWER};

static const Json *root_array(const Input *input) {
    const Json *root = input_root(input);
    return input_document_count(input) == 1 && json_type(root) == JSON_ARRAY ? root : NULL;
}

size_t records_count(const Input *input) {
    return root_array(input) ? json_count(root_array(input)) : input_document_count(input);
}

const Json *records_peek(const Input *input, size_t index) {
    if (index >= records_count(input)) {
        return NULL;
    }
    const Json *array = root_array(input);
    return array ? json_peek_at(array, index) : input_document(input, index);
}

const Json *records_at(const Input *input, size_t index) {
    const Json *array = root_array(input);
    return json_object(array ? json_at(array, index) : input_document(input, index));
}

const Json *records_list_at(const Input *input, size_t index) {
    if (json_type(input_root(input)) != JSON_ARRAY) {
        return index == 0 ? input->all_documents : NULL;
    }
    return input_document(input, index);
}

/* Copies the first word of `*words` and moves past it. False at the end. */
static bool take_path(const char **words, char path[MAX_PATH_SIZE]) {
    size_t size = strcspn(*words, " ");
    if (size == 0 || size >= MAX_PATH_SIZE) {
        return false;
    }
    memcpy(path, *words, size);
    path[size] = '\0';
    *words += size + strspn(*words + size, " ");
    return true;
}

bool record_has_all(const Json *record, const char *paths) {
    char path[MAX_PATH_SIZE];
    while (take_path(&paths, path)) {
        if (!json_has(record, path)) {
            return false;
        }
    }
    return true;
}

bool table_has_all(const CsvTable *table, const char *names) {
    char name[MAX_PATH_SIZE];
    while (take_path(&names, name)) {
        if (csv_column_find(table, name) == CSV_NO_COLUMN) {
            return false;
        }
    }
    return true;
}

const Json *record_first(const Json *record, const char *paths) {
    char path[MAX_PATH_SIZE];
    while (take_path(&paths, path)) {
        const Json *node = json_get(record, path);
        if (node) {
            return node;
        }
    }
    return NULL;
}

Recognition records_recognise(const Input *input,
                              Recognition (*recognise_one)(const Json *record)) {
    Recognition first = recognise_one(records_peek(input, 0));
    for (size_t i = 1; first.matches && i < records_count(input); i++) {
        if (!recognise_one(records_peek(input, i)).matches) {
            return (Recognition){.near_miss = "its first record is of that format, but not all "
                                              "of the others are"};
        }
    }
    return first;
}

void run_add_rows(Reader *reader, Population *run, const Json *list, size_t count) {
    population_add_rows(reader->arena, run, count);
    const char *pointer = list ? json_pointer(reader->scratch, list) : "";
    run->row_place = text_format(reader->arena, "%s/", pointer);
}

void run_set_error(Reader *reader, Population *run, size_t row, Outcome outcome,
                   const char *error) {
    population_set_outcome(reader->arena, run, row, outcome, error_gist(reader->scratch, error));
}

Series *run_add_audited(Reader *reader, Population *run, const Metric *metric) {
    Series *series = population_add_series(reader->arena, run, metric);
    series->is_audit_only = true;
    return series;
}

Series *run_add_own(Reader *reader, Population *run, const Metric *metric, const double *values,
                    const double *weights, size_t count) {
    Series *series = population_add_unordered(reader->arena, run, metric, count);
    double *kept_weights = weights ? ARENA_ARRAY(reader->arena, double, count) : NULL;
    series->is_audit_only = true;
    series->weights = kept_weights;
    series->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i])) {
            continue;
        }
        if (weights) {
            kept_weights[series->count] = weights[i];
        }
        series->values[series->count++] = values[i];
    }
    return series;
}

Series *run_add_with_empty(Reader *reader, Population *run, const Metric *metric,
                           const Series *aligned) {
    if (!aligned) {
        return NULL;
    }
    Series *series = population_add_unordered(reader->arena, run, metric, run->row_count);
    series->count = 0;
    for (size_t row = 0; row < run->row_count; row++) {
        bool is_success = run->outcomes[row] == OUTCOME_OK || run->outcomes[row] == OUTCOME_EMPTY;
        if (is_success && isfinite(series_at(aligned, row))) {
            series->values[series->count++] = series_at(aligned, row);
        }
    }
    return series;
}

bool run_has_samples(const Population *run, const Series *series) {
    for (size_t i = 0; series && i < series->count; i++) {
        if (!series->is_aligned || (run->outcomes[i] == OUTCOME_OK && !isnan(series->values[i]))) {
            return true;
        }
    }
    return false;
}

void run_add_total(Reader *reader, Population *run, const Metric *metric, double value) {
    if (isfinite(value)) {
        Series *series = population_add_unordered(reader->arena, run, metric, 1);
        series->is_audit_only = true;
        series->values[0] = value;
    }
}

const Term *run_total(Reader *reader, const Population *run, const Metric *metric) {
    return term_statistic(reader->arena, run, metric->key, "sum");
}

void run_mark_partial(Model *model, Population *run, const char *pointer, double listed,
                      double stated) {
    const char *some = number_fixed(model->arena, listed, 0);
    const char *all = number_fixed(model->arena, stated, 0);
    run->is_partial = true;
    for (size_t i = 0; i < run->series.count; i++) {
        run->series.items[i]->gap =
            text_format(model->arena, "all %s requests, of which %s are listed", all, some);
    }
    model_add_caveat(
        model, run->source, run,
        (Caveat){.type = &CAVEAT_PARTIAL_LIST, .arguments = {some, all}, .pointer = pointer});
}

void run_claim_counts(Reader *reader, const Population *run, const Json *ok, const Json *failed) {
    reader_claim_count(reader, ok, term_rows(reader->arena, run, OUTCOME_OK),
                       "the successful requests listed");
    reader_claim_count(reader, failed, term_rows(reader->arena, run, OUTCOME_FAILED),
                       "the failed requests listed");
}

void run_set_duration(Reader *reader, Population *run, const Json *node, double scale) {
    double duration = json_number(node) * scale;
    run->duration = isfinite(duration) ? duration : NAN;
    reader_add_reading(reader, run, &METRIC_DURATION, "value", node, scale);
}

void run_state_rate(Reader *reader, Population *run, const Metric *metric, const Json *node,
                    const Term *amount, const Term *seconds, const char *rule) {
    reader_add_reading(reader, run, metric, "value", node, 1);
    reader_claim(reader, node, term_of(reader->arena, TERM_RATIO, amount, seconds), rule);
}

void run_warn_hidden_reasoning(Reader *reader, Population *run) {
    reader_warn(reader, run, (Caveat){.type = &CAVEAT_HIDDEN_REASONING, .metrics = "ttft tpot"});
}

void run_warn_warm_up(Reader *reader, Population *run, size_t count) {
    reader_warn(reader, run,
                (Caveat){.type = &CAVEAT_WARM_UP,
                         .arguments = {number_count(reader->scratch, count)},
                         .metrics = "requests"});
}

void failure_reasons_add(Arena *arena, TextList *reasons, double count, const char *error) {
    const char *gist = error_gist(arena, error);
    if (reasons->count < MAX_REASONS) {
        LIST_PUSH(arena, reasons,
                  text_format(arena, "%s × %s", number_fixed(arena, count, 0),
                              gist ? gist : "no reason given"));
    } else {
        reasons->items[MAX_REASONS - 1] = "others";
    }
}

void run_warn_failures(Reader *reader, Population *run, const Json *node, const TextList *reasons) {
    if (reasons->count == 0) {
        return;
    }
    const char *list = text_list_join(reader->scratch, reasons, " and ");
    reader_warn(reader, run,
                (Caveat){.type = &CAVEAT_STATED_FAILURES,
                         .arguments = {list},
                         .metrics = "requests failure_rate",
                         .pointer = json_pointer(reader->scratch, node)});
}
