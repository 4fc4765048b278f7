/* When each run was made, and with which commit. */
#include "campaign/timeline.h"

#include "base/sort.h"
#include "base/text.h"
#include "campaign/steps.h"
#include "caveats/history.h"

#include <math.h>
#include <string.h>

/* What the run records comes first, then its file's name, then its folders. */
static DateMatch date_of(const Run *run, unsigned order) {
    const char *stated = run_text(run, FIELD_DATE);
    const char *path = run->population->source->name;
    DateMatch match = stated ? date_parse(stated, strlen(stated), order) : (DateMatch){0};
    if (match.kind == DATE_NONE && stated) {
        match = date_find(stated, order);
    }
    if (match.kind == DATE_NONE) {
        match = date_find(text_base_name(path), order);
    }
    return match.kind == DATE_NONE ? date_find(path, order) : match;
}

static double span_in_days(const RunList *runs, unsigned order) {
    double first = INFINITY;
    double last = -INFINITY;
    for (size_t i = 0; i < runs->count; i++) {
        DateMatch match = date_of(runs->items[i], order);
        if (match.kind == DATE_FOUND) {
            first = fmin(first, (double)date_days(match.date));
            last = fmax(last, (double)date_days(match.date));
        }
    }
    return last - first;
}

/* A word of 7 to 40 hexadecimal digits, with both letters and numbers among them. */
static const char *commit_in(Arena *arena, const char *path) {
    enum {
        SHORTEST = 7,
        LONGEST = 40
    };
    for (const char *word = path; *word != '\0';) {
        size_t size = strcspn(word, "-_./ @+=");
        bool is_hash = size >= SHORTEST && size <= LONGEST &&
                       strspn(word, "0123456789abcdef") == size &&
                       strspn(word, "0123456789") < size && strspn(word, "abcdef") < size;
        if (is_hash) {
            return text_copy_size(arena, word, size);
        }
        word += size + (word[size] != '\0');
    }
    return NULL;
}

static void set_moment(Arena *arena, Run *run, Date date) {
    Moment *moment = ARENA_NEW(arena, Moment);
    *moment = (Moment){date, run_text(run, FIELD_COMMIT)};
    if (!moment->commit) {
        moment->commit = commit_in(arena, run->population->source->name);
    }
    run->moment = moment;
}

/* Where no date shows the order of day and month, a history takes the one that puts its runs
 * closer together, and says so. Where the dates show both orders, those in doubt stay undated. */
void moments_find(Table *table) {
    const RunList *runs = &table->campaign->runs;
    unsigned order = DATE_ORDER_UNKNOWN;
    bool has_doubt = false;
    for (size_t i = 0; i < runs->count; i++) {
        DateMatch match = date_of(runs->items[i], DATE_ORDER_UNKNOWN);
        order |= match.shows;
        has_doubt |= match.kind == DATE_AMBIGUOUS;
    }
    bool is_presumed = has_doubt && order == DATE_ORDER_UNKNOWN;
    if (is_presumed) {
        bool is_day_first =
            span_in_days(runs, DATE_DAY_FIRST) <= span_in_days(runs, DATE_MONTH_FIRST);
        order = is_day_first ? DATE_DAY_FIRST : DATE_MONTH_FIRST;
    }
    Caveat doubt = {.type = &CAVEAT_ORDER_OF_DATES_PRESUMED,
                    .arguments = {order == DATE_DAY_FIRST ? "day" : "month"}};
    for (size_t i = 0; i < runs->count; i++) {
        Run *run = runs->items[i];
        DateMatch match = date_of(run, order);
        if (match.kind == DATE_FOUND) {
            set_moment(table->arena, run, match.date);
        }
        if (table->model->options->task != TASK_HISTORY) {
            continue;
        }
        if (run->moment && !run_factor(run, FIELD_DATE)) {
            Fact named = {FIELD_DATE, date_text(table->arena, match.date),
                          .origin = FACT_FROM_PATH};
            model_add_fact(table->model, run->population->source, run->population, named);
        }
        if (is_presumed) {
            model_add_caveat(table->model, run->population->source, run->population, doubt);
        }
    }
}

static int compare_in_time(const void *a, const void *b) {
    int64_t one = date_seconds((*(Run *const *)a)->moment->date);
    int64_t other = date_seconds((*(Run *const *)b)->moment->date);
    return (one > other) - (one < other);
}

const Factor *run_passing(const Run *run, const char *name) {
    for (size_t i = 0; i < run->passing.count; i++) {
        if (text_equal(run->passing.items[i].name, name)) {
            return &run->passing.items[i];
        }
    }
    return NULL;
}

static const char *version_of(const Run *run) {
    const Factor *version = run_passing(run, FIELD_ENGINE_VERSION);
    return version ? version->text : NULL;
}

static bool share_day(const Run *one, const Run *other) {
    return date_days(one->moment->date) == date_days(other->moment->date);
}

/* Runs that span only a few days are told apart by their times. */
static bool share_night(const Run *one, const Run *other, bool spans_days) {
    return (spans_days ? share_day(one, other) : compare_in_time(&one, &other) == 0) &&
           text_equal(one->moment->commit, other->moment->commit) &&
           text_equal(version_of(one), version_of(other));
}

NightList nights_of(Arena *arena, RunList runs) {
    RunList dated = {0};
    for (size_t i = 0; i < runs.count; i++) {
        if (runs.items[i]->moment) {
            LIST_PUSH(arena, &dated, runs.items[i]);
        }
    }
    sort_stable(arena, dated.items, dated.count, sizeof(Run *), compare_in_time);
    size_t days = 0;
    for (size_t i = 0; i < dated.count; i++) {
        days += i == 0 || !share_day(dated.items[i - 1], dated.items[i]);
    }
    NightList nights = {0};
    for (size_t i = 0; i < dated.count; i++) {
        if (i == 0 ||
            !share_night(dated.items[i - 1], dated.items[i], days >= HISTORY_LEAST_DAYS)) {
            LIST_PUSH(arena, &nights, (Night){{.items = &dated.items[i]}, dated.items[i]->moment});
        }
        nights.items[nights.count - 1].runs.count++;
    }
    return nights;
}

void diary_add(Arena *arena, Diary *diary, const char *series_key, Date date) {
    const char *entry = text_format(arena, "%lld %s", (long long)date_days(date), series_key);
    if (map_get(&diary->entries, entry)) {
        return;
    }
    map_put(arena, &diary->entries, entry, diary);
    size_t *days = map_get(&diary->days_by_series, series_key);
    if (!days) {
        days = ARENA_NEW(arena, size_t);
        map_put(arena, &diary->days_by_series, text_copy(arena, series_key), days);
    }
    (*days)++;
    diary->most_days = *days > diary->most_days ? *days : diary->most_days;
}
