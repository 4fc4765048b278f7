/* inference-perf's records do not name their stage. But its stages run one after another, so in the
 * order of their starts the first so many requests are the first stage's. */
#include "base/sort.h"
#include "base/text.h"
#include "formats/harness/run.h"
#include "formats/harness/settle.h"
#include "formats/readers/inference_perf/parts.h"

#include <math.h>
#include <string.h>

typedef struct Start {
    double time;
    size_t row;
} Start;

static int compare_starts(const void *a, const void *b) {
    double difference = ((const Start *)a)->time - ((const Start *)b)->time;
    return (difference > 0) - (difference < 0);
}

/* "stage_2" before "stage_10". */
static int compare_stages(const void *a, const void *b) {
    const char *one = (*(Population *const *)a)->source->name;
    const char *other = (*(Population *const *)b)->source->name;
    return strlen(one) != strlen(other) ? (strlen(one) > strlen(other) ? 1 : -1)
                                        : strcmp(one, other);
}

static size_t size_of(const Population *stage) {
    double size = stage->counts.ok + fmax(stage->counts.failed, 0);
    return size > 0 && size < (double)UINT32_MAX ? (size_t)size : 0;
}

/* Each stage must have ended before the next began, and together they must take every row. */
static bool stages_fit(const Population *all, const Start *starts, PopulationList stages) {
    const Series *e2e = population_series(all, METRIC_E2E.key);
    size_t first = 0;
    double end = -INFINITY;
    for (size_t i = 0; i < stages.count; i++) {
        size_t size = size_of(stages.items[i]);
        if (size == 0 || size > all->row_count - first || !(starts[first].time >= end)) {
            return false;
        }
        for (size_t k = first; k < first + size; k++) {
            end = fmax(end, starts[k].time + series_at(e2e, starts[k].row));
        }
        first += size;
    }
    return first == all->row_count;
}

static void slice_series(Arena *arena, Population *part, const Series *whole) {
    const size_t *rows = part->row_numbers;
    Series *own = NULL;
    if (whole->is_aligned) {
        own = population_add_series(arena, part, whole->metric);
        for (size_t i = 0; i < part->row_count; i++) {
            own->values[i] = whole->values[rows[i]];
        }
    } else {
        size_t *starts = ARENA_ARRAY(arena, size_t, part->row_count + 1);
        for (size_t i = 0; i < part->row_count; i++) {
            starts[i + 1] = starts[i] + whole->row_starts[rows[i] + 1] - whole->row_starts[rows[i]];
        }
        own = population_add_unordered(arena, part, whole->metric, starts[part->row_count]);
        own->row_starts = starts;
        for (size_t i = 0; i < part->row_count; i++) {
            for (size_t k = starts[i]; k < starts[i + 1]; k++) {
                own->values[k] = whole->values[whole->row_starts[rows[i]] + k - starts[i]];
            }
        }
    }
    own->is_audit_only = whole->is_audit_only;
    own->gap = whole->gap;
}

static void give_records(Model *model, Population *stage, const Population *all,
                         const Start *starts) {
    Arena *arena = model->arena;
    Population *part = model_add_population(model, all->source, POPULATION_RUN, all->pointer);
    const Series *e2e = population_series(all, METRIC_E2E.key);
    size_t *rows = ARENA_ARRAY(arena, size_t, size_of(stage));
    population_add_rows(arena, part, size_of(stage));
    for (size_t i = 0; i < part->row_count; i++) {
        rows[i] = starts[i].row;
        population_set_outcome(arena, part, i, all->outcomes[rows[i]],
                               all->remarks ? all->remarks[rows[i]] : NULL);
        part->duration =
            fmax(part->duration, starts[i].time + series_at(e2e, rows[i]) - starts[0].time);
    }
    part->row_numbers = rows;
    part->row_place = all->row_place;
    for (size_t i = 0; i < all->series.count; i++) {
        if (all->series.items[i]->is_aligned || all->series.items[i]->row_starts) {
            slice_series(arena, part, all->series.items[i]);
        }
    }
    Series *span = population_add_unordered(arena, part, &LIFECYCLE_METRICS[LIFECYCLE_SPAN], 1);
    span->values[0] = part->duration;
    span->is_audit_only = true;
    part->method = all->method;
    part->labels = stage->labels;
    part->counts = population_count_rows(part);
    part->counts.incomplete = NAN;
    part->is_half = true;
    part->summary = stage;
    stage->records = part;
}

static void share_out(Model *model, Arena *scratch, const Population *all) {
    PopulationList stages = {0};
    for (size_t i = 0; i < model->populations.count; i++) {
        Population *run = model->populations.items[i];
        if (is_stage_of(run, all) && run->row_count == 0 && !run->records) {
            LIST_PUSH(scratch, &stages, run);
        }
    }
    if (stages.count < 2) {
        return;
    }
    const Series *arrivals = population_series(all, METRIC_ARRIVAL.key);
    Start *starts = ARENA_ARRAY(scratch, Start, all->row_count);
    for (size_t row = 0; row < all->row_count; row++) {
        starts[row] = (Start){series_at(arrivals, row), row};
    }
    sort_stable(scratch, starts, all->row_count, sizeof *starts, compare_starts);
    sort_stable(scratch, stages.items, stages.count, sizeof(Population *), compare_stages);
    if (!stages_fit(all, starts, stages)) {
        return;
    }
    for (size_t i = 0; i < stages.count; i++) {
        give_records(model, stages.items[i], all, starts);
        starts += size_of(stages.items[i]);
    }
}

void settle_stage_records(Model *model) {
    Arena *scratch = arena_child(model->arena);
    size_t count = model->populations.count;
    for (size_t i = 0; i < count; i++) {
        const Population *run = model->populations.items[i];
        if (run->is_overview && population_series(run, LIFECYCLE_METRICS[LIFECYCLE_SPAN].key)) {
            share_out(model, scratch, run);
        }
    }
    arena_release(scratch);
}
