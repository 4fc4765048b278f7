/* The diagnoses: their findings, a chart of the gravest, and the table of what was looked for. */
#include "analysis/diagnoses.h"
#include "base/buffer.h"
#include "base/text.h"
#include "caveats/diagnoses.h"
#include "report/figure.h"
#include "report/table.h"
#include "report/topics.h"

#include <string.h>

enum {
    MAX_PLACES = 3
};

/* "concurrency 16, concurrency 64 and 3 more" */
static const char *list_places(Arena *arena, const DiagnosisList *found, size_t from) {
    TextList places = {0};
    size_t named = found->count - from > MAX_PLACES ? MAX_PLACES - 1 : MAX_PLACES;
    size_t i = from;
    for (; i < found->count && i < from + named; i++) {
        LIST_PUSH(arena, &places, diagnosis_place(found->items[i]));
    }
    if (i < found->count) {
        LIST_PUSH(arena, &places, text_format(arena, "%zu more", found->count - i));
    }
    bool has_commas = places.count > 1 && strchr(places.items[0], ',');
    Buffer list = buffer_new(arena);
    for (size_t k = 0; k < places.count; k++) {
        const char *joint = k + 1 == places.count ? " and " : ", ";
        buffer_format(&list, "%s%s", k == 0 ? "" : has_commas ? "; " : joint, places.items[k]);
    }
    return buffer_text(&list);
}

static bool was_kept_up(const Pool *level) {
    const Value *rate = pool_rate(level, &METRIC_REQUEST_THROUGHPUT);
    for (size_t i = 0; rate && i < rate->caveats.count; i++) {
        if (caveat_is(rate->caveats.items[i], &CAVEAT_RATE_NOT_COMPLETED)) {
            return false;
        }
    }
    return rate != NULL;
}

/* The highest rate below the overload that the server is seen to have kept up with. */
static void write_kept_rate(Composer *composer, Node *sentence, const Pool *overloaded) {
    const Runs *runs = composer->analysis->runs;
    for (size_t i = 0; runs && i < runs->sweeps.count; i++) {
        const Sweep *sweep = runs->sweeps.items[i];
        bool is_own = sweep->overload && sweep->overload->setup == overloaded->setup &&
                      sweep->overload->cell->workload == overloaded->cell->workload;
        const Pool *kept = NULL;
        for (size_t k = 0; is_own && k < sweep->levels.count; k++) {
            const Pool *level = sweep->levels.items[k];
            bool is_below = sweep_load(sweep, level) < sweep_load(sweep, sweep->overload);
            kept = is_below && was_kept_up(level) ? level : kept;
        }
        if (kept && text_equal(sweep->load, FACTOR_RATE)) {
            prose(composer, sentence, " It kept up with {number} requests/s.",
                  sweep_load(sweep, kept));
            return;
        }
    }
}

/* Levels of one set-up and workload that all fell short of their loads. */
static void write_unreached(Composer *composer, Node *sentence, const DiagnosisList *found) {
    const Pool *first = found->items[0]->pool;
    Span rates = {0};
    for (size_t i = 0; i < found->count; i++) {
        const Pool *pool = found->items[i]->pool;
        if (!pool || pool->setup != first->setup || pool->cell->workload != first->cell->workload) {
            return;
        }
        span_add(&rates, pool_rate(pool, &METRIC_OUTPUT_THROUGHPUT));
    }
    prose(composer, sentence, " These levels are no points of a sweep");
    prose(composer, sentence, rates.least ? ": they give {range}." : ".", rates.least,
          rates.greatest);
}

static const char *uncapitalised(Arena *arena, const char *text) {
    bool is_word = text[0] != '\0' && ascii_lower(text[1]) == text[1];
    return is_word ? text_format(arena, "%c%s", ascii_lower(text[0]), text + 1) : text;
}

