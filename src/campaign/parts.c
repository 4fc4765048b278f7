/* One run often leaves several files, and may be given twice. It counts once. */
#include "base/number.h"
#include "base/text.h"
#include "campaign/steps.h"
#include "caveats/grouping.h"

#include <math.h>
#include <string.h>

enum {
    LEAST_AGREEING_FIGURES = 2,
    LEAST_COPIED_REQUESTS = 5,
    MOST_LOOKALIKES = 16
};

/* Console text gives two decimals. */
static const double SAME_FIGURE = 0.0051;

static bool is_given_twice(Table *table, Map *by_bytes, Source *source) {
    const char *key = text_format(table->arena, "%d %s", source->role, source->sha256.hex);
    Source *original = map_get(by_bytes, key);
    if (!original) {
        map_put(table->arena, by_bytes, key, source);
        return false;
    }
    model_add_caveat(
        table->model, original, NULL,
        (Caveat){.type = &CAVEAT_DUPLICATE_FILE, .arguments = {source->name, original->name}});
    return true;
}

void parts_find_reported(Table *table) {
    const Model *model = table->model;
    bool may_repeat_files = model->options->task == TASK_CALIBRATE;
    Map by_bytes = {0};
    for (size_t i = 0; i < model->sources.count; i++) {
        Source *source = model->sources.items[i];
        if (source->use != SOURCE_RESULTS ||
            (!may_repeat_files && is_given_twice(table, &by_bytes, source))) {
            continue;
        }
        for (size_t k = 0; k < source->populations.count; k++) {
            Population *run = source->populations.items[k];
            if (run->kind == POPULATION_RUN && !run->records) {
                LIST_PUSH(table->arena, &table->reported, run);
            }
        }
    }
}

/* ---- Copies: a sweep's summary, a log beside its JSON, a result appended twice ---- */

static const Population *stating_part(const Run *run) {
    return run->population->summary ? run->population->summary : run->population;
}

/* Requests that were saved without a summary are known by their first few. */
static const char *fingerprint_of_requests(Arena *arena, const Population *run) {
    if (run->series.count == 0 || run->series.items[0]->count < LEAST_COPIED_REQUESTS) {
        return NULL;
    }
    Buffer key = buffer_new(arena);
    buffer_format(&key, "%d of %zu", run->source->role, run->row_count);
    for (size_t row = 0; row < LEAST_COPIED_REQUESTS; row++) {
        buffer_format(&key, " %s", number_fixed(arena, run->series.items[0]->values[row], 2));
    }
    return buffer_text(&key);
}

static bool have_same_requests(const Population *one, const Population *other) {
    bool is_same = one->row_count >= LEAST_COPIED_REQUESTS && one->row_count == other->row_count &&
                   one->series.count == other->series.count;
    for (size_t i = 0; is_same && i < one->series.count; i++) {
        const Series *own = one->series.items[i];
        const Series *theirs = other->series.items[i];
        is_same = own->count == theirs->count &&
                  (own->count == 0 ||
                   memcmp(own->values, theirs->values, own->count * sizeof(double)) == 0);
    }
    return is_same;
}

/* What a copy in any format has alike. NULL for a run that has none of it. */
static const char *fingerprint(Arena *arena, const Run *run) {
    static const char *const FIGURES[][2] = {
        {"output_throughput", "value"}, {"ttft", "mean"}, {"e2e", "mean"}, {"token_rate", "mean"}};
    for (size_t i = 0; i < COUNT_OF(FIGURES); i++) {
        const Reading *reading =
            population_reading(stating_part(run), FIGURES[i][0], FIGURES[i][1]);
        if (reading && reading->value > 0) {
            return text_format(arena, "%d %zu %s", run->population->source->role, i,
                               number_fixed(arena, reading->value, 2));
        }
    }
    return fingerprint_of_requests(arena, run->population);
}

static bool state_same_figures(const Population *one, const Population *other) {
    size_t agreeing = 0;
    for (size_t i = 0; i < one->readings.count; i++) {
        const Reading *own = &one->readings.items[i];
        const Reading *theirs = population_reading(other, own->metric->key, own->stat);
        if (theirs && fabs(own->value - theirs->value) > SAME_FIGURE) {
            return false;
        }
        agreeing += theirs && own->metric->better != BETTER_NEITHER;
    }
    return agreeing >= LEAST_AGREEING_FIGURES;
}

/* Formats record different things, in different words, so only their loads can disagree. */
static bool are_known_to_differ(Arena *arena, const Run *one, const Run *other) {
    bool is_one_format = one->population->source->format == other->population->source->format;
    DisparityList disparities = runs_differ(arena, one, other);
    for (size_t i = 0; i < disparities.count; i++) {
        const Disparity *disparity = &disparities.items[i];
        bool is_stated_twice = disparity->one && disparity->other;
        if (is_one_format || (is_stated_twice && disparity->role == ROLE_LOAD)) {
            return true;
        }
    }
    for (size_t i = 0; is_one_format && i < one->factors.count; i++) {
        const Factor *own = &one->factors.items[i];
        if (!text_equal(own->text, run_text(other, own->name))) {
            return true;
        }
    }
    return false;
}

/* The fuller one speaks for both. */
static bool is_fuller(const Run *one, const Run *other) {
    const Population *first = one->population;
    const Population *second = other->population;
    if (first->row_count != second->row_count) {
        return first->row_count > second->row_count;
    }
    if (isnan(first->duration) != isnan(second->duration)) {
        return isnan(second->duration);
    }
    return first->source->populations.count < second->source->populations.count;
}

