/* What the words round a number say of a measure, and of a subject. */
#include "analysis/write_up/match.h"
#include "base/text.h"

#include <string.h>

/* People write ITL for TPOT, and the reverse. */
static unsigned loosely(unsigned topics) {
    return topics & (TOPIC_TPOT | TOPIC_ITL) ? topics | TOPIC_TPOT | TOPIC_ITL : topics;
}

static bool differ_in(unsigned kinds, unsigned named, unsigned own) {
    return (named & kinds) && (own & kinds) && !(named & own & kinds);
}

static bool names_other_metric(const Measure *measure, const Gist *gist) {
    bool is_token_rate = unit_dimension(measure->unit) == DIMENSION_TOKEN_RATE;
    bool may_mean_lengths = (gist->topics & TOPIC_LENGTH) != 0;
    return differ_in(TOPICS_OF_LATENCY, loosely(gist->topics), measure->topics) ||
           differ_in(TOPICS_OF_LATENCY | TOPIC_THROUGHPUT, loosely(gist->topics),
                     measure->topics) ||
           differ_in(TOPIC_SUCCEEDED | TOPIC_FAILED, gist->topics, measure->topics) ||
           (is_token_rate && !may_mean_lengths &&
            differ_in(TOPICS_OF_SIDE, gist->topics, measure->topics));
}

static size_t shared_words(const TextList *own, const TextList *said) {
    size_t count = 0;
    for (size_t i = 0; i < own->count; i++) {
        count += text_list_contains(said, own->items[i]);
    }
    return count;
}

Fit measure_fit(const Measure *measure, const Gist *gist) {
    unsigned shared = loosely(gist->topics) & measure->topics;
    unsigned telling = measure->topics & TOPICS_OF_METRIC ? TOPICS_OF_METRIC : ~0U;
    telling |= unit_is_rate(measure->unit) ? TOPICS_OF_SIDE | TOPIC_PER_USER : 0;
    Fit fit = {.names_stat = measure->stat && text_list_contains(&gist->stats, measure->stat)};
    fit.names_metric = (shared & telling) || shared_words(&measure->gist.words, &gist->words) > 0;
    fit.is_loose =
        (shared & TOPICS_OF_LATENCY) && !(gist->topics & measure->topics & TOPICS_OF_LATENCY);
    bool names_other_stat = measure->stat && gist->stats.count > 0 && !fit.names_stat;
    fit.conflicts = names_other_stat || names_other_metric(measure, gist);
    return fit;
}

bool measure_is_named(const Measure *measure, const Gist *gist, const TextUnit *unit) {
    unsigned said = gist->topics;
    if (unit_dimension(unit) == DIMENSION_TOKEN_RATE) {
        said |= TOPIC_THROUGHPUT | (said & TOPICS_OF_SIDE ? 0 : TOPIC_OUTPUT);
    } else if (unit_dimension(unit) == DIMENSION_REQUEST_RATE) {
        said |= TOPIC_REQUESTS;
    }
    said |= said & TOPICS_OF_LATENCY ? TOPIC_LATENCY : 0;
    unsigned of_share = TOPIC_PER_USER | TOPIC_PER_GPU;
    const TextList *words = &measure->gist.words;
    bool has_stat = measure->stat
                        ? gist->stats.count == 1 && text_equal(gist->stats.items[0], measure->stat)
                        : gist->stats.count == 0;
    return has_stat && (measure->gist.topics || words->count > 0) &&
           !(measure->gist.topics & ~said) && !(said & of_share & ~measure->topics) &&
           shared_words(words, &gist->words) == words->count;
}

Naming naming_new(Arena *arena, const Evidence *evidence) {
    return (Naming){.evidence = evidence,
                    .by_subject = ARENA_ARRAY(arena, uint64_t, evidence->subjects.count)};
}

static void mention(Naming *naming, const char *word, size_t position) {
    const SubjectList *named = map_get(&naming->evidence->subjects_by_word, word);
    if (!named || named->count == naming->evidence->subjects.count) {
        return;
    }
    uint64_t bit = (uint64_t)1 << position;
    for (size_t i = 0; i < named->count; i++) {
        naming->by_subject[named->items[i]->index] |= bit;
    }
    naming->mentioned |= bit;
}

void naming_read(Naming *naming, const Gist *gist) {
    if (naming->gist == gist) {
        return;
    }
    size_t count = naming->evidence->subjects.count;
    if (naming->mentioned) {
        memset(naming->by_subject, 0, count * sizeof *naming->by_subject);
    }
    *naming =
        (Naming){.evidence = naming->evidence, .gist = gist, .by_subject = naming->by_subject};
    for (size_t i = 0; i < gist->words.count; i++) {
        mention(naming, gist->words.items[i], i);
    }
    for (size_t i = 0; i < gist->loads.count; i++) {
        mention(naming, gist->loads.items[i], gist->words.count + i);
    }
    for (size_t i = 0; naming->mentioned && i < count; i++) {
        naming->is_of_one |= naming->by_subject[i] == naming->mentioned;
    }
}

size_t naming_count(const Naming *naming, const Subject *subject) {
    size_t count = 0;
    for (uint64_t bits = naming->by_subject[subject->index]; bits; bits &= bits - 1) {
        count++;
    }
    return count;
}

static bool has_load_like(const TextList *loads, const char *load) {
    for (size_t i = 0; i < loads->count; i++) {
        if (load_is_like(loads->items[i], load)) {
            return true;
        }
    }
    return false;
}

static bool shares_load_like(const TextList *said, const TextList *own, const char *load) {
    for (size_t i = 0; i < said->count; i++) {
        if (load_is_like(said->items[i], load) && text_list_contains(own, said->items[i])) {
            return true;
        }
    }
    return false;
}

/* A rate that no run was offered may be one that was achieved. */
bool naming_excludes_by_load(const Naming *naming, const Subject *subject) {
    const TextList *said = &naming->gist->loads;
    for (size_t i = 0; i < said->count; i++) {
        const char *load = said->items[i];
        bool is_surely_load =
            !text_starts_with(load, "rate") || map_get(&naming->evidence->subjects_by_word, load);
        if (is_surely_load && has_load_like(&subject->loads, load) &&
            !shares_load_like(said, &subject->loads, load)) {
            return true;
        }
    }
    return false;
}

bool naming_prefers_another(const Naming *naming, const Subject *subject) {
    return naming->is_of_one && naming->by_subject[subject->index] != naming->mentioned;
}

bool has_strange_words(const Evidence *evidence, const Gist *gist) {
    for (size_t i = 0; i < gist->words.count; i++) {
        const char *word = gist->words.items[i];
        if (!map_get(&evidence->subjects_by_word, word) &&
            !map_get(&evidence->measure_words, word)) {
            return true;
        }
    }
    return false;
}

size_t naming_peers(const Naming *naming, const Subject *subject) {
    const Evidence *evidence = naming->evidence;
    uint64_t own = naming->by_subject[subject->index];
    size_t count = 0;
    for (size_t i = 0; own && i < evidence->subjects.count; i++) {
        const Subject *other = evidence->subjects.items[i];
        count += other->family == other && !other->is_part && (naming->by_subject[i] & own) == own;
    }
    return own ? count + (count == 0) : evidence->family_count;
}

bool naming_rejects(const Naming *naming, const Subject *subject) {
    return naming_excludes_by_load(naming, subject) || naming_prefers_another(naming, subject);
}
