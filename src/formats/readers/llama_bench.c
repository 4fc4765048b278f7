/* llama.cpp's llama-bench, as JSON, JSON Lines or CSV: a test a record, each repeated a few times.
 * There is no server, so a repetition stands where other harnesses have a request. */
#include "caveats/llama_bench.h"
#include "base/number.h"
#include "base/text.h"
#include "formats/harness/identity.h"
#include "formats/harness/run.h"
#include "formats/harness/stated.h"
#include "formats/readers/llama_bench.h"
#include "formats/settings/settings.h"

#include <math.h>
#include <string.h>

#define NS_PER_SECOND 1e9
#define UINT64_RANGE 0x1p64

/* It takes a deviation as the difference of two sums of squares, which loses this share of the
 * mean. */
#define CANCELLATION 1e-7

const Metric METRIC_TOKEN_RATE = {
    .key = "token_rate",
    .title = "token rate",
    .unit = "tokens/s",
    .definition = "The prompt and generated tokens of one repetition over its time. Its mean is a "
                  "mean of rates.",
    .better = BETTER_HIGHER};

static const Metric METRIC_REPETITION = {
    .key = "repetition_time", .title = "time per repetition", .unit = "ms", .better = BETTER_LOWER};

/* One of `object` and `table` is NULL. */
typedef struct Test {
    Reader *reader;
    Population *run;
    const Json *object;
    const CsvTable *table;
    size_t row;
} Test;

static Recognition recognise_test(const Json *record) {
    if (!record_has_all(record, "build_commit avg_ts")) {
        return (Recognition){0};
    }
    bool matches = record_has_all(record, "n_prompt n_gen");
    return (Recognition){matches, matches ? NULL : "it lacks n_prompt or n_gen"};
}

static Recognition recognise(const Input *input) {
    const CsvTable *table = csv_table_at(input->csv, 0);
    if (table) {
        return (Recognition){.matches =
                                 table_has_all(table, "build_commit avg_ts n_prompt n_gen") &&
                                 csv_row_count(table) > 0};
    }
    return recognise_test(json_peek_at(records_list_at(input, 0), 0));
}

static Figure figure_at(const Test *test, const char *key, const char *stat) {
    return test->table ? figure_of_cell(test->reader, test->table, test->row,
                                        csv_column_find(test->table, key), stat)
                       : figure_of(test->reader, json_get(test->object, key), stat);
}

static double count_at(const Test *test, const char *key) {
    double count = test->table
                       ? csv_whole(test->table, test->row, csv_column_find(test->table, key))
                       : json_whole(json_get(test->object, key));
    return isnan(count) ? 0 : count;
}

/* NULL when absent or blank. Builds write a switch as true or as 1. */
static const char *text_at(const Test *test, const char *key) {
    const char *text = test->table
                           ? csv_text(test->table, test->row, csv_column_find(test->table, key))
                           : json_scalar_text(test->reader->scratch, json_get(test->object, key));
    if (text_is_blank(text)) {
        return NULL;
    }
    if (text_is_one_of(text, "true false")) {
        return text_equal(text, "true") ? "1" : "0";
    }
    return text_trimmed(test->reader->scratch, text);
}

static void add_fact(const Test *test, const char *field, const char *value, const char *key) {
    identity_add(test->reader, test->run, field, FACT_SYSTEM, value, json_peek(test->object, key));
}

/* ---- What was tested ---- */

void llama_bench_name_test(Reader *reader, Population *run, double prompt, double generated,
                           double depth) {
    Arena *arena = reader->scratch;
    const char *name = text_format(arena, "pp%s+tg%s", number_exact(arena, prompt),
                                   number_exact(arena, generated));
    if (prompt == 0 || generated == 0) {
        name = text_format(arena, "%s%s", prompt > 0 ? "pp" : "tg",
                           number_exact(arena, prompt + generated));
    }
    run->labels = labels_with_text(reader->arena, run->labels, "test", name);
    identity_set_load(reader, run, "depth", depth);
}

static void name_test(const Test *test) {
    double prompt = count_at(test, "n_prompt");
    double generated = count_at(test, "n_gen");
    llama_bench_name_test(test->reader, test->run, prompt, generated, count_at(test, "n_depth"));
    identity_add(test->reader, test->run, FIELD_WORKLOAD, FACT_WORKLOAD,
                 identity_lengths(test->reader->scratch, prompt, generated),
                 json_peek(test->object, "n_prompt"));
}

