/* The figures that a harness states, as readings and as claims. */
#include "formats/harness/stated.h"

#include "base/text.h"
#include "formats/harness/bounds.h"

#include <math.h>
#include <string.h>

#define MAX_SPOT_CLAIMS 10
#define SPOT_TOLERANCE 1e-6

const char *stat_from_word(Arena *arena, const char *word) {
    static const char *const SYNONYMS[][2] = {
        {"avg", "mean"}, {"median", "p50"}, {"stddev", "std"}, {"std_dev", "std"}};
    for (size_t i = 0; i < COUNT_OF(SYNONYMS); i++) {
        if (text_equal(word, SYNONYMS[i][0])) {
            return SYNONYMS[i][1];
        }
    }
    Statistic statistic;
    bool is_known = statistic_from_name(word, &statistic) && !text_is_one_of(word, "count sum");
    return is_known ? text_copy(arena, word) : NULL;
}

Figure figure_of(Reader *reader, const Json *node, const char *stat) {
    double value = json_number(node);
    if (!isfinite(value)) {
        return (Figure){.stat = stat, .value = NAN};
    }
    return (Figure){stat, value, json_rounding(node), json_pointer(reader->scratch, node)};
}

Figure figure_of_cell(Reader *reader, const CsvTable *table, size_t row, size_t column,
                      const char *stat) {
    double value = csv_number(table, row, column);
    if (!isfinite(value)) {
        return (Figure){.stat = stat, .value = NAN};
    }
    const char *pointer = csv_pointer(reader->scratch, table, row, column);
    return (Figure){stat, value, csv_rounding(table, row, column), pointer};
}

/* The statistic that a key names between a prefix and a suffix, or NULL. */
static const char *stat_in_key(Arena *arena, const char *key, const char *prefix,
                               const char *suffix) {
    size_t affixes = strlen(prefix) + strlen(suffix);
    if (strlen(key) <= affixes || !text_starts_with(key, prefix) || !text_ends_with(key, suffix)) {
        return NULL;
    }
    const char *word = text_copy_size(arena, key + strlen(prefix), strlen(key) - affixes);
    return stat_from_word(arena, word);
}

FigureList figures_of(Reader *reader, const Json *object, const char *prefix, const char *suffix) {
    FigureList figures = {0};
    for (size_t i = 0; i < json_count(json_object(object)); i++) {
        const char *key = json_key(json_peek_at(object, i));
        const char *stat = stat_in_key(reader->scratch, key, prefix, suffix);
        Figure figure = figure_of(reader, stat ? json_at(object, i) : NULL, stat);
        if (!isnan(figure.value)) {
            LIST_PUSH(reader->scratch, &figures, figure);
        }
    }
    return figures;
}

Figure figures_find(FigureList figures, const char *stat) {
    for (size_t i = 0; i < figures.count; i++) {
        if (text_equal(figures.items[i].stat, stat)) {
            return figures.items[i];
        }
    }
    return (Figure){.stat = stat, .value = NAN};
}

bool figures_are_zero(FigureList figures) {
    for (size_t i = 0; i < figures.count; i++) {
        if (figures.items[i].value != 0) {
            return false;
        }
    }
    return true;
}

const Term *figure_term(Reader *reader, Figure figure, const char *what) {
    return isnan(figure.value) ? term_missing(reader->arena, what)
                               : term_rounded(reader->arena, figure.value, figure.rounding);
}

Claim *figure_claim(Reader *reader, Figure figure, const Term *term, const char *rule) {
    if (isnan(figure.value)) {
        return ARENA_NEW(reader->scratch, Claim);
    }
    return model_add_claim(reader->model, (Claim){.source = reader->source,
                                                  .pointer = figure.pointer,
                                                  .stated = figure.value,
                                                  .rounding = figure.rounding,
                                                  .term = term,
                                                  .rule = rule});
}

void figure_add_reading(Reader *reader, Population *population, const Metric *metric, Figure figure,
                        double scale) {
    if (!population_reading(population, metric->key, figure.stat)) {
        Reading reading = {metric, figure.stat, figure.value * scale, figure.pointer};
        population_add_reading(reader->arena, population, reading);
    }
}

