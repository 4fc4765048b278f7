/* Checks that need no knowledge of a format: statistics against each other and against a list
 * beside them, counts that should add up, times below zero, and cited hashes. */
#include "base/number.h"
#include "base/sort.h"
#include "base/text.h"
#include "caveats/general.h"
#include "formats/general/general.h"
#include "input/limits.h"

#include <math.h>
#include <string.h>

enum {
    LIMIT_CLAIMS = 1000 * 1000,
    LIMIT_KIN = 400, /* the statistics of one thing, each of which is set against the others */
    MOST_WARNINGS = 5,
    SHA256_LENGTH = 64
};

#define TOTAL_KEYS "total requests total_requests num_requests num_prompts attempts"
#define OK_KEYS "ok completed succeeded successful successes passed successful_requests"
#define FAILED_KEYS "failed failures errors failed_requests"

/* A stated statistic, or with no `stat` a list of numbers. */
typedef struct Figure {
    const Json *node;
    const KeyMeaning *meaning;
} Figure;

typedef struct Checker {
    General *general;
    Reader *reader;
    LIST(Figure) figures; /* of the object at hand */
    size_t claim_count;
    size_t warning_count;
} Checker;

static const Metric METRIC_LISTED = {.key = "listed", .title = "listed value", .unit = ""};

static bool is_finite_number(const Json *node) {
    return json_is_number(node) && isfinite(json_number(node));
}

/* The share of the samples below a statistic: 0 for the least. NAN for a mean or a sum. */
static double share_below(const Figure *figure) {
    Statistic statistic = {STATISTIC_COUNT, 0};
    statistic_from_name(figure->meaning->stat ? figure->meaning->stat : "", &statistic);
    if (statistic.kind == STATISTIC_MIN || statistic.kind == STATISTIC_MAX) {
        return statistic.kind == STATISTIC_MAX;
    }
    return figure->meaning->stat && statistic.kind == STATISTIC_PERCENTILE ? statistic.percent / 100
                                                                           : NAN;
}

static bool is_extreme(const Figure *figure) {
    return figure->meaning->stat && text_is_one_of(figure->meaning->stat, "min max");
}

static bool are_kin(const Figure *figure, const Figure *other) {
    return text_equal(figure->meaning->stem, other->meaning->stem);
}

/* "max_tokens" is more often a cap than a statistic, and a lone "min" and "max" are a setting. */
static bool is_statistic(const Checker *checker, const Figure *figure) {
    size_t others = 0;
    for (size_t i = 0; i < checker->figures.count; i++) {
        const Figure *other = &checker->figures.items[i];
        others += are_kin(figure, other) && !is_extreme(other);
    }
    return !is_extreme(figure) || others >= (figure->meaning->leads_with_stat ? 2 : 1);
}

/* Only its neighbours in rank bound a figure, so that one wrong figure does not condemn the rest.
 * `side` is -1 for the one below and 1 for the one above. */
static const Term *bound_of(const Checker *checker, const Figure *figure, double side) {
    bool is_mean = text_equal(figure->meaning->stat, "mean");
    const Figure *nearest = NULL;
    double least_gap = INFINITY;
    for (size_t i = 0; i < checker->figures.count; i++) {
        const Figure *other = &checker->figures.items[i];
        if (!are_kin(figure, other) || (is_mean && !is_extreme(other))) {
            continue;
        }
        double gap = side * (share_below(other) - (is_mean ? 0.5 : share_below(figure)));
        if (gap > 0 && gap < least_gap && is_statistic(checker, other)) {
            nearest = other;
            least_gap = gap;
        }
    }
    Arena *arena = checker->reader->arena;
    return nearest ? term_rounded(arena, json_number(nearest->node), json_rounding(nearest->node))
                   : term_exact(arena, side * INFINITY);
}

static void check_order(Checker *checker, const Figure *figure) {
    const Term *low = bound_of(checker, figure, -1);
    const Term *high = bound_of(checker, figure, 1);
    if (isfinite(low->value) || isfinite(high->value)) {
        reader_claim(checker->reader, figure->node,
                     term_of(checker->reader->arena, TERM_BETWEEN, low, high),
                     "in order with the statistics beside it");
        checker->claim_count++;
    }
}

/* The list as a population of its own, for the audit alone. */
static Population *population_of_list(Reader *reader, const Json *list) {
    JsonNumbers numbers = json_numbers(list);
    Population *population = ARENA_NEW(reader->arena, Population);
    population->source = reader->source;
    population->method.percentile = PERCENTILE_UNSTATED;
    Series *series =
        population_add_unordered(reader->arena, population, &METRIC_LISTED, numbers.count);
    series->rounding = json_rounding(list);
    series->count = 0;
    for (size_t i = 0; i < numbers.count; i++) {
        series->values[series->count] = numbers.items[i];
        series->count += isfinite(numbers.items[i]) != 0;
    }
    return population;
}

