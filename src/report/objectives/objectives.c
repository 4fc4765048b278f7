/* The report on objectives: each set-up's pass rate against the target. */
#include "base/number.h"
#include "base/text.h"
#include "report/objectives/parts.h"
#include "report/topics.h"

static bool is_listed(const AttainmentList *list, const Attainment *attainment) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i] == attainment) {
            return true;
        }
    }
    return false;
}

static void add_judged(Arena *arena, AttainmentList *judged, const AttainmentList *more) {
    for (size_t i = 0; i < more->count; i++) {
        if (!more->items[i]->obstacle && !is_listed(judged, more->items[i])) {
            LIST_PUSH(arena, judged, more->items[i]);
        }
    }
}

/* The levels of sweeps come first, by rising load. */
AttainmentList attainments_judged(Arena *arena, const Objectives *objectives) {
    AttainmentList judged = {0};
    for (size_t i = 0; i < objectives->capacities.count; i++) {
        add_judged(arena, &judged, &objectives->capacities.items[i].levels);
    }
    add_judged(arena, &judged, &objectives->attainments);
    return judged;
}

const char *attainment_name(const Attainment *attainment) {
    return *attainment->pool->title != '\0' ? attainment->pool->title : "All requests";
}

static void explain(Composer *composer, Node *section, const Objectives *objectives) {
    const Slo *slo = &objectives->slo;
    Node *paragraph = compose_paragraph(composer, section);
    prose(composer, paragraph, "A request passes with ");
    for (size_t i = 0; i < slo->objectives.count; i++) {
        prose(composer, paragraph, i > 0 ? " and {code}" : "{code}", slo->objectives.items[i].text);
    }
    prose(composer, paragraph,
          ". One that failed, was cut off or came back empty is a miss. The target is a pass rate "
          "of {number}\u00a0%.",
          100 * slo->target);
    if (slo_uses(slo, REQUEST_TPOT)) {
        prose(composer, paragraph, " A reply of one token has no TPOT to miss.");
    }
    for (size_t i = 0; i < objectives->attainments.count; i++) {
        const char *obstacle = objectives->attainments.items[i]->obstacle;
        if (obstacle) {
            prose(composer, paragraph, " Not judged: {text}.", obstacle);
        }
    }
}

static void add_chart(Composer *composer, Node *section, const AttainmentList *judged,
                      double target) {
    Arena *arena = composer->arena;
    ChartSpec *chart = figure_new_chart(composer, CHART_ROWS);
    ChartSeries *dots = chart_add_series(arena, chart, NULL, MARK_DOTS, 0);
    chart->x.title = "Pass rate (%)";
    for (size_t i = 0; i < judged->count; i++) {
        figure_row_value(composer, dots, i, judged->items[i]->rate);
        LIST_PUSH(arena, &chart->rows, attainment_name(judged->items[i]));
    }
    const char *label =
        text_format(arena, "target %s\u00a0%%", number_setting(arena, 100 * target));
    LIST_PUSH(arena, &chart->rules, (ChartRule){.at = 100 * target, .label = label});
    figure_add(composer, section, "objectives", chart,
               "Pass rates, with 95\u00a0% intervals. On the line or to its right, the target is "
               "met.");
}

static void add_table(Composer *composer, Node *section, const AttainmentList *judged) {
    static const char *const TITLES[] = {"Set-up",    "Requests",           "Passed",  "Margin",
                                         "Pass rate", "95\u00a0% interval", "Goodput", "Target"};
    Table *table = table_begin(composer, section, "objectives",
                               "Passes. The margin is in requests, above those that are needed.");
    for (size_t i = 0; i < COUNT_OF(TITLES); i++) {
        table_column(table, TITLES[i]);
    }
    for (size_t i = 0; i < judged->count; i++) {
        const Attainment *attainment = judged->items[i];
        table_text(table, attainment_name(attainment));
        table_value(table, attainment->judged);
        table_value(table, attainment->passed);
        table_value(table, attainment->margin);
        table_value(table, attainment->rate);
        table_interval(table, attainment->rate);
        table_value(table, attainment->goodput);
        compose_verdict(composer, table_cell(table), attainment->is_met ? "met" : "missed",
                        attainment->is_met ? MOOD_GOOD : MOOD_BAD);
    }
    table_end(table);
}

void objectives_compose(Composer *composer) {
    const Objectives *objectives = composer->analysis->objectives;
    if (!objectives) {
        return;
    }
    AttainmentList judged = attainments_judged(composer->arena, objectives);
    objectives_compose_findings(composer, objectives);
    Node *section = compose_section(composer, "objectives");
    objectives_compose_headline(composer, section->first, objectives);
    explain(composer, section, objectives);
    if (judged.count > 0) {
        add_chart(composer, section, &judged, objectives->slo.target);
        add_table(composer, section, &judged);
        misses_compose(composer, objectives);
    }
}
