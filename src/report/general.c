/* The findings on files of no known format. Their sections are those of observations. */
#include "caveats/general.h"
#include "base/text.h"
#include "report/listing.h"
#include "report/topics.h"

enum {
    MOST_FINDINGS = 4
};

static bool is_unrecognised(const Source *source) {
    for (size_t i = 0; i < source->caveats.count; i++) {
        if (caveat_is(source->caveats.items[i], &CAVEAT_UNRECOGNISED_FORMAT)) {
            return true;
        }
    }
    return false;
}

static void say_unrecognised(Composer *composer, const Source *first, size_t count) {
    Node *finding = compose_finding(composer, RANK_MAIN);
    if (count == 1) {
        prose(composer, finding, "The format of {code} was not recognised, so its", first->name);
    } else {
        prose(composer, finding, "The format of {count} files was not recognised, so their", count);
    }
    prose(composer, finding,
          " figures are shown as stated. Only what needs no knowledge of the format was checked, "
          "such as the order of percentiles.");
}

static void write_file(Composer *composer, Node *finding, const Observation *observation) {
    if (composer->analysis->model->sources.count > 1) {
        prose(composer, finding, " ({code})", observation->population->source->name);
    }
    prose(composer, finding, ".");
}

static void write_lead(Composer *composer, const Observation *observation, const Lead *lead) {
    const Listing *listing = lead->listed->listing;
    const char *title = listing->columns.items[lead->column].title;
    Node *finding = compose_finding(composer, RANK_SUPPORT);
    if (listing->kind == LISTING_ROWS) {
        prose(composer, finding, "Over the {count} rows", listing->total_rows);
        prose(composer, finding, *listing->pointer != '\0' ? " of {code}" : "", listing->pointer);
        prose(composer, finding, ", {text} ranges from {range}", title, lead->span.least,
              lead->span.greatest);
    } else {
        prose(composer, finding, "The file states {code} as {value}", lead->span.least->pointer,
              lead->span.least);
    }
    write_file(composer, finding, observation);
}

static void write_series(Composer *composer, const Observation *observation,
                         const ObservedSeries *series) {
    const char *key = series->metric->key;
    const Value *median = group_find(series->summary, key, "p50");
    Node *finding = compose_finding(composer, RANK_SUPPORT);
    prose(composer, finding, "The median of the {counted}", series->cumulative.total, "value");
    prose(composer, finding, *median->pointer != '\0' ? " at {code}" : "", median->pointer);
    prose(composer, finding, " is {value}", median);
    Span span = {group_find(series->summary, key, "min"), group_find(series->summary, key, "max")};
    if (span_reads_as_range(composer->arena, span)) {
        prose(composer, finding, "; they range from {range}", span.least, span.greatest);
    }
    write_file(composer, finding, observation);
}

/* A range over rows says the most, then a distribution, then a single figure. */
static void write_findings(Composer *composer, const Observations *all) {
    enum {
        RANGES,
        DISTRIBUTIONS,
        FIGURES,
        ROUND_COUNT
    };
    size_t count = 0;
    for (size_t round = 0; round < ROUND_COUNT; round++) {
        for (size_t i = 0; i < all->observations.count && count < MOST_FINDINGS; i++) {
            const Observation *observation = &all->observations.items[i];
            Lead lead = observation_lead(composer->arena, observation);
            bool varies = lead.span.least != lead.span.greatest;
            if (varies ? round == RANGES : round == FIGURES && lead.interest >= INTEREST_SPEED) {
                write_lead(composer, observation, &lead);
                count++;
            }
            size_t series_count = observation->listings.count > 0 ? observation->series.count : 0;
            for (size_t k = 0; round == DISTRIBUTIONS && k < series_count && k < 2; k++, count++) {
                write_series(composer, observation, &observation->series.items[k]);
            }
        }
    }
}

void general_compose(Composer *composer) {
    const Model *model = composer->analysis->model;
    const Source *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < model->sources.count; i++) {
        const Source *source = model->sources.items[i];
        if (is_unrecognised(source) && count++ == 0) {
            first = source;
        }
    }
    if (first) {
        say_unrecognised(composer, first, count);
        write_findings(composer, composer->analysis->observations);
    }
}
