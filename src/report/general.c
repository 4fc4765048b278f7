/* The findings on files of no known format. Their sections are those of observations. */
#include "base/text.h"
#include "report/listing.h"
#include "report/topics.h"

static void write_unrecognised(Composer *composer, Node *finding, const Finding *record) {
    const SourceList *sources = record->subject;
    if (sources->count == 1) {
        prose(composer, finding, "The format of {code} was not recognised, so its",
              sources->items[0]->name);
    } else {
        prose(composer, finding, "The format of {count} files was not recognised, so their",
              sources->count);
    }
    prose(composer, finding,
          " figures are shown as stated. Only what needs no knowledge of the format was checked, "
          "such as the order of percentiles.");
}

static void write_file(Composer *composer, Node *finding, const Source *source) {
    if (composer->analysis->model->sources.count > 1) {
        prose(composer, finding, " ({code})", source->name);
    }
    prose(composer, finding, ".");
}

static void say_lead(Composer *composer, Node *finding, const Lead *lead) {
    const Listing *listing = lead->listed->listing;
    const char *title = listing->columns.items[lead->column].title;
    if (listing->kind == LISTING_ROWS) {
        prose(composer, finding, "Over the {count} rows", listing->total_rows);
        prose(composer, finding, *listing->pointer != '\0' ? " of {code}" : "", listing->pointer);
        prose(composer, finding, ", {text} ranges from {range}", title, lead->span.least,
              lead->span.greatest);
    } else {
        prose(composer, finding, "The file states {code} as {value}", lead->span.least->pointer,
              lead->span.least);
    }
    write_file(composer, finding, lead->span.least->group->source);
}

static void write_series(Composer *composer, Node *finding, const Finding *record) {
    const ObservedSeries *series = record->subject;
    const char *key = series->metric->key;
    const Value *median = group_find(series->summary, key, "p50");
    prose(composer, finding, "The median of the {counted}", series->cumulative.total, "value");
    prose(composer, finding, *median->pointer != '\0' ? " at {code}" : "", median->pointer);
    prose(composer, finding, " is {value}", median);
    Span span = {group_find(series->summary, key, "min"), group_find(series->summary, key, "max")};
    if (span_reads_as_range(composer->arena, span)) {
        prose(composer, finding, "; they range from {range}", span.least, span.greatest);
    }
    write_file(composer, finding, series->summary->source);
}

/* A file whose figures are of no interest gets no sentence. */
static void write_lead(Composer *composer, Node *finding, const Finding *record) {
    Lead lead = observation_lead(composer->arena, record->subject);
    bool varies = lead.span.least != lead.span.greatest;
    if (text_equal(record->code, "stated-range") ? varies
                                                 : !varies && lead.interest >= INTEREST_SPEED) {
        say_lead(composer, finding, &lead);
    }
}

const Wording GENERAL_WORDINGS[] = {{"unrecognised-format", write_unrecognised},
                                    {"stated-range stated-figure", write_lead},
                                    {"stated-series", write_series},
                                    {0}};
