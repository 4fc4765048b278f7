/* A figure of 1.0 that still holds is given as it was. Any other is withdrawn, and shows as
 * missing: old notes then open, and yet show no number that is known to be wrong. */
#include "analysis/former_values.h"

#include "base/text.h"
#include "caveats/former.h"

#include <math.h>
#include <string.h>

static void find_wanted(const Analysis *analysis, const inquest_file *file, TextList *ids) {
    Arena *arena = analysis->arena;
    const char *text = text_copy_size(arena, (const char *)file_bytes(file).data, file->size);
    for (const char *open = strstr(text, "{{"); open; open = strstr(open + 2, "{{")) {
        const char *id =
            text_trimmed(arena, text_copy_size(arena, open + 2, strcspn(open + 2, "{}\n")));
        if (strchr(id, '.') && !analysis_find(analysis, id)) {
            LIST_PUSH(arena, ids, id);
        }
    }
}

TextList former_values_wanted(const Analysis *analysis) {
    TextList ids = {0};
    const FileList *files = &analysis->options->files;
    for (size_t i = 0; i < files->count; i++) {
        const inquest_file *file = &files->items[i];
        bool is_markdown = file->role == INQUEST_ROLE_TEMPLATE && text_ends_with(file->name, ".md");
        if (is_markdown || file->role == INQUEST_ROLE_NOTES) {
            find_wanted(analysis, file, &ids);
        }
    }
    return ids;
}

/* NULL if it is no longer read. */
static Source *source_today(const Analysis *analysis, const Source *then) {
    const SourceList *sources = &analysis->model->sources;
    for (size_t i = 0; i < sources->count; i++) {
        if (text_equal(sources->items[i]->name, then->name)) {
            return sources->items[i];
        }
    }
    return NULL;
}

static bool are_same_runs(const PopulationList *now, const PopulationList *then) {
    bool is_same = now->count == then->count;
    for (size_t i = 0; is_same && i < now->count; i++) {
        is_same = text_equal(now->items[i]->source->name, then->items[i]->source->name) &&
                  text_equal(now->items[i]->pointer, then->items[i]->pointer);
    }
    return is_same;
}

static bool is_same_figure(const Value *now, const Value *then) {
    return value_is_known(then) && value_numbers_agree(then->number, now->number) &&
           metric_is(now->metric, then->metric) && text_equal(now->stat, then->stat) &&
           are_same_runs(&now->group->populations, &then->group->populations);
}

/* NULL when there is none. */
static Value *find_renamed(const Analysis *analysis, const Value *then) {
    for (size_t i = 0; i < analysis->values.count; i++) {
        if (is_same_figure(analysis->values.items[i], then)) {
            return analysis->values.items[i];
        }
    }
    return NULL;
}

/* It has no caveats yet, and of its runs it keeps only the file. */
static Value *carry_over(Analysis *analysis, const char *id, const Value *then, Source *source) {
    Arena *arena = analysis->arena;
    Population *population = ARENA_NEW(arena, Population);
    population->source = source;
    Group *group = ARENA_NEW(arena, Group);
    *group = (Group){.labels = then->group->labels, .source = source};
    LIST_PUSH(arena, &group->populations, population);
    Value *value = ARENA_NEW(arena, Value);
    *value = (Value){.id = id,
                     .group = group,
                     .metric = then->metric,
                     .stat = then->stat,
                     .number = then->number,
                     .missing = then->missing,
                     .n = then->n,
                     .interval = interval_none()};
    map_put(arena, &analysis->values_by_id, id, value);
    return value;
}

static void keep(Analysis *analysis, Value *value, const Value *then, const CaveatType *why) {
    value->is_weak = then->is_weak;
    value_warn(analysis, value, (Caveat){.type = why});
    for (size_t i = 0; i < then->caveats.count; i++) {
        value_add_caveat(
            analysis, value,
            caveat_book_copy(&analysis->caveats, value->group->source, then->caveats.items[i]));
    }
}

static void withdraw(Analysis *analysis, Value *value, Caveat why) {
    value->number = NAN;
    value->missing = "withdrawn";
    value_warn(analysis, value, why);
    LIST_PUSH(analysis->arena, &analysis->withdrawn_ids, value->id);
}

/* Every caveat is filed under a source, but a shared note is credited to none. */
static void withdraw_with_file(Analysis *analysis, const char *id, const Value *then) {
    Value *value = carry_over(analysis, id, then, analysis->model->sources.items[0]);
    withdraw(analysis, value,
             (Caveat){.type = &CAVEAT_WITHDRAWN_FILE, .arguments = {then->group->source->name}});
    value->caveats.items[0]->note->is_shared = true;
}

static double count_failures(const PopulationList *runs) {
    double failed = 0;
    for (size_t i = 0; i < runs->count; i++) {
        failed += population_count_rows(runs->items[i]).failed;
    }
    return failed;
}

/* An id has only the start of an error, without its punctuation, and so does not tell the class
 * that the error is counted under now. The count of all failures is a bound whatever that is. */
static void keep_as_bound(Analysis *analysis, Value *value, const Value *then) {
    keep(analysis, value, then, &CAVEAT_FORMER_FAILURES);
    value->number = count_failures(&then->group->populations);
    value->is_upper_bound = true;
}

/* For an id that counts failures by an error's text: another such count of the same runs. */
static const Value *find_other_failures(const Analysis *former, const char *id) {
    static const char LABEL[] = "reason=";
    const char *label = strstr(id, LABEL);
    if (!label || !text_starts_with(id, "failures.count@")) {
        return NULL;
    }
    size_t runs_size = (size_t)(label - id) + strlen(LABEL);
    for (size_t i = 0; i < former->values.count; i++) {
        if (strncmp(former->values.items[i]->id, id, runs_size) == 0) {
            return former->values.items[i];
        }
    }
    return NULL;
}

static void adopt(Analysis *analysis, const char *id, const Value *then, bool is_exact) {
    Value *renamed = is_exact ? find_renamed(analysis, then) : NULL;
    if (renamed) {
        map_put(analysis->arena, &analysis->values_by_id, id, renamed);
        return;
    }
    Source *source = source_today(analysis, then->group->source);
    if (!source) {
        withdraw_with_file(analysis, id, then);
        return;
    }
    Value *value = carry_over(analysis, id, then, source);
    if (!value_is_known(then)) {
        return;
    }
    if (!is_exact) {
        keep_as_bound(analysis, value, then);
    } else if (then->group->populations.items[0]->kind == POPULATION_OBSERVATION) {
        keep(analysis, value, then, &CAVEAT_FORMER_VALUE);
    } else {
        withdraw(analysis, value, (Caveat){.type = &CAVEAT_WITHDRAWN_VALUE});
    }
}

void former_values_adopt(Analysis *analysis, const Analysis *former, const TextList *ids) {
    for (size_t i = 0; i < ids->count; i++) {
        const char *id = ids->items[i];
        const Value *exact = analysis_find(former, id);
        const Value *then = exact ? exact : find_other_failures(former, id);
        if (then && !analysis_find(analysis, id)) {
            adopt(analysis, id, then, exact != NULL);
        }
    }
    analysis_number_notes(analysis);
}
