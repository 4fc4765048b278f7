/* Words and draws a server's memory against its limit. */
#include "report/memory_use.h"

#include "report/figure.h"
#include "report/table.h"

static void say_memory(Composer *composer, Node *parent, const MemoryUse *use) {
    double excess = value_number(use->excess);
    if (excess == 0) {
        prose(composer, parent, "Peak memory is at the {value} limit", use->limit_gib);
    } else if (use->excess) {
        prose(composer, parent, "Peak memory is {size} {text} the {value} limit", use->excess,
              excess > 0 ? "over" : "under", use->limit_gib);
    } else {
        prose(composer, parent, "Peak memory cannot be set against its limit");
    }
    if (value_number(use->oom_events) == 0) {
        prose(composer, parent, ", with no out-of-memory event");
    } else if (use->oom_events) {
        prose(composer, parent, ", with {bare} out-of-memory {text}", use->oom_events,
              use->oom_events->number == 1 ? "event" : "events");
    }
}

static void add_memory_chart(Composer *composer, Node *section, const MemoryUse *use) {
    ChartSpec *chart = figure_new_chart(composer, CHART_ROWS);
    chart->x = (ChartAxis){.title = "Memory (GiB)", .from_zero = true};
    LIST_PUSH(composer->arena, &chart->rows, "Peak");
    LIST_PUSH(composer->arena, &chart->rules,
              (ChartRule){.at = use->limit_gib->number, .label = "Limit"});
    figure_row_value(composer, chart_add_series(composer->arena, chart, NULL, MARK_BAR, 0), 0,
                     use->peak_gib);
    figure_add(composer, section, "memory-chart", chart, "Peak memory against the hard limit.");
}

static void add_memory_table(Composer *composer, Node *section, const MemoryUse *use) {
    const struct {
        const char *title;
        const Value *value;
    } rows[] = {
        {"Hard limit", use->limit},
        {"Peak", use->peak},
        {"Peak less the limit", use->excess},
        {"Limit hits at the first sample", use->hits_before},
        {"Limit hits at the second sample", use->hits_after},
        {"Limit hits between the samples", use->hits},
        {"Out-of-memory events", use->oom_events},
    };
    Table *table = table_begin(composer, section, "memory-table",
                               "Memory of the whole server. A limit hit is one event in which use "
                               "reached the limit; the hits belong to no single request.");
    table_column(table, "Figure");
    table_column(table, "Value");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        table_text(table, rows[i].title);
        table_value(table, rows[i].value);
    }
    table_end(table);
}

void memory_use_write(Composer *composer, Node *finding, const Finding *record) {
    say_memory(composer, finding, record->subject);
    prose(composer, finding, ".");
}

void memory_use_compose(Composer *composer, const MemoryUse *use) {
    Node *section = compose_section(composer, "memory");
    say_memory(composer, section->first, use);
    if (use->excess) {
        add_memory_chart(composer, section, use);
    }
    add_memory_table(composer, section, use);
}
