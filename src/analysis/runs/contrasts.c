/* Contrasts: two studies of one archive, on the same system and load, that differ in one setting.
 */
#include "analysis/runs/steps.h"
#include "base/number.h"
#include "base/text.h"
#include "caveats/statistics.h"
#include "stats/portable_math.h"
#include "stats/student.h"

#include <math.h>

/* Pairs are searched for among so many set-ups at most, and so many are kept. */
enum {
    MAX_SEARCHED = 200,
    MAX_CONTRASTS = 6
};

static const double ALPHA = 0.05;
static const double SAME_LENGTH = 0.01; /* lengths this close, as a share, count as equal */

static const Metric METRIC_TTFT_RATIO = {
    .key = "ttft_ratio",
    .title = "TTFT ratio",
    .unit = "ratio",
    .definition = "One study’s pooled statistic over another’s. Its interval comes from the runs "
                  "of both, on a log scale.",
};

/* The one workload setting in which they differ, besides their names. NULL if there is none, or
 * anything else differs. */
static const char *only_difference(Arena *arena, const Pool *a, const Pool *b) {
    DisparityList disparities = runs_differ(arena, a->run, b->run);
    const char *field = NULL;
    for (size_t i = 0; i < disparities.count; i++) {
        const Disparity *disparity = &disparities.items[i];
        if (text_is_one_of(disparity->name, "study " FIELD_LENGTHS)) {
            continue;
        }
        if (field || !disparity->one || !disparity->other || disparity->role != ROLE_WORKLOAD) {
            return NULL;
        }
        field = disparity->name;
    }
    return field;
}

static bool are_comparable(const Pool *a, const Pool *b) {
    return a->first->source == b->first->source && labels_find(a->labels, "study") &&
           run_factor(a->run, FIELD_HARDWARE) && pool_distribution(a, METRIC_TTFT.key) &&
           pool_distribution(b, METRIC_TTFT.key);
}

static double log_standard_error(Arena *arena, const Pool *pool, const char *stat) {
    NumberList logs = {0};
    for (size_t i = 0; i < pool->runs.count; i++) {
        LIST_PUSH(
            arena, &logs,
            portable_log(value_number(group_find(pool->runs.items[i], METRIC_TTFT.key, stat))));
    }
    return standard_error(logs.items, logs.count);
}

/* The fewer runs give the degrees of freedom, which errs on the wide side. */
static Interval ratio_interval(Arena *arena, const Contrast *contrast, const char *stat,
                               double ratio) {
    double of_base = log_standard_error(arena, contrast->base, stat);
    double of_other = log_standard_error(arena, contrast->other, stat);
    double degrees =
        fmin((double)contrast->base->runs.count, (double)contrast->other->runs.count) - 1;
    double factor = portable_exp(student_critical(ALPHA, degrees) *
                                 sqrt(of_base * of_base + of_other * of_other));
    return (Interval){ratio / factor, ratio * factor};
}

static void add_length_difference(Arena *arena, TextList *phrases, const Contrast *contrast,
                                  const Metric *metric, const char *stat, const char *noun) {
    double base = value_number(group_find(contrast->base->pooled, metric->key, stat));
    double other = value_number(group_find(contrast->other->pooled, metric->key, stat));
    if (fabs(other - base) > SAME_LENGTH * base) {
        const char *of_other = number_significant(arena, other, 3);
        const char *of_base = number_significant(arena, base, 3);
        LIST_PUSH(arena, phrases,
                  text_format(arena, "%s %s (%s tokens against %s)",
                              other > base ? "longer" : "shorter", noun, of_other, of_base));
    }
}

static const Caveat *warn_of_other_differences(Analysis *analysis, const Contrast *contrast) {
    Arena *arena = analysis->arena;
    TextList phrases = {0};
    add_length_difference(arena, &phrases, contrast, &METRIC_SAMPLED_INPUT_TOKENS, "value",
                          "prompts");
    add_length_difference(arena, &phrases, contrast, &METRIC_OUTPUT_TOKENS, "mean", "replies");
    if (phrases.count == 0) {
        return NULL;
    }
    Caveat caveat = {.type = &CAVEAT_CONFOUNDED,
                     .arguments = {pool_study(contrast->other),
                                   text_list_join(arena, &phrases, " and "),
                                   text_spaced(arena, contrast->field)}};
    return group_warn(analysis, contrast->ratios, caveat);
}

const char *pool_study(const Pool *pool) {
    const Label *study = labels_find(pool->labels, "study");
    return study ? study->text : pool->title;
}

static void add_contrast(Analysis *analysis, Runs *runs, Contrast contrast) {
    static const char *const STATS[] = {"p50", "p95"};
    Arena *arena = analysis->arena;
    Labels labels =
        labels_with_text(arena, contrast.other->labels, "against", pool_study(contrast.base));
    contrast.ratios = group_new(analysis, labels, contrast.other->populations);
    contrast.confound = warn_of_other_differences(analysis, &contrast);
    for (size_t i = 0; i < COUNT_OF(STATS); i++) {
        const Value *base = group_find(contrast.base->pooled, METRIC_TTFT.key, STATS[i]);
        const Value *other = group_find(contrast.other->pooled, METRIC_TTFT.key, STATS[i]);
        Value *ratio = group_add(analysis, contrast.ratios, &METRIC_TTFT_RATIO, STATS[i],
                                 other->number / base->number, fmin(base->n, other->n),
                                 "this study’s TTFT / the other’s");
        ratio->interval = ratio_interval(arena, &contrast, STATS[i], ratio->number);
        value_inherit(analysis, ratio, base);
        value_inherit(analysis, ratio, other);
    }
    LIST_PUSH(arena, &runs->contrasts, contrast);
}

void contrasts_find(Analysis *analysis, Runs *runs) {
    Arena *scratch = arena_child(analysis->arena);
    size_t count = runs->pools.count < MAX_SEARCHED ? runs->pools.count : MAX_SEARCHED;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = i + 1; k < count && runs->contrasts.count < MAX_CONTRASTS; k++) {
            Contrast contrast = {.base = runs->pools.items[i], .other = runs->pools.items[k]};
            if (are_comparable(contrast.base, contrast.other)) {
                contrast.field = only_difference(scratch, contrast.base, contrast.other);
            }
            if (contrast.field) {
                add_contrast(analysis, runs, contrast);
            }
        }
    }
    arena_release(scratch);
}
