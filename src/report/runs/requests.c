/* How many requests succeeded, and why the others did not. */
#include "base/text.h"
#include "report/runs/block.h"
#include "report/topics.h"

#include <math.h>

static const struct {
    const char *stat;
    const char *title;
} OUTCOMES[] = {{"ok", "Successful"},
                {"failed", "Failed"},
                {"incomplete", "Incomplete"},
                {"empty", "Of the successful, empty"}};

enum {
    DISJOINT_OUTCOMES = 3
};

typedef struct Outcomes {
    const Value *ok;
    const Value *failed;
    const Value *incomplete;
    const Value *empty;
} Outcomes;

static Outcomes tally_of(const Group *group) {
    return (Outcomes){group_find(group, METRIC_REQUESTS.key, "ok"),
                      group_find(group, METRIC_REQUESTS.key, "failed"),
                      group_find(group, METRIC_REQUESTS.key, "incomplete"),
                      group_find(group, METRIC_REQUESTS.key, "empty")};
}

static double or_zero(const Value *count) {
    return value_is_known(count) ? count->number : 0;
}

static bool has_losses(Outcomes tally) {
    return or_zero(tally.failed) + or_zero(tally.incomplete) + or_zero(tally.empty) > 0;
}

/* `scope` is empty, or such as " over 3 runs". */
static void write_headline(Composer *composer, Node *parent, Outcomes tally, const char *scope) {
    double sent = value_number(tally.ok) + value_number(tally.failed) + or_zero(tally.incomplete);
    if (!value_is_known(tally.ok)) {
        prose(composer, parent, "The number of successful requests is not recorded");
    } else if (isnan(sent)) {
        prose(composer, parent, "{value} succeeded{text}; failures are not recorded", tally.ok,
              scope);
    } else if (sent == tally.ok->number && sent > 0) {
        prose(composer, parent,
              sent == 1 ? "The {value} succeeded{text}"
                        : "All {value} succeeded{text}, with no errors",
              tally.ok, scope);
    } else {
        prose(composer, parent, "{bare} of {number} succeeded{text}", tally.ok, sent, scope);
    }
}

static void write_losses(Composer *composer, Node *finding, Outcomes tally) {
    if (or_zero(tally.failed) > 0) {
        prose(composer, finding, " {value} failed.", tally.failed);
    }
    if (or_zero(tally.incomplete) > 0) {
        prose(composer, finding,
              " {value} did not finish, being cancelled or cut off by the end of the run.",
              tally.incomplete);
    }
    if (or_zero(tally.empty) > 0) {
        prose(composer, finding, " Of the successful, {bare} came back empty and {text} set aside.",
              tally.empty, tally.empty->number == 1 ? "is" : "are");
    }
    if (value_number(tally.ok) - or_zero(tally.empty) == 0) {
        prose(composer, finding, " There are no latencies to report.");
    } else if (has_losses(tally)) {
        prose(composer, finding, " Latencies cover only the rest.");
    }
}

static void write_worst_pool(Composer *composer, Node *finding, const PoolList *pools) {
    const Pool *worst = pools->items[0];
    for (size_t i = 1; i < pools->count; i++) {
        double rate = value_number(pool_value(pools->items[i], &METRIC_FAILURE_RATE, "value"));
        double highest = fmax(value_number(pool_value(worst, &METRIC_FAILURE_RATE, "value")), 0);
        worst = rate > highest ? pools->items[i] : worst;
    }
    const Value *rate = pool_value(worst, &METRIC_FAILURE_RATE, "value");
    if (pools->count > 1 && value_number(rate) > 0) {
        prose(composer, finding, " The failure rate is highest for {text}: {value}.", worst->title,
              rate);
    }
}

