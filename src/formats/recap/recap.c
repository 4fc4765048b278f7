/* The figures that are stated of one run: as readings, and as claims on each other. */
#include "formats/recap/recap.h"

#include "base/number.h"
#include "base/text.h"
#include "caveats/genai_perf.h"
#include "caveats/recaps.h"
#include "formats/harness/identity.h"
#include "formats/harness/run.h"

#include <math.h>
#include <string.h>

/* Rates are recomputed from a duration only if rounding has cost it less than this share. */
#define EXACT_ENOUGH 1e-9

static const Metric METRIC_FIRST_VISIBLE = {
    .key = "first_visible",
    .title = "time to first visible text",
    .unit = "ms",
    .definition =
        "Time until the first output that is not reasoning, over the replies that had any.",
    .better = BETTER_LOWER};

static const Metric METRIC_MEAN_IN_FLIGHT = {
    .key = "mean_in_flight",
    .title = "mean requests in flight",
    .unit = "requests",
    .definition = "The sum of the requests' times over the duration: measured, not the cap."};

static const Metric METRIC_BARE_RATE = {
    .key = "stated_throughput",
    .title = "stated throughput",
    .unit = "",
    .definition = "What a table calls throughput, without saying of what.",
    .better = BETTER_HIGHER};

static const Metric METRIC_ANY_TOKEN_RATE = {
    .key = "token_throughput",
    .title = "token throughput",
    .unit = "tokens/s",
    .definition = "Tokens per second, where a table does not say whether prompts count.",
    .better = BETTER_HIGHER};

static const Metric METRIC_STATED_OUTPUT_PER_GPU = {
    .key = "output_throughput_per_gpu",
    .title = "output throughput per GPU",
    .unit = "tokens/s",
    .definition = "Output throughput divided by the number of GPUs.",
    .better = BETTER_HIGHER};

static const Metric METRIC_STATED_TOTAL_PER_GPU = {
    .key = "total_throughput_per_gpu",
    .title = "total token throughput per GPU",
    .unit = "tokens/s",
    .definition = "Total token throughput divided by the number of GPUs.",
    .better = BETTER_HIGHER};

static const Metric *const METRICS[QUANTITY_COUNT] = {
    [QUANTITY_TTFT] = &METRIC_TTFT,
    [QUANTITY_FIRST_VISIBLE] = &METRIC_FIRST_VISIBLE,
    [QUANTITY_TPOT] = &METRIC_TPOT,
    [QUANTITY_ITL] = &METRIC_ITL,
    [QUANTITY_E2E] = &METRIC_E2E,
    [QUANTITY_INPUT_LENGTH] = &METRIC_INPUT_TOKENS,
    [QUANTITY_OUTPUT_LENGTH] = &METRIC_OUTPUT_TOKENS,
    [QUANTITY_DURATION] = &METRIC_DURATION,
    [QUANTITY_INPUT_TOTAL] = &METRIC_INPUT_TOKENS,
    [QUANTITY_OUTPUT_TOTAL] = &METRIC_OUTPUT_TOKENS,
    [QUANTITY_IN_FLIGHT] = &METRIC_MEAN_IN_FLIGHT,
    [QUANTITY_BARE_RATE] = &METRIC_BARE_RATE,
    [QUANTITY_REQUEST_RATE] = &METRIC_REQUEST_THROUGHPUT,
    [QUANTITY_GOODPUT] = &METRIC_STATED_GOODPUT,
    [QUANTITY_OUTPUT_RATE] = &METRIC_OUTPUT_THROUGHPUT,
    [QUANTITY_INPUT_RATE] = &METRIC_INPUT_THROUGHPUT,
    [QUANTITY_TOTAL_RATE] = &METRIC_TOTAL_THROUGHPUT,
    [QUANTITY_TOKEN_RATE] = &METRIC_ANY_TOKEN_RATE,
    [QUANTITY_OUTPUT_PER_GPU] = &METRIC_STATED_OUTPUT_PER_GPU,
    [QUANTITY_TOTAL_PER_GPU] = &METRIC_STATED_TOTAL_PER_GPU,
};

