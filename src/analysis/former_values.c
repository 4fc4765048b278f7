/* A figure of 1.0 that still holds is given as it was. Any other is withdrawn, and shows as
 * missing: old notes then open, and yet show no number that is known to be wrong. */
#include "analysis/former_values.h"

#include "base/text.h"
#include "caveats/former.h"
#include "input/private/errors.h"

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
static Value *carry_over(Analysis *analysis, const char *id, const Value *then) {
    Arena *arena = analysis->arena;
    Source *source = source_today(analysis, then->group->source);
    Population *population = ARENA_NEW(arena, Population);
    population->source = source ? source : analysis->model->sources.items[0];
    Group *group = ARENA_NEW(arena, Group);
    *group = (Group){.labels = then->group->labels, .source = population->source};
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

static Value *keep(Analysis *analysis, const char *id, const Value *then, const CaveatType *why) {
    Value *value = carry_over(analysis, id, then);
    value->is_weak = then->is_weak;
    value_warn(analysis, value, (Caveat){.type = why});
    for (size_t i = 0; i < then->caveats.count; i++) {
        value_add_caveat(
            analysis, value,
            caveat_book_copy(&analysis->caveats, value->group->source, then->caveats.items[i]));
    }
    return value;
}

static void withdraw(Analysis *analysis, const char *id, const Value *then) {
    Value *value = carry_over(analysis, id, then);
    value->number = NAN;
    value->missing = "withdrawn";
    value_warn(analysis, value, (Caveat){.type = &CAVEAT_WITHDRAWN_VALUE});
    LIST_PUSH(analysis->arena, &analysis->withdrawn_ids, id);
}

static void adopt(Analysis *analysis, const char *id, const Value *then) {
    Value *renamed = find_renamed(analysis, then);
    if (renamed) {
        map_put(analysis->arena, &analysis->values_by_id, id, renamed);
    } else if (!value_is_known(then)) {
        carry_over(analysis, id, then);
    } else if (then->group->populations.items[0]->kind == POPULATION_OBSERVATION) {
        keep(analysis, id, then, &CAVEAT_FORMER_VALUE);
    } else {
        withdraw(analysis, id, then);
    }
}

/* An id has a dash for each space and each mark of punctuation. */
static const char *class_in_id(Arena *arena, const char *reason) {
    char *text = text_copy_size(arena, reason, strlen(reason));
    for (char *dash = strchr(text, '-'); dash; dash = strchr(dash, '-')) {
        *dash = ' ';
    }
    return error_class(arena, text);
}

/* The count of the error's class, or of all the run's failures if the id does not tell that. */
static void adopt_failures(Analysis *analysis, const Analysis *former, const char *id) {
    static const char LABEL[] = "reason=";
    const char *label = strstr(id, LABEL);
    if (!label || !text_starts_with(id, "failures.count@")) {
        return;
    }
    const char *reason = label + strlen(LABEL);
    const char *class = class_in_id(analysis->arena, reason);
    const Value *any = NULL;
    double of_class = 0;
    double all = 0;
    for (size_t i = 0; i < former->values.count; i++) {
        const Value *value = former->values.items[i];
        const Label *told = labels_find(value->group->labels, "reason");
        if (told && told->text && strncmp(value->id, id, (size_t)(reason - id)) == 0) {
            any = value;
            all += value->number;
            of_class += strstr(told->text, class) ? value->number : 0;
        }
    }
    if (any) {
        Value *count = keep(analysis, id, any, &CAVEAT_FORMER_FAILURES);
        count->number = of_class > 0 ? of_class : all;
        count->is_upper_bound = true;
    }
}

void former_values_adopt(Analysis *analysis, const Analysis *former, const TextList *ids) {
    for (size_t i = 0; i < ids->count; i++) {
        const char *id = ids->items[i];
        const Value *then = analysis_find(former, id);
        if (analysis_find(analysis, id)) {
            continue;
        }
        if (then) {
            adopt(analysis, id, then);
        } else {
            adopt_failures(analysis, former, id);
        }
    }
    analysis_number_notes(analysis);
}
