/* Checking and copying a request's options. */
#include "model/options.h"

#include "base/date.h"
#include "base/sort.h"
#include "base/text.h"
#include "input/decimal.h"
#include "model/declared_setups.h"
#include "model/file_options.h"
#include "model/files.h"

#include <math.h>
#include <string.h>

static _Noreturn void refuse(Arena *arena, inquest_option option, const char *expected) {
    context_fail(arena_context(arena), INQUEST_ERROR_USAGE, "--%s: expected %s, not \"%s\"",
                 option.name, expected, option.value);
}

/* The position of the option's value among two or three words. */
static int choose(Arena *arena, inquest_option option, const char *first, const char *second,
                  const char *third) {
    TextList words = {.items = (const char *[]){first, second, third}, .count = third ? 3 : 2};
    for (size_t i = 0; i < words.count; i++) {
        if (text_equal_any_case(option.value, words.items[i])) {
            return (int)i;
        }
    }
    refuse(arena, option, text_list_join(arena, &words, " or "));
}

static const char *parse_date(Arena *arena, inquest_option option) {
    if (!date_is_iso(option.value)) {
        refuse(arena, option, "a date such as 2026-07-28 or 2026-07-28T14:55:00Z");
    }
    return option.value;
}

/* "@SECONDS" stands for that moment's day in UTC, and is recorded as the day. */
static const char *day_of_moment(Arena *arena, const char *text) {
    static const int64_t LAST_SECOND_OF_9999 = 253402300799;
    Decimal seconds;
    bool is_moment = *text == '@' && decimal_read(text + 1, &seconds) && seconds.is_integer &&
                     seconds.integer >= 0 && seconds.integer <= LAST_SECOND_OF_9999;
    return is_moment ? date_day_text(arena, date_from_seconds(seconds.integer)) : text;
}

static double parse_share(Arena *arena, inquest_option option) {
    Decimal share;
    if (!decimal_read(option.value, &share) || !(share.value > 0 && share.value <= 1)) {
        refuse(arena, option, "a share above 0 and at most 1, such as 0.95");
    }
    return share.value;
}

/* NULL unless the option is one that may repeat. */
static TextList *repeatable_list(Options *options, const char *name) {
    const struct {
        const char *name;
        TextList *list;
    } lists[] = {
        {"slo", &options->slo},           {"setup", &options->setups},
        {"hide", &options->hide},         {"rename", &options->rename},
        {"price", &options->prices},      {"gpus", &options->gpus},
        {"fail-on", &options->fail_on},   {"fail-on-diagnosis", &options->fail_on_diagnosis},
        {"unit", &options->units},        {"column", &options->columns},
        {"group-by", &options->group_by}, {"show", &options->show}};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        if (text_equal(name, lists[i].name)) {
            return lists[i].list;
        }
    }
    return NULL;
}

static void apply(Arena *arena, Options *options, inquest_option option) {
    TextList *list = repeatable_list(options, option.name);
    if (list) {
        LIST_PUSH(arena, list, option.value);
    } else if (text_equal(option.name, "title")) {
        options->title = text_is_blank(option.value) ? NULL : option.value;
    } else if (text_equal(option.name, "author")) {
        options->author = text_is_blank(option.value) ? NULL : option.value;
    } else if (text_equal(option.name, "date")) {
        options->date = parse_date(arena, option);
    } else if (text_equal(option.name, "detail")) {
        options->detail = (Detail)choose(arena, option, "brief", "standard", "full");
    } else if (text_equal(option.name, "paper")) {
        options->paper = (Paper)choose(arena, option, "a4", "letter", NULL);
    } else if (text_equal(option.name, "attach")) {
        options->attach = (AttachPolicy)choose(arena, option, "auto", "always", "never");
    } else if (text_equal(option.name, "skip-unreadable")) {
        options->skip_unreadable = choose(arena, option, "false", "true", NULL);
    } else if (text_equal(option.name, "fail-unclear")) {
        options->fails_unclear = choose(arena, option, "false", "true", NULL);
    } else if (text_equal(option.name, "axes")) {
        options->axes = text_is_blank(option.value) ? NULL : option.value;
    } else if (text_equal(option.name, "pool")) {
        options->pools = choose(arena, option, "false", "true", NULL);
    } else if (text_equal(option.name, "history")) {
        options->task = choose(arena, option, "false", "true", NULL) ? TASK_HISTORY : TASK_REPORT;
    } else if (text_equal(option.name, "grouping")) {
        options->grouping = (GroupingRule)(1 + choose(arena, option, "1", "2", NULL));
    } else if (text_equal(option.name, "slo-target")) {
        options->slo_target = parse_share(arena, option);
    } else {
        context_fail(arena_context(arena), INQUEST_ERROR_USAGE, "unknown option \"%s\"",
                     option.name);
    }
}

