/* Arenas, failure, text, maps, sorting and the formatting of numbers. */
#include "support/fixture.h"

#include "base/list.h"
#include "base/map.h"
#include "base/number.h"
#include "base/sort.h"
#include "base/text.h"
#include "base/utf8.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void lists_keep_their_items_as_they_grow(void **state) {
    NumberList first = {0};
    NumberList second = {0};
    for (int i = 0; i < 50000; i++) {
        LIST_PUSH(*state, &first, i);
        LIST_PUSH(*state, &second, -i);
    }
    for (int i = 0; i < 50000; i++) {
        assert_true(first.items[i] == i && second.items[i] == -i);
    }
}

static void growing_in_place_leaves_the_next_item_alone(void **state) {
    for (size_t size = 1; size < 40000; size += size / 3 + 1) {
        char *items = memset(arena_alloc(*state, size, 1), 'a', size);
        items = arena_grow(*state, items, size, 2 * size, 1);
        const char *next = text_copy(*state, "next");
        memset(items + size, 'b', size);
        assert_true(items[0] == 'a' && items[size - 1] == 'a');
        assert_string_equal(next, "next");
    }
}

static void add_piece(void *whole, Bytes piece) {
    buffer_add(whole, piece.data, piece.size);
}

static void a_drained_buffer_stays_short_and_loses_nothing(void **state) {
    Buffer kept = buffer_new(*state);
    Buffer whole = buffer_new(*state);
    Buffer drained = {.arena = *state, .drain = add_piece, .user = &whole};
    for (int i = 0; i < 300000; i++) {
        buffer_format(&kept, "%d\n", i);
        buffer_format(&drained, "%d\n", i);
        buffer_pass_on(&kept);
        buffer_pass_on(&drained);
    }
    assert_true(drained.capacity < kept.size / 2);
    add_piece(&whole, buffer_bytes(&drained));
    assert_string_equal(buffer_text(&whole), buffer_text(&kept));
}

static void count_call(void *calls) {
    ++*(int *)calls;
}

static void a_child_goes_once_alone_or_with_its_parent(void **state) {
    int calls = 0;
    Arena *parent = arena_child(*state);
    Arena *early = arena_child(parent);
    arena_defer(early, count_call, &calls);
    arena_defer(arena_child(parent), count_call, &calls);
    arena_release(early);
    assert_int_equal(calls, 1);
    arena_release(parent);
    assert_int_equal(calls, 2);
}

static void fail_in_a_file(void *arena) {
    Place place = {.file = "a.json", .pointer = "/x/0", .line = 3, .column = 7};
    context_fail_at(arena_context(arena), INQUEST_ERROR_INPUT, place, "expected %s", "a number");
}

static void ask_for_too_much(void *arena) {
    arena_alloc(arena, SIZE_MAX / 2, 16);
}

static void failures_unwind_with_their_place(void **state) {
    Context *context = arena_context(*state);
    assert_false(context_try(context, fail_in_a_file, *state));
    assert_string_equal(context->error.message, "a.json:3:7: at /x/0: expected a number");
    context_prefix_file(context, "runs/");
    assert_string_equal(context->error.message, "runs/a.json:3:7: at /x/0: expected a number");
    assert_false(context_try(context, ask_for_too_much, *state));
    assert_int_equal(context->error.status, INQUEST_ERROR_MEMORY);
}

static void text_is_cut_between_characters(void **state) {
    assert_string_equal(text_shortened(*state, "aé中", 4), "aé…");
    assert_string_equal(text_shortened(*state, "aé中", 6), "aé中");
    assert_string_equal(text_copy_valid(*state, "a\xff\xed\xa0\x80"), "a\uFFFD\uFFFD\uFFFD\uFFFD");
    assert_int_equal(utf8_length("aé中😀"), 4);
    assert_string_equal(text_slug(*state, " Time to: first_output! "), "time-to-first_output");
    assert_false(text_is_one_of("tt", "ttft e2e"));
    assert_true(text_is_one_of("e2e", "ttft e2e"));
}

static void a_map_and_its_copy_grow_apart(void **state) {
    static int marks[5000];
    Map map = {0};
    Map copy = {0};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        map_put(*state, &map, text_format(*state, "%zu", i), &marks[i]);
        copy = i == 1000 ? map_copy(*state, map) : copy;
    }
    map_put(*state, &copy, "7", &marks[0]);
    map_put(*state, &copy, "other", &marks[1]);
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        assert_ptr_equal(map_get(&map, text_format(*state, "%zu", i)), &marks[i]);
    }
    assert_null(map_get(&map, "other"));
    assert_null(map_get(&copy, "1001"));
    assert_ptr_equal(map_get(&copy, "7"), &marks[0]);
    assert_int_equal(copy.count, 1002);
}

