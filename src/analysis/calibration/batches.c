/* How many requests each replay decoded at a time. */
#include "analysis/calibration/steps.h"

#include "analysis/derive.h"
#include "base/sort.h"

#include <math.h>

static const Metric STEPS = {
    .key = "decode_steps", .title = "decode steps", .unit = "", .is_count = true};
static const Metric SHARE = {.key = "decode_share", .title = "share of decode steps", .unit = "%"};
static const Metric SHARED = {
    .key = "decode_share_above_1", .title = "share of steps with several requests", .unit = "%"};

static const Metric CROWDED = {
    .key = "decode_share_above_4", .title = "share of steps with over four requests", .unit = "%"};

static int by_size(const void *a, const void *b) {
    return compare_numbers(((const BatchBin *)a)->size, ((const BatchBin *)b)->size);
}

static void fill_bins(Arena *arena, const Series *series, Batches *batches) {
    for (size_t i = 0; i < series->count; i++) {
        BatchBin bin = {.size = series->values[i],
                        .steps = series->weights ? series->weights[i] : 1};
        LIST_PUSH(arena, &batches->bins, bin);
    }
    BatchBin *bins = batches->bins.items;
    sort_stable(arena, bins, batches->bins.count, sizeof *bins, by_size);
    size_t last = 0;
    for (size_t i = 1; i < batches->bins.count; i++) {
        if (bins[i].size == bins[last].size) {
            bins[last].steps += bins[i].steps;
        } else {
            bins[++last] = bins[i];
        }
    }
    batches->bins.count = last + 1;
}

static double steps_above(const Batches *batches, double size) {
    double steps = 0;
    for (size_t i = 0; i < batches->bins.count; i++) {
        steps += batches->bins.items[i].size > size ? batches->bins.items[i].steps : 0;
    }
    return steps;
}

void batches_derive(Analysis *analysis, Replay *replay) {
    const Series *series = population_series(replay->steps, METRIC_DECODE_BATCH.key);
    if (!series || series->is_aligned || series->count == 0) {
        group_add(analysis, replay->group, &SHARED, "value", NAN, NAN, NULL);
        return;
    }
    Batches *batches = &replay->batches;
    fill_bins(analysis->arena, series, batches);
    double steps = steps_above(batches, -1);
    Group *group = group_of(analysis, replay->group->labels, replay->steps);
    batches->mixed = derive_from_reading(analysis, group, replay->steps, &METRIC_MIXED_STEPS);
    batches->steps = group_add(analysis, group, &STEPS, "value", steps, steps, "histogram total");
    batches->shared =
        group_add(analysis, group, &SHARED, "value", 100 * steps_above(batches, 1) / steps, steps,
                  "100 steps above 1 / steps");
    batches->crowded =
        group_add(analysis, group, &CROWDED, "value", 100 * steps_above(batches, 4) / steps, steps,
                  "100 steps above 4 / steps");
    batches->largest = group_add(analysis, group, &METRIC_DECODE_BATCH, "max",
                                 batches->bins.items[batches->bins.count - 1].size, steps,
                                 "largest size with a step");
    for (size_t i = 0; i < batches->bins.count; i++) {
        BatchBin *bin = &batches->bins.items[i];
        bin->share =
            group_add(analysis, derive_group(analysis, group, "batch", bin->size), &SHARE, "value",
                      100 * bin->steps / steps, steps, "100 steps of this size / steps");
    }
}