Recap *recap_new(Reader *reader, const char *pointer, Dialect dialect) {
    Recap *recap = ARENA_NEW(reader->scratch, Recap);
    *recap = (Recap){.reader = reader, .dialect = dialect};
    recap->run = model_add_population(reader->model, reader->source, POPULATION_RUN, pointer);
    recap->settings = settings_new(reader, recap->run);
    recap->settings.date_order = dialect.date_order;
    recap->run->method = (Method){PERCENTILE_LINEAR, DEVIATION_POPULATION};
    memcpy((void *)recap->metrics, (const void *)METRICS, sizeof METRICS);
    recap->metrics[QUANTITY_OWN_TIME] = dialect.own_time;
    return recap;
}

/* ---- Taking entries ---- */

Figure recap_figure(const Recap *recap, Quantity quantity, const char *stat) {
    for (size_t i = 0; i < recap->measures.count; i++) {
        const Measure *measure = &recap->measures.items[i];
        if (measure->quantity != quantity) {
            continue;
        }
        Figure figure = figures_find(measure->figures, stat);
        if (!isnan(figure.value)) {
            figure.value *= measure->scale;
            figure.rounding *= measure->scale;
            return figure;
        }
    }
    return (Figure){.stat = stat, .value = NAN};
}

static Measure *measure_for(Recap *recap, Quantity quantity, double scale) {
    for (size_t i = 0; i < recap->measures.count; i++) {
        Measure *measure = &recap->measures.items[i];
        if (measure->quantity == quantity && measure->scale == scale) {
            return measure;
        }
    }
    LIST_PUSH(recap->reader->scratch, &recap->measures,
              (Measure){.quantity = quantity, .scale = scale});
    return &recap->measures.items[recap->measures.count - 1];
}

static bool is_count(Quantity quantity) {
    return quantity >= QUANTITY_OK && quantity <= QUANTITY_RETOKENISED;
}

/* NAN for a time in no known unit. */
static double scale_of(const Recap *recap, Meaning meaning) {
    if (!quantity_is_time(meaning.quantity)) {
        return 1;
    }
    const Unit *unit = meaning.unit ? meaning.unit : recap->dialect.time_unit;
    return unit ? key_unit_convert(unit, 1) : NAN;
}

static const char *stat_of(const Recap *recap, Meaning meaning) {
    if (!quantity_is_per_request(meaning.quantity)) {
        return "value";
    }
    return meaning.stat || !quantity_is_time(meaning.quantity) ? meaning.stat
                                                               : recap->dialect.bare_stat;
}

bool recap_take_figure(Recap *recap, const Entry *entry, Meaning meaning) {
    const char *stat = stat_of(recap, meaning);
    double scale = scale_of(recap, meaning);
    if (meaning.quantity == QUANTITY_NONE || !stat || isnan(scale)) {
        return false;
    }
    Reader *reader = recap->reader;
    Amount amount = entry_amount(reader, entry);
    bool is_exact = is_count(meaning.quantity);
    if (amount.kind == NUMERAL_TEXT || (is_exact && amount.value < 0)) {
        reader_warn(reader, recap->run,
                    (Caveat){.type = &CAVEAT_FIGURE_IS_TEXT, .pointer = entry->pointer});
    } else if (isfinite(amount.value) && isnan(recap_figure(recap, meaning.quantity, stat).value)) {
        Figure figure = {stat, amount.value, is_exact ? 0 : amount.rounding, entry->pointer};
        Measure *measure = measure_for(recap, meaning.quantity, scale);
        LIST_PUSH(reader->scratch, &measure->figures, figure);
    }
    return true;
}

static bool take_own_setting(Recap *recap, const Entry *entry) {
    Words words = words_of(entry->label);
    Phrase name = words_join(&words, '\0');
    for (const Naming *naming = recap->dialect.settings; naming && naming->names; naming++) {
        if (!text_is_one_of(name.text, naming->names)) {
            continue;
        }
        const char *value = entry_text(entry);
        if (naming->field && entry_peek_amount(entry).kind != NUMERAL_MISSING) {
            settings_add(&recap->settings, naming->field, FACT_SYSTEM, value, entry->pointer);
        }
        return true;
    }
    return false;
}

bool recap_take(Recap *recap, const Entry *entry) {
    if (take_own_setting(recap, entry)) {
        return true;
    }
    Meaning meaning = meaning_of_label(recap->reader->scratch, recap->dialect.labels, entry->label,
                                       entry_peek_amount(entry).unit);
    return recap_take_figure(recap, entry, meaning) || settings_take(&recap->settings, entry);
}

