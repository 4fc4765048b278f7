/* Every figure's change: one interval chart, and the tables behind it. */
#include "base/text.h"
#include "report/comparisons/parts.h"

/* With more levels than this, the chart shows only the central figures of each. */
enum {
    MAX_LEVELS_IN_FULL = 2
};

static bool is_charted(const Comparisons *comparisons, const Comparison *comparison) {
    bool is_central = text_equal(comparison->stat, "p50") ||
                      metric_is(comparison->metric, &METRIC_OUTPUT_THROUGHPUT) ||
                      !pair_find(comparison->pair, METRIC_TTFT.key, "p50");
    return comparison->ruling != RULING_INCOMPARABLE && !comparison->difference &&
           value_is_known(comparison->change) &&
           (is_central || comparisons->pairs.count <= MAX_LEVELS_IN_FULL);
}

static ChartSeries *series_for(Arena *arena, ChartSpec *chart, Ruling ruling) {
    static const size_t TONES[] = {[RULING_BETTER] = 0, [RULING_WORSE] = 1, [RULING_UNCLEAR] = 5};
    for (size_t i = 0; i < chart->series.count; i++) {
        if (chart->series.items[i]->tone == TONES[ruling]) {
            return chart->series.items[i];
        }
    }
    return chart_add_series(arena, chart, ruling_name(ruling), MARK_DOTS, TONES[ruling]);
}

/* In their own order, and always with the case of the largest change. */
static PairList cases_shown(const Composer *composer, const Comparisons *comparisons) {
    enum {
        MOST_CASES = 8,
        MOST_CASES_IN_FULL = 500
    };
    const Pair *lead = comparisons->lead ? comparisons->lead->pair : NULL;
    size_t room =
        (composer->detail == DETAIL_FULL ? MOST_CASES_IN_FULL : MOST_CASES) - (lead != NULL);
    PairList cases = {0};
    for (size_t i = 0; i < comparisons->pairs.count; i++) {
        Pair *pair = comparisons->pairs.items[i];
        if (pair == lead || room > 0) {
            LIST_PUSH(composer->arena, &cases, pair);
            room -= pair != lead;
        }
    }
    return cases;
}

/* The levels of one figure stand together, so that a trend with load shows. */
static void add_rows_like(Composer *composer, ChartSpec *chart, const Comparisons *comparisons,
                          PairList cases, const Comparison *like) {
    for (size_t i = 0; i < cases.count; i++) {
        const Comparison *own = pair_find(cases.items[i], like->metric->key, like->stat);
        if (own && is_charted(comparisons, own)) {
            ChartSeries *series = series_for(composer->arena, chart, own->ruling);
            figure_row_value(composer, series, chart->rows.count, own->change);
            LIST_PUSH(composer->arena, &chart->rows, comparison_name(composer->arena, own));
        }
    }
}

static void add_chart(Composer *composer, Node *section, const Comparisons *comparisons,
                      PairList cases) {
    Arena *arena = composer->arena;
    ChartSpec *chart = figure_new_chart(composer, CHART_ROWS);
    TextList drawn = {0};
    chart->x.title = "Change from base to candidate (%)";
    for (size_t i = 0; i < comparisons->all.count; i++) {
        const Comparison *comparison = comparisons->all.items[i];
        const char *key = text_format(arena, "%s.%s", comparison->metric->key, comparison->stat);
        if (!text_list_contains(&drawn, key)) {
            LIST_PUSH(arena, &drawn, key);
            add_rows_like(composer, chart, comparisons, cases, comparison);
        }
    }
    if (chart->rows.count == 0) {
        return;
    }
    LIST_PUSH(arena, &chart->rules, (ChartRule){.at = 0, .label = "no change"});
    figure_add(
        composer, section, "changes", chart,
        comparisons->tests > 0
            ? "Changes, with 95\u00a0% intervals over runs. Less latency is better, and more "
              "throughput."
            : "Changes as measured, without intervals. Less latency is better, and more "
              "throughput.");
}

static void add_verdict_cell(Composer *composer, Table *table, const Comparison *comparison) {
    Node *cell = table_cell(table);
    bool is_decided = comparison->ruling == RULING_BETTER || comparison->ruling == RULING_WORSE;
    Mood mood = comparison->ruling == RULING_BETTER ? MOOD_GOOD : MOOD_BAD;
    compose_verdict(composer, cell, ruling_name(comparison->ruling),
                    is_decided && comparison->stands ? mood : MOOD_NEUTRAL);
    if (is_decided && !comparison->stands) {
        prose(composer, cell, ", taken alone");
    }
}

