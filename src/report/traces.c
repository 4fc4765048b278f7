/* Words and draws a trace: the phases of each request, and refill against prefill. */
#include "analysis/traces.h"

#include "base/number.h"
#include "base/sort.h"
#include "base/text.h"
#include "report/figure.h"
#include "report/memory_use.h"
#include "report/quantity.h"
#include "report/table.h"
#include "report/topics.h"

#include <math.h>

enum {
    MAX_SHOWN = 16
};

typedef struct Column {
    TraceMeasure measure;
    const char *title;
} Column;

#define COLUMNS(array) (array), COUNT_OF(array)

static const Column TIME_COLUMNS[] = {
    {TRACE_LEND, "Lend"},
    {TRACE_BATCHED, "Batched prefill"},
    {TRACE_REFILL, "Refill"},
    {TRACE_WINDOW, "Window"},
    {TRACE_UNTRACED_FIRST, "Untraced, to first output"},
    {TRACE_UNTRACED_VISIBLE, "Untraced, to visible output"},
    {TRACE_TTFT, "Visible TTFT"},
    {TRACE_E2E, "E2E"},
};

static const Column REFILL_COLUMNS[] = {
    {TRACE_REFILL_RATIO, "Refill over batched"},
    {TRACE_REFILL_SHARE, "Refill in visible TTFT"},
    {TRACE_SLOTS, "Slots lent"},
    {TRACE_REFILL_PER_SLOT, "Refill per slot"},
    {TRACE_BATCHED_TOKENS, "Batched tokens"},
    {TRACE_PREFILL_RATE, "Batched prefill rate"},
};

/* A trace, with the requests that its charts and tables have room for. */
typedef struct View {
    Composer *composer;
    const Trace *trace;
    LIST(const TracedRequest *) shown;
} View;

static int by_visible_ttft(const void *a, const void *b) {
    const TracedRequest *const *first = a;
    const TracedRequest *const *second = b;
    return compare_numbers(value_number((*first)->values[TRACE_TTFT]),
                           value_number((*second)->values[TRACE_TTFT]));
}

static View view_of(Composer *composer, const Trace *trace) {
    View view = {.composer = composer, .trace = trace};
    for (size_t i = 0; i < trace->request_count; i++) {
        LIST_PUSH(composer->arena, &view.shown, &trace->requests[i]);
    }
    if (view.shown.count > MAX_SHOWN) {
        sort_stable(composer->arena, (void *)view.shown.items, view.shown.count,
                    sizeof *view.shown.items, by_visible_ttft);
        for (size_t i = 0; i < MAX_SHOWN; i++) {
            view.shown.items[i] = view.shown.items[i * (view.shown.count - 1) / (MAX_SHOWN - 1)];
        }
        view.shown.count = MAX_SHOWN;
    }
    return view;
}

static const char *caption(const View *view, const char *text) {
    Arena *arena = view->composer->arena;
    if (view->shown.count == view->trace->request_count) {
        return text;
    }
    return text_format(arena,
                       "%s These are %d of the %s requests, evenly spaced from the fastest to the "
                       "slowest; the JSON and CSV outputs hold them all.",
                       text, MAX_SHOWN, number_count(arena, view->trace->request_count));
}

/* Writes `format`, whose one placeholder is a {range}, if any request has the measure. */
static bool say_extent(const View *view, Node *parent, const char *format, TraceMeasure measure) {
    Span extent = view->trace->extents[measure];
    if (extent.least) {
        prose(view->composer, parent, format, extent.least, extent.greatest);
    }
    return extent.least != NULL;
}

static void say_longer_refills(const View *view, Node *parent) {
    prose(view->composer, parent, "takes longer than batched prefill in {bare} of {counted}",
          view->trace->refill_longer, view->trace->paired, "request");
}

static void say_refill(const View *view, Node *finding) {
    Composer *composer = view->composer;
    if (composer->analysis->traces->traces.count > 1) {
        prose(composer, finding, "{code}: ", view->trace->source->name);
    }
    if (!say_extent(view, finding, "Refill takes {range}", TRACE_REFILL)) {
        prose(composer, finding, "The trace of {counted} records no refill time.",
              view->trace->request_count, "request");
        return;
    }
    if (view->trace->median_refill) {
        prose(composer, finding, " (median {value})", view->trace->median_refill);
    }
    say_extent(view, finding, ", which is {range} of visible TTFT", TRACE_REFILL_SHARE);
    prose(composer, finding, ".");
    if (view->trace->refill_longer) {
        prose(composer, finding, " It ");
        say_longer_refills(view, finding);
        say_extent(view, finding, ": {range} as long", TRACE_REFILL_RATIO);
        prose(composer, finding, ".");
    }
}

static void say_rates(const View *view, Node *parent) {
    bool has_slots = say_extent(view, parent, "Refill costs {range}", TRACE_REFILL_PER_SLOT);
    if (has_slots) {
        say_extent(view, parent, " for each of {range} lent slots.", TRACE_SLOTS);
    }
    say_extent(view, parent,
               has_slots ? " Batched prefill reads {range}." : "Batched prefill reads {range}.",
               TRACE_PREFILL_RATE);
}

static ChartSpec *request_rows(const View *view) {
    Arena *arena = view->composer->arena;
    ChartSpec *chart = figure_new_chart(view->composer, CHART_ROWS);
    chart->x = (ChartAxis){.title = "Time (s)", .from_zero = true};
    for (size_t i = 0; i < view->shown.count; i++) {
        const char *index = number_exact(arena, view->shown.items[i]->index);
        LIST_PUSH(arena, &chart->rows, text_format(arena, "Request %s", index));
    }
    return chart;
}

