/* The calendar. Expected moments are from Python's datetime; days are held against gmtime. */
#include "support/fixture.h"

#include "base/date.h"

#include <string.h>
#include <time.h>

static DateMatch parse(const char *text, unsigned order) {
    return date_parse(text, strlen(text), order);
}

static void every_day_agrees_with_the_c_library(void **state) {
    (void)state;
    for (int64_t days = -40000; days < 160000; days++) {
        time_t moment = (time_t)(days * SECONDS_PER_DAY + 3723);
        const struct tm *expected = gmtime(&moment);
        Date date = date_from_seconds(moment);
        assert_true(date.year == expected->tm_year + 1900 && date.month == expected->tm_mon + 1 &&
                    date.day == expected->tm_mday && date.second == 3723);
        assert_true(date_seconds(date) == moment && date_days(date) == days);
    }
}

static void the_usual_spellings_are_read(void **state) {
    static const char *const CASES[][2] = {
        {"2026-03-14", "2026-03-14"},
        {"2026/3/4", "2026-03-04"},
        {"20260314", "2026-03-14"},
        {"2026-03-14T15:42:11.250Z", "2026-03-14 15:42 UTC"},
        {"2026-03-14 15:42:11,250 -0530", "2026-03-14 15:42 -05:30"},
        {"2026-03-14 15:42 UTC", "2026-03-14 15:42 UTC"},
        {"20260314-154211", "2026-03-14 15:42"},
        {"20260314154211", "2026-03-14 15:42"},
        {"04.03.2026 09:05", "2026-03-04 09:05"},
        {"3/14/26 3:42 PM", "2026-03-14 15:42"},
        {"14/03/2026 12:05 am", "2026-03-14 00:05"},
        {"14-Mar-26", "2026-03-14"},
        {"March 14th, 2026", "2026-03-14"},
        {"Sept. 4, 2026 at 9:05", "2026-09-04 09:05"},
        {"Sat, 14 Mar 2026 15:42:11 GMT", "2026-03-14 15:42 UTC"},
        {"Sat Mar 14 15:42:11 2026 +0100", "2026-03-14 15:42 +01:00"},
        {"Wed Mar  4 15:42:11 UTC 2026", "2026-03-04 15:42 UTC"},
        {"2026年3月14日", "2026-03-14"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        DateMatch match = parse(CASES[i][0], 0);
        assert_string_equal(match.kind == DATE_FOUND ? date_text(*state, match.date) : CASES[i][0],
                            CASES[i][1]);
        assert_int_equal(match.kind, DATE_FOUND);
    }
    Date date = parse("2026-03-14T15:42:11.25+01:00", 0).date;
    assert_true(date_seconds(date) == 1773499331 && date.millisecond == 250);
}

static void other_text_is_no_date(void **state) {
    (void)state;
    static const char *const CASES[] = {
        "",           "2026",         "2026-02-29",       "2026-13-01", "2026-03/14",
        "13/13/2026", "2026-03-14 x", "2026-03-14T25:00", "Mar 2026",   "1.5"};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_int_equal(parse(CASES[i], 0).kind, DATE_NONE);
    }
}

static void day_and_month_are_never_guessed(void **state) {
    (void)state;
    assert_int_equal(parse("01/02/2026", 0).kind, DATE_AMBIGUOUS);
    assert_int_equal(parse("01/02/2026", DATE_DAY_FIRST | DATE_MONTH_FIRST).kind, DATE_AMBIGUOUS);
    assert_int_equal(parse("02/02/2026", 0).kind, DATE_FOUND);
    assert_int_equal(parse("02/02/2026", 0).shows, DATE_ORDER_UNKNOWN);
    assert_int_equal(parse("01/02/2026", parse("13/02/2026", 0).shows).date.month, 2);
    assert_int_equal(parse("01/02/2026", parse("02/13/2026", 0).shows).date.month, 1);
}

static void dates_are_found_in_names(void **state) {
    static const char *const CASES[][3] = {
        {"vllm-4.0qps-Qwen3-8B-20260314-154211.json", "20260314-154211", "2026-03-14 15:42"},
        {"nightly/2026/03/14/result.json", "2026/03/14", "2026-03-14"},
        {"run20260314.json", "20260314", "2026-03-14"},
        {"tp_2_4_2026_03_14_1024_128.log", "2026_03_14", "2026-03-14"},
        {"2026-03-14_15-42-11-01.json", "2026-03-14_15-42-11", "2026-03-14 15:42"},
        {"out_1773502931.json", "1773502931", "2026-03-14 15:42 UTC"},
        {"results_14Mar2026.csv", "14Mar2026", "2026-03-14"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        DateMatch match = date_find(CASES[i][0], 0);
        assert_int_equal(match.size, strlen(CASES[i][1]));
        assert_memory_equal(CASES[i][0] + match.start, CASES[i][1], match.size);
        assert_string_equal(date_text(*state, match.date), CASES[i][2]);
    }
    assert_int_equal(date_find("gpus_08_10_2025/a.txt", 0).kind, DATE_AMBIGUOUS);
    static const char *const UNDATED[] = {"9e20260314.json", "20260314ab.json", "c_1_8_2048.json",
                                          "v0.10.11.json", "job-18234567890.json"};
    for (size_t i = 0; i < COUNT_OF(UNDATED); i++) {
        assert_int_equal(date_find(UNDATED[i], 0).kind, DATE_NONE);
    }
}

static void numbers_are_dates_in_any_unit(void **state) {
    Date date;
    assert_true(date_from_number(1773502931e3, &date));
    assert_string_equal(date_text(*state, date), "2026-03-14 15:42 UTC");
    assert_true(date_from_number(46095.5, &date));
    assert_string_equal(date_text(*state, date), "2026-03-14 12:00");
    assert_false(date_from_number(12, &date));
}

static void options_take_iso_dates_only(void **state) {
    (void)state;
    assert_true(date_is_iso("2024-02-29") && date_is_iso("2026-03-14T15:42Z") &&
                date_is_iso("2026-03-14T15:42:11-05:30"));
    assert_false(date_is_iso("2026/03/14") || date_is_iso("2026-3-14") ||
                 date_is_iso("2026-03-14T15") || date_is_iso("2026-03-14T15:42+01"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(every_day_agrees_with_the_c_library),
        ARENA_TEST(the_usual_spellings_are_read),
        ARENA_TEST(other_text_is_no_date),
        ARENA_TEST(day_and_month_are_never_guessed),
        ARENA_TEST(dates_are_found_in_names),
        ARENA_TEST(numbers_are_dates_in_any_unit),
        ARENA_TEST(options_take_iso_dates_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