static void write_inferred_model(Composer *composer, Node *finding, const Population *run) {
    const Fact *model = population_fact(run, FIELD_MODEL);
    const Fact *alias = population_fact(run, FIELD_ALIAS);
    if (model && model->origin == FACT_INFERRED && alias) {
        prose(composer, finding, " The checkpoint is inferred from the alias {code}, not recorded.",
              alias->value);
    }
}

static void write_finding(Composer *composer, Node *finding, const Finding *record) {
    const Runs *runs = record->subject;
    Outcomes tally = tally_of(runs->totals);
    size_t run_count = runs->totals->populations.count;
    write_headline(composer, finding, tally,
                   run_count > 1 ? text_format(composer->arena, " over %zu runs", run_count) : "");
    prose(composer, finding, ".");
    write_losses(composer, finding, tally);
    write_worst_pool(composer, finding, &runs->pools);
    write_inferred_model(composer, finding, runs->pools.items[0]->first);
}

const Wording REQUEST_WORDINGS[] = {{"requests requests-lost", write_finding}, {0}};

static void add_chart(const Block *block, Node *section) {
    Composer *composer = block->composer;
    ChartSpec *chart = figure_new_chart(composer, CHART_ROWS);
    chart->x = (ChartAxis){.title = "Requests", .from_zero = true, .is_whole = true};
    for (size_t i = 0; i < block->pools.count; i++) {
        const char *title = block->pools.items[i]->title;
        LIST_PUSH(composer->arena, &chart->rows, *title != '\0' ? title : "Requests");
    }
    for (size_t k = 0; k < DISJOINT_OUTCOMES; k++) {
        if (value_number(block_span(block, &METRIC_REQUESTS, OUTCOMES[k].stat).greatest) > 0) {
            ChartSeries *stack =
                chart_add_series(composer->arena, chart, OUTCOMES[k].title, MARK_STACK, k);
            for (size_t i = 0; i < block->pools.count; i++) {
                figure_row_value(
                    composer, stack, i,
                    pool_value(block->pools.items[i], &METRIC_REQUESTS, OUTCOMES[k].stat));
            }
        }
    }
    figure_add(composer, section, "requests", chart, "Requests by outcome.");
}

static void add_counts_table(const Block *block, Node *section) {
    Table *table = table_begin(block->composer, section, "requests", "Requests by outcome.");
    if (block->pools.count < block->composer->analysis->runs->pools.count) {
        prose(block->composer, table_caption(table), " Only runs that lost some are listed.");
    }
    block_name_column(block, table);
    bool shown[COUNT_OF(OUTCOMES)];
    for (size_t k = 0; k < COUNT_OF(OUTCOMES); k++) {
        shown[k] = block_has(block, &METRIC_REQUESTS, OUTCOMES[k].stat);
        if (shown[k]) {
            table_column(table, OUTCOMES[k].title);
        }
    }
    table_column(table, "Failure rate");
    for (size_t i = 0; i < block->pools.count; i++) {
        const Pool *pool = block->pools.items[i];
        block_name_cell(block, table, pool);
        for (size_t k = 0; k < COUNT_OF(OUTCOMES); k++) {
            const Value *count = pool_value(pool, &METRIC_REQUESTS, OUTCOMES[k].stat);
            if (shown[k] && count) {
                table_value(table, count);
            } else if (shown[k]) {
                table_number(table, pool->first->outcomes ? 0 : NAN);
            }
        }
        table_value(table, pool_value(pool, &METRIC_FAILURE_RATE, "value"));
    }
    table_end(table);
}

