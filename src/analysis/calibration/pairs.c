/* Pairs the replays' requests by index, and reports those that do not pair or do not match. */
#include "analysis/calibration/steps.h"

#include "base/number.h"
#include "base/sort.h"
#include "base/text.h"
#include "caveats/calibration.h"

#include <math.h>

enum {
    MAX_INDEXES_NAMED = 10
};

static const double LIKE_PACE = 1.25;

static const Metric PAIRING = {.key = "pairing", .title = "requests", .unit = "", .is_count = true};

typedef struct Entry {
    double index;
    size_t replay;
    size_t row;
} Entry;

/* The requests with one kind of problem. */
typedef struct Problem {
    size_t count;
    TextList named;
} Problem;

typedef struct Matcher {
    Analysis *analysis;
    const Calibration *calibration;
    Problem unpaired;
    Problem unequal;
} Matcher;

static int by_index(const void *a, const void *b) {
    return compare_numbers(((const Entry *)a)->index, ((const Entry *)b)->index);
}

/* Rows of one index end up together, in the order of their replays. */
static Entry *sorted_entries(Arena *arena, const Calibration *calibration, size_t *count) {
    LIST(Entry) entries = {0};
    for (size_t i = 0; i < calibration->replays.count; i++) {
        const Replay *replay = &calibration->replays.items[i];
        for (size_t row = 0; row < replay->population->row_count; row++) {
            LIST_PUSH(arena, &entries, (Entry){replay_index(replay, row), i, row});
        }
    }
    sort_stable(arena, entries.items, entries.count, sizeof(Entry), by_index);
    *count = entries.count;
    return entries.items;
}

static const char *file_of(const Calibration *calibration, size_t replay) {
    return calibration->replays.items[replay].population->source->name;
}

/* Returns whether there is room to describe it. */
static bool count_problem(const Matcher *matcher, Problem *problem, double index) {
    Arena *arena = matcher->analysis->arena;
    if (++problem->count <= MAX_INDEXES_NAMED) {
        LIST_PUSH(arena, &problem->named,
                  isnan(index) ? "one without an index" : number_exact(arena, index));
    }
    return problem->count <= MAX_MISMATCHES_KEPT;
}

static void describe(const Matcher *matcher, double index, const char *text) {
    LIST_PUSH(matcher->analysis->arena, &matcher->calibration->pairing->mismatches,
              (Mismatch){index, text});
}

static const char *why_unpaired(const Matcher *matcher, const Entry *entries, size_t count) {
    Arena *arena = matcher->analysis->arena;
    const Calibration *calibration = matcher->calibration;
    if (isnan(entries[0].index)) {
        return text_format(arena, "A row of %s has no index",
                           file_of(calibration, entries[0].replay));
    }
    TextList faults = {0};
    size_t next = 0;
    for (size_t replay = 0; replay < calibration->replays.count; replay++) {
        size_t rows = 0;
        for (; next < count && entries[next].replay == replay; next++) {
            rows++;
        }
        const char *file = file_of(calibration, replay);
        if (rows != 1) {
            LIST_PUSH(arena, &faults,
                      rows == 0 ? text_format(arena, "not in %s", file)
                                : text_format(arena, "%zu times in %s", rows, file));
        }
    }
    return text_capitalised(arena, text_list_join(arena, &faults, " and "));
}

static bool is_pair(const Calibration *calibration, const Entry *entries, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (entries[i].replay != i) {
            return false;
        }
    }
    return count == calibration->replays.count;
}

static double tokens_at(const Calibration *calibration, const Entry *entry, const Metric *metric) {
    return replay_at(&calibration->replays.items[entry->replay], metric, entry->row);
}

static bool tokens_differ(const Calibration *calibration, const Entry *pair, const Metric *metric) {
    double fewest = NAN;
    double most = NAN;
    for (size_t i = 0; i < calibration->replays.count; i++) {
        fewest = fmin(fewest, tokens_at(calibration, &pair[i], metric));
        most = fmax(most, tokens_at(calibration, &pair[i], metric));
    }
    return fewest < most;
}

static const char *tokens_text(const Matcher *matcher, const Entry *pair, const Metric *metric) {
    Arena *arena = matcher->analysis->arena;
    TextList counts = {0};
    for (size_t i = 0; i < matcher->calibration->replays.count; i++) {
        const char *tokens =
            number_fixed(arena, tokens_at(matcher->calibration, &pair[i], metric), 0);
        LIST_PUSH(arena, &counts,
                  text_format(arena, "%s in %s", tokens, file_of(matcher->calibration, i)));
    }
    return text_format(arena, "%s differ: %s", text_capitalised(arena, metric->title),
                       text_list_join(arena, &counts, " and "));
}

static void compare_tokens(Matcher *matcher, const Entry *pair) {
    bool in_prompt = tokens_differ(matcher->calibration, pair, &METRIC_INPUT_TOKENS);
    bool in_reply = tokens_differ(matcher->calibration, pair, &METRIC_OUTPUT_TOKENS);
    if (!(in_prompt || in_reply) || !count_problem(matcher, &matcher->unequal, pair->index)) {
        return;
    }
    if (in_prompt) {
        describe(matcher, pair->index, tokens_text(matcher, pair, &METRIC_INPUT_TOKENS));
    }
    if (in_reply) {
        describe(matcher, pair->index, tokens_text(matcher, pair, &METRIC_OUTPUT_TOKENS));
    }
}

