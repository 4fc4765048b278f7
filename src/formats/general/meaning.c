/* What a key says of the number under it: its name in words, its unit and its statistic. */
#include "base/text.h"
#include "formats/general/general.h"

#include <string.h>

enum {
    LONGEST_TITLE = 120
};

#define ACRONYMS                                                                                   \
    "ttft tpot itl tbt e2e gpu cpu kv tp pp mtp vram ram id url api http slo qps rps utc cuda "    \
    "fp4 fp8 fp16 bf16 sha256 json llm"
#define LIST_WORDS "values value samples all list raw"
#define SPREAD_WORDS "std stddev stdev sd"
/* With one of these, a unit in the key is not the number's own: "timeout_ms_count". */
#define UNITLESS_WORDS "count n num number ratio fraction share speedup factor variance var"
#define LABEL_WORDS "id seed port pid version revision commit year timestamp ts epoch unix at date"
#define DIFFERENCE_WORDS                                                                           \
    "delta diff difference change gain offset error bias skew drift slack margin headroom "        \
    "overhead saved savings residual minus vs improvement"
#define RESULT_WORDS "ttft tpot itl e2e latency prefill decode output throughput"
#define SETTING_WORDS "timeout interval budget target limit threshold slo policy"

/* Any other key is shown as it is written. */
static bool is_plain(const char *key) {
    size_t run = 0;
    for (const char *at = key; *at != '\0'; at++) {
        run = ascii_is_letter(*at) || ascii_is_digit(*at) ? run + 1 : 0;
        if (run >= WORD_SIZE || (run == 0 && *at != '_')) {
            return false;
        }
    }
    size_t count = words_of(key).count;
    return count > 0 && count < WORDS_MOST;
}

static const char *title_of(Arena *arena, Words words) {
    for (size_t i = 0; i < words.count; i++) {
        bool is_acronym = text_is_one_of(words.items[i], ACRONYMS);
        for (char *at = words.items[i]; is_acronym && *at != '\0'; at++) {
            *at = ascii_is_letter(*at) ? (char)(*at - 'a' + 'A') : *at;
        }
    }
    return text_copy(arena, words_join(&words, ' ').text);
}

/* "requests_over_2_seconds" counts requests. */
static bool has_threshold(const Words *words) {
    for (size_t i = 0; i + 1 < words->count; i++) {
        if (ascii_is_digit(words->items[i][0]) && key_unit_of_time(words->items[i + 1])) {
            return true;
        }
    }
    return false;
}

static const Unit *take_unit(Words *words) {
    Words rest = *words;
    const Unit *unit = key_unit_take(&rest);
    bool is_share = unit && text_equal(unit->symbol, "%");
    if (!is_share && (words_include(words, UNITLESS_WORDS) || has_threshold(words))) {
        return NULL;
    }
    *words = rest;
    return unit;
}

static const char *stat_of(const char *word) {
    static const char *const SPELLINGS[][2] = {{"p50", "median"},
                                               {"mean", "mean avg average"},
                                               {"min", "min minimum"},
                                               {"max", "max maximum"},
                                               {"sum", "sum"}};
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        if (text_is_one_of(word, SPELLINGS[i][1])) {
            return SPELLINGS[i][0];
        }
    }
    Statistic statistic;
    bool is_percentile =
        statistic_from_name(word, &statistic) && statistic.kind == STATISTIC_PERCENTILE;
    return is_percentile ? word : NULL;
}

static bool is_digits(const char *word) {
    return *word != '\0' && strspn(word, "0123456789") == strlen(word);
}

/* "p99_9" is the 99.9th percentile. */
static void join_decimals(Words *words) {
    for (size_t i = 0; i + 1 < words->count; i++) {
        if (text_equal(words->items[i], "p99") && is_digits(words->items[i + 1]) &&
            strlen(words->items[i + 1]) <= 2) {
            words->items[i][strlen("p99")] = '.';
            memcpy(words->items[i] + strlen("p99."), words->items[i + 1], sizeof "99");
            words_remove(words, i + 1, 1);
        }
    }
}

static void find_stat(Arena *arena, KeyMeaning *meaning, Words words) {
    for (size_t i = words.count; i > 0 && !meaning->stat; i--) {
        if (text_is_one_of(words.items[i - 1], LIST_WORDS)) {
            meaning->takes_outer_unit = true;
            words_remove(&words, i - 1, 1);
            break;
        }
        meaning->stat = text_copy(arena, stat_of(words.items[i - 1]));
        if (meaning->stat) {
            meaning->leads_with_stat = i == 1 && words.count > 1;
            meaning->takes_outer_unit = !meaning->leads_with_stat;
            words_remove(&words, i - 1, 1);
        }
    }
    meaning->stem = text_copy(arena, words_join(&words, '_').text);
}

static Interest interest_of(const Words *words, const Unit *unit) {
    if (!unit || words_include(words, SETTING_WORDS)) {
        return INTEREST_NONE;
    }
    if (!key_unit_is_time(unit) && !text_ends_with(unit->symbol, "/s")) {
        return INTEREST_AMOUNT;
    }
    return words_include(words, RESULT_WORDS) ? INTEREST_SERVING : INTEREST_SPEED;
}

static KeyMeaning meaning_of(Arena *arena, const char *key) {
    Words all = words_of(key);
    join_decimals(&all);
    Words words = all;
    KeyMeaning meaning = {.unit = take_unit(&words)};
    meaning.full_title =
        is_plain(key) ? title_of(arena, all) : text_shortened(arena, key, LONGEST_TITLE);
    meaning.title = is_plain(key) && words.count > 0 ? title_of(arena, words) : meaning.full_title;
    find_stat(arena, &meaning, all);
    meaning.takes_outer_unit = (meaning.takes_outer_unit || words_include(&all, SPREAD_WORDS)) &&
                               !words_include(&all, UNITLESS_WORDS " tokens");
    meaning.is_label = text_is_one_of(words_from_end(&words, 0), LABEL_WORDS);
    meaning.may_be_negative = words_include(&all, DIFFERENCE_WORDS);
    meaning.interest = interest_of(&all, meaning.unit);
    return meaning;
}

static const Json *nearest_member(const Json *node) {
    while (node && !json_key(node)) {
        node = json_parent(node);
    }
    return node;
}

const KeyMeaning *general_meaning(General *general, const Json *node) {
    Arena *scratch = general->reader->scratch;
    const Json *member = nearest_member(node);
    const char *key = member ? json_key(member) : "value";
    KeyMeaning *meaning = map_get(&general->meanings, key);
    if (!meaning) {
        meaning = ARENA_NEW(scratch, KeyMeaning);
        *meaning = meaning_of(scratch, key);
        map_put(scratch, &general->meanings, key, meaning);
    }
    return meaning;
}

const Unit *general_unit(General *general, const Json *node) {
    const KeyMeaning *meaning = general_meaning(general, node);
    const Json *outer = nearest_member(json_parent(nearest_member(node)));
    if (meaning->unit || !meaning->takes_outer_unit || !outer) {
        return meaning->unit;
    }
    return general_meaning(general, outer)->unit;
}

bool general_is_number_list(const Json *node) {
    if (json_type(node) != JSON_ARRAY || json_is_number_array(node)) {
        return json_is_number_array(node);
    }
    for (size_t i = 0; i < json_count(node); i++) {
        const Json *item = json_peek_at(node, i);
        if (json_type(item) != JSON_NULL && !json_is_number(item)) {
            return false;
        }
    }
    return json_count(node) > 0;
}