/* Whether a percentile fits neither of our rules, but lies where some other rule would put it. */
static bool needs_other_rule(const Figure *figure, Sample *sample, double slack) {
    double share = share_below(figure);
    double stated = json_number(figure->node);
    double count = (double)sample_count(sample);
    if (!(share > 0 && share < 1) || count == 0 ||
        fabs(stated - sample_percentile(sample, 100 * share, PERCENTILE_LINEAR)) <= slack ||
        fabs(stated - sample_percentile(sample, 100 * share, PERCENTILE_NEAREST_RANK)) <= slack) {
        return false;
    }
    double low = sample_at_rank(sample, (size_t)fmax(floor(count * share) - 1, 0));
    double high = sample_at_rank(sample, (size_t)fmin(ceil(count * share), count - 1));
    return stated >= low - slack && stated <= high + slack;
}

static void check_against_list(Checker *checker, const Figure *figure, Population *listed,
                               const Json *list) {
    Reader *reader = checker->reader;
    Series *series = listed->series.items[0];
    const Term *term =
        term_statistic(reader->arena, listed, METRIC_LISTED.key, figure->meaning->stat);
    if (needs_other_rule(figure, series_sample(reader->arena, listed, series),
                         series->rounding + json_rounding(figure->node))) {
        term = term_missing(reader->arena, "the percentile rule, which the file does not state");
    }
    reader_claim(reader, figure->node, term,
                 text_format(reader->scratch, "%s of %s", figure->meaning->stat, json_key(list)));
    checker->claim_count++;
}

static const Json *find_count(const Json *object, const char *keys) {
    for (size_t i = 0; i < json_count(object); i++) {
        const Json *member = json_peek_at(object, i);
        if (text_is_one_of(json_key(member), keys) && is_finite_number(member)) {
            return member;
        }
    }
    return NULL;
}

/* The list that a statistic sums up. One that a stated count shows to be an excerpt is none. */
static const Json *list_of(const Checker *checker, const Figure *figure) {
    const Json *count = find_count(json_parent(figure->node), "n count");
    for (size_t i = 0; i < checker->figures.count; i++) {
        const Json *list = checker->figures.items[i].node;
        if (json_type(list) == JSON_ARRAY && are_kin(figure, &checker->figures.items[i])) {
            return !count || json_number(count) == (double)json_count(list) ? list : NULL;
        }
    }
    return NULL;
}

static void check_statistics(Checker *checker) {
    const Json *last_list = NULL;
    Population *listed = NULL;
    for (size_t i = 0; i < checker->figures.count; i++) {
        const Figure *figure = &checker->figures.items[i];
        if (!figure->meaning->stat || !is_statistic(checker, figure)) {
            continue;
        }
        const Json *list = list_of(checker, figure);
        if (list) {
            listed = list == last_list ? listed : population_of_list(checker->reader, list);
            last_list = list;
            check_against_list(checker, figure, listed, list);
        } else {
            check_order(checker, figure);
        }
    }
}

/* What a key means is not known, so these are doubts and not contradictions. It fills in the
 * caveat's first argument and its last. */
static void warn(Checker *checker, const Json *node, Caveat caveat) {
    Arena *scratch = checker->reader->scratch;
    if (checker->warning_count++ < MOST_WARNINGS) {
        caveat.pointer = json_pointer(scratch, node);
        caveat.arguments[0] = caveat.pointer;
        caveat.arguments[caveat_type_arity(caveat.type) - 1] =
            checker->warning_count == MOST_WARNINGS ? " Further such places are not listed." : "";
        reader_warn(checker->reader, NULL, caveat);
    }
}

static void check_counts(Checker *checker, const Json *object) {
    const Json *failed = find_count(object, FAILED_KEYS);
    const Json *ok = failed ? find_count(object, OK_KEYS) : NULL;
    const Json *total = ok ? find_count(object, TOTAL_KEYS) : NULL;
    if (!total) {
        return;
    }
    Reader *reader = checker->reader;
    const char *rule = text_format(reader->scratch, "%s + %s", json_key(ok), json_key(failed));
    double sum = json_number(ok) + json_number(failed);
    if (sum == json_number(total)) {
        reader_claim_count(reader, total, term_exact(reader->arena, sum), rule);
        checker->claim_count++;
        return;
    }
    warn(checker, total,
         (Caveat){.type = &CAVEAT_COUNTS_DIFFER,
                  .arguments = {NULL, number_setting(reader->scratch, json_number(total)), rule,
                                number_setting(reader->scratch, sum)}});
}