/* Each with its usual values. */
static const char *const SETTINGS[][2] = {
    {"backends", NULL},  {"n_gpu_layers", NULL},
    {"n_threads", NULL}, {"flash_attn", NULL},
    {"n_batch", "2048"}, {"n_ubatch", "512"},
    {"type_k", "f16"},   {"type_v", "f16"},
    {"n_cpu_moe", "0"},  {"split_mode", "layer"},
    {"main_gpu", "0"},   {"no_kv_offload", "0"},
    {"devices", "auto"}, {"tensor_split", "0.00 0"},
    {"use_mmap", "1"},   {"tensor_buft_overrides", "none"},
    {"embeddings", "0"}, {"no_op_offload", "0"},
    {"no_host", "0"},    {"use_direct_io", "0"},
    {"cpu_mask", "0x0"}, {"cpu_strict", "0"},
    {"poll", "50"},
};

bool llama_bench_add_setting(Reader *reader, Population *run, const char *key, const char *value) {
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        if (text_equal(key, SETTINGS[i][0])) {
            identity_add_setting(reader, run, (Setting){key, SETTINGS[i][1], FACT_SYSTEM}, value,
                                 NULL);
            return true;
        }
    }
    return false;
}

static void read_settings(const Test *test) {
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        const char *key = SETTINGS[i][0];
        Setting setting = {key, SETTINGS[i][1], FACT_SYSTEM};
        identity_add_setting(test->reader, test->run, setting, text_at(test, key),
                             json_peek(test->object, key));
    }
}

/* Each build adds settings, between the model's size and the test's. */
static void read_newer_settings(const Test *test) {
    json_get(test->object, "model_size");
    json_get(test->object, "model_n_params");
    settings_sweep(test->reader, test->run, test->object,
                   (Sweeping){.is_options = true, .after = "model_n_params", .before = "n_prompt"});
    Settings settings = settings_new(test->reader, test->run);
    settings.is_detail = true;
    size_t first = csv_column_find(test->table, "model_n_params");
    size_t end = csv_column_find(test->table, "n_prompt");
    for (size_t column = first + 1; first != CSV_NO_COLUMN && column < end; column++) {
        const char *key = csv_column_name(test->table, column);
        Entry entry = {.label = key, .text = text_at(test, key), .mark = MARK_POINT};
        settings_keep(&settings, &entry);
    }
}

/* Folders may name a person, and differ between machines. */
static const char *file_name_of(const char *path) {
    const char *backslash = strrchr(path, '\\');
    return text_base_name(backslash ? backslash + 1 : path);
}

static void read_identity(const Test *test) {
    Arena *arena = test->reader->scratch;
    const char *path = text_at(test, "model_filename");
    const char *file = path ? file_name_of(path) : NULL;
    const char *type = text_at(test, "model_type");
    const char *commit = text_at(test, "build_commit");
    const char *number = text_at(test, "build_number");
    const char *gpu = text_at(test, "gpu_info");
    const char *cpu = text_at(test, "cpu_info");
    add_fact(test, FIELD_MODEL, type ? type : file, type ? "model_type" : "model_filename");
    add_fact(test, "model_file", type ? file : NULL, "model_filename");
    add_fact(test, FIELD_ENGINE, "llama.cpp", "build_commit");
    add_fact(test, FIELD_ENGINE_VERSION,
             number && commit ? text_format(arena, "build %s (%s)", number, commit) : commit,
             "build_commit");
    add_fact(test, FIELD_HARDWARE, gpu ? gpu : cpu, gpu ? "gpu_info" : "cpu_info");
    add_fact(test, "cpu", gpu ? cpu : NULL, "cpu_info");
    identity_add(test->reader, test->run, FIELD_DATE, FACT_INCIDENTAL,
                 identity_date(arena, text_at(test, "test_time")),
                 json_peek(test->object, "test_time"));
    read_settings(test);
}

/* ---- What was measured ---- */

static void warn_of_no_time(const Test *test, const Json *sample) {
    reader_warn(test->reader, test->run,
                (Caveat){.type = &CAVEAT_LLAMA_BENCH_DURATION_NOT_POSITIVE,
                         .pointer = json_pointer(test->reader->scratch, sample)});
}