void recap_take_members(Recap *recap, const Json *object, const char *prefix) {
    Arena *arena = recap->reader->scratch;
    for (size_t i = 0; i < json_count(json_object(object)); i++) {
        Entry entry = entry_of_json(arena, json_peek_at(object, i));
        entry.label = text_format(arena, "%s %s", prefix, entry.label);
        if (json_type(entry.node) < JSON_ARRAY) {
            recap_take(recap, &entry);
        }
    }
}

/* ---- Reporting and auditing ---- */

static Figure single(const Recap *recap, Quantity quantity) {
    return recap_figure(recap, quantity, "value");
}

static bool has(const Recap *recap, Quantity quantity) {
    return !isnan(single(recap, quantity).value);
}

static const Term *term_for(const Recap *recap, Quantity quantity, const char *what) {
    return figure_term(recap->reader, single(recap, quantity), what);
}

static void state_counts(const Recap *recap) {
    Counts *counts = &recap->run->counts;
    Figure sent = single(recap, QUANTITY_SENT);
    double all = isnan(sent.value) ? recap->settings.asked.requests : sent.value;
    counts->ok = single(recap, QUANTITY_OK).value;
    counts->failed = single(recap, QUANTITY_FAILED).value;
    if (!isnan(counts->ok + counts->failed)) {
        figure_claim(recap->reader, sent,
                     term_exact(recap->reader->arena, counts->ok + counts->failed),
                     "successes + failures");
    } else if (all >= counts->ok) {
        counts->failed = all - counts->ok;
    } else if (sent.value >= counts->failed) {
        counts->ok = sent.value - counts->failed;
    }
}

static void state_measure(const Recap *recap, Measure measure) {
    Reader *reader = recap->reader;
    const Metric *metric = recap->metrics[measure.quantity];
    if (!metric) {
        return;
    }
    Figure first = measure.figures.items[0];
    if (!quantity_is_per_request(measure.quantity)) {
        first.stat = is_count(measure.quantity) ? "sum" : "value";
        figure_add_reading(reader, recap->run, metric, first, measure.scale);
        return;
    }
    Stated stated = {.metric = metric, .scale = measure.scale};
    /* Zeros stand for "no samples", as when replies were not streamed. */
    if (figures_are_zero(measure.figures)) {
        stated = (Stated){.series = metric, .scale = 1, .missing = "the per-request records"};
    }
    FigureList statistics = {0};
    for (size_t i = 0; i < measure.figures.count; i++) {
        Figure figure = measure.figures.items[i];
        if (!text_equal(figure.stat, "value")) {
            LIST_PUSH(reader->scratch, &statistics, figure);
        } else if (stated.metric) {
            figure_add_reading(reader, recap->run, metric, figure, measure.scale);
        }
    }
    stated_statistics(reader, recap->run, statistics, stated);
}

/* The tokens of the run: their total, or else their mean × the successes. */
static const Term *tokens_term(const Recap *recap, Quantity total, Quantity length) {
    if (has(recap, total)) {
        return term_for(recap, total, "");
    }
    const Term *mean =
        figure_term(recap->reader, recap_figure(recap, length, "mean"), "the number of tokens");
    return term_of(recap->reader->arena, TERM_PRODUCT, mean,
                   term_for(recap, QUANTITY_OK, "the number of successful requests"));
}

static void claim(const Recap *recap, Quantity quantity, const Term *term, const char *rule) {
    figure_claim(recap->reader, single(recap, quantity), term, rule)->tolerance =
        recap->dialect.tolerance;
}

static void claim_per_second(const Recap *recap, Quantity rate, const Term *amount,
                             const char *rule) {
    Arena *arena = recap->reader->arena;
    const Term *duration = term_for(recap, QUANTITY_DURATION, "the run’s duration");
    claim(recap, rate,
          term_of(arena, TERM_RATIO, amount, term_scaled(arena, duration, 1 / MS_PER_SECOND)),
          rule);
}