static bool has_negative(const Json *node) {
    JsonNumbers numbers = general_is_number_list(node) ? json_numbers(node) : (JsonNumbers){0};
    for (size_t i = 0; i < numbers.count; i++) {
        if (numbers.items[i] < 0) {
            return true;
        }
    }
    return json_is_number(node) && json_number(node) < 0;
}

static void check_sign(Checker *checker, const Json *node, const KeyMeaning *meaning) {
    if (key_unit_is_time(meaning->unit) && meaning->interest != INTEREST_NONE &&
        !meaning->may_be_negative && has_negative(node)) {
        warn(checker, node, (Caveat){.type = &CAVEAT_NEGATIVE_TIME});
    }
}

static bool is_sha256(const char *text) {
    text += text_starts_with(text, "sha256:") ? strlen("sha256:") : 0;
    return strlen(text) == SHA256_LENGTH && strspn(text, "0123456789abcdefABCDEF") == SHA256_LENGTH;
}

static bool is_file_name(const char *name) {
    return name && strchr(name, '.') && !strchr(name, ' ');
}

/* The key itself, "fixture" beside "fixture_sha256", or "path" beside "sha256". */
static const char *cited_name(Arena *arena, const Json *node) {
    static const char *const NAMING_KEYS[] = {"path", "file", "filename", "name"};
    const char *key = json_key(node);
    const char *name = key;
    if (text_equal(key, "sha256")) {
        for (size_t i = 0; i < COUNT_OF(NAMING_KEYS) && !is_file_name(name); i++) {
            name = json_string(json_peek(json_parent(node), NAMING_KEYS[i]));
        }
    } else if (text_ends_with(key, "_sha256")) {
        const char *named = text_copy_size(arena, key, strlen(key) - strlen("_sha256"));
        name = json_string(json_peek(json_parent(node), named));
    }
    return is_file_name(name) ? name : NULL;
}

static void cite_hash(Checker *checker, const Json *node) {
    if (!json_string(node) || !is_sha256(json_string(node))) {
        return;
    }
    const char *name = cited_name(checker->reader->scratch, node);
    if (name || text_ends_with(json_key(node), "sha256")) {
        reader_cite(checker->reader, name, node);
        checker->claim_count++;
    }
}

static _Noreturn void refuse(const Checker *checker, const Json *node, const char *name,
                             size_t most) {
    Reader *reader = checker->reader;
    Place place = {.file = reader->source->name, .pointer = json_pointer(reader->scratch, node)};
    limit_refuse(reader->scratch, place, name, most, "figures");
}

static int compare_stems(const void *a, const void *b) {
    return strcmp(((const Figure *)a)->meaning->stem, ((const Figure *)b)->meaning->stem);
}

/* Only kin are compared, so a large object is taken a stem at a time. */
static void check_by_stem(Checker *checker, const Json *object) {
    Figure *all = checker->figures.items;
    size_t count = checker->figures.count;
    if (count <= LIMIT_KIN) {
        check_statistics(checker);
        return;
    }
    sort_stable(checker->reader->scratch, all, count, sizeof *all, compare_stems);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && are_kin(&all[first], &all[end])) {
            end++;
        }
        if (end - first > LIMIT_KIN) {
            refuse(checker, object, "statistics of one thing", LIMIT_KIN);
        }
        checker->figures.items = all + first;
        checker->figures.count = end - first;
        check_statistics(checker);
    }
    checker->figures.items = all;
}

static void check_object(Checker *checker, const Json *object) {
    checker->figures.count = 0;
    for (size_t i = 0; i < json_count(object); i++) {
        const Json *node = json_peek_at(object, i);
        const KeyMeaning *meaning = general_meaning(checker->general, node);
        bool is_figure = meaning->stat ? is_finite_number(node) : general_is_number_list(node);
        if (is_figure) {
            LIST_PUSH(checker->reader->scratch, &checker->figures, (Figure){node, meaning});
        }
        check_sign(checker, node, meaning);
        cite_hash(checker, node);
    }
    check_by_stem(checker, object);
    check_counts(checker, object);
}

static void visit(Checker *checker, const Json *node) {
    if (json_type(node) == JSON_OBJECT) {
        check_object(checker, node);
    }
    if (checker->claim_count > LIMIT_CLAIMS) {
        refuse(checker, node, "checked figures in a file of no known format", LIMIT_CLAIMS);
    }
    size_t count = json_is_number_array(node) ? 0 : json_count(node);
    for (size_t i = 0; i < count; i++) {
        visit(checker, json_peek_at(node, i));
    }
}

void general_check(General *general, const Json *root) {
    Checker checker = {.general = general, .reader = general->reader};
    visit(&checker, root);
}