static bool has_intervals(const ComparisonList *rows) {
    for (size_t i = 0; i < rows->count; i++) {
        if (interval_is_known(comparison_shift(rows->items[i])->interval)) {
            return true;
        }
    }
    return false;
}

static void add_table(Composer *composer, Node *section, const ComparisonList *rows,
                      const char *subject) {
    if (rows->count == 0) {
        return;
    }
    const char *level = rows->items[0]->pair->title;
    bool with_intervals = has_intervals(rows);
    Table *table = table_begin(composer, section, "changes", "");
    prose(composer, table_caption(table), *level != '\0' ? "{text} at {text}." : "{text}.", subject,
          level);
    table_column(table, "Figure");
    table_column(table, "Base");
    table_column(table, "Candidate");
    table_column(table, rows->items[0]->difference ? "Difference" : "Change");
    if (with_intervals) {
        table_column(table, "95\u00a0% interval");
    }
    table_column(table, "Verdict");
    for (size_t i = 0; i < rows->count; i++) {
        const Comparison *row = rows->items[i];
        table_text(table, statistic_title(composer->arena, row->metric, row->stat));
        table_value(table, row->base);
        table_value(table, row->candidate);
        table_value(table, comparison_shift(row));
        if (with_intervals) {
            table_interval(table, comparison_shift(row));
        }
        add_verdict_cell(composer, table, row);
    }
    Node *node = table_end(table);
    const Comparison *lead = composer->analysis->comparisons->lead;
    node->showing = lead && lead->pair == rows->items[0]->pair ? SHOWN_IN_BRIEF : SHOWN_IN_STANDARD;
}

/* A reason that stands in place of a change is already given under its table. */
static void add_reasons(Composer *composer, Node *section, const Pair *pair) {
    TextList reasons = {0};
    for (size_t i = 0; i < pair->comparisons.count; i++) {
        const Comparison *comparison = pair->comparisons.items[i];
        if (comparison->reason && !text_equal(comparison->reason, comparison->change->missing)) {
            text_list_add_once(composer->arena, &reasons, comparison->reason);
        }
    }
    if (reasons.count > 0) {
        Node *aside = compose_paragraph(composer, section);
        aside->is_small = true;
        prose(composer, aside, "A verdict is withheld where {text}.",
              text_list_join(composer->arena, &reasons, ", or "));
    }
}

static void add_tables(Composer *composer, Node *section, const Pair *pair) {
    if (!pair->base || !pair->candidate) {
        prose(composer, compose_paragraph(composer, section), "Not compared at {text}: {text}.",
              pair->title, pair->obstacle);
        return;
    }
    ComparisonList changes = {0};
    ComparisonList shares = {0};
    for (size_t i = 0; i < pair->comparisons.count; i++) {
        Comparison *comparison = pair->comparisons.items[i];
        ComparisonList *list = comparison->difference ? &shares : &changes;
        LIST_PUSH(composer->arena, list, comparison);
    }
    add_table(composer, section, &changes, "Latency and throughput of both sides");
    add_table(composer, section, &shares, "Shares of requests");
    add_reasons(composer, section, pair);
}

static void explain(Composer *composer, Node *section, const Comparisons *comparisons) {
    const Pair *pair = comparisons->lead ? comparisons->lead->pair : NULL;
    if (!pair) {
        return;
    }
    Node *paragraph = compose_paragraph(composer, section);
    prose(composer, paragraph, *pair->title != '\0' ? "At {text}, the" : "The", pair->title);
    prose(composer, paragraph, " base has {counted} and the candidate {count}.",
          pair->base->runs.count, "run", pair->candidate->runs.count);
    if (comparisons->tests > 0) {
        prose(composer, paragraph,
              " A figure is better or worse when its interval leaves out zero. One marked “taken "
              "alone” does not hold once the {counted} are allowed for.",
              comparisons->tests, "test");
    }
}

void changes_compose(Composer *composer, const Comparisons *comparisons) {
    Node *section = compose_section(composer, "changes");
    verdict_compose_headline(composer, section->first, comparisons);
    explain(composer, section, comparisons);
    PairList cases = cases_shown(composer, comparisons);
    add_chart(composer, section, comparisons, cases);
    if (cases.count < comparisons->pairs.count) {
        prose(composer, compose_paragraph(composer, section),
              "These are {count} of {count} cases: the JSON output has them all.", cases.count,
              comparisons->pairs.count);
    }
    for (size_t i = 0; i < cases.count; i++) {
        add_tables(composer, section, cases.items[i]);
    }
}
