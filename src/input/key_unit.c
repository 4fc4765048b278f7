/* The unit that a key or a column's name states. */
#include "input/key_unit.h"

#include "base/text.h"

enum {
    LONGEST_SPELLING = 3 /* in words */
};

static const Unit UNITS[] = {
    {"tokens_per_second tokens_per_sec tokens_per_s tok_per_s tok_per_sec tok_s toks_s tokens_s "
     "tokens_sec tok_sec",
     "tokens/s", 1, 1},
    {"requests_per_second requests_per_sec requests_per_s req_per_s req_per_sec req_s rps qps",
     "requests/s", 1, 1},
    {"ms msec msecs millis millisecond milliseconds", "ms", 1, 1},
    {"s sec secs second seconds", "ms", 1000, 1},
    {"us µs μs usec usecs micros microsecond microseconds", "ms", 1, 1000},
    {"ns nsec nsecs nanos nanosecond nanoseconds", "ms", 1, 1000 * 1000},
    {"minutes", "ms", 60 * 1000, 1},
    {"percent pct percentage", "%", 1, 1},
    {"bytes", "bytes", 1, 1},
    {"kib", "KiB", 1, 1},
    {"mib", "MiB", 1, 1},
    {"gib", "GiB", 1, 1},
    {"mb", "MB", 1, 1},
    {"gb", "GB", 1, 1},
    {"watts", "W", 1, 1},
    {"joules", "J", 1, 1},
    {"mhz", "MHz", 1, 1},
    {"usd", "USD", 1, 1},
};

static const Unit *unit_spelled(const Words *words, size_t first, size_t count) {
    Words part = *words;
    part.count = first + count;
    words_remove(&part, 0, first);
    Phrase spelling = words_join(&part, '_');
    for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
        if (text_is_one_of(spelling.text, UNITS[i].spellings)) {
            return &UNITS[i];
        }
    }
    return NULL;
}

/* "per_second" and "mb_s" are rates, "time_to_second_token" counts, and "us_east" is a place. */
static bool is_lookalike(const Words *words, size_t index) {
    const char *before = index > 0 ? words->items[index - 1] : "";
    const char *after = index + 1 < words->count ? words->items[index + 1] : "";
    bool is_rate = text_is_one_of(before, "per bytes kb mb gb kib mib gib it img ops samples");
    bool is_other_word = text_equal(words->items[index], "second") ||
                         (index == 0 && text_is_one_of(words->items[0], "s us ns"));
    bool leads_rate =
        text_is_one_of(after, "s sec") || (text_equal(after, "per") && index + 2 < words->count &&
                                           text_is_one_of(words->items[index + 2], "s sec second"));
    return is_rate || leads_rate || (is_other_word && *after != '\0');
}

const Unit *key_unit_take(Words *words) {
    for (size_t end = words->count; end > 0; end--) {
        for (size_t count = end < LONGEST_SPELLING ? end : LONGEST_SPELLING; count > 0; count--) {
            const Unit *unit = unit_spelled(words, end - count, count);
            if (unit && (count > 1 || !is_lookalike(words, end - 1))) {
                words_remove(words, end - count, count);
                return unit;
            }
        }
    }
    return NULL;
}

const Unit *key_unit_of_time(const char *text) {
    Words words = words_of(text);
    const Unit *unit = key_unit_take(&words);
    return words.count == 0 && key_unit_is_time(unit) ? unit : NULL;
}

bool key_unit_is_time(const Unit *unit) {
    return unit && text_equal(unit->symbol, "ms");
}
