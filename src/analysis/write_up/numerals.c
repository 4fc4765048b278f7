/* The numbers of a passage, with their signs, units and precision. */
#include "analysis/write_up/post.h"
#include "analysis/write_up/vocabulary.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum {
    GROUP_SIZE = 3,
    MOST_DECIMALS = 15
};

#define SPACES " |" NO_BREAK_SPACE "|\u202f|\u2009"
#define HEDGES                                                                                         \
    "~|≈|∼|～|about|around|roughly|approximately|approx.|nearly|almost|near|circa|ca.|etwa|rund|" \
    "ongeveer|environ|约|約|近|약|около"
#define JOINTS "/|-|–|—|~|～|→|->|to|vs|vs.|and|tot|bis|à|到|至"
#define SPREADS "±|+/-|+-"

/* The size of the longest of the "|"-separated choices that starts at `at`, or 0. */
static size_t size_after(const char *text, size_t at, const char *choices) {
    size_t longest = 0;
    for (size_t size; *choices != '\0'; choices += size + (choices[size] == '|')) {
        size = strcspn(choices, "|");
        longest = size > longest && strncmp(text + at, choices, size) == 0 ? size : longest;
    }
    return longest;
}

/* The same for one that ends there, in any letter case. */
static size_t size_before(const char *text, size_t at, const char *choices) {
    size_t longest = 0;
    for (size_t size; *choices != '\0'; choices += size + (choices[size] == '|')) {
        size = strcspn(choices, "|");
        size_t same = 0;
        while (size <= at && same < size && ascii_lower(text[at - size + same]) == choices[same]) {
            same++;
        }
        longest = same == size && size > longest ? size : longest;
    }
    return longest;
}

static size_t digits_at(const char *text, size_t at) {
    return strspn(text + at, "0123456789");
}

/* Digits with the marks and group gaps between them, and an exponent. */
static size_t digits_end(const char *text, size_t start) {
    size_t end = start + digits_at(text, start);
    bool may_group = end - start <= GROUP_SIZE && text[start] != '0';
    for (;;) {
        size_t gap = may_group ? size_after(text, end, SPACES "|'|’") : 0;
        if (gap > 0 && digits_at(text, end + gap) == GROUP_SIZE) {
            end += gap + GROUP_SIZE;
        } else if ((text[end] == '.' || text[end] == ',') && ascii_is_digit(text[end + 1])) {
            end += 1 + digits_at(text, end + 1);
            may_group = false;
        } else {
            break;
        }
    }
    size_t mark = size_after(text, end, "e|e-|e+|E-|E+");
    size_t exponent = mark > 0 ? digits_at(text, end + mark) : 0;
    return exponent == 1 || exponent == 2 ? end + mark + exponent : end;
}

static bool starts_digits(const Passage *passage, size_t at) {
    const char *text = passage->text;
    return ascii_is_digit(text[at]) && passage->offsets[at] != NOT_PROSE &&
           (at == 0 || !ascii_is_digit(text[at - 1]));
}

DecimalMark passage_marks(const Passage *passage) {
    unsigned marks = MARK_UNKNOWN;
    for (size_t at = 0; at < passage->size; at++) {
        if (starts_digits(passage, at)) {
            size_t end = digits_end(passage->text, at);
            bool is_in_word = at > 0 && ascii_is_letter(passage->text[at - 1]);
            if (!is_in_word && !passage_has_name_at(passage, at, end, false)) {
                marks |= numeral_mark(passage->text + at, end - at);
            }
            at = end - 1;
        }
    }
    return (DecimalMark)marks;
}

static void add_amount(Numeral *numeral, Decimal digits, double multiplier) {
    if (isfinite(digits.value) && digits.decimals <= MOST_DECIMALS &&
        digits.decimals >= -MOST_DECIMALS) {
        numeral->amounts[numeral->amount_count++] =
            (Amount){digits.value * multiplier, number_power_of_ten(-digits.decimals) * multiplier,
                     digits.decimals, multiplier};
    }
}

/* Where the text as a whole does not show which mark it uses, "1,234" is read both ways. */
static void read_amounts(Numeral *numeral, DecimalMark marks, double multiplier) {
    const char *text = numeral->passage->text + numeral->start;
    size_t size = numeral->digits_end - numeral->start;
    bool is_told = marks == MARK_POINT || marks == MARK_COMMA;
    Decimal digits;
    NumeralKind kind = numeral_parse(text, size, is_told ? marks : MARK_UNKNOWN, &digits);
    if (kind != NUMERAL_NUMBER && kind != NUMERAL_AMBIGUOUS) {
        return;
    }
    add_amount(numeral, digits, multiplier);
    if (kind == NUMERAL_AMBIGUOUS) {
        numeral_parse(text, size, MARK_COMMA, &digits);
        add_amount(numeral, digits, multiplier);
    } else if (multiplier == 1e3 && digits.decimals == 0) {
        add_amount(numeral, digits, 0x1p10);
    }
}

static double read_multiplier(Numeral *numeral) {
    const char *at = numeral->passage->text + numeral->end;
    if (text_starts_with(at, "万")) {
        numeral->end += strlen("万");
        return 1e4;
    }
    size_t size;
    bool stands_apart = *at != '\0' && (!is_in_spaced_word(at + 1) || unit_at(at + 1, &size));
    if (stands_apart && strchr("kKM", *at) && !unit_at(at, &size)) {
        numeral->end++;
        return *at == 'M' ? 1e6 : 1e3;
    }
    return 1;
}

