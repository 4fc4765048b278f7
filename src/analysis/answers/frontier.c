/* What a set-up gives for each GPU against what it gives each user, and the points that no other
 * beats in both. */
#include "analysis/answers/steps.h"
#include "analysis/derive.h"
#include "analysis/diagnoses.h"
#include "base/sort.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

const Metric METRIC_PER_GPU = {.key = "output_throughput_per_gpu",
                               .title = "output throughput per GPU",
                               .unit = "tokens/s",
                               .definition = "Output throughput divided by the number of GPUs.",
                               .better = BETTER_HIGHER};
const Metric METRIC_USER_RATE = {
    .key = "output_rate_per_user",
    .title = "output speed per user",
    .unit = "tokens/s",
    .definition = "1,000 divided by the mean TPOT in ms, or by the median where no mean is stated.",
    .better = BETTER_HIGHER};

static void add_rates(Analysis *analysis, const Pool *pool, const Value *gpus) {
    const Value *output = pool_value(pool, &METRIC_OUTPUT_THROUGHPUT, "value");
    if (gpus && output && !pool_value(pool, &METRIC_PER_GPU, "value")) {
        Value *value =
            derive_value(analysis, pool->pooled, &METRIC_PER_GPU, output->number / gpus->number,
                         "output throughput / GPUs", output, gpus);
        if (value) {
            value->interval = (Interval){output->interval.low / gpus->number,
                                         output->interval.high / gpus->number};
        }
    }
    const Value *tpot = pool_figure(pool, &METRIC_TPOT, "mean");
    tpot = value_is_known(tpot) ? tpot : pool_figure(pool, &METRIC_TPOT, "p50");
    if (value_number(tpot) > 0) {
        derive_value(analysis, pool->pooled, &METRIC_USER_RATE, MS_PER_SECOND / tpot->number,
                     text_format(analysis->arena, "1,000 / %s TPOT", tpot->stat), tpot, NULL);
    }
}

static size_t count_having(const PoolList *pools, const Metric *metric) {
    size_t count = 0;
    for (size_t i = 0; i < pools->count; i++) {
        count += value_is_known(pool_figure(pools->items[i], metric, "value"));
    }
    return count;
}

static Axis axis_named(const Analysis *analysis, const char *text) {
    Arena *arena = analysis->arena;
    const char *open = strchr(text, '(');
    const char *key =
        text_trimmed(arena, open ? text_copy_size(arena, open + 1, strcspn(open + 1, ")")) : text);
    const char *stat =
        open ? text_trimmed(arena, text_copy_size(arena, text, (size_t)(open - text))) : NULL;
    key =
        text_ends_with(key, "_ms") ? text_copy_size(arena, key, strlen(key) - strlen("_ms")) : key;
    TextList known = {0};
    for (size_t i = 0; i < analysis->runs->pools.count; i++) {
        const ValueList *values = &analysis->runs->pools.items[i]->pooled->values;
        for (size_t k = 0; k < values->count; k++) {
            const Value *value = values->items[k];
            bool is_stat =
                stat ? text_equal(value->stat, stat) : text_is_one_of(value->stat, "value mean");
            if (is_stat && text_equal(value->metric->key, key) &&
                value->metric->better != BETTER_NEITHER) {
                return (Axis){value->metric, value->stat};
            }
            if (value->metric->better != BETTER_NEITHER) {
                text_list_add_once(arena, &known, value->metric->key);
            }
        }
    }
    context_fail(arena_context(arena), INQUEST_ERROR_USAGE,
                 "--axes: no run has \"%s\"; expected METRIC or STATISTIC(METRIC), of %s",
                 text_trimmed(arena, text), text_list_join(arena, &known, " or "));
}

/* Throughput is by the GPU only if that leaves no set-up out. */
static void choose_axes(const Analysis *analysis, Axis axes[2]) {
    const char *typed = analysis->options->axes;
    const PoolList *pools = &analysis->runs->pools;
    if (typed && !strchr(typed, ',')) {
        context_fail(arena_context(analysis->arena), INQUEST_ERROR_USAGE,
                     "--axes: expected X,Y, such as p99(ttft),output_throughput, not \"%s\"",
                     typed);
    }
    size_t outputs = count_having(pools, &METRIC_OUTPUT_THROUGHPUT);
    size_t by_gpu = count_having(pools, &METRIC_PER_GPU);
    if (typed) {
        axes[0] = axis_named(analysis, text_copy_size(analysis->arena, typed, strcspn(typed, ",")));
        axes[1] = axis_named(analysis, strchr(typed, ',') + 1);
    } else if (count_having(pools, &METRIC_USER_RATE) > 1 && outputs + by_gpu > 1) {
        axes[0] = (Axis){&METRIC_USER_RATE, "value"};
        axes[1] = (Axis){by_gpu >= outputs ? &METRIC_PER_GPU : &METRIC_OUTPUT_THROUGHPUT, "value"};
    }
}

/* More is better in both. */
typedef struct Spot {
    double x;
    double y;
    const Pool *pool;
} Spot;

static int compare_by_falling_x(const void *a, const void *b) {
    const Spot *one = a;
    const Spot *other = b;
    int order = compare_numbers(other->x, one->x);
    return order != 0 ? order : compare_numbers(other->y, one->y);
}

static double merit(const Pool *pool, Axis axis) {
    const Value *value = pool_figure(pool, axis.metric, axis.stat);
    if (!value_is_known(value) || value_is_discredited(value) || win_spoiler(value, value)) {
        return NAN;
    }
    return axis.metric->better == BETTER_LOWER ? -value->number : value->number;
}

static void mark_frontier(Arena *arena, Answers *answers, const PoolList *pools) {
    LIST(Spot) spots = {0};
    for (size_t i = 0; i < pools->count; i++) {
        const Pool *pool = pools->items[i];
        Spot spot = {merit(pool, answers->axes[0]), merit(pool, answers->axes[1]), pool};
        if (!isnan(spot.x + spot.y) && pool->lost_share <= TOLERATED_LOSS) {
            LIST_PUSH(arena, &spots, spot);
        }
    }
    sort_stable(arena, spots.items, spots.count, sizeof(Spot), compare_by_falling_x);
    double highest = -INFINITY;
    for (size_t i = 0; i < spots.count; i++) {
        answers->is_on_frontier[spots.items[i].pool->index] = spots.items[i].y > highest;
        highest = fmax(highest, spots.items[i].y);
    }
}

void frontier_find(Analysis *analysis, Answers *answers, const Equipment *equipment) {
    const Runs *runs = analysis->runs;
    bool is_wanted = runs->is_campaign || analysis->options->axes;
    if (!is_wanted || analysis->options->task != TASK_REPORT) {
        return;
    }
    for (size_t i = 0; i < runs->pools.count; i++) {
        add_rates(analysis, runs->pools.items[i],
                  equipment[runs->pools.items[i]->setup->index].gpus);
    }
    choose_axes(analysis, answers->axes);
    answers->is_on_frontier = ARENA_ARRAY(analysis->arena, bool, runs->pools.count);
    for (size_t i = 0; answers->axes[0].metric && i < runs->facets.count; i++) {
        mark_frontier(analysis->arena, answers, &runs->facets.items[i]->pools);
    }
}
