/* The Frontier simulator's request_metrics.csv and system_metrics.json, in milliseconds. */
#include "caveats/frontier.h"
#include "base/number.h"
#include "base/text.h"
#include "caveats/quotations.h"
#include "formats/harness/identity.h"
#include "formats/harness/run.h"
#include "formats/harness/simulated.h"
#include "formats/harness/stated.h"
#include "metrics/replay.h"

#include <math.h>

#define SAME_PACE 1e-6

static const Metric METRIC_SPAN = {.key = "span", .title = "span", .unit = "ms"};
static const Metric METRIC_ALL_TOKENS = {.key = "all_tokens", .title = "tokens", .unit = "tokens"};
static const Metric METRIC_ALL_OUTPUT = {.key = "all_output", .title = "output", .unit = "tokens"};

static Recognition recognise_summary(const Json *root) {
    if (!json_has(root, "simulation_metadata/completed_requests")) {
        return (Recognition){0};
    }
    bool matches = json_has(root, "ttft_statistics") || json_has(root, "tpot_statistics") ||
                   json_has(root, "request_e2e_time_statistics");
    return (Recognition){matches, matches ? NULL : "it has no statistics of TTFT, TPOT or E2E"};
}

static Recognition recognise(const Input *input) {
    const CsvTable *table = csv_table_at(input->csv, 0);
    if (table) {
        return (Recognition){.matches = table_has_all(
                                 table, "request_e2e_time ttft request_first_scheduling_delay")};
    }
    return records_recognise(input, recognise_summary);
}

/* ---- Requests ---- */

/* Its own TPOT starts at the first decoded token, which a transfer of the cache can delay. */
static void read_own_tpot(Reader *reader, Population *run) {
    const Series *tpot = population_series(run, METRIC_TPOT.key);
    const Series *tokens = population_series(run, METRIC_OUTPUT_TOKENS.key);
    Series *own = simulated_add_column(reader, run, &METRIC_DECODE_PER_TOKEN, "tpot", 1);
    if (!own) {
        return;
    }
    bool differs = !tpot;
    for (size_t row = 0; row < run->row_count; row++) {
        own->values[row] = series_at(tokens, row) <= 1 ? NAN : own->values[row];
        differs = differs || fabs(own->values[row] / series_at(tpot, row) - 1) > SAME_PACE;
    }
    own->is_audit_only = !differs;
    if (differs) {
        reader_warn(
            reader, run,
            (Caveat){.type = &CAVEAT_FRONTIER_TPOT_RECOMPUTED, .metrics = "tpot decode_per_token"});
    }
}

static double total_of(const Population *run, const Metric *metric) {
    const Series *series = population_series(run, metric->key);
    double total = run->counts.incomplete > 0 ? NAN : 0;
    for (size_t row = 0; row < run->row_count; row++) {
        total += series_at(series, row);
    }
    return total;
}

static void read_requests(Reader *reader) {
    Population *run = simulated_read(
        reader, (SimulatedDialect){
                    .ttft = "ttft", .waiting = "request_first_scheduling_delay", .scale = 1});
    run->is_half = true;
    read_own_tpot(reader, run);
    simulated_add_column(reader, run, &METRIC_CACHE_QUERY_BLOCKS,
                         "request_prefix_cache_query_blocks", 1);
    simulated_add_column(reader, run, &METRIC_CACHE_HIT_BLOCKS, "request_prefix_cache_hit_blocks",
                         1);
    double output = total_of(run, &METRIC_OUTPUT_TOKENS);
    run_add_total(reader, run, &METRIC_SPAN, run->duration);
    run_add_total(reader, run, &METRIC_ALL_OUTPUT, output);
    run_add_total(reader, run, &METRIC_ALL_TOKENS, output + total_of(run, &METRIC_INPUT_TOKENS));
}

/* ---- Summaries ---- */

static void state_block(Reader *reader, Population *run, const Json *block, Stated stated) {
    const Json *unit = json_get(json_object(block), "unit");
    if (unit && !text_equal(json_text(unit), "ms")) {
        json_fail(unit, "expected \"ms\"");
    }
    const Metric *series = stated.series ? stated.series : stated.metric;
    stated.scale = 1;
    stated_statistics(reader, run, figures_of(reader, block, "", ""), stated);
    reader_claim_count(reader, json_get(block, "count"),
                       term_statistic(reader->arena, run, series->key, "count"),
                       "the requests that have a value");
    reader_quote(reader, run, json_get(block, "note"),
                 (Caveat){.type = &QUOTE_WHICH_REQUESTS_COUNT, .metrics = stated.metric->key});
}

static void state_counts(Reader *reader, Population *run, const Json *metadata) {
    Arena *arena = reader->arena;
    const Json *completed = json_require(metadata, "completed_requests");
    const Json *total = json_get(metadata, "total_requests");
    double ok = json_whole(completed);
    double rest = json_whole(total) - ok;
    run->counts = (Counts){ok, NAN, rest >= 0 ? rest : NAN, NAN};
    run_claim_counts(reader, run, completed, NULL);
    const Term *least = term_exact(arena, ok);
    const Term *range = term_of(arena, TERM_BETWEEN, least, term_exact(arena, INFINITY));
    reader_claim_count(reader, total, range, "at least the completed requests");
}

