/* The report on objectives: each set-up's pass rate against the target. */
#include "base/number.h"
#include "base/text.h"
#include "report/objectives/parts.h"
#include "report/topics.h"

AttainmentList attainments_judged(const Composer *composer) {
    const Runs *runs = composer->analysis->runs;
    AttainmentList judged = {0};
    for (size_t i = 0; runs && i < runs->ladders.count; i++) {
        const PoolList *levels = &runs->ladders.items[i]->levels;
        for (size_t k = 0; k < levels->count; k++) {
            const Attainment *attainment =
                attainment_of(composer->analysis->objectives, levels->items[k]);
            if (!attainment->obstacle) {
                LIST_PUSH(composer->arena, &judged, attainment);
            }
        }
    }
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
}

static void name_obstacles(Composer *composer, Node *section, const AttainmentList *all) {
    enum {
        MOST_NAMED = 5
    };
    Node *paragraph = NULL;
    size_t count = 0;
    for (size_t i = 0; i < all->count; i++) {
        if (all->items[i]->obstacle && count++ < MOST_NAMED) {
            paragraph = paragraph ? paragraph : compose_paragraph(composer, section);
            prose(composer, paragraph, "{text}Not judged: {text}.", count > 1 ? " " : "",
                  all->items[i]->obstacle);
        }
    }
    if (count > MOST_NAMED) {
        prose(composer, paragraph, " Nor are {count} more.", count - MOST_NAMED);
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
        compose_verdict(composer, table_cell(table), attainment->meets_target ? "met" : "missed",
                        attainment->meets_target ? MOOD_GOOD : MOOD_BAD);
    }
    table_end(table);
}

static void add_statistics_table(Composer *composer, Node *section, const AttainmentList *judged,
                                 bool has_proofs) {
    const Slo *slo = &composer->analysis->objectives->slo;
    Table *table = table_begin(
        composer, section, "statistics",
        "Objectives that are judged from statistics. A lost request is slower than any limit.");
    table_column(table, "Set-up");
    for (size_t k = 0; k < slo->bounds.count; k++) {
        table_column(table, slo->bounds.items[k].text);
    }
    if (has_proofs) {
        table_column(table, "Pass rate, as proved");
    }
    table_column(table, "Failure rate");
    table_column(table, "Objectives");
    table_say_cut(table, compose_row_limit(composer), judged->count);
    for (size_t i = 0; i < judged->count && i < compose_row_limit(composer); i++) {
        const Attainment *attainment = judged->items[i];
        table_text(table, attainment_name(attainment));
        for (size_t k = 0; k < attainment->bounds.count; k++) {
            table_value(table, attainment->bounds.items[k].value);
        }
        if (has_proofs) {
            prose(composer, table_cell(table), attainment->proven_rate ? "{text} {value}" : "",
                  attainment->meets_target ? "at least" : "at most", attainment->proven_rate);
        }
        table_value(table, pool_value(attainment->pool, &METRIC_FAILURE_RATE, "value"));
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
    AttainmentList judged = attainments_judged(composer);
    AttainmentList counted = {0};
    bool has_proofs = false;
    for (size_t i = 0; i < judged.count; i++) {
        has_proofs |= judged.items[i]->proven_rate != NULL;
        if (judged.items[i]->rate && counted.count < compose_row_limit(composer)) {
            LIST_PUSH(composer->arena, &counted, judged.items[i]);
        }
    }
    Node *section = compose_section(composer, "objectives");
    objectives_compose_headline(composer, section->first, objectives);
    if (objectives->slo.objectives.count > 0) {
        explain(composer, section, objectives);
    }
    name_obstacles(composer, section, &objectives->attainments);
    if (counted.count > 1) {
        add_chart(composer, section, &counted, objectives->slo.target);
    }
    if (judged.count > 0 && (has_proofs || objectives->slo.bounds.count > 0)) {
        add_statistics_table(composer, section, &judged, has_proofs);
    }
    if (counted.count > 0) {
        add_table(composer, section, &counted);
        misses_compose(composer, objectives, counted);
    }
}