static void read_unit(Numeral *numeral) {
    const char *text = numeral->passage->text;
    size_t gap = size_after(text, numeral->end, SPACES "|-");
    size_t size;
    numeral->unit = unit_at(text + numeral->end + gap, &size);
    if (numeral->unit) {
        numeral->end += gap + size;
    } else if (size_before(text, numeral->start, "$") > 0) {
        numeral->unit = unit_at(text + --numeral->start, &size);
    }
}

/* Whether nothing but one of the joints, and spaces, lies between the two. */
static bool is_joined(const Numeral *before, size_t start, const char *joints) {
    if (!before) {
        return false;
    }
    const char *text = before->passage->text;
    size_t at = before->end + size_after(text, before->end, SPACES);
    size_t joint = size_after(text, at, joints);
    at += joint;
    return joint > 0 && at + size_after(text, at, SPACES) == start;
}

static void read_sign(Numeral *numeral) {
    const char *text = numeral->passage->text;
    size_t size = size_before(text, numeral->start, "+|-|–|" NUMBER_MINUS);
    if (size == 0 || numeral->is_paired) {
        return;
    }
    numeral->is_signed = true;
    numeral->start -= size;
    for (size_t i = 0; text[numeral->start] != '+' && i < numeral->amount_count; i++) {
        numeral->amounts[i].value = -numeral->amounts[i].value;
    }
}

/* "Qwen3", "Llama-2", "v0.5" and "p50/99". */
static bool continues_name(const char *text, size_t at) {
    size_t joint = size_before(text, at, "-|_|.|/|+");
    return at > joint && (ascii_is_letter(text[at - joint - 1]) || text[at - joint - 1] == '_' ||
                          (joint > 0 && ascii_is_digit(text[at - joint - 1])));
}

/* "70B", "5-shot", "11_results.json" and "4× H100". */
static bool starts_name(const Numeral *numeral) {
    const char *after = numeral->passage->text + numeral->end;
    if (unit_dimension(numeral->unit) == DIMENSION_FACTOR) {
        after += *after == ' ';
        return (*after >= 'A' && *after <= 'Z' && numeral->amounts[0].decimals == 0) ||
               ascii_is_digit(*after);
    }
    after += !numeral->unit && *after != '\0' && strchr("-_.", *after);
    return !numeral->unit && ascii_is_letter(*after);
}

/* Returns false if the digits at numeral->start are no number. Either way, it sets the end. */
static bool read_numeral(Numeral *numeral, const Numeral *before, DecimalMark marks) {
    const char *text = numeral->passage->text;
    size_t start = numeral->start;
    numeral->end = numeral->digits_end = digits_end(text, start);
    numeral->is_spread = is_joined(before, start, SPREADS);
    numeral->is_paired = numeral->is_spread || is_joined(before, start, JOINTS);
    read_amounts(numeral, marks, read_multiplier(numeral));
    read_unit(numeral);
    if (numeral->amount_count == 0 || (!numeral->is_paired && continues_name(text, start)) ||
        starts_name(numeral) ||
        passage_has_name_at(numeral->passage, start, numeral->digits_end, numeral->unit != NULL)) {
        return false;
    }
    read_sign(numeral);
    size_t gap = size_before(text, numeral->start, SPACES);
    numeral->is_hedged = !numeral->is_paired && size_before(text, numeral->start - gap, HEDGES) > 0;
    return true;
}

/* "76.5 to 138.2 tok/s" gives its unit once, and so does "40 ms ± 3". */
static void share_units(NumeralList *numerals) {
    for (size_t i = numerals->count; i-- > 1;) {
        Numeral *first = numerals->items[i - 1];
        Numeral *second = numerals->items[i];
        bool is_relative = second->is_spread && unit_dimension(second->unit) == DIMENSION_SHARE;
        if (second->is_paired && !first->unit && !is_relative) {
            first->unit = second->unit;
        } else if (second->is_spread && !second->unit) {
            second->unit = first->unit;
        }
    }
}

/* "at 4K" names a workload. */
static bool is_size_label(const Numeral *numeral) {
    const Amount *amount = &numeral->amounts[0];
    return amount->multiplier > 1 && amount->decimals == 0 && !unit_is_speed(numeral->unit) &&
           numeral->end - numeral->start < numeral->passage->size;
}

NumeralList passage_numerals(Arena *arena, const Passage *passage, DecimalMark marks) {
    NumeralList numerals = {0};
    for (size_t at = 0; at < passage->size; at++) {
        if (!starts_digits(passage, at)) {
            continue;
        }
        Numeral numeral = {.passage = passage, .start = at};
        const Numeral *before = numerals.count > 0 ? numerals.items[numerals.count - 1] : NULL;
        if (read_numeral(&numeral, before, marks) && !is_size_label(&numeral)) {
            LIST_PUSH(arena, &numerals, arena_copy(arena, &numeral, 1, sizeof numeral));
        }
        at = numeral.digits_end - 1;
    }
    share_units(&numerals);
    return numerals;
}