static void add_reasons_table(const Block *block, Node *section) {
    Composer *composer = block->composer;
    Table *table = NULL;
    size_t unlisted = 0;
    for (size_t i = 0; i < block->pools.count; i++) {
        const Pool *pool = block->pools.items[i];
        unlisted += pool->unlisted_reasons;
        for (size_t k = 0; k < pool->failures.count; k++) {
            if (!table) {
                table = table_begin(composer, section, "failures",
                                    "Why requests failed, as the client recorded it.");
                table_column(table, "Reason");
                table_column(table, "Requests");
            }
            const FailureReason *reason = &pool->failures.items[k];
            Node *cell = table_cell(table);
            prose(composer, cell, *pool->title != '\0' ? "{text}: " : "", pool->title);
            prose(composer, cell, *reason->text != '\0' ? "{quote}" : "not recorded", reason->text);
            table_value(table, reason->count);
        }
    }
    if (unlisted > 0) {
        prose(composer, table_caption(table), " Not listed: {counted}.", unlisted, "rarer reason");
    }
    if (table) {
        table_end(table);
    }
}

static void add_at_least_row(const Block *block, Table *table, const Pool *pool,
                             const Metric *metric) {
    static const char *const STATS[] = {"p50", "p95", "p99"};
    Arena *arena = block->composer->arena;
    table_text(table,
               text_format(arena, "%s%s%s", pool->title, *pool->title ? ": " : "", metric->title));
    for (size_t k = 0; k < COUNT_OF(STATS); k++) {
        table_value(table, pool_value(pool, metric, STATS[k]));
        table_value(table, group_find(pool->pooled, at_least_key(arena, metric), STATS[k]));
    }
}

static void add_at_least_table(const Block *block, Node *section) {
    static const char *const TITLES[] = {"Latency",    "p50", "Over all ≥", "p95",
                                         "Over all ≥", "p99", "Over all ≥"};
    static const Metric *const METRICS[] = {&METRIC_TTFT, &METRIC_E2E};
    Table *table = NULL;
    for (size_t i = 0; i < block->pools.count * COUNT_OF(METRICS); i++) {
        const Pool *pool = block->pools.items[i / COUNT_OF(METRICS)];
        const Metric *metric = METRICS[i % COUNT_OF(METRICS)];
        if (!group_find(pool->pooled, at_least_key(block->composer->arena, metric), "p99")) {
            continue;
        }
        if (!table) {
            table = table_begin(block->composer, section, "at-least",
                                "Percentiles of the successes, each beside the least that it can "
                                "be over all requests.");
            for (size_t k = 0; k < COUNT_OF(TITLES); k++) {
                table_column(table, TITLES[k]);
            }
        }
        add_at_least_row(block, table, pool, metric);
    }
    if (table) {
        table_end(table);
    }
}

/* Of many, only the first few that lost requests. */
static PoolList pools_to_show(const Composer *composer, const PoolList *all) {
    enum {
        FEW = 8
    };
    if (all->count <= FEW ||
        (composer->detail == DETAIL_FULL && all->count <= compose_row_limit(composer))) {
        return *all;
    }
    PoolList losing = {0};
    for (size_t i = 0;
         i < all->count &&
         losing.count < (composer->detail == DETAIL_FULL ? compose_row_limit(composer) : FEW);
         i++) {
        if (all->items[i]->lost_share > 0 ||
            value_number(pool_value(all->items[i], &METRIC_REQUESTS, "failed")) > 0) {
            LIST_PUSH(composer->arena, &losing, all->items[i]);
        }
    }
    return losing;
}

void requests_compose(Composer *composer, const Runs *runs) {
    Outcomes tally = tally_of(runs->totals);
    Block block = {
        .composer = composer, .pools = pools_to_show(composer, &runs->pools), .title = ""};
    bool any_failed = value_number(block_span(&block, &METRIC_REQUESTS, "failed").greatest) > 0;
    if ((!has_losses(tally) && !any_failed) || block.pools.count == 0) {
        return;
    }
    Node *section = compose_section(composer, "requests");
    write_headline(composer, section->first, tally, "");
    if (or_zero(tally.empty) > 0) {
        prose(composer, section->first, ", but {bare} came back empty", tally.empty);
    }
    if (composer->detail == DETAIL_FULL) {
        add_chart(&block, section);
    }
    add_counts_table(&block, section);
    add_at_least_table(&block, section);
    add_reasons_table(&block, section);
}