static void state_throughputs(Reader *reader, Population *run, const Json *block) {
    Arena *arena = reader->arena;
    const Json *duration = json_get(block, "total_duration_ms");
    const Json *output = json_get(block, "total_decode_tokens_generated");
    const Term *seconds =
        term_scaled(arena, reader_term(reader, block, "total_duration_ms"), 1 / MS_PER_SECOND);
    run_set_duration(reader, run, duration, 1);
    reader_claim(reader, duration, run_total(reader, run, &METRIC_SPAN),
                 "last end − first arrival");
    reader_claim(reader, json_get(block, "total_duration_seconds"), seconds, "the duration in ms");
    reader_add_reading(reader, run, &METRIC_OUTPUT_TOKENS, "sum", output, 1);
    reader_claim_count(reader, output, run_total(reader, run, &METRIC_ALL_OUTPUT),
                       "the sum over the requests");
    reader_claim_count(reader, json_get(block, "total_tokens_processed"),
                       run_total(reader, run, &METRIC_ALL_TOKENS), "the sum over the requests");
    run_state_rate(reader, run, &METRIC_REQUEST_THROUGHPUT, json_get(block, "requests_per_second"),
                   term_exact(arena, run->counts.ok), seconds, "completed requests / duration");
    run_state_rate(reader, run, &METRIC_OUTPUT_THROUGHPUT,
                   json_get(block, "decode_tokens_per_second"),
                   reader_exact_term(reader, block, "total_decode_tokens_generated"), seconds,
                   "decode tokens / duration");
    run_state_rate(reader, run, &METRIC_TOTAL_THROUGHPUT, json_get(block, "tokens_per_second"),
                   reader_exact_term(reader, block, "total_tokens_processed"), seconds,
                   "all tokens / duration");
}

/* "monolithic: replicas 2, PP 1, ATTN_TP 4" */
static void describe_cluster(Buffer *layout, const Json *cluster) {
    Arena *arena = layout->arena;
    const char *replicas = json_scalar_text(arena, json_get(cluster, "num_replicas"));
    const Json *parallel = json_object(json_get(cluster, "parallel_parameters"));
    buffer_format(layout, "%s%s: replicas %s", layout->size > 0 ? "; " : "",
                  text_lower(arena, json_key(cluster)), replicas ? replicas : "not recorded");
    for (size_t i = 0; i < json_count(parallel); i++) {
        const Json *degree = json_at(parallel, i);
        if (json_is_number(degree)) {
            buffer_format(layout, ", %s %s", json_key(degree), json_scalar_text(arena, degree));
        }
    }
}

static void read_identity(Reader *reader, Population *run, const Json *root) {
    static const Setting SETTINGS[] = {
        {"simulation_metadata/system_architecture", NULL, FACT_SYSTEM},
        {"simulation_metadata/server_count", NULL, FACT_SYSTEM},
        {"quantization_config/default_precision", NULL, FACT_SYSTEM},
    };
    Arena *arena = reader->scratch;
    const Json *clusters =
        json_object(json_get(root, "system_architecture_info/cluster_configurations"));
    TextList devices = {0};
    Buffer layout = buffer_new(arena);
    for (size_t i = 0; i < json_count(clusters); i++) {
        const Json *cluster = json_object(json_at(clusters, i));
        const char *device = json_text(json_get(cluster, "device_type"));
        const Json *model = json_get(cluster, "model_name");
        if (device) {
            text_list_add_once(arena, &devices, text_format(arena, "simulated %s", device));
        }
        reader_add_fact(reader, run, FIELD_MODEL, FACT_SYSTEM, i == 0 ? model : NULL);
        describe_cluster(&layout, cluster);
    }
    identity_add(reader, run, FIELD_HARDWARE, FACT_SYSTEM, text_list_join(arena, &devices, " and "),
                 clusters);
    identity_add(reader, run, "clusters", FACT_SYSTEM, buffer_text(&layout), clusters);
    identity_add_settings(reader, run, root, SETTINGS, COUNT_OF(SETTINGS));
}

/* Neither file records the load or the scheduler, and a simulation repeats exactly, so runs with
 * other results are other set-ups. */
static const char *digest_of(Arena *arena, const Population *run) {
    Buffer results = buffer_new(arena);
    for (size_t i = 0; i < run->readings.count; i++) {
        buffer_format(&results, "%s\n", number_exact(arena, run->readings.items[i].value));
    }
    Sha256 digest = sha256_of(buffer_bytes(&results));
    return text_format(arena, "%.8s", digest.hex);
}

static void read_summary(Reader *reader, const Json *root) {
    Population *run = reader_add_population(reader, POPULATION_RUN, root);
    run->method = (Method){PERCENTILE_LINEAR, DEVIATION_POPULATION};
    run->is_half = true;
    state_counts(reader, run, json_get(root, "simulation_metadata"));
    state_block(reader, run, json_get(root, "ttft_statistics"), (Stated){.metric = &METRIC_TTFT});
    state_block(reader, run, json_get(root, "tpot_statistics"),
                (Stated){.metric = &METRIC_TPOT, .series = &METRIC_DECODE_PER_TOKEN});
    state_block(reader, run, json_get(root, "request_e2e_time_statistics"),
                (Stated){.metric = &METRIC_E2E});
    state_throughputs(reader, run, json_object(json_get(root, "throughput_metrics")));
    read_identity(reader, run, root);
    identity_add(reader, run, "simulation", FACT_SYSTEM, digest_of(reader->scratch, run), NULL);
}

static void read_file(Reader *reader) {
    if (reader->input->csv) {
        read_requests(reader);
    }
    for (size_t i = 0; i < records_count(reader->input); i++) {
        read_summary(reader, records_at(reader->input, i));
    }
    simulated_describe(reader);
    reader_warn(reader, NULL, (Caveat){.type = &CAVEAT_FRONTIER_NEVER_RECORDED});
}

const Format FORMAT_FRONTIER = {
    .about = {"frontier", "Frontier",
              "The simulator's request_metrics.csv and system_metrics.json"},
    .recognise = recognise,
    .read = read_file};
