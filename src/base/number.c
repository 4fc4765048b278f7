/*
 * Doubles as text. The digits are printf's, which C libraries round exactly; only its decimal
 * point depends on the locale, and that is never copied.
 */
#include "base/number.h"

#include "base/text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_DECIMALS = 12,
    TEXT_SIZE = 64,
    LEAST_PLAIN_EXPONENT = -6, /* as JavaScript writes numbers */
    MOST_PLAIN_EXPONENT = 20,
    EXPONENT_FORM_DIGITS = 4,
    SETTING_DIGITS = 6,
    QUICK_DIGITS = 9
};

static const double LARGEST_PLAIN = 1e15;
static const double SMALLEST_PLAIN = 1e-7;
static const double LARGEST_QUICK = 1e9; /* below it a product is off by less than 1e-6 */
static const double NEARLY_HALF = 0.4999;

/* A magnitude as d.ddd times ten to the exponent. */
typedef struct Digits {
    char digits[DBL_DECIMAL_DIG + 1];
    int count;
    int exponent;
} Digits;

/* The magnitude times ten to the `shift`, rounded. False where the product's own rounding error
 * could decide the result, which is then left to printf. */
static bool round_scaled(double value, int shift, double *units) {
    if (shift < 0 || shift > MAX_DECIMALS) {
        return false;
    }
    double scaled = fabs(value) * number_power_of_ten(shift);
    *units = round(scaled);
    return scaled < LARGEST_QUICK && fabs(scaled - *units) < NEARLY_HALF;
}

/* For everyday numbers only, and then many times faster than printf. */
static bool find_digits_quickly(double value, int count, Digits *result) {
    double least = number_power_of_ten(count - 1);
    int shift = 0;
    for (double power = 1; shift <= MAX_DECIMALS && fabs(value) * power < least; shift++) {
        power *= 10;
    }
    double units = 0;
    if (!round_scaled(value, shift, &units) || units >= 10 * least) {
        return false;
    }
    *result = (Digits){.count = count, .exponent = count - 1 - shift};
    for (long long rest = (long long)units; count > 0; rest /= 10) {
        result->digits[--count] = (char)('0' + rest % 10);
    }
    return true;
}

static Digits printed_digits(double value, int count) {
    char text[TEXT_SIZE];
    snprintf(text, sizeof text, "%.*e", count - 1, fabs(value));
    Digits result = {0};
    const char *cursor = text;
    for (; *cursor != 'e'; cursor++) {
        if (ascii_is_digit(*cursor)) {
            result.digits[result.count++] = *cursor;
        }
    }
    result.exponent = (int)strtol(cursor + 1, NULL, 10);
    return result;
}

static Digits digits_of(double value, int count) {
    Digits result;
    if (count > QUICK_DIGITS || !find_digits_quickly(value, count, &result)) {
        result = printed_digits(value, count);
    }
    while (result.count > 1 && result.digits[result.count - 1] == '0') {
        result.digits[--result.count] = '\0';
    }
    return result;
}

static bool reads_back(const Digits *digits, double value) {
    char text[TEXT_SIZE];
    snprintf(text, sizeof text, "%se%d", digits->digits, digits->exponent - digits->count + 1);
    return strtod(text, NULL) == fabs(value);
}

static Digits shortest_digits(double value) {
    for (int count = DBL_DIG; count < DBL_DECIMAL_DIG; count++) {
        Digits digits = digits_of(value, count);
        if (reads_back(&digits, value)) {
            return digits;
        }
    }
    return digits_of(value, DBL_DECIMAL_DIG);
}

static void write_with_exponent(Buffer *out, const Digits *digits) {
    const char *point = digits->count > 1 ? "." : "";
    buffer_format(out, "%c%s%se%d", digits->digits[0], point, digits->digits + 1, digits->exponent);
}

static void write_plain(Buffer *out, const Digits *digits) {
    int first = digits->exponent < 0 ? digits->exponent : 0;
    for (int i = first; i < digits->count || i <= digits->exponent; i++) {
        if (i == digits->exponent + 1) {
            buffer_add_char(out, '.');
        }
        if (i >= 0 && i < digits->count) {
            buffer_add_char(out, digits->digits[i]);
        } else {
            buffer_add_char(out, '0');
        }
    }
}

void number_write_exact(Buffer *out, double value) {
    double thousandths = round(value * 1000);
    if (fabs(thousandths) < LARGEST_PLAIN && thousandths / 1000 == value) {
        number_write_short(out, value, 3);
        return;
    }
    if (value < 0) {
        buffer_add_char(out, '-');
    }
    if (!isfinite(value)) {
        buffer_add_text(out, isnan(value) ? "NaN" : "Infinity");
        return;
    }
    Digits digits = shortest_digits(value);
    if (digits.exponent < LEAST_PLAIN_EXPONENT || digits.exponent > MOST_PLAIN_EXPONENT) {
        write_with_exponent(out, &digits);
    } else {
        write_plain(out, &digits);
    }
}

