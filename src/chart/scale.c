/* Choosing an axis: the finest round ticks whose labels have room. */
#include "chart/scale.h"

#include "base/date.h"
#include "base/number.h"
#include "base/sort.h"
#include "base/text.h"
#include "stats/portable_math.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    MOST_STEPS = 9,
    MOST_LEVELS = 24,
    FEWEST_TICKS = 3,
    LEVEL_DIGITS = 4,
    MONTHS_PER_YEAR = 12,
    SEASON_DAYS = 100, /* within so many, a month's tick needs no year */
    /* In days since 1970. */
    FIRST_MONDAY = 4,
    LAST_DAY = 2932896
};

/* Magnitudes are held within these, so that no sum or step overflows. */
static const double LARGEST = 1e300;
static const double SMALLEST = 1e-290;
/* Outside these, labels have an exponent and few digits. */
static const double LARGEST_PLAIN = 1e14;
static const double SMALLEST_PLAIN = 1e-5;
static const double LEAST_ABBREVIATED = 1e5;
static const double ROUNDING = 1e-9;
static const double PADDING = 0.04; /* of the range, where it does not end at a tick */
/* In ems. */
static const double LABEL_GAP = 1.2;
static const double LEAST_GAP = 0.5;

void extent_add(Extent *extent, double value) {
    if (!isfinite(value)) {
        return;
    }
    value = fmax(-LARGEST, fmin(value, LARGEST));
    extent->low = extent->has_values ? fmin(extent->low, value) : value;
    extent->high = extent->has_values ? fmax(extent->high, value) : value;
    extent->has_values = true;
}

void extent_join(Extent *extent, Extent other) {
    if (other.has_values) {
        extent_add(extent, other.low);
        extent_add(extent, other.high);
    }
}

Extent extent_with_intervals(const ChartAxis *axis, Extent data, Extent intervals) {
    static const double SLACK_FROM_ZERO = 0.3; /* of the largest value */
    static const double LOG_SLACK = 2;
    if (axis->clips_intervals && intervals.has_values) {
        double largest = fmax(fabs(data.low), fabs(data.high));
        double slack = axis->from_zero ? SLACK_FROM_ZERO * largest : data.high - data.low;
        double least = data.low >= 0 ? fmax(0, data.low - slack) : data.low - slack;
        intervals.low = fmax(intervals.low, axis->is_log ? data.low / LOG_SLACK : least);
        intervals.high =
            fmin(intervals.high, axis->is_log ? data.high * LOG_SLACK : data.high + slack);
    }
    extent_join(&data, intervals);
    return data;
}

static double transformed(const Scale *scale, double value) {
    return scale->is_log ? portable_log(fmax(SMALLEST, fmin(value, DBL_MAX))) : value;
}

double scale_fraction(const Scale *scale, double value) {
    double fraction = (transformed(scale, value) - scale->low) / (scale->high - scale->low);
    return fmax(0, fmin(fraction, 1));
}

double scale_position(const Scale *scale, double value) {
    return scale->start + scale_fraction(scale, value) * (scale->end - scale->start);
}

bool scale_covers(const Scale *scale, double value) {
    double slack = (scale->high - scale->low) * ROUNDING;
    double at = transformed(scale, value);
    return at >= scale->low - slack && at <= scale->high + slack;
}

static int decade_of(double value) {
    return (int)floor(portable_log(value) / portable_log(10) + ROUNDING);
}

static const char *short_number(Arena *arena, double value, int digits) {
    const char *text = number_significant(arena, value, digits);
    size_t size = strlen(text);
    if (!strchr(text, '.') || strchr(text, 'e')) {
        return text;
    }
    while (text[size - 1] == '0') {
        size--;
    }
    return text_copy_size(arena, text, text[size - 1] == '.' ? size - 1 : size);
}

/* "250k" or "1.5M"; NULL where that would hide the difference between ticks `step` apart. */
static const char *abbreviated(Arena *arena, double value, double step) {
    static const char *const SUFFIXES[] = {"k", "M", "G", "T"};
    int thousands = decade_of(fabs(value)) / 3;
    double unit = number_power_of_ten(3 * thousands);
    if (thousands < 1 || thousands > (int)COUNT_OF(SUFFIXES) || step < unit / 100) {
        return NULL;
    }
    return text_format(arena, "%s%s", short_number(arena, value / unit, 5),
                       SUFFIXES[thousands - 1]);
}

static const char *round_label(Arena *arena, double value, double step, double largest) {
    if (value == 0) {
        return "0";
    }
    const char *label = largest >= LEAST_ABBREVIATED ? abbreviated(arena, value, step) : NULL;
    return label ? label : number_fixed(arena, value, number_decimals_for(step, 1));
}

