/*
 * Decimal text to doubles by the Eisel-Lemire method ("Number Parsing at a Gigabyte per Second",
 * 2021). It serves up to 19 digits and powers of ten from -27 to 27, where it is always exact and
 * needs only a short table. The C library reads the rare rest.
 */
#include "input/decimal.h"

#include "base/compiler.h"
#include "base/number.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FAST_DIGITS = 19,   /* as many as always fit in 64 bits */
    FAST_EXPONENT = 27, /* the largest power of five that fits in 64 bits */
    SHORT_DIGITS = 12,  /* fewer than a double holds, so that long numbers all take one path */
    WORDS_AT_ONCE = 3,  /* of eight digits: enough for a double */
    EXACT_DIGITS = 768, /* no later digit can change a double, except by not being zero */
    MAX_EXPONENT = 100 * 1000 * 1000,
    MAX_DECIMALS = 300,
    MANTISSA_BITS = 52,
    EXPONENT_BIAS = 1023,
    SPARE_BITS = 9 /* of a product's high word, below the mantissa and its rounding bits */
};

typedef struct Wide {
    uint64_t high;
    uint64_t low;
} Wide;

/* The leading 128 bits of 1/5, 1/25 and so on, rounded up. */
static const Wide FIFTHS[FAST_EXPONENT] = {
    {0xCCCCCCCCCCCCCCCC, 0xCCCCCCCCCCCCCCCD}, {0xA3D70A3D70A3D70A, 0x3D70A3D70A3D70A4},
    {0x83126E978D4FDF3B, 0x645A1CAC083126EA}, {0xD1B71758E219652B, 0xD3C36113404EA4A9},
    {0xA7C5AC471B478423, 0x0FCF80DC33721D54}, {0x8637BD05AF6C69B5, 0xA63F9A49C2C1B110},
    {0xD6BF94D5E57A42BC, 0x3D32907604691B4D}, {0xABCC77118461CEFC, 0xFDC20D2B36BA7C3E},
    {0x89705F4136B4A597, 0x31680A88F8953031}, {0xDBE6FECEBDEDD5BE, 0xB573440E5A884D1C},
    {0xAFEBFF0BCB24AAFE, 0xF78F69A51539D749}, {0x8CBCCC096F5088CB, 0xF93F87B7442E45D4},
    {0xE12E13424BB40E13, 0x2865A5F206B06FBA}, {0xB424DC35095CD80F, 0x538484C19EF38C95},
    {0x901D7CF73AB0ACD9, 0x0F9D37014BF60A11}, {0xE69594BEC44DE15B, 0x4C2EBE687989A9B4},
    {0xB877AA3236A4B449, 0x09BEFEB9FAD487C3}, {0x9392EE8E921D5D07, 0x3AFF322E62439FD0},
    {0xEC1E4A7DB69561A5, 0x2B31E9E3D06C32E6}, {0xBCE5086492111AEA, 0x88F4BB1CA6BCF585},
    {0x971DA05074DA7BEE, 0xD3F6FC16EBCA5E04}, {0xF1C90080BAF72CB1, 0x5324C68B12DD6339},
    {0xC16D9A0095928A27, 0x75B7053C0F178294}, {0x9ABE14CD44753B52, 0xC4926A9672793543},
    {0xF79687AED3EEC551, 0x3A83DDBD83F52205}, {0xC612062576589DDA, 0x95364AFE032A819E},
    {0x9E74D1B791E07E48, 0x775EA264CF55347E},
};

/* A number as written: its digits, as an integer, times a power of ten. */
typedef struct Spelling {
    const char *first; /* the digits, with the point among them */
    const char *last;
    uint64_t digits; /* wraps past FAST_DIGITS */
    size_t count;
    int exponent;
} Spelling;

static inline Wide multiply(uint64_t a, uint64_t b) {
#if defined(__SIZEOF_INT128__) && !defined(__wasm__)
    __extension__ unsigned __int128 product = (unsigned __int128)a * b;
    return (Wide){(uint64_t)(product >> 64), (uint64_t)product};
#else
    uint64_t lowest = (a & UINT32_MAX) * (b & UINT32_MAX);
    uint64_t left = (a >> 32) * (b & UINT32_MAX) + (lowest >> 32);
    uint64_t right = (a & UINT32_MAX) * (b >> 32) + (left & UINT32_MAX);
    return (Wide){(a >> 32) * (b >> 32) + (left >> 32) + (right >> 32), a * b};
#endif
}