static void write_finding(Composer *composer, Node *sentence, const Finding *finding) {
    const DiagnosisList *found = finding->subject;
    const Diagnosis *gravest = found->items[0];
    const char *place = diagnosis_place(gravest);
    place = text_contains_any_case(gravest->claim, text_format(composer->arena, "%s was", place))
                ? ""
                : place;
    bool is_in_runs = gravest->pool && !composer->analysis->history;
    prose(composer, sentence, *place ? "For {text}, " : "", place);
    prose(composer, sentence, "{text}",
          *place ? uncapitalised(composer->arena, gravest->claim) : gravest->claim);
    if (is_in_runs && gravest->trap == TRAP_SATURATED) {
        write_kept_rate(composer, sentence, gravest->pool);
    }
    if (found->count > 1) {
        prose(composer, sentence, " Likewise for {text}.", list_places(composer->arena, found, 1));
    }
    if (is_in_runs && gravest->trap == TRAP_LOAD_NOT_REACHED && found->count > 1 &&
        composer->analysis->options->task == TASK_REPORT) {
        write_unreached(composer, sentence, found);
    }
}

const Wording DIAGNOSIS_WORDINGS[] = {
    {"not-streamed", write_finding},
    {"saturated", write_finding},
    {"timeout-ceiling", write_finding},
    {"load-not-reached", write_finding},
    {"empty-first-chunk", write_finding},
    {"idle-time", write_finding},
    {"runs-disagree", write_finding},
    {"short-outputs", write_finding},
    {"straggler", write_finding},
    {"token-count-suspect", write_finding},
    {"stall", write_finding},
    {"hidden-reasoning", write_finding},
    {"cold-start", write_finding},
    {"chunks-are-not-tokens", write_finding},
    {0},
};

static ChartSpec *scatter_of(Composer *composer, const Exhibit *exhibit) {
    enum {
        FEW_POINTS = 24
    };
    ChartSpec *chart = figure_new_chart(composer, CHART_PLOT);
    bool is_few = exhibit->points[0].total + exhibit->points[1].total <= FEW_POINTS;
    chart->x = (ChartAxis){.title = exhibit->x_title, .is_whole = is_few};
    chart->y = (ChartAxis){.title = exhibit->y_title, .from_zero = true};
    for (size_t i = 0; i < COUNT_OF(exhibit->points); i++) {
        const Curve *curve = &exhibit->points[i];
        if (curve->total > 0) {
            ChartMark mark =
                curve->total <= FEW_POINTS && (is_few || i == 1) ? MARK_DOTS : MARK_CLOUD;
            figure_plot_curve(composer, chart,
                              chart_add_series(composer->arena, chart, exhibit->names[i], mark, i),
                              curve);
        }
    }
    if (exhibit->rule_label) {
        LIST_PUSH(
            composer->arena, &chart->rules,
            (ChartRule){.is_horizontal = true, .at = exhibit->rule, .label = exhibit->rule_label});
    }
    return chart;
}

static ChartSpec *bars_of(Composer *composer, const Exhibit *exhibit) {
    Arena *arena = composer->arena;
    const char *unit = exhibit->bars.items[0]->metric->unit;
    ChartSpec *chart = figure_new_chart(composer, CHART_ROWS);
    ChartSeries *series = chart_add_series(arena, chart, NULL, MARK_BAR, 1);
    chart->x.title =
        text_equal(unit, "ms") ? "Time (ms)" : text_capitalised(arena, *unit ? unit : "count");
    for (size_t i = 0; i < exhibit->bars.count; i++) {
        const Value *value = exhibit->bars.items[i];
        LIST_PUSH(arena, &chart->rows, text_capitalised(arena, value->metric->title));
        figure_row_value(composer, series, i, value)->label = value_text(arena, value, 3);
    }
    return chart;
}

static void add_exhibit(Composer *composer, Node *section, const Diagnosis *diagnosis) {
    const Exhibit *exhibit = &diagnosis->exhibit;
    bool has_points = exhibit->points[0].total + exhibit->points[1].total > 0;
    if (!has_points && exhibit->bars.count == 0) {
        return;
    }
    ChartSpec *chart = has_points ? scatter_of(composer, exhibit) : bars_of(composer, exhibit);
    Node *figure = figure_add(composer, section, "diagnosis", chart, exhibit->caption);
    compose_cite_caveat(composer, figure, diagnosis->caveat);
    compose_cite_source(composer, figure, diagnosis->run->source);
}