static void note_copy(Table *table, const Run *kept, const Run *copy) {
    const Source *source = copy->population->source;
    Caveat caveat = {.type = &CAVEAT_SAME_RUN, .arguments = {source->name}};
    if (source == kept->population->source) {
        caveat.type = &CAVEAT_RUN_APPENDED_AGAIN;
    }
    caveat.metrics = METRIC_REQUESTS.key;
    LIST_PUSH(table->arena, &table->campaign->asides, (Aside){copy->population, kept->population});
    model_add_caveat(table->model, kept->population->source, kept->population, caveat);
}

/* Returns the one that is the copy, or NULL. */
static Run *meet_lookalikes(Table *table, RunList *kept, Run *run) {
    for (size_t i = 0; i < kept->count && i < MOST_LOOKALIKES; i++) {
        Run *other = kept->items[i];
        bool is_alike = state_same_figures(stating_part(run), stating_part(other)) ||
                        have_same_requests(run->population, other->population);
        if (is_alike && !are_known_to_differ(table->arena, run, other)) {
            kept->items[i] = is_fuller(run, other) ? run : other;
            Run *copy = kept->items[i] == run ? other : run;
            note_copy(table, kept->items[i], copy);
            return copy;
        }
    }
    LIST_PUSH(table->arena, kept, run);
    return NULL;
}

static void mark_copies(Table *table, bool *is_aside) {
    const RunList *runs = &table->campaign->runs;
    Buckets lookalikes = {0};
    for (size_t i = 0; i < runs->count; i++) {
        const char *key = fingerprint(table->arena, runs->items[i]);
        RunList *kept = key ? map_get(&lookalikes.by_key, key) : NULL;
        const Run *copy = kept ? meet_lookalikes(table, kept, runs->items[i]) : NULL;
        if (copy) {
            is_aside[copy->population->index] = true;
        } else if (key && !kept) {
            buckets_add(table->arena, &lookalikes, key, runs->items[i]);
        }
    }
}

/* ---- Parts of a run: its warm-up, its phases, its adapters, its stages ---- */

/* The folder of the whole run, which for AIPerf's "phases/NAME/" is two above. */
static const char *home_key(Arena *arena, const Source *source) {
    const char *name = text_format(arena, "/%s", source->name);
    const char *phases = strstr(name, "/phases/");
    const char *end = phases ? phases + 1 : text_base_name(name);
    return text_format(arena, "%d %s %.*s", source->role, source->format->id, (int)(end - name),
                       name);
}

static bool is_warm_up(Arena *arena, const Population *run) {
    const char *path = text_lower(arena, text_format(arena, "/%s", run->source->name));
    return strstr(path, "/warmup/") || strstr(path, "/warmup.");
}

static bool is_subset(Arena *arena, const Population *run) {
    const char *name = run->source->name;
    bool is_phase = strstr(text_format(arena, "/%s", name), "/phases/") && run->row_count == 0;
    return is_phase || text_starts_with(text_base_name(name), "adapter_");
}

static void note_part(Table *table, const Run *whole, const Population *part, bool is_warm) {
    Caveat caveat = {.type = is_warm ? &CAVEAT_WARM_UP_FILE : &CAVEAT_PART_OF_RUN};
    caveat.arguments[0] = part->source->name;
    caveat.metrics = METRIC_REQUESTS.key;
    LIST_PUSH(table->arena, &table->campaign->asides, (Aside){part, whole->population});
    model_add_caveat(table->model, whole->population->source, whole->population, caveat);
}

/* A part that is given without its whole is reported like any run. */
static void mark_parts(Table *table, bool *is_aside) {
    Arena *arena = table->arena;
    const RunList *runs = &table->campaign->runs;
    Map wholes = {0};
    Run *any_whole = NULL;
    for (size_t i = runs->count; i > 0; i--) {
        const Population *run = runs->items[i - 1]->population;
        if (!is_aside[run->index] && !is_warm_up(arena, run) && !is_subset(arena, run)) {
            any_whole = runs->items[i - 1];
            map_put(arena, &wholes, home_key(arena, run->source), any_whole);
        }
    }
    for (size_t i = 0; any_whole && i < runs->count; i++) {
        const Population *run = runs->items[i]->population;
        bool is_warm = is_warm_up(arena, run);
        const Run *whole = map_get(&wholes, home_key(arena, run->source));
        if (is_warm || (whole && is_subset(arena, run))) {
            note_part(table, whole ? whole : any_whole, run, is_warm);
            is_aside[run->index] = true;
        }
    }
}

void parts_set_aside(Table *table) {
    RunList *runs = &table->campaign->runs;
    bool *is_aside = ARENA_ARRAY(table->arena, bool, table->model->populations.count);
    if (table->model->options->task != TASK_CALIBRATE) {
        mark_copies(table, is_aside);
    }
    mark_parts(table, is_aside);
    size_t kept = 0;
    for (size_t i = 0; i < runs->count; i++) {
        if (!is_aside[runs->items[i]->population->index]) {
            runs->items[kept++] = runs->items[i];
        }
    }
    runs->count = kept;
}

void parts_mark_stages(Table *table) {
    const RepeatsList *all = &table->campaign->repeats;
    Map overviews = {0};
    for (size_t i = 0; i < table->campaign->runs.count; i++) {
        Population *run = table->campaign->runs.items[i]->population;
        if (run->is_overview) {
            map_put(table->arena, &overviews, home_key(table->arena, run->source), run);
        }
    }
    for (size_t i = 0; i < all->count && overviews.count > 0; i++) {
        const Population *first = all->items[i]->runs.items[0]->population;
        all->items[i]->is_stage =
            !first->is_overview && map_get(&overviews, home_key(table->arena, first->source));
    }
}
