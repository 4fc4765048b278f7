/* Units as running text spells them, and the conversions between them. */
#include "analysis/write_up/units.h"

#include "base/text.h"
#include "input/key_unit.h"
#include "model/metric.h"

#include <math.h>
#include <string.h>

#define KIBI 1024.0
#define PERCENT 100.0

static const TextUnit UNITS[] = {
    {"ms|msec|millisecond|milliseconds|ms/token|ms/tok|毫秒|ミリ秒|мс", DIMENSION_TIME, 1},
    {"s|sec|secs|second|seconds|s/token|秒|초|сек|sekunden|seconden|secondes|segundos",
     DIMENSION_TIME, 1e3},
    {"us|µs|μs|microseconds|微秒", DIMENSION_TIME, 1e-3},
    {"ns|nanoseconds", DIMENSION_TIME, 1e-6},
    {"min|mins|minute|minutes|minuten|分钟", DIMENSION_TIME, 60e3},
    {"h|hour|hours|小时", DIMENSION_TIME, 3600e3},
    {"tokens/s|token/s|toks/s|tok/s|t/s|tps|tk/s|トークン/s|токенов/с", DIMENSION_TOKEN_RATE, 1},
    {"tokens/min|tok/min|tpm", DIMENSION_TOKEN_RATE, 1 / 60.0},
    {"requests/s|request/s|reqs/s|req/s|r/s|queries/s|rps|qps|请求/s", DIMENSION_REQUEST_RATE, 1},
    {"requests/min|req/min|rpm", DIMENSION_REQUEST_RATE, 1 / 60.0},
    {"%|％|percent|pct", DIMENSION_SHARE, 1},
    {"×|x|times|fold|倍|배|fach", DIMENSION_FACTOR, 1},
    {"tokens|token|tok", DIMENSION_TOKENS, 1},
    {"requests|request|reqs|prompts", DIMENSION_REQUESTS, 1},
    {"bytes", DIMENSION_BYTES, 1},
    {"kB", DIMENSION_BYTES, 1e3},
    {"MB", DIMENSION_BYTES, 1e6},
    {"GB", DIMENSION_BYTES, 1e9},
    {"KiB", DIMENSION_BYTES, 0x1p10},
    {"MiB", DIMENSION_BYTES, 0x1p20},
    {"GiB", DIMENSION_BYTES, 0x1p30},
    {"W|watts", DIMENSION_POWER, 1},
    {"kW", DIMENSION_POWER, 1e3},
    {"J|joules", DIMENSION_ENERGY, 1},
    {"$|usd|dollars", DIMENSION_MONEY, 1},
};

/* The size of the longest of the "|"-separated choices that the text starts with, or 0. */
static size_t choice_size(const char *text, const char *choices) {
    size_t longest = 0;
    while (*choices != '\0') {
        size_t size = strcspn(choices, "|");
        size_t same = 0;
        while (same < size && ascii_lower(text[same]) == choices[same]) {
            same++;
        }
        longest = same == size && size > longest ? size : longest;
        choices += size + (choices[size] == '|');
    }
    return longest;
}

static size_t spelling_size(const char *text, const char *spelling) {
    const char *at = text;
    for (; *spelling != '\0' && *spelling != '|'; spelling++) {
        size_t size = ascii_lower(*at) == ascii_lower(*spelling);
        if (*spelling == '/') {
            size = choice_size(at, "/| / | per |_per_|_|每");
        } else if (*spelling == 's' && at > text && spelling[-1] == '/') {
            size = choice_size(at, "s|sec|second|秒");
        }
        if (size == 0) {
            return 0;
        }
        at += size;
    }
    bool runs_on = ascii_is_letter(at[-1]) && (ascii_is_letter(*at) || ascii_is_digit(*at));
    return runs_on ? 0 : (size_t)(at - text);
}

const TextUnit *unit_at(const char *text, size_t *size) {
    const TextUnit *found = NULL;
    *size = 0;
    for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
        for (const char *spelling = UNITS[i].spellings; spelling;) {
            size_t spelled = spelling_size(text, spelling);
            if (spelled > *size) {
                *size = spelled;
                found = &UNITS[i];
            }
            spelling = strchr(spelling, '|');
            spelling = spelling ? spelling + 1 : NULL;
        }
    }
    return found;
}

