/* Recording and wording a detector's evidence. */
#include "analysis/diagnoses/symptom.h"

#include "base/buffer.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>

enum {
    DIGITS = 4
};

static const double SECONDS_FROM = 10000; /* ms */
static const double EXACT = 1e-9;
static const double MOVED = 0.1;

static const char *digits_of(Arena *arena, const char *unit, double number) {
    if (text_equal(unit, "%")) {
        return number_fixed(arena, number, number < 10 || (number > 99 && number < 100) ? 1 : 0);
    }
    bool is_short = fabs(10 * number - round(10 * number)) < EXACT && fabs(number) < 100;
    is_short = is_short || fabs(number - round(number)) < EXACT;
    if (is_short && !text_equal(unit, "ms")) {
        return number_fixed(arena, number, fabs(number - round(number)) < EXACT ? 0 : 1);
    }
    return number_significant(arena, number, fabs(number) < 1 || is_short ? DIGITS - 1 : DIGITS);
}

const char *symptom_words(const Symptom *symptom, const char *unit, double number) {
    if (text_equal(unit, "ms") && fabs(number) >= SECONDS_FROM) {
        unit = "s";
        number /= MS_PER_SECOND;
    }
    unit = number == 1 && text_equal(unit, "requests/s") ? "request/s" : unit;
    const char *digits = digits_of(symptom->arena, unit, number);
    return *unit ? text_format(symptom->arena, "%s" NO_BREAK_SPACE "%s", digits, unit) : digits;
}

const char *symptom_cite(Symptom *symptom, const char *key, const char *title, const char *unit,
                         double number) {
    if (isfinite(number)) {
        LIST_PUSH(symptom->arena, &symptom->evidence, (Evidence){key, title, unit, number, false});
    }
    return symptom_words(symptom, unit, number);
}

const char *symptom_draw(Symptom *symptom, const char *key, const char *title, const char *unit,
                         double number) {
    if (isfinite(number)) {
        LIST_PUSH(symptom->arena, &symptom->evidence, (Evidence){key, title, unit, number, true});
    }
    return symptom_words(symptom, unit, number);
}

const char *symptom_name_request(Symptom *symptom, const Population *run, size_t row) {
    if (!run->row_place) {
        return text_format(symptom->arena, "request %zu", row + 1);
    }
    symptom->caveat.pointer = population_row_place(symptom->arena, run, row);
    return text_format(symptom->arena, "the request at %s", symptom->caveat.pointer);
}

void symptom_plot(Symptom *symptom, double x, double y, bool is_at_fault) {
    LIST_PUSH(symptom->arena, &symptom->xs[is_at_fault], x);
    LIST_PUSH(symptom->arena, &symptom->ys[is_at_fault], y);
}

void symptom_plot_request(Symptom *symptom, const Case *run, size_t index, double y,
                          bool is_at_fault) {
    double x = run->is_timed ? case_request(run, index).sent / MS_PER_SECOND : (double)index + 1;
    symptom->exhibit.x_title = run->is_timed ? "Sent, since the first request (s)" : "Request";
    symptom_plot(symptom, x, y, is_at_fault);
}

const char *symptom_moved_figures(const Symptom *symptom, const Case *run, const Metric *metric,
                                  NumberList sound) {
    static const char *const STATS[] = {"mean", "std", "min", "p50", "p90", "p95", "p99", "max"};
    Sample *sample = sample_new(run->scratch, sound.items, sound.count);
    Buffer figures = buffer_new(symptom->arena);
    for (size_t i = 0; i < COUNT_OF(STATS); i++) {
        Statistic statistic;
        statistic_from_name(STATS[i], &statistic);
        double without = sample_statistic(sample, statistic, run->run->method);
        if (fabs(case_figure(run, metric, STATS[i]) - without) >= MOVED * without) {
            buffer_format(&figures, "%s.%s ", metric->key, STATS[i]);
        }
    }
    return buffer_text(&figures);
}

const char *repeat_name(Arena *arena, const Pool *pool, size_t index) {
    const Label *label = labels_find(pool->runs.items[index]->labels, "run");
    if (label && isnan(label->number)) {
        return label->text;
    }
    return label ? text_format(arena, "run %s", label->text)
                 : text_format(arena, "run %zu", index + 1);
}