static void claimed_names_are_unique(void **state) {
    Map names = {0};
    assert_string_equal(map_claim_name(*state, &names, "a-2"), "a-2");
    assert_string_equal(map_claim_name(*state, &names, "a"), "a");
    assert_string_equal(map_claim_name(*state, &names, "a"), "a-3");
    for (int i = 4; i < 200; i++) {
        assert_string_equal(map_claim_name(*state, &names, "a"), text_format(*state, "a-%d", i));
    }
}

static int compare_whole_parts(const void *a, const void *b) {
    return compare_numbers(floor(*(const double *)a), floor(*(const double *)b));
}

static void sorting_keeps_the_order_of_equals(void **state) {
    double items[] = {2.3, 1.9, 2.1, 1.2, 0.5, 2.2, 1.5};
    const double expected[] = {0.5, 1.9, 1.2, 1.5, 2.3, 2.1, 2.2};
    sort_stable(*state, items, COUNT_OF(items), sizeof *items, compare_whole_parts);
    assert_memory_equal(items, expected, sizeof expected);
}

static void exact_numbers_read_back(void **state) {
    assert_string_equal(number_exact(*state, 0.1 + 0.2), "0.30000000000000004");
    assert_string_equal(number_exact(*state, -0.001), "-0.001");
    assert_string_equal(number_exact(*state, 1.5e-9), "1.5e-9");
    assert_string_equal(number_exact(*state, 2e15), "2000000000000000");
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        int exponent = (int)(fixture_uniform(&seed) * 200) - 100;
        double value = ldexp(fixture_normal(&seed), exponent);
        assert_true(strtod(number_exact(*state, value), NULL) == value);
    }
}

static void numbers_for_people(void **state) {
    assert_string_equal(number_significant(*state, 2102.99, 3), "2,103");
    assert_string_equal(number_significant(*state, 9.9996, 3), "10.0");
    assert_string_equal(number_significant(*state, -1.4, 3), NUMBER_MINUS "1.40");
    assert_string_equal(number_fixed(*state, 127.25, 1), "127.3");
    assert_string_equal(number_fixed(*state, -0.001, 1), "0.0");
    assert_string_equal(number_fixed(*state, 999999999999999.0, 0), "999,999,999,999,999");
    assert_string_equal(number_fixed(*state, NAN, 1), NUMBER_MISSING);
    assert_string_equal(number_significant(*state, 1.2346e200, 3), "1.235e200");
    assert_string_equal(number_setting(*state, 0.95), "0.95");
    Buffer text = buffer_new(*state);
    number_write_short(&text, -0.0549, 2);
    number_write_short(&text, -12.999, 2);
    assert_string_equal(buffer_text(&text), "-0.05-13");
}

static void everyday_numbers_round_as_printf_does(void **state) {
    uint64_t seed = 2;
    for (int i = 0; i < 20000; i++) {
        /* Whole ten-thousandths fall on and beside many halves. */
        double value = i % 2 ? 999 * fixture_uniform(&seed) : (double)(i * 37 % 99999) / 10000;
        char printed[32];
        snprintf(printed, sizeof printed, "%.*f", i % 5, nextafter(value, INFINITY));
        assert_string_equal(number_fixed(*state, value, i % 5), printed);
        snprintf(printed, sizeof printed, "%.2e", value);
        long decimals = value > 0 ? 2 - strtol(strchr(printed, 'e') + 1, NULL, 10) : 0;
        assert_int_equal(number_decimals_for(value, 3), decimals);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(lists_keep_their_items_as_they_grow),
        ARENA_TEST(a_child_goes_once_alone_or_with_its_parent),
        ARENA_TEST(failures_unwind_with_their_place),
        ARENA_TEST(text_is_cut_between_characters),
        ARENA_TEST(growing_in_place_leaves_the_next_item_alone),
        ARENA_TEST(a_drained_buffer_stays_short_and_loses_nothing),
        ARENA_TEST(a_map_and_its_copy_grow_apart),
        ARENA_TEST(claimed_names_are_unique),
        ARENA_TEST(sorting_keeps_the_order_of_equals),
        ARENA_TEST(exact_numbers_read_back),
        ARENA_TEST(numbers_for_people),
        ARENA_TEST(everyday_numbers_round_as_printf_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