/* Whether two ticks' labels stand `gap` ems apart. */
static bool are_apart(const Scale *scale, const ScaleRequest *request, Tick a, Tick b, double gap) {
    Lettering lettering = request->lettering;
    double extent = lettering.size;
    if (!request->is_vertical) {
        extent = (wrap_width(lettering, a.label) + wrap_width(lettering, b.label)) / 2;
    }
    double distance = scale_position(scale, b.value) - scale_position(scale, a.value);
    return distance >= extent + gap * lettering.size;
}

static bool labels_have_room(const Scale *scale, const ScaleRequest *request) {
    for (size_t i = 1; i < scale->ticks.count; i++) {
        const Tick *ticks = scale->ticks.items;
        if (!are_apart(scale, request, ticks[i - 1], ticks[i],
                       request->axis.is_date ? LEAST_GAP : LABEL_GAP)) {
            return false;
        }
    }
    return true;
}

/* The range with some width to it, even when all values are equal. */
static Extent widened(const ScaleRequest *request) {
    Extent range = request->extent;
    if (request->axis.from_zero && !request->axis.is_log) {
        extent_add(&range, 0);
    }
    double largest = fmax(fabs(range.low), fabs(range.high));
    if (largest < SMALLEST) {
        return request->axis.is_log ? (Extent){true, SMALLEST, 1} : (Extent){true, 0, 1};
    }
    bool is_plain = largest > SMALLEST_PLAIN && largest < LARGEST_PLAIN;
    if (range.high - range.low < largest * (is_plain ? 1e-6 : 0.1)) {
        range.low -= largest / 10;
        range.high += largest / 10;
    }
    return range;
}

/* Values of one sign never get an axis that crosses zero. */
static Scale padded_scale(const ScaleRequest *request, Extent range) {
    Scale scale = {.is_log = request->axis.is_log, .end = request->length};
    double low = transformed(&scale, range.low);
    double high = transformed(&scale, range.high);
    scale.low = low - (high - low) * PADDING;
    scale.high = high + (high - low) * PADDING;
    if (!scale.is_log) {
        scale.low = low >= 0 ? fmax(scale.low, 0) : scale.low;
        scale.high = high <= 0 ? fmin(scale.high, 0) : scale.high;
    }
    return scale;
}

/* Ends the axis at ticks, except at an end where that would leave much of it empty. */
static Scale stepped_scale(Arena *arena, const ScaleRequest *request, Extent range, double step) {
    Scale scale = padded_scale(request, range);
    double first = floor(range.low / step + ROUNDING);
    double last = fmax(ceil(range.high / step - ROUNDING), first + 1);
    double most_waste = (range.high - range.low) * (request->is_vertical ? 0.2 : 0.1);
    if (last - first >= FEWEST_TICKS && last * step - range.high > most_waste) {
        last--;
    } else {
        scale.high = transformed(&scale, last * step);
    }
    bool is_wasteful = last - first >= FEWEST_TICKS && range.low - first * step > most_waste;
    if (is_wasteful || (scale.is_log && first == 0)) {
        first++;
    } else {
        scale.low = transformed(&scale, first * step);
    }
    double largest = fmax(fabs(first), fabs(last)) * step;
    for (int i = 0; i <= (int)(last - first); i++) {
        double value = (first + i) * step;
        LIST_PUSH(arena, &scale.ticks, (Tick){value, round_label(arena, value, step, largest)});
    }
    return scale;
}

static Scale evenly_ticked(Arena *arena, const ScaleRequest *request, Extent range) {
    static const double MANTISSAS[] = {1, 2, 5};
    double span = range.high - range.low;
    double least_step = fmax(span / MOST_STEPS, request->axis.is_whole ? 1 : SMALLEST / 100);
    for (int decade = decade_of(least_step);; decade++) {
        for (size_t i = 0; i < COUNT_OF(MANTISSAS); i++) {
            double step = MANTISSAS[i] * number_power_of_ten(decade);
            if (step < least_step) {
                continue;
            }
            Scale scale = stepped_scale(arena, request, range, step);
            if (step >= span || labels_have_room(&scale, request)) {
                return scale;
            }
        }
    }
}

/* Ticks at the given leading digits of every `stride`th decade. */
static Scale decade_scale(Arena *arena, const ScaleRequest *request, Extent range,
                          const char *digits, int stride) {
    Scale scale = padded_scale(request, range);
    double least = portable_exp(scale.low);
    double most = fmin(portable_exp(scale.high), LARGEST);
    least = fmax(least, request->axis.is_whole && range.low >= 1 ? 1 - ROUNDING : SMALLEST);
    for (int decade = decade_of(least); decade <= decade_of(most); decade++) {
        for (const char *digit = digits; *digit && decade % stride == 0; digit++) {
            double value = (*digit - '0') * number_power_of_ten(decade);
            if (value >= least && value <= most) {
                const char *label = round_label(arena, value, value, most);
                LIST_PUSH(arena, &scale.ticks, (Tick){value, label});
            }
        }
    }
    return scale;
}

