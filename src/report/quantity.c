/* Numbers, units and the names of statistics, in words. */
#include "report/quantity.h"

#include "base/number.h"
#include "base/text.h"
#include "report/compose.h"

#include <math.h>
#include <string.h>

enum {
    SMALL_CHANGE_DECIMALS = 2
};

int metric_decimals(const Metric *metric, double number, int digits) {
    bool is_whole = number == floor(number);
    if (is_whole && (metric->is_count || text_equal(metric->unit, "%"))) {
        return 0;
    }
    if (metric->is_signed && text_equal(metric->unit, "%") && fabs(number) < 1) {
        int least = number_decimals_for(number, 1);
        return least > SMALL_CHANGE_DECIMALS ? least : SMALL_CHANGE_DECIMALS;
    }
    int decimals = number_decimals_for(number, digits);
    /* 99.97 % is not 100 %, and the difference is often the point. */
    while (text_equal(metric->unit, "%") && number < 100 &&
           number >= 100 - number_power_of_ten(-decimals) / 2) {
        decimals++;
    }
    return decimals;
}

const char *metric_number_text(Arena *arena, const Metric *metric, double number, int decimals) {
    const char *text = number_fixed(arena, number, decimals);
    return metric->is_signed && number > 0 ? text_format(arena, "+%s", text) : text;
}

static bool is_ratio(const Metric *metric) {
    return text_is_one_of(metric->unit, "ratio times ×");
}

const char *metric_unit_text(const Metric *metric) {
    return is_ratio(metric) ? "×" : metric->unit;
}

static const char *unit_after(Arena *arena, const Metric *metric, double number) {
    const char *unit = is_ratio(metric) ? "times" : metric->unit;
    if (*unit == '\0') {
        return "";
    }
    bool is_one =
        metric->is_count && number == 1 && text_ends_with(unit, "s") && !strchr(unit, '/');
    return text_format(arena, NO_BREAK_SPACE "%.*s", (int)strlen(unit) - is_one, unit);
}

Quantity quantity_of(Arena *arena, const Metric *metric, double number, double reference,
                     int digits) {
    const char *unit = unit_after(arena, metric, number);
    if (text_equal(metric->unit, "ms") && fabs(reference) >= MS_PER_SECOND) {
        number /= MS_PER_SECOND;
        unit = NO_BREAK_SPACE "s";
    }
    int decimals = metric_decimals(metric, number, digits);
    return (Quantity){metric_number_text(arena, metric, number, decimals), unit};
}

const char *value_text(Arena *arena, const Value *value, int digits) {
    if (!value_is_known(value)) {
        return value && value->missing ? value->missing : "not recorded";
    }
    Quantity quantity = quantity_of(arena, value->metric, value->number, value->number, digits);
    return text_format(arena, "%s%s", quantity.number, quantity.unit);
}

const char *metric_heading(Arena *arena, const Metric *metric) {
    const char *title = text_capitalised(arena, metric->title);
    const char *unit = metric_unit_text(metric);
    bool says_it = *unit == '\0' || text_equal(unit, metric->title);
    return says_it ? title : text_format(arena, "%s (%s)", title, unit);
}

const char *statistic_title(Arena *arena, const Metric *metric, const char *stat) {
    static const struct {
        const char *stat;
        const char *words;
    } NAMES[] = {{"p50", "median"},   {"std", "deviation of"}, {"min", "least"},
                 {"max", "greatest"}, {"sum", "total"},        {"ok", "successful"}};
    if (text_equal(stat, "value")) {
        return metric->title;
    }
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (text_equal(stat, NAMES[i].stat)) {
            return text_format(arena, "%s %s", NAMES[i].words, metric->title);
        }
    }
    return text_format(arena, "%s %s", text_spaced(arena, stat), metric->title);
}