/* Returns the sum of the squared times, in ns². */
static double read_repetitions(const Test *test) {
    Reader *reader = test->reader;
    const Json *list = json_array(json_get(test->object, "samples_ns"));
    const Json *rounded = json_array(json_get(test->object, "samples_ts"));
    JsonNumbers samples = json_numbers(list);
    if (samples.count == 0) {
        return 0;
    }
    double tokens = count_at(test, "n_prompt") + count_at(test, "n_gen");
    run_add_rows(reader, test->run, list, samples.count);
    Series *rates = population_add_series(reader->arena, test->run, &METRIC_TOKEN_RATE);
    Series *times = population_add_series(reader->arena, test->run, &METRIC_REPETITION);
    double squares = 0;
    size_t found = 0;
    for (size_t row = 0; row < samples.count; row++) {
        double time = samples.items[row];
        if (time <= 0) {
            warn_of_no_time(test, json_at(list, row));
            continue;
        }
        times->values[row] = time / NS_PER_MS;
        rates->values[row] = NS_PER_SECOND * tokens / time;
        squares += time * time;
        if (row < json_count(rounded)) {
            stated_spot_check(reader, json_at(rounded, row), rates->values[row], "tokens / time",
                              &found);
        }
    }
    test->run->counts = population_count_rows(test->run);
    return squares;
}

static void state_one(const Test *test, Figure figure, Stated stated) {
    if (!isnan(figure.value)) {
        stated_statistics(test->reader, test->run, (FigureList){.items = &figure, .count = 1},
                          stated);
    }
}

/* It writes a deviation of 0 for a single repetition. */
static void state_deviation(const Test *test, const char *key, Stated stated) {
    Figure figure = figure_at(test, key, "std");
    stated.is_empty = test->run->row_count == 1;
    stated.slack = stated.is_empty ? 0 : stated.slack;
    /* Without the samples, neither that nor an overflow can be told from a true deviation. */
    if (test->run->row_count == 0 && (figure.value == 0 || stated.metric == &METRIC_REPETITION)) {
        stated.series = stated.metric;
        stated.metric = NULL;
    }
    state_one(test, figure, stated);
}

/* Times are whole nanoseconds. Cutting the mean down to one adds up to twice the mean, times
 * n / (n − 1), to the variance. */
static double truncation_slack(double mean, double deviation) {
    return deviation - sqrt(fmax(deviation * deviation - 4 * mean, 0)) + 1;
}

static void state_statistics(const Test *test, double squares) {
    Figure mean_rate = figure_at(test, "avg_ts", "mean");
    Stated rate = {.metric = &METRIC_TOKEN_RATE, .scale = 1};
    state_one(test, mean_rate, rate);
    rate.slack = fmax(CANCELLATION * mean_rate.value, 0);
    state_deviation(test, "stddev_ts", rate);

    Figure mean_time = figure_at(test, "avg_ns", "mean");
    Stated time = {.metric = &METRIC_REPETITION, .scale = 1 / NS_PER_MS, .slack = 1 / NS_PER_MS};
    state_one(test, mean_time, time);
    double deviation = figure_at(test, "stddev_ns", "std").value;
    time.slack = truncation_slack(fmax(mean_time.value, 0), fmax(deviation, 0)) / NS_PER_MS;
    if (squares >= UINT64_RANGE) {
        time.likely_cause = "llama-bench sums squared nanoseconds in 64 bits, which overflow once "
                            "repetitions last seconds.";
    }
    state_deviation(test, "stddev_ns", time);
}

static void read_test(Test test) {
    test.run = reader_add_population(test.reader, POPULATION_RUN, test.object);
    test.run->method = (Method){PERCENTILE_LINEAR, DEVIATION_SAMPLE};
    name_test(&test);
    read_identity(&test);
    state_statistics(&test, read_repetitions(&test));
    read_newer_settings(&test);
}

static void read_tests(Reader *reader) {
    for (size_t i = 0; csv_table_at(reader->input->csv, i); i++) {
        const CsvTable *table = csv_table_at(reader->input->csv, i);
        for (size_t row = 0; row < csv_row_count(table); row++) {
            read_test((Test){.reader = reader, .table = table, .row = row});
        }
    }
    for (size_t i = 0; records_list_at(reader->input, i); i++) {
        const Json *list = json_array(records_list_at(reader->input, i));
        for (size_t k = 0; k < json_count(list); k++) {
            const Json *object = json_object(json_at(list, k));
            json_require(object, "avg_ts");
            read_test((Test){.reader = reader, .object = object});
        }
    }
    reader_warn(reader, NULL, (Caveat){.type = &CAVEAT_LLAMA_BENCH_NOT_A_SERVING_TEST});
    reader_warn(reader, NULL, (Caveat){.type = &CAVEAT_LLAMA_BENCH_NEVER_RECORDED});
}

const Format FORMAT_LLAMA_BENCH = {
    .about = {"llama-bench", "llama-bench",
              "Tests of llama.cpp's llama-bench, as JSON, JSON Lines or CSV"},
    .recognise = recognise,
    .read = read_tests};