/* TIME_COLUMNS[position] as a series, so that a phase has one tone in every chart. */
static void add_time_series(const View *view, ChartSpec *chart, size_t position, ChartMark mark) {
    static const size_t TONES[] = {3, 0, 1, 2, 4, 5};
    const Column *column = &TIME_COLUMNS[position];
    if (!view->trace->extents[column->measure].least) {
        return;
    }
    ChartSeries *series =
        chart_add_series(view->composer->arena, chart, column->title, mark, TONES[position]);
    series->is_hatched = position >= TRACE_PHASE_COUNT;
    for (size_t row = 0; row < view->shown.count; row++) {
        const Value *value = view->shown.items[row]->values[column->measure];
        if (value_number(value) >= 0) {
            ChartPoint *point = figure_row_value(view->composer, series, row, value);
            point->x /= MS_PER_SECOND;
            point->label = value_text(view->composer->arena, value, PROSE_DIGITS);
        }
    }
}

static void add_table(const View *view, Node *section, const char *id, const char *text,
                      const Column *columns, size_t column_count) {
    Table *table = table_begin(view->composer, section, id, caption(view, text));
    table_column(table, "Request");
    for (size_t i = 0; i < column_count; i++) {
        table_column(table, columns[i].title);
    }
    for (size_t row = 0; row < view->shown.count; row++) {
        table_text(table, number_exact(view->composer->arena, view->shown.items[row]->index));
        for (size_t i = 0; i < column_count; i++) {
            table_value(table, view->shown.items[row]->values[columns[i].measure]);
        }
    }
    table_end(table);
}

static void say_staging(const View *view, Node *section) {
    const Value *staging = NULL;
    for (size_t i = 0; i < view->trace->request_count; i++) {
        const Value *value = view->trace->requests[i].values[TRACE_STAGING];
        staging = value ? value : staging;
    }
    if (staging) {
        prose(view->composer, compose_paragraph(view->composer, section),
              "Host staging, which stands at {value} after the last request, is not among the "
              "phases.",
              staging);
    }
}

static void compose_phases(const View *view) {
    Composer *composer = view->composer;
    const Trace *trace = view->trace;
    Node *section = compose_section(composer, "phases");
    if (trace->complete > 0) {
        prose(composer, section->first, "{text} is the longest phase in {count} of {counted}",
              TIME_COLUMNS[trace->longest].title, trace->longest_count, trace->complete, "request");
    } else {
        prose(composer, section->first, "No request has all of its phases recorded");
    }
    say_staging(view, section);
    ChartSpec *chart = request_rows(view);
    for (size_t i = 0; TIME_COLUMNS[i].measure != TRACE_TTFT; i++) {
        add_time_series(view, chart, i, MARK_STACK);
    }
    if (chart->series.count > 0) {
        figure_add(composer, section, "phases-chart", chart,
                   caption(view, "Where the time to visible output goes. Hatched time is what the "
                                 "phases leave over: the trace does not say what fills it. A phase "
                                 "may be too short to see."));
    }
    add_table(view, section, "phases-table",
              "The phases and the untraced time, which add up to visible TTFT.",
              COLUMNS(TIME_COLUMNS));
}

static void compose_refill(const View *view) {
    Composer *composer = view->composer;
    Node *section = compose_section(composer, "refill");
    prose(composer, section->first, "Refill ");
    say_longer_refills(view, section->first);
    ChartSpec *chart = request_rows(view);
    add_time_series(view, chart, TRACE_BATCHED, MARK_BAR);
    add_time_series(view, chart, TRACE_REFILL, MARK_BAR);
    figure_add(composer, section, "refill-chart", chart,
               caption(view, "Refill against the batched prefill of the same request."));
    add_table(view, section, "refill-table", "Refill and batched prefill, as ratios and rates.",
              COLUMNS(REFILL_COLUMNS));
}

static void write_refill(Composer *composer, Node *finding, const Finding *record) {
    View view = view_of(composer, record->subject);
    say_refill(&view, finding);
}

static void write_rates(Composer *composer, Node *finding, const Finding *record) {
    View view = view_of(composer, record->subject);
    say_rates(&view, finding);
}

static void write_untraced(Composer *composer, Node *finding, const Finding *record) {
    View view = view_of(composer, record->subject);
    say_extent(&view, finding, "The trace does not account for {range} up to first output",
               TRACE_UNTRACED_FIRST);
    say_extent(&view, finding, ", nor for {range} more up to visible output",
               TRACE_UNTRACED_VISIBLE);
    prose(composer, finding, ".");
}

const Wording TRACE_WORDINGS[] = {{"refill", write_refill},
                                  {"refill-rates", write_rates},
                                  {"untraced-time", write_untraced},
                                  {"memory", memory_use_write},
                                  {0}};

void traces_compose(Composer *composer) {
    const Traces *traces = composer->analysis->traces;
    if (!traces) {
        return;
    }
    compose_subject(composer, "The cost of refilling lent expert slots");
    for (size_t i = 0; i < traces->traces.count; i++) {
        View view = view_of(composer, &traces->traces.items[i]);
        compose_phases(&view);
        if (view.trace->refill_longer) {
            compose_refill(&view);
        }
    }
    for (size_t i = 0; i < traces->memories.count; i++) {
        memory_use_compose(composer, &traces->memories.items[i]);
    }
}
