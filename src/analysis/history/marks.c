/* What changed beside the figures: within a line, and from one line to the next. */
#include "analysis/history/steps.h"
#include "base/sort.h"
#include "base/text.h"

enum {
    LONGEST_TEXT = 60,
    MOST_RIVALS = 16 /* of the lines that began before one, so many may be its predecessor */
};

static Mark mark_of(Arena *arena, size_t night, const char *name, const char *from,
                    const char *to) {
    return (Mark){night, text_spaced(arena, name),
                  from ? text_shortened(arena, from, LONGEST_TEXT) : "not recorded",
                  to ? text_shortened(arena, to, LONGEST_TEXT) : "not recorded"};
}

/* One mark a night: the weightiest factor stands for all. A run's own name is no change. */
void line_find_marks(Arena *arena, Line *line) {
    Map latest = {0};
    for (size_t i = 0; i < line->nights.count; i++) {
        FactorList passing = line->nights.items[i].runs.items[0]->passing;
        const Factor *changed = NULL;
        const char *from = NULL;
        for (size_t k = 0; k < passing.count; k++) {
            Factor *factor = &passing.items[k];
            const Factor *old = map_get(&latest, factor->name);
            if (old && !text_equal(old->text, factor->text) && factor->weight > WEIGHT_NAME &&
                (!changed || factor->weight > changed->weight)) {
                changed = factor;
                from = old->text;
            }
            map_put(arena, &latest, factor->name, factor);
        }
        if (changed) {
            LIST_PUSH(arena, &line->marks, mark_of(arena, i, changed->name, from, changed->text));
        }
    }
}

static int64_t start_of(const Line *line) {
    return date_seconds(line->nights.items[0].moment->date);
}

static int64_t end_of(const Line *line) {
    return date_seconds(line->nights.items[line->nights.count - 1].moment->date);
}

static int compare_by_start(const void *a, const void *b) {
    int64_t one = start_of(*(Line *const *)a);
    int64_t other = start_of(*(Line *const *)b);
    return (one > other) - (one < other);
}

static Mark difference_between(Arena *arena, const Line *old, const Line *line) {
    const Workload *before = old->repeats->cell->workload;
    const Workload *after = line->repeats->cell->workload;
    if (before != after) {
        return mark_of(arena, 0, FIELD_WORKLOAD, before->name, after->name);
    }
    const char *from = run_text(old->repeats->runs.items[0], FIELD_HARDWARE);
    const char *to = run_text(line->repeats->runs.items[0], FIELD_HARDWARE);
    if (!text_equal(from, to)) {
        return mark_of(arena, 0, FIELD_HARDWARE, from, to);
    }
    return mark_of(arena, 0, "set-up", old->repeats->setup->name, line->repeats->setup->name);
}

typedef LIST(Line *) LineList;

/* Among lines that began earlier and are alike but for one thing, the last to have ended. */
static void follow_on(Arena *arena, const LineList *earlier, Line *line) {
    Line *old = NULL;
    for (size_t i = earlier->count; i-- > 0 && earlier->count - i <= MOST_RIVALS;) {
        Line *rival = earlier->items[i];
        if (!rival->successor && rival->nights.count >= LEVEL_LEAST_POINTS &&
            end_of(rival) < start_of(line) && (!old || end_of(rival) > end_of(old))) {
            old = rival;
        }
    }
    if (old && !line->predecessor) {
        old->successor = line;
        line->predecessor = old;
        line->succession = difference_between(arena, old, line);
    }
}

static void follow_in_family(Arena *arena, Map *families, const char *key, Line *line) {
    LineList *family = map_get(families, key);
    family = family ? family : ARENA_NEW(arena, LineList);
    map_put(arena, families, key, family);
    follow_on(arena, family, line);
    LIST_PUSH(arena, family, line);
}

void lines_find_successions(Arena *arena, History *history) {
    size_t count = history->lines.count;
    Line **lines = arena_copy(arena, history->lines.items, count, sizeof(Line *));
    sort_stable(arena, lines, count, sizeof(Line *), compare_by_start);
    Map families = {0};
    Map told = {0};
    for (size_t i = 0; i < count; i++) {
        const Setup *setup = lines[i]->repeats->setup;
        const Cell *cell = lines[i]->repeats->cell;
        follow_in_family(
            arena, &families,
            text_format(arena, "cell %zu %s", cell->index, setup->model ? setup->model : ""),
            lines[i]);
        follow_in_family(
            arena, &families,
            text_format(arena, "set-up %zu %s", setup->index, labels_key(arena, cell->load)),
            lines[i]);
        const Mark *mark = &lines[i]->succession;
        const char *key = mark->name ? text_format(arena, "%s\n%s", mark->from, mark->to) : NULL;
        if (key && !map_get(&told, key)) {
            map_put(arena, &told, key, lines[i]);
            LIST_PUSH(arena, &history->successors, lines[i]);
        }
    }
}