static Scale log_ticked(Arena *arena, const ScaleRequest *request, Extent range) {
    static const char *const DIGITS[] = {"12357", "125", "13", "1"};
    for (size_t i = 0; i < COUNT_OF(DIGITS); i++) {
        Scale scale = decade_scale(arena, request, range, DIGITS[i], 1);
        if (i == 0 && scale.ticks.count < FEWEST_TICKS) {
            return evenly_ticked(arena, request, range);
        }
        bool is_sparse = scale.ticks.count <= MOST_STEPS + 1;
        if (scale.ticks.count <= 2 || (is_sparse && labels_have_room(&scale, request))) {
            return scale;
        }
    }
    for (int stride = 2;; stride += 1 + stride / 2) {
        Scale scale = decade_scale(arena, request, range, "1", stride);
        if (scale.ticks.count <= 2 || labels_have_room(&scale, request)) {
            return scale;
        }
    }
}

/* It has no ticks if the levels are too many to be levels. */
static Scale level_ticked(Arena *arena, const ScaleRequest *request, Extent range) {
    size_t count = request->levels.count;
    double *levels = arena_copy(arena, request->levels.items, count, sizeof *levels);
    sort_numbers(arena, levels, count);
    Scale scale = padded_scale(request, range);
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && levels[i] == levels[i - 1]) {
            continue;
        }
        if (scale.ticks.count == MOST_LEVELS) {
            return (Scale){0};
        }
        const char *label = short_number(arena, levels[i], LEVEL_DIGITS);
        LIST_PUSH(arena, &scale.ticks, (Tick){levels[i], label});
    }
    return scale;
}

/* A day is "14 Mar", a month "Mar 2026" and a year "2026". */
static const char *date_label(Arena *arena, Date date, int months) {
    const char *month = date_month_name(date.month);
    if (months == 0) {
        return text_format(arena, "%d %.3s", date.day, month);
    }
    return months < MONTHS_PER_YEAR ? text_format(arena, "%.3s %d", month, date.year)
                                    : text_format(arena, "%d", date.year);
}

/* Ticks every so many days or, where `months` is not 0, on the first of every so many months. */
static Scale calendar_scale(Arena *arena, const ScaleRequest *request, Extent range, int days,
                            int months) {
    Scale scale = padded_scale(request, range);
    int64_t last = (int64_t)fmin(scale.high, LAST_DAY);
    bool is_season = range.high - range.low <= SEASON_DAYS;
    for (int64_t day = (int64_t)ceil(fmax(scale.low, 0)); day <= last; day++) {
        Date date = date_from_days(day);
        int month = date.year * MONTHS_PER_YEAR + date.month - 1;
        if (months > 0 ? date.day == 1 && month % months == 0 : (day - FIRST_MONDAY) % days == 0) {
            const char *label = date_label(arena, date, is_season ? 0 : months);
            LIST_PUSH(arena, &scale.ticks, (Tick){(double)day, label});
        }
    }
    return scale;
}

static Scale date_ticked(Arena *arena, const ScaleRequest *request) {
    static const struct {
        int days;
        int months;
    } STEPS[] = {{1, 0},  {2, 0},  {7, 0},   {14, 0},   {30, 1},
                 {61, 2}, {91, 3}, {183, 6}, {365, 12}, {1826, 60}};
    Extent range = request->extent;
    if (range.high - range.low < 1) {
        range = (Extent){true, floor(range.low), floor(range.high) + 1};
    }
    Scale scale = padded_scale(request, range);
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        if ((range.high - range.low) / STEPS[i].days <= MOST_STEPS) {
            scale = calendar_scale(arena, request, range, STEPS[i].days, STEPS[i].months);
            if (labels_have_room(&scale, request)) {
                break;
            }
        }
    }
    return scale;
}

static void drop_crowded_ticks(Scale *scale, const ScaleRequest *request) {
    Tick *ticks = scale->ticks.items;
    size_t kept = 0;
    for (size_t i = 0; i < scale->ticks.count; i++) {
        if (kept == 0 || are_apart(scale, request, ticks[kept - 1], ticks[i], LEAST_GAP)) {
            ticks[kept++] = ticks[i];
        }
    }
    scale->ticks.count = kept;
}

Scale scale_fit(Arena *arena, const ScaleRequest *request) {
    if (request->axis.is_date) {
        return date_ticked(arena, request);
    }
    Extent range = widened(request);
    Scale scale = request->levels.count > 0 ? level_ticked(arena, request, range) : (Scale){0};
    if (scale.ticks.count == 0) {
        scale = (request->axis.is_log ? log_ticked : evenly_ticked)(arena, request, range);
    }
    drop_crowded_ticks(&scale, request);
    return scale;
}