/* Without a duration, the two rates still have the mean length between them. */
static void claim_output_by_requests(const Recap *recap) {
    Reader *reader = recap->reader;
    Figure outputs = single(recap, QUANTITY_OUTPUT_RATE);
    Figure requests = single(recap, QUANTITY_REQUEST_RATE);
    Figure length = recap_figure(recap, QUANTITY_OUTPUT_LENGTH, "mean");
    const Term *most = term_of(reader->arena, TERM_PRODUCT,
                               figure_term(reader, requests, "the request throughput"),
                               figure_term(reader, length, "the mean output length"));
    double least = (requests.value - requests.rounding) * (length.value - length.rounding);
    if (!recap->dialect.counts_unanswered || !(outputs.value + outputs.rounding < least)) {
        claim(recap, QUANTITY_OUTPUT_RATE, most, "request throughput × mean output length");
        return;
    }
    claim(recap, QUANTITY_OUTPUT_RATE,
          term_of(reader->arena, TERM_BETWEEN, term_exact(reader->arena, 0), most),
          "at most request throughput × mean output length");
    double percent = 100 * (1 - outputs.value / (requests.value * length.value));
    reader_warn(reader, recap->run,
                (Caveat){.type = &CAVEAT_GENAI_PERF_UNANSWERED_REQUESTS,
                         .arguments = {number_significant(reader->scratch, percent, 2)},
                         .pointer = outputs.pointer});
}

static void claim_rates(const Recap *recap) {
    Arena *arena = recap->reader->arena;
    const Term *ok = term_for(recap, QUANTITY_OK, "the number of successful requests");
    const Term *inputs = tokens_term(recap, QUANTITY_INPUT_TOTAL, QUANTITY_INPUT_LENGTH);
    const Term *outputs = tokens_term(recap, QUANTITY_OUTPUT_TOTAL, QUANTITY_OUTPUT_LENGTH);
    const Term *all = has(recap, QUANTITY_TOKEN_TOTAL) ? term_for(recap, QUANTITY_TOKEN_TOTAL, "")
                                                       : term_of(arena, TERM_SUM, inputs, outputs);
    claim_per_second(recap, QUANTITY_REQUEST_RATE, ok, "successful requests / duration");
    if (has(recap, QUANTITY_DURATION) || !has(recap, QUANTITY_REQUEST_RATE)) {
        claim_per_second(recap, QUANTITY_OUTPUT_RATE, outputs, "output tokens / duration");
    } else {
        claim_output_by_requests(recap);
    }
    /* Runs of several turns do not count their input. */
    if (single(recap, QUANTITY_INPUT_TOTAL).value != 0) {
        claim_per_second(recap, QUANTITY_INPUT_RATE, inputs, "input tokens / duration");
        claim_per_second(recap, QUANTITY_TOTAL_RATE, all, "(input + output tokens) / duration");
    }
    const Term *e2e =
        figure_term(recap->reader, recap_figure(recap, QUANTITY_E2E, "mean"), "the mean E2E");
    claim_per_second(recap, QUANTITY_IN_FLIGHT,
                     term_scaled(arena, term_of(arena, TERM_PRODUCT, e2e, ok), 1 / MS_PER_SECOND),
                     "mean E2E × successful requests / duration");
    claim(recap, QUANTITY_GOODPUT,
          term_of(arena, TERM_BETWEEN, term_exact(arena, 0),
                  term_for(recap, QUANTITY_REQUEST_RATE, "the request throughput")),
          "at most the request throughput");
}

/* A printed "4.45 s" would give coarser rates than those that are printed beside it. */
static void set_duration(const Recap *recap) {
    Figure duration = single(recap, QUANTITY_DURATION);
    bool states_rates = has(recap, QUANTITY_OUTPUT_RATE) || has(recap, QUANTITY_REQUEST_RATE);
    if (!states_rates || duration.rounding <= EXACT_ENOUGH * duration.value) {
        recap->run->duration = duration.value;
    }
}

static void add_workload(Recap *recap) {
    Arena *arena = recap->reader->scratch;
    const Asked *asked = &recap->settings.asked;
    const char *text = identity_lengths(arena, asked->input_length, asked->output_length);
    if (asked->dataset) {
        text = text ? text_format(arena, "%s, %s", asked->dataset, text) : asked->dataset;
    }
    settings_add(&recap->settings, FIELD_WORKLOAD, FACT_WORKLOAD, text, asked->pointer);
}

void recap_finish(Recap *recap) {
    state_counts(recap);
    for (size_t i = 0; i < recap->measures.count; i++) {
        state_measure(recap, recap->measures.items[i]);
    }
    set_duration(recap);
    claim_rates(recap);
    add_workload(recap);
}
