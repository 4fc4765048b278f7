/* Figures that stand alone: readings, listings, and series as distributions. */
#include "analysis/observations.h"

#include "base/text.h"
#include "report/figure.h"
#include "report/listing.h"
#include "report/topics.h"

enum {
    MOST_READINGS_IN_PROSE = 3,
    LEAST_CHARTED_SAMPLES = 5,
    LEAST_CHARTED_ROWS = 3,
    MOST_CHARTED_ROWS = 24,
    MOST_CHARTS = 12, /* in a whole report */
    LEAST_SAMPLES_FOR_TAIL = 20
};

static void write_readings(Composer *composer, Node *section, const Group *readings) {
    Node *paragraph = compose_paragraph(composer, section);
    prose(composer, paragraph, "The file states ");
    for (size_t i = 0; i < readings->values.count; i++) {
        const Value *value = readings->values.items[i];
        const char *joint = i + 1 == readings->values.count ? " and " : ", ";
        prose(composer, paragraph, "{text}{text} as {precise}", i == 0 ? "" : joint,
              statistic_title(composer->arena, value->metric, value->stat), value);
    }
    prose(composer, paragraph, ".");
}

static void tabulate_readings(Composer *composer, Node *section, const Group *readings) {
    Arena *arena = composer->arena;
    Table *table = table_begin(composer, section, "stated", "Figures as the file states them.");
    table_column(table, "Figure");
    table_column(table, "Value");
    for (size_t i = 0; i < readings->values.count; i++) {
        const Value *value = readings->values.items[i];
        table_text(table,
                   text_capitalised(arena, statistic_title(arena, value->metric, value->stat)));
        table_value(table, value);
    }
    table_end(table);
}

static const Value *statistic_of(const ObservedSeries *series, const char *stat) {
    return group_find(series->summary, series->metric->key, stat);
}

static void chart_series(Composer *composer, Node *section, const ObservedSeries *series) {
    ChartSpec *chart = figure_new_chart(composer, CHART_PLOT);
    chart->x.title = metric_heading(composer->arena, series->metric);
    chart->y = (ChartAxis){.title = "Values at or below (%)", .from_zero = true};
    figure_plot_curve(composer, chart,
                      chart_add_series(composer->arena, chart, NULL, MARK_STEPS, 0),
                      &series->cumulative);
    Node *figure = figure_add(composer, section, series->metric->key, chart, "");
    prose(composer, figure->first, "Distribution of {text}, over {counted}. The median is {value}.",
          series->metric->title, series->cumulative.total, "value", statistic_of(series, "p50"));
    compose_cite(composer, figure, statistic_of(series, "p50"));
}

static bool has_tail(const Observation *observation) {
    for (size_t i = 0; i < observation->series.count; i++) {
        if (observation->series.items[i].cumulative.total >= LEAST_SAMPLES_FOR_TAIL) {
            return true;
        }
    }
    return false;
}

static void tabulate_series(Composer *composer, Node *section, const Observation *observation) {
    static const struct {
        const char *stat;
        const char *title;
        bool is_tail;
    } COLUMNS[] = {{"min", "Least", false}, {"p50", "Median", false}, {"mean", "Mean", false},
                   {"p95", "p95", true},    {"p99", "p99", true},     {"max", "Greatest", false}};
    bool shows_tail = has_tail(observation);
    Table *table = table_begin(composer, section, "distributions",
                               "Statistics that inquest computed from the listed values.");
    table_column(table, "Field");
    table_column(table, "Values");
    for (size_t column = 0; column < COUNT_OF(COLUMNS); column++) {
        if (shows_tail || !COLUMNS[column].is_tail) {
            table_column(table, COLUMNS[column].title);
        }
    }
    for (size_t i = 0; i < observation->series.count; i++) {
        const ObservedSeries *series = &observation->series.items[i];
        table_text(table, series->metric->title);
        table_number(table, (double)series->cumulative.total);
        for (size_t column = 0; column < COUNT_OF(COLUMNS); column++) {
            if (shows_tail || !COLUMNS[column].is_tail) {
                listing_table_value(composer, table, statistic_of(series, COLUMNS[column].stat));
            }
        }
    }
    table_end(table);
}