/* `word` is not zero. */
static inline int leading_zeros(uint64_t word) {
#ifdef __GNUC__
    return __builtin_clzll(word);
#else
    int count = 0;
    for (; word >> 63 == 0; word <<= 1) {
        count++;
    }
    return count;
#endif
}

/* `word` is not zero. */
static inline int trailing_zeros(uint64_t word) {
#ifdef __GNUC__
    return __builtin_ctzll(word);
#else
    return 63 - leading_zeros(word & -word);
#endif
}

static inline Wide power_of_five(int exponent) {
    if (exponent < 0) {
        return FIFTHS[-exponent - 1];
    }
    uint64_t power = 1;
    for (int i = 0; i < exponent; i++) {
        power *= 5;
    }
    return (Wide){power << leading_zeros(power), 0};
}

/* floor(exponent * log2(10)). The offset keeps the shifted number positive. */
static inline int binary_exponent(int exponent) {
    const int log2_of_ten = 217706; /* times 2^16 */
    const int offset = 128;
    return ((exponent * log2_of_ten + (offset << 16)) >> 16) - offset;
}

/* `digits` is not zero. */
static ALWAYS_INLINE double convert_fast(uint64_t digits, int exponent) {
    const uint64_t spare_mask = (1U << SPARE_BITS) - 1;
    int zeros = leading_zeros(digits);
    Wide power = power_of_five(exponent);
    Wide product = multiply(digits << zeros, power.high);
    if ((product.high & spare_mask) == spare_mask) {
        uint64_t rest = multiply(digits << zeros, power.low).high;
        product.low += rest;
        product.high += product.low < rest;
    }
    int top_bit = (int)(product.high >> 63);
    uint64_t mantissa = product.high >> (top_bit + SPARE_BITS);
    /* Only these exponents can put a number exactly between two doubles. */
    bool is_tie = product.low <= 1 && exponent >= -4 && exponent <= 23 &&
                  mantissa << (top_bit + SPARE_BITS) == product.high;
    if (is_tie && (mantissa & 3) == 1) {
        mantissa--;
    }
    /* The mantissa's leading bit, and any carry from rounding, add to the exponent. */
    int biased = binary_exponent(exponent) + 63 + top_bit - zeros + EXPONENT_BIAS - 1;
    uint64_t bits = ((uint64_t)biased << MANTISSA_BITS) + ((mantissa + 1) >> 1);
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* strtod is given no decimal point, the only thing that it takes from the locale. */
static double convert_slowly(const Spelling *spelling) {
    char text[EXACT_DIGITS + sizeof "1e-2147483648"] = "0";
    size_t size = 1;
    int exponent = spelling->exponent;
    bool has_more = false;
    for (const char *cursor = spelling->first; cursor < spelling->last; cursor++) {
        if (*cursor == '.' || (*cursor == '0' && size == 1)) {
            continue;
        }
        if (size <= EXACT_DIGITS) {
            text[size++] = *cursor;
        } else {
            has_more = has_more || *cursor != '0';
            exponent++;
        }
    }
    snprintf(text + size, sizeof text - size, "%ce%d", has_more ? '1' : '0', exponent - 1);
    return strtod(text, NULL);
}

static bool is_digit(char character) {
    return (unsigned char)(character - '0') <= 9;
}

static inline uint64_t load_little_endian(const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
    return (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 |
           (uint64_t)bytes[3] << 24 | (uint64_t)bytes[4] << 32 | (uint64_t)bytes[5] << 40 |
           (uint64_t)bytes[6] << 48 | (uint64_t)bytes[7] << 56;
}

/* Joins eight digits, one a byte, into pairs, and then the four pairs in two products. */
static inline uint64_t join_eight_digits(uint64_t word) {
    const uint64_t two_pairs = 0x000000FF000000FF;
    word = word * 10 + (word >> 8);
    uint64_t first_and_third = (word & two_pairs) * (100 + (UINT64_C(1000000) << 32));
    uint64_t second_and_fourth = (word >> 16 & two_pairs) * (1 + (UINT64_C(10000) << 32));
    return (first_and_third + second_and_fourth) >> 32;
}

static inline const char *scan_digits(const char *cursor, const char *end, uint64_t *digits) {
    uint64_t value = *digits;
    for (; cursor < end && is_digit(*cursor); cursor++) {
        value = value * 10 + (uint64_t)(*cursor - '0');
    }
    *digits = value;
    return cursor;
}

/* The same, eight at a time and with no branch on the last digit's place, which varies. */
static ALWAYS_INLINE const char *scan_many_digits(const char *cursor, const char *end,
                                                  uint64_t *digits) {
    static const uint32_t POWERS_OF_TEN[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000};
    const uint64_t each_byte = 0x0101010101010101;
    if (end - cursor < 8 * WORDS_AT_ONCE) {
        return scan_digits(cursor, end, digits);
    }
    UNROLLED
    for (int i = 0; i < WORDS_AT_ONCE; i++) {
        uint64_t word = load_little_endian(cursor) ^ (each_byte * '0');
        uint64_t others = ((word + each_byte * (0x80 - 10)) | word) & (each_byte * 0x80);
        if (others != 0) {
            unsigned count = (unsigned)trailing_zeros(others) / 8;
            /* Two shifts, because one of 64 bits is undefined. */
            uint64_t padded = word << 1 << (63 - 8 * count);
            *digits = *digits * POWERS_OF_TEN[count] + join_eight_digits(padded);
            return cursor + count;
        }
        *digits = *digits * 100000000 + join_eight_digits(word);
        cursor += 8;
    }
    return scan_digits(cursor, end, digits);
}

/* `start` is at the "e". Returns it if no exponent follows. */
static const char *scan_exponent(const char *start, const char *end, int *exponent) {
    const char *cursor = start + 1;
    bool is_negative = cursor < end && *cursor == '-';
    if (is_negative || (cursor < end && *cursor == '+')) {
        cursor++;
    }
    if (cursor == end || !is_digit(*cursor)) {
        return start;
    }
    int written = 0;
    for (; cursor < end && is_digit(*cursor); cursor++) {
        if (written < MAX_EXPONENT) {
            written = written * 10 + (*cursor - '0');
        }
    }
    *exponent += is_negative ? -written : written;
    return cursor;
}

/* Leaves out the zeros at either end of a long number, which may make it fit after all. */
static Spelling without_outer_zeros(Spelling spelling) {
    for (; spelling.count > 1 && strchr("0.", *spelling.first); spelling.first++) {
        spelling.count -= *spelling.first == '0';
    }
    for (; spelling.count > 1 && strchr("0.", spelling.last[-1]); spelling.last--) {
        spelling.count -= spelling.last[-1] == '0';
        spelling.exponent += spelling.last[-1] == '0';
    }
    spelling.digits = 0;
    const char *point = scan_digits(spelling.first, spelling.last, &spelling.digits);
    if (point < spelling.last) {
        scan_digits(point + 1, spelling.last, &spelling.digits);
    }
    return spelling;
}

static bool find_integer(uint64_t digits, int exponent, int64_t *integer) {
    for (; exponent < 0 && digits % 10 == 0; exponent++) {
        digits /= 10;
    }
    for (; exponent > 0 && digits <= INT64_MAX / 10; exponent--) {
        digits *= 10;
    }
    *integer = (int64_t)(digits & INT64_MAX);
    return exponent == 0 && digits <= INT64_MAX;
}

static inline void convert(Spelling spelling, Decimal *number) {
    if (spelling.count > FAST_DIGITS) {
        spelling = without_outer_zeros(spelling);
    }
    bool fits = spelling.count <= FAST_DIGITS;
    if (fits && spelling.digits == 0) {
        number->is_integer = true;
    } else if (fits && abs(spelling.exponent) <= FAST_EXPONENT) {
        number->value = convert_fast(spelling.digits, spelling.exponent);
        number->is_integer = number->value >= 1 &&
                             find_integer(spelling.digits, spelling.exponent, &number->integer);
    } else {
        number->value = convert_slowly(&spelling);
    }
}

/* A number without a sign or an exponent, as nearly all are in bulk data: 0.0213, or 512. */
typedef struct Plain {
    uint64_t digits;
    ptrdiff_t count;
    ptrdiff_t decimals;
} Plain;

/* NULL for any other, and for one that is too long. */
static ALWAYS_INLINE const char *scan_plain(const char *start, const char *end, Plain *plain) {
    *plain = (Plain){0};
    const char *cursor = start;
    if (start < end && *start == '0') {
        cursor++;
    } else {
        cursor = scan_many_digits(start, end, &plain->digits);
        plain->count = cursor - start;
    }
    if (cursor == start) {
        return NULL;
    }
    if (cursor < end && *cursor == '.') {
        const char *fraction = cursor + 1;
        cursor = scan_many_digits(fraction, end, &plain->digits);
        plain->decimals = cursor - fraction;
        plain->count += plain->decimals;
        if (plain->decimals == 0) {
            return NULL;
        }
    }
    bool goes_on = cursor < end && (is_digit(*cursor) || *cursor == 'e' || *cursor == 'E');
    return goes_on || plain->count > FAST_DIGITS ? NULL : cursor;
}

/* A quotient of two exact doubles is rounded correctly. */
static ALWAYS_INLINE double plain_value(Plain plain) {
    static const double POWERS_OF_TEN[FAST_DIGITS + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,
                                                          1e7,  1e8,  1e9,  1e10, 1e11, 1e12, 1e13,
                                                          1e14, 1e15, 1e16, 1e17, 1e18, 1e19};
    if (plain.count <= SHORT_DIGITS || plain.digits == 0) {
        return (double)(int64_t)plain.digits / POWERS_OF_TEN[plain.decimals];
    }
    return convert_fast(plain.digits, -(int)plain.decimals);
}

static NEVER_INLINE const char *scan_any(const char *start, const char *end, Decimal *number) {
    if (start == end) {
        return NULL;
    }
    Spelling spelling = {.first = start + (*start == '-' || *start == '+')};
    const char *cursor = scan_digits(spelling.first, end, &spelling.digits);
    spelling.count = (size_t)(cursor - spelling.first);
    bool is_json =
        *start != '+' && (spelling.count == 1 || (spelling.count > 1 && *spelling.first != '0'));
    if (cursor < end && *cursor == '.') {
        const char *fraction = cursor + 1;
        cursor = scan_many_digits(fraction, end, &spelling.digits);
        spelling.count += (size_t)(cursor - fraction);
        spelling.exponent = (int)(fraction - cursor);
        is_json = is_json && cursor > fraction;
    }
    if (spelling.count == 0) {
        return NULL;
    }
    spelling.last = cursor;
    if (cursor < end && (*cursor == 'e' || *cursor == 'E')) {
        cursor = scan_exponent(cursor, end, &spelling.exponent);
    }
    *number = (Decimal){.decimals = -spelling.exponent, .is_json = is_json};
    if (abs(number->decimals) > MAX_DECIMALS) {
        number->decimals = number->decimals < 0 ? -MAX_DECIMALS : MAX_DECIMALS;
    }
    convert(spelling, number);
    if (*start == '-') {
        number->value = -number->value;
        number->integer = -number->integer;
    }
    return cursor;
}

const char *decimal_scan(const char *start, const char *end, Decimal *number) {
    Plain plain;
    const char *after = scan_plain(start, end, &plain);
    if (!after || plain.digits > INT64_MAX) {
        return scan_any(start, end, number);
    }
    *number = (Decimal){
        .integer = (int64_t)plain.digits, .decimals = (int)plain.decimals, .is_json = true};
    if (plain.decimals == 0) {
        number->value = (double)number->integer;
        number->is_integer = true;
        return after;
    }
    number->value = plain_value(plain);
    bool may_be_whole = number->value == (double)(int64_t)number->value;
    number->is_integer =
        may_be_whole && find_integer(plain.digits, -number->decimals, &number->integer);
    return after;
}

const char *decimal_scan_list(const char *start, const char *end, NumberList *list, int *decimals) {
    const size_t step = end - start > 1 && start[1] == ' ' ? 2 : 1;
    const char *cursor = start;
    double *next = list->items + list->count;
    const double *full = list->items + list->capacity;
    ptrdiff_t most = *decimals;
    while (next < full && end - cursor > 2 && *cursor == ',' &&
           cursor[step - 1] == start[step - 1]) {
        Plain plain;
        const char *after = scan_plain(cursor + step, end, &plain);
        if (!after) {
            break;
        }
        *next++ = plain_value(plain);
        most = plain.decimals > most ? plain.decimals : most;
        cursor = after;
    }
    list->count = (size_t)(next - list->items);
    *decimals = (int)most;
    return cursor;
}

bool decimal_read(const char *text, Decimal *number) {
    const char *end = text + strlen(text);
    return decimal_scan(text, end, number) == end;
}

double decimal_rounding(int decimals) {
    return number_power_of_ten(-decimals) / 2;
}
