/* Reading numbers, one at a time and in lists, against the C library's strtod. */
#include "support/fixture.h"

#include "base/buffer.h"
#include "base/text.h"
#include "input/decimal.h"

#include <stdlib.h>
#include <string.h>

enum {
    ROUNDS = 40,
    MOST_DIGITS = 26
};

/* Text that follows, so that the number is read a word at a time. */
#define PADDING "]                                "

static void add_digits(Buffer *text, int count, uint64_t *seed) {
    for (int i = 0; i < count; i++) {
        buffer_add_char(text, (char)('0' + (int)(10 * fixture_uniform(seed))));
    }
}

/* With no whole digits it starts "0.". */
static const char *numeral(Arena *arena, int whole, int decimals, uint64_t *seed) {
    Buffer text = buffer_new(arena);
    buffer_add_char(&text, whole == 0 ? '0' : (char)('1' + (int)(9 * fixture_uniform(seed))));
    add_digits(&text, whole - 1, seed);
    buffer_add_text(&text, decimals > 0 ? "." : "");
    add_digits(&text, decimals, seed);
    return buffer_text(&text);
}

static void assert_reads(Arena *arena, const char *text, int decimals) {
    Decimal alone;
    assert_true(decimal_read(text, &alone));
    assert_true(alone.value == strtod(text, NULL));
    assert_int_equal(alone.decimals, decimals);

    const char *padded = text_format(arena, "%s" PADDING, text);
    Decimal followed;
    assert_ptr_equal(decimal_scan(padded, strchr(padded, '\0'), &followed), padded + strlen(text));
    assert_true(followed.value == alone.value);
    assert_int_equal(followed.is_integer, alone.is_integer);
}

static void every_length_is_rounded_correctly(void **state) {
    uint64_t seed = 1;
    for (int whole = 0; whole <= MOST_DIGITS; whole++) {
        for (int decimals = 0; decimals <= MOST_DIGITS; decimals++) {
            for (int round = 0; round < ROUNDS; round++) {
                assert_reads(*state, numeral(*state, whole, decimals, &seed), decimals);
            }
        }
    }
}

static void only_exactly_whole_numbers_are_integers(void **state) {
    (void)state;
    static const struct {
        const char *text;
        bool is_integer;
        int64_t integer;
    } CASES[] = {
        {"0", true, 0},
        {"0.000", true, 0},
        {"512.00", true, 512},
        {"9007199254740993", true, 9007199254740993},
        {"9007199254740993.0", true, 9007199254740993},
        {"9223372036854775807", true, INT64_MAX},
        {"9223372036854775808", false, 0},
        {"0.99999999999999999", false, 0},
        {"1.000000000000000001", false, 0},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Decimal number;
        assert_true(decimal_read(CASES[i].text, &number));
        assert_int_equal(number.is_integer, CASES[i].is_integer);
        assert_true(!number.is_integer || number.integer == CASES[i].integer);
    }
}

static void a_list_stops_before_what_is_not_plain(void **state) {
    static const char *const OTHERS[] = {", -1",   ", 1e3", ", 01", ", 5.",
                                         ", null", ",7",    " , 7", ", "};
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++) {
        const char *text = text_format(*state, ", 0.019843750000000002, 12.5%s" PADDING, OTHERS[i]);
        double items[3];
        NumberList list = {items, 0, COUNT_OF(items)};
        int decimals = 0;
        const char *stop = decimal_scan_list(text, strchr(text, '\0'), &list, &decimals);
        assert_true(text_starts_with(stop, OTHERS[i]));
        assert_int_equal(list.count, 2);
        assert_true(items[0] == 0.019843750000000002 && items[1] == 12.5);
        assert_int_equal(decimals, 18);
    }
}

static void a_list_stops_when_it_is_full(void **state) {
    (void)state;
    const char *text = ",1,2,3" PADDING;
    double items[2];
    NumberList list = {items, 0, COUNT_OF(items)};
    int decimals = 0;
    assert_ptr_equal(decimal_scan_list(text, strchr(text, '\0'), &list, &decimals), text + 4);
    assert_int_equal(list.count, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(every_length_is_rounded_correctly),
        ARENA_TEST(only_exactly_whole_numbers_are_integers),
        ARENA_TEST(a_list_stops_before_what_is_not_plain),
        ARENA_TEST(a_list_stops_when_it_is_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