static bool has_rows(const Observation *observation) {
    for (size_t i = 0; i < observation->listings.count; i++) {
        if (observation->listings.items[i].listing->kind == LISTING_ROWS) {
            return true;
        }
    }
    return false;
}

static void write_heading(Composer *composer, Node *heading, const Observation *observation) {
    const char *title = observation->population->title;
    prose(composer, heading, "{text}",
          title ? text_capitalised(composer->arena, title) : "Figures");
    Lead lead = observation_lead(composer->arena, observation);
    if (lead.span.least != lead.span.greatest) {
        prose(composer, heading, ": {text} ranges from {range}", lead.span.least->metric->title,
              lead.span.least, lead.span.greatest);
    } else if (observation->series.count == 1 && !has_rows(observation)) {
        const ObservedSeries *series = observation->series.items;
        prose(composer, heading, ": {text} has a median of {value}", series->metric->title,
              statistic_of(series, "p50"));
    } else if (observation->series.count > 1) {
        prose(composer, heading, ": {counted}", observation->series.count, "distribution");
    }
}

static void compose_listing(Composer *composer, Node *section, const ListedValues *listed,
                            size_t *chart_count) {
    Lead lead = listing_lead(composer->arena, listed);
    size_t rows = listed->listing->rows.count;
    if (lead.listed && rows >= LEAST_CHARTED_ROWS && rows <= MOST_CHARTED_ROWS &&
        *chart_count < MOST_CHARTS) {
        listing_chart(composer, section, &lead);
        ++*chart_count;
    }
    listing_tabulate(composer, section, listed);
}

static void compose_observation(Composer *composer, const Observation *observation,
                                size_t *chart_count) {
    const char *title = observation->population->title;
    Node *section = compose_section(composer, title ? title : "observation");
    write_heading(composer, section->first, observation);
    if (observation->readings->values.count > MOST_READINGS_IN_PROSE) {
        tabulate_readings(composer, section, observation->readings);
    } else if (observation->readings->values.count > 0) {
        write_readings(composer, section, observation->readings);
    }
    for (size_t i = 0; i < observation->listings.count; i++) {
        compose_listing(composer, section, &observation->listings.items[i], chart_count);
    }
    for (size_t i = 0; i < observation->series.count && *chart_count < MOST_CHARTS; i++) {
        if (observation->series.items[i].cumulative.total >= LEAST_CHARTED_SAMPLES) {
            chart_series(composer, section, &observation->series.items[i]);
            ++*chart_count;
        }
    }
    if (observation->series.count > 0) {
        tabulate_series(composer, section, observation);
    }
}

/* Nothing but fields, and no time or rate among them. */
static bool holds_only_settings(Arena *arena, const Observation *observation) {
    return observation->listings.count > 0 && observation->series.count == 0 &&
           !has_rows(observation) && observation_lead(arena, observation).interest < INTEREST_SPEED;
}

void observations_compose(Composer *composer) {
    const Observations *all = composer->analysis->observations;
    LIST(const Observation *) settings = {0};
    size_t chart_count = 0;
    for (size_t i = 0; all && i < all->observations.count; i++) {
        const Observation *observation = &all->observations.items[i];
        if (holds_only_settings(composer->arena, observation)) {
            LIST_PUSH(composer->arena, &settings, observation);
        } else {
            compose_observation(composer, observation, &chart_count);
        }
    }
    if (settings.count == 0) {
        return;
    }
    Node *section = compose_section(composer, "other-fields");
    prose(composer, section->first, "Settings and other fields");
    for (size_t i = 0; i < settings.count; i++) {
        for (size_t k = 0; k < settings.items[i]->listings.count; k++) {
            listing_tabulate(composer, section, &settings.items[i]->listings.items[k]);
        }
    }
}