static void warn(const Matcher *matcher, Caveat caveat) {
    Analysis *analysis = matcher->analysis;
    const Caveat *added = group_warn(analysis, matcher->calibration->both, caveat);
    LIST_PUSH(analysis->arena, &matcher->calibration->pairing->warnings, added->text);
}

/* "2 requests (4 and 17)". */
static const char *requests_text(Arena *arena, const Problem *problem) {
    bool is_cut = problem->count > problem->named.count;
    return text_format(arena, "%s request%s (%s%s)", number_count(arena, problem->count),
                       problem->count == 1 ? "" : "s",
                       text_list_join(arena, &problem->named, is_cut ? ", " : " and "),
                       is_cut ? " and others" : "");
}

static void warn_of_failures(const Matcher *matcher) {
    Arena *arena = matcher->analysis->arena;
    TextList counts = {0};
    for (size_t i = 0; i < matcher->calibration->replays.count; i++) {
        const Replay *replay = &matcher->calibration->replays.items[i];
        if (value_number(replay->unsuccessful) > 0) {
            const char *lost = number_fixed(arena, replay->unsuccessful->number, 0);
            const char *all = number_fixed(arena, replay->requests->number, 0);
            LIST_PUSH(
                arena, &counts,
                text_format(arena, "%s of %s in %s", lost, all, text_lower(arena, replay->title)));
        }
    }
    if (counts.count > 0) {
        warn(matcher, (Caveat){.type = &CAVEAT_REPLIES_MISSING,
                               .arguments = {text_list_join(arena, &counts, " and ")}});
    }
}

static double arrival_rate(const Replay *replay) {
    return population_arrival_rate(replay->population);
}

static void warn_of_pace(const Matcher *matcher) {
    const Calibration *calibration = matcher->calibration;
    double ratio =
        arrival_rate(calibration_sim(calibration)) / arrival_rate(&calibration->replays.items[0]);
    if (fmax(ratio, 1 / ratio) > LIKE_PACE) {
        Arena *arena = matcher->analysis->arena;
        warn(matcher, (Caveat){.type = &CAVEAT_ARRIVALS_DIFFER,
                               .arguments = {number_significant(arena, ratio, 2)}});
    }
}

static void warn_of_problems(const Matcher *matcher) {
    warn_of_failures(matcher);
    warn_of_pace(matcher);
    Arena *arena = matcher->analysis->arena;
    if (matcher->unpaired.count > 0) {
        warn(matcher, (Caveat){.type = &CAVEAT_UNPAIRED_ROWS,
                               .arguments = {requests_text(arena, &matcher->unpaired)}});
    }
    if (matcher->unequal.count > 0) {
        warn(matcher, (Caveat){.type = &CAVEAT_PAIRED_TOKENS_DIFFER,
                               .arguments = {requests_text(arena, &matcher->unequal)}});
    }
    for (size_t i = 0; i < matcher->calibration->replays.count; i++) {
        const Population *population = matcher->calibration->replays.items[i].population;
        if (!population_series(population, METRIC_REQUEST_INDEX.key)) {
            warn(matcher, (Caveat){.type = &CAVEAT_PAIRED_BY_POSITION});
            break;
        }
    }
}

static const Value *add_count(const Matcher *matcher, const char *stat, size_t count,
                              size_t total) {
    return group_add(matcher->analysis, matcher->calibration->both, &PAIRING, stat, (double)count,
                     (double)total, "requests, matched by index");
}

Pairs pairing_match(Analysis *analysis, Calibration *calibration) {
    Pairing *pairing = calibration->pairing = ARENA_NEW(analysis->arena, Pairing);
    Matcher matcher = {.analysis = analysis, .calibration = calibration};
    Arena *scratch = arena_child(analysis->arena);
    size_t count = 0;
    const Entry *entries = sorted_entries(scratch, calibration, &count);
    Pairs pairs = {.rows = ARENA_ARRAY(analysis->arena, size_t, count)};
    for (size_t start = 0, size = 0; start < count; start += size) {
        const Entry *same = &entries[start];
        for (size = 1; start + size < count && same[size].index == same->index;) {
            size++;
        }
        if (is_pair(calibration, same, size)) {
            compare_tokens(&matcher, same);
            for (size_t i = 0; i < size; i++) {
                pairs.rows[pairs.count * size + i] = same[i].row;
            }
            pairs.count++;
        } else if (count_problem(&matcher, &matcher.unpaired, same->index)) {
            describe(&matcher, same->index, why_unpaired(&matcher, same, size));
        }
    }
    arena_release(scratch);
    warn_of_problems(&matcher);
    size_t total = pairs.count + matcher.unpaired.count;
    pairing->paired = add_count(&matcher, "paired", pairs.count, total);
    pairing->unpaired = add_count(&matcher, "unpaired", matcher.unpaired.count, total);
    pairing->unequal = add_count(&matcher, "tokens_differ", matcher.unequal.count, total);
    return pairs;
}