const char *number_exact(Arena *arena, double value) {
    Buffer text = buffer_new(arena);
    number_write_exact(&text, value);
    return buffer_text(&text);
}

/* Writes backwards from `end`, with a point before the last `decimals` digits. Returns the start.
 */
static char *write_units(char *end, long long units, int decimals) {
    for (int place = 0; units > 0 || place <= decimals; place++) {
        if (place == decimals && decimals > 0) {
            *--end = '.';
        }
        *--end = (char)('0' + units % 10);
        units /= 10;
    }
    return end;
}

void number_write_short(Buffer *out, double value, int decimals) {
    double scaled = round(fabs(value) * number_power_of_ten(decimals));
    long long units = scaled < LARGEST_PLAIN ? (long long)scaled : 0;
    while (decimals > 0 && units % 10 == 0) {
        units /= 10;
        decimals--;
    }
    char text[TEXT_SIZE];
    char *start = write_units(text + sizeof text, units, decimals);
    if (value < 0 && units != 0) {
        *--start = '-';
    }
    buffer_add(out, start, (size_t)(text + sizeof text - start));
}

static const char *exponent_form(Arena *arena, double value) {
    Buffer text = buffer_new(arena);
    buffer_add_text(&text, value < 0 ? NUMBER_MINUS : "");
    if (isinf(value)) {
        buffer_add_text(&text, "∞");
    } else {
        Digits digits = digits_of(value, EXPONENT_FORM_DIGITS);
        write_with_exponent(&text, &digits);
    }
    return buffer_text(&text);
}

/* The magnitude, with any character for its decimal point. Returns the length. */
static size_t write_fixed(char text[TEXT_SIZE], double value, int decimals) {
    double units = 0;
    if (!round_scaled(value, decimals, &units)) {
        /* printf rounds an exact half to even, where readers expect 127.25 to give 127.3. */
        return (size_t)snprintf(text, TEXT_SIZE, "%.*f", decimals,
                                nextafter(fabs(value), INFINITY));
    }
    char *end = text + TEXT_SIZE - 1;
    const char *start = write_units(end, (long long)units, decimals);
    size_t size = (size_t)(end - start);
    memmove(text, start, size);
    text[size] = '\0';
    return size;
}

const char *number_fixed(Arena *arena, double value, int decimals) {
    if (isnan(value)) {
        return NUMBER_MISSING;
    }
    bool is_tiny = value != 0 && fabs(value) < SMALLEST_PLAIN;
    if (fabs(value) >= LARGEST_PLAIN || decimals > MAX_DECIMALS || (is_tiny && decimals > 6)) {
        return exponent_form(arena, value);
    }
    char digits[TEXT_SIZE];
    size_t size = write_fixed(digits, value, decimals);
    size_t whole = strspn(digits, "0123456789");
    Buffer text = buffer_new(arena);
    if (value < 0 && strpbrk(digits, "123456789")) {
        buffer_add_text(&text, NUMBER_MINUS);
    }
    for (size_t i = 0; i < whole; i++) {
        if (i > 0 && (whole - i) % 3 == 0) {
            buffer_add_char(&text, ',');
        }
        buffer_add_char(&text, digits[i]);
    }
    if (decimals > 0) {
        buffer_add_char(&text, '.');
        buffer_add_text(&text, digits + size - decimals);
    }
    return buffer_text(&text);
}

int number_decimals_for(double value, int digits) {
    if (!isfinite(value) || value == 0) {
        return 0;
    }
    int decimals = digits - 1 - digits_of(value, digits).exponent;
    return decimals > 0 ? decimals : 0;
}

const char *number_significant(Arena *arena, double value, int digits) {
    return number_fixed(arena, value, number_decimals_for(value, digits));
}

const char *number_setting(Arena *arena, double value) {
    if (!isfinite(value)) {
        return number_fixed(arena, value, 0);
    }
    return number_significant(arena, value, digits_of(value, SETTING_DIGITS).count);
}

const char *number_count(Arena *arena, size_t count) {
    return number_fixed(arena, (double)count, 0);
}

double number_power_of_ten(int exponent) {
    double power = 1;
    for (int i = abs(exponent); i > 0 && isfinite(power); i--) {
        power *= 10;
    }
    return exponent < 0 ? 1 / power : power;
}