static const TextUnit *unit_like(const Unit *key_unit) {
    size_t size;
    const TextUnit *unit = unit_at(key_unit->symbol, &size);
    for (size_t i = 0; key_unit_is_time(key_unit) && i < COUNT_OF(UNITS); i++) {
        if (UNITS[i].dimension == DIMENSION_TIME &&
            UNITS[i].size == key_unit_convert(key_unit, 1)) {
            return &UNITS[i];
        }
    }
    return unit;
}

/* In a name, a bare "min", "s" or "tokens" may be anything. In brackets it is the unit. */
static bool is_plainly_unit(const char *name, const char *at, const TextUnit *unit, size_t size) {
    bool is_bracketed = at > name && strchr("([", at[-1]) && strchr(")],", at[size]);
    bool is_sure_sign = (unsigned char)*at >= 0x80 && !(at > name && (unsigned char)at[-1] >= 0xE0);
    bool is_counted = unit->dimension == DIMENSION_TOKENS || unit->dimension == DIMENSION_REQUESTS;
    bool is_statistic = text_starts_with(at, "min") || text_starts_with(at, "Min");
    return unit_is_rate(unit) || is_sure_sign || (is_bracketed && !is_counted && !is_statistic);
}

const TextUnit *unit_named_in(const char *name) {
    for (const char *at = name; *at != '\0'; at++) {
        size_t size;
        bool starts_word = at == name || !ascii_is_letter(at[-1]) || !ascii_is_letter(*at);
        const TextUnit *unit = starts_word ? unit_at(at, &size) : NULL;
        if (unit && is_plainly_unit(name, at, unit, size)) {
            return unit;
        }
    }
    Words words = words_of(name);
    const Unit *key_unit = key_unit_take(&words);
    return key_unit ? unit_like(key_unit) : NULL;
}

Dimension unit_dimension(const TextUnit *unit) {
    return unit ? unit->dimension : DIMENSION_UNKNOWN;
}

bool unit_is_rate(const TextUnit *unit) {
    return unit_dimension(unit) == DIMENSION_TOKEN_RATE ||
           unit_dimension(unit) == DIMENSION_REQUEST_RATE;
}

bool unit_is_speed(const TextUnit *unit) {
    return unit_is_rate(unit) || unit_dimension(unit) == DIMENSION_TIME;
}

static void add_scale(Scales *scales, double scale) {
    for (size_t i = 0; i < scales->count; i++) {
        if (scales->items[i] == scale) {
            return;
        }
    }
    scales->items[scales->count++] = scale;
}

/* The sizes that a number without a unit may be in, beside that of the other side. */
static Scales usual_sizes(const TextUnit *other) {
    Scales sizes = {{other->size}, 1};
    add_scale(&sizes, 1);
    if (other->dimension == DIMENSION_TIME) {
        add_scale(&sizes, MS_PER_SECOND);
    } else if (other->dimension == DIMENSION_SHARE) {
        add_scale(&sizes, PERCENT);
    }
    return sizes;
}

/* People write GB for GiB. */
static double binary_size(double decimal_size) {
    return decimal_size < MS_PER_SECOND ? 1 : KIBI * binary_size(decimal_size / MS_PER_SECOND);
}

Scales unit_scales(const TextUnit *of_figure, const TextUnit *written) {
    if (!of_figure && !written) {
        return (Scales){{1, MS_PER_SECOND, 1 / MS_PER_SECOND}, 3};
    }
    Scales scales = {0};
    if (!of_figure || !written) {
        Scales sizes = usual_sizes(written ? written : of_figure);
        for (size_t i = 0; i < sizes.count; i++) {
            add_scale(&scales,
                      written ? sizes.items[i] / written->size : of_figure->size / sizes.items[i]);
        }
    } else if (of_figure->dimension == written->dimension) {
        add_scale(&scales, of_figure->size / written->size);
        if (written->dimension == DIMENSION_BYTES) {
            add_scale(&scales, of_figure->size / binary_size(written->size));
        }
    }
    return scales;
}

const char *unit_symbol(Arena *arena, const TextUnit *unit) {
    return text_copy_size(arena, unit->spellings, strcspn(unit->spellings, "|"));
}

const TextUnit *unit_scaled(const TextUnit *unit, double scale) {
    static const double NEGLIGIBLE = 1e-9;
    for (size_t i = 0; unit && i < COUNT_OF(UNITS); i++) {
        if (UNITS[i].dimension == unit->dimension &&
            fabs(UNITS[i].size * scale / unit->size - 1) < NEGLIGIBLE) {
            return &UNITS[i];
        }
    }
    return NULL;
}