/* An option that changes nothing is not recorded, so that it cannot change a PDF's bytes. */
static bool is_default(inquest_option option) {
    static const inquest_option DEFAULTS[] = {{"title", ""},          {"author", ""},
                                              {"detail", "standard"}, {"paper", "a4"},
                                              {"attach", "auto"},     {"skip-unreadable", "false"},
                                              {"pool", "false"},      {"fail-unclear", "false"},
                                              {"axes", ""},           {"grouping", "2"},
                                              {"history", "false"}};
    for (size_t i = 0; i < COUNT_OF(DEFAULTS); i++) {
        if (text_equal(option.name, DEFAULTS[i].name)) {
            return text_equal_any_case(option.value, DEFAULTS[i].value);
        }
    }
    return false;
}

static int compare_by_name(const void *a, const void *b) {
    return strcmp(((const inquest_option *)a)->name, ((const inquest_option *)b)->name);
}

/* Sorted by name. Of an option that may not repeat, the last one given counts. */
static void record(Arena *arena, Options *options, inquest_option *given, size_t count) {
    sort_stable(arena, given, count, sizeof *given, compare_by_name);
    for (size_t i = 0; i < count; i++) {
        bool is_overridden = i + 1 < count && text_equal(given[i].name, given[i + 1].name) &&
                             !repeatable_list(options, given[i].name);
        if (!is_overridden && !is_default(given[i])) {
            LIST_PUSH(arena, &options->given, given[i]);
        }
    }
}

/* The files' roles choose the task, except that plain inputs may be read as a history. */
static void settle_task(Arena *arena, Options *options) {
    Task by_roles = files_task(arena, &options->files);
    if (options->task != TASK_HISTORY) {
        options->task = by_roles;
    } else if (by_roles != TASK_REPORT) {
        context_fail(arena_context(arena), INQUEST_ERROR_USAGE,
                     "--history takes plain inputs, not those of a comparison or a calibration");
    }
}

static void check_combination(Arena *arena, const Options *options) {
    if (options->fail_on.count > 0 && options->task != TASK_COMPARE &&
        options->task != TASK_HISTORY) {
        context_fail(arena_context(arena), INQUEST_ERROR_USAGE,
                     "--fail-on needs a comparison or a history");
    }
    if (options->slo.count > 0 && options->task == TASK_HISTORY) {
        context_fail(arena_context(arena), INQUEST_ERROR_USAGE,
                     "--slo does not apply to a history; --fail-on judges its changes");
    }
    if (options->fails_unclear && options->fail_on.count == 0) {
        context_fail(arena_context(arena), INQUEST_ERROR_USAGE,
                     "--fail-unclear needs at least one --fail-on");
    }
    if (!isnan(options->slo_target) && options->slo.count == 0) {
        context_fail(arena_context(arena), INQUEST_ERROR_USAGE,
                     "--slo-target needs at least one --slo");
    }
}

Options *options_parse(Arena *arena, const inquest_request *request) {
    Options *options = ARENA_NEW(arena, Options);
    options->slo_target = NAN;
    options->detail = DETAIL_STANDARD;
    options->grouping = GROUPING_BY_SETUP;
    inquest_option *given = ARENA_ARRAY(arena, inquest_option, request->option_count);
    for (size_t i = 0; i < request->option_count; i++) {
        inquest_option option = request->options[i];
        if (!option.name || !option.value) {
            context_fail(arena_context(arena), INQUEST_ERROR_USAGE,
                         "option %zu needs a name and a value", i + 1);
        }
        given[i].name = text_copy_valid(arena, option.name);
        given[i].value = text_copy_valid(arena, option.value);
        if (text_equal(given[i].name, "date")) {
            given[i].value = day_of_moment(arena, given[i].value);
        }
        apply(arena, options, given[i]);
    }
    record(arena, options, given, request->option_count);
    options->files = files_named_for_reports(arena, request, &options->shared_folders);
    options->write_up_path = files_write_up_path(arena, request);
    file_options_settle(arena, options);
    settle_task(arena, options);
    declared_setups_settle(arena, options);
    check_combination(arena, options);
    return options;
}

bool option_changes_numbers(const char *name) {
    return !text_is_one_of(name, "title author date detail paper attach skip-unreadable");
}

const inquest_file *options_file(const Options *options, inquest_role role) {
    for (size_t i = 0; i < options->files.count; i++) {
        if (options->files.items[i].role == role) {
            return &options->files.items[i];
        }
    }
    return NULL;
}

bool options_replay_1_0(const Options *options) {
    return options->grouping == GROUPING_OF_1_0;
}