static const Metric *audited_metric(Stated stated) {
    return stated.series ? stated.series : stated.metric;
}

static void claim_range(Reader *reader, FigureList figures, Figure figure) {
    Bounds bounds = bounds_of(figures, figure);
    const Term *low = term_exact(reader->arena, bounds.low);
    const Term *high = term_exact(reader->arena, bounds.high);
    const Term *range = term_of(reader->arena, TERM_BETWEEN, low, high);
    Claim *claim = figure_claim(reader, figure, range, "the range that the other statistics allow");
    claim->is_fallback = true;
}

static void state_statistic(Reader *reader, Population *population, FigureList figures,
                            Figure figure, Stated stated, const Term *term) {
    if (stated.metric && !stated.is_empty) {
        figure_add_reading(reader, population, stated.metric, figure, stated.scale);
    }
    const char *rule = stated.is_empty ? "0, which the harness writes when there are no samples"
                                       : text_format(reader->scratch, "%s of %s", figure.stat,
                                                     audited_metric(stated)->title);
    if (stated.headroom > 0) {
        rule = text_format(reader->scratch, "the range that the lower bounds allow for the %s",
                           figure.stat);
    }
    if (stated.scale != 1) {
        term = term_scaled(reader->arena, term, 1 / stated.scale);
    }
    Claim *claim = figure_claim(reader, figure, term, rule);
    claim->tolerance = stated.tolerance;
    claim->rounding += stated.slack / stated.scale;
    claim->likely_cause = stated.likely_cause;
    if (!stated.is_empty && !stated.missing) {
        claim_range(reader, figures, figure);
    }
}

/* No statistic moves further than all the samples together. A deviation may move either way. */
static const Term *bounded_term(Arena *arena, const Term *rebuilt, const char *stat,
                                double headroom) {
    const Term *low = text_equal(stat, "std") ? term_exact(arena, 0) : rebuilt;
    const Term *high = isinf(headroom)
                           ? term_exact(arena, INFINITY)
                           : term_of(arena, TERM_SUM, rebuilt, term_exact(arena, headroom));
    return term_of(arena, TERM_BETWEEN, low, high);
}

static const Term *statistic_term(Arena *arena, const Population *population, const char *stat,
                                  Stated stated) {
    if (stated.is_empty) {
        return population->row_count > 0 ? term_from_samples(arena, 0) : term_exact(arena, 0);
    }
    if (stated.missing) {
        return term_missing(arena, stated.missing);
    }
    const Term *term = term_statistic(arena, population, audited_metric(stated)->key, stat);
    return stated.headroom > 0 ? bounded_term(arena, term, stat, stated.headroom) : term;
}

void stated_statistics(Reader *reader, Population *population, FigureList figures, Stated stated) {
    for (size_t i = 0; i < figures.count; i++) {
        Figure figure = figures.items[i];
        const Term *term = statistic_term(reader->arena, population, figure.stat, stated);
        state_statistic(reader, population, figures, figure, stated, term);
    }
}

static bool may_differ(double value, double expected, size_t found) {
    return found < MAX_SPOT_CLAIMS && fabs(value - expected) > SPOT_TOLERANCE * fabs(expected);
}

static void claim_if_wrong(Reader *reader, Figure figure, double expected, const char *rule,
                           size_t *found) {
    if (fabs(figure.value - expected) - SPOT_TOLERANCE * fabs(expected) > figure.rounding) {
        figure_claim(reader, figure, term_from_samples(reader->arena, expected), rule);
        (*found)++;
    }
}

void stated_spot_check(Reader *reader, const Json *node, double expected, const char *rule,
                       size_t *found) {
    if (may_differ(json_number(node), expected, *found)) {
        claim_if_wrong(reader, figure_of(reader, node, NULL), expected, rule, found);
    }
}

void stated_spot_check_cell(Reader *reader, const CsvTable *table, size_t row, size_t column,
                            double expected, const char *rule, size_t *found) {
    if (may_differ(csv_number(table, row, column), expected, *found)) {
        Figure figure = figure_of_cell(reader, table, row, column, NULL);
        claim_if_wrong(reader, figure, expected, rule, found);
    }
}