static void add_found_row(Composer *composer, Table *table, const Diagnoses *diagnoses, Trap trap) {
    const DiagnosisList *found = &diagnoses->found[trap];
    const Diagnosis *gravest = found->items[0];
    compose_verdict(composer, table_cell(table), "Found", MOOD_BAD);
    Node *what = table_cell(table);
    prose(composer, what, "{text} ({code})", text_capitalised(composer->arena, trap_title(trap)),
          trap_code(trap));
    if (diagnoses->run_count > 1) {
        prose(composer, what, ", in {count} of {counted}", diagnoses->runs[trap][SIGHTING_FOUND],
              diagnoses->run_count, "run");
    }
    prose(composer, what, *diagnosis_place(gravest) ? ": {text}." : ".",
          list_places(composer->arena, found, 0));
    compose_cite_caveat(composer, what, gravest->caveat);
    Node *advice = table_cell(table);
    prose(composer, advice, "{text}", caveat_remedy(gravest->caveat));
    prose(composer, advice, gravest->flag ? " In {text}: {code}." : "",
          gravest->run->source->format->title, gravest->flag);
}

static void add_other_row(Composer *composer, Table *table, Sighting sighting, const char *name) {
    Arena *arena = composer->arena;
    const Diagnoses *diagnoses = composer->analysis->diagnoses;
    TextList titles = {0};
    TextList needs = {0};
    for (Trap trap = 0; trap < TRAP_COUNT; trap++) {
        size_t blind = diagnoses->runs[trap][SIGHTING_CANNOT_TELL];
        if (trap_sighting(diagnoses, trap) != sighting) {
            continue;
        }
        const char *title = trap_title(trap);
        if (sighting == SIGHTING_CLEAR && blind > 0) {
            title = text_format(arena, "%s (in %zu of %zu runs)", title,
                                diagnoses->runs[trap][SIGHTING_CLEAR], diagnoses->run_count);
        }
        LIST_PUSH(arena, &titles, title);
        text_list_add_once(arena, &needs, trap_needs(trap));
    }
    if (titles.count > 0) {
        table_text(table, name);
        prose(composer, table_cell(table), "{text}.",
              text_capitalised(arena, text_list_join(arena, &titles, ", ")));
        prose(composer, table_cell(table),
              sighting == SIGHTING_CANNOT_TELL ? "It takes {text}." : "",
              text_list_join(arena, &needs, " and "));
    }
}

static void add_table(Composer *composer, Node *section, const Diagnoses *diagnoses) {
    Table *table = table_begin(composer, section, "traps", "The traps that were looked for.");
    table_column(table, "Result");
    table_column(table, "Trap");
    table_column(table, "In the next run");
    for (Trap trap = 0; trap < TRAP_COUNT; trap++) {
        if (diagnoses->found[trap].count > 0) {
            add_found_row(composer, table, diagnoses, trap);
        }
    }
    add_other_row(composer, table, SIGHTING_CLEAR, "Not found");
    add_other_row(composer, table, SIGHTING_CANNOT_TELL, "Cannot tell");
    table_end(table);
}

static size_t count_traps(const Diagnoses *diagnoses, Sighting sighting) {
    size_t count = 0;
    for (Trap trap = 0; trap < TRAP_COUNT; trap++) {
        count += trap_sighting(diagnoses, trap) == sighting;
    }
    return count;
}

void diagnoses_compose(Composer *composer) {
    const Diagnoses *diagnoses = composer->analysis->diagnoses;
    if (!diagnoses) {
        return;
    }
    Trap trap = 0;
    while (trap < TRAP_COUNT && diagnoses->found[trap].count == 0) {
        trap++;
    }
    const Diagnosis *gravest = trap < TRAP_COUNT ? diagnoses->found[trap].items[0] : NULL;
    if (!gravest && composer->analysis->history && composer->detail < DETAIL_FULL) {
        return;
    }
    Node *section = gravest && !composer->analysis->history
                        ? compose_opening_section(composer, "diagnoses")
                        : compose_section(composer, "diagnoses");
    size_t clear = count_traps(diagnoses, SIGHTING_CLEAR);
    if (gravest) {
        const char *place = diagnosis_place(gravest);
        prose(composer, section->first, *place ? "{text}: {text}" : "{text}",
              gravest->caveat->label, place);
        add_exhibit(composer, section, gravest);
    } else if (clear > 0) {
        prose(composer, section->first, "No sign of the {counted} that could be looked for", clear,
              "trap");
    } else {
        prose(composer, section->first, "Too little is recorded to look for traps");
    }
    add_table(composer, section, diagnoses);
}
