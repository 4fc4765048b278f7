/* The drain: how long a replay runs on after its last arrival, and which request makes it so. */
#include "report/calibration/topics.h"

#include "base/number.h"

static const ReplayFigure FIGURES[] = {
    {"Last arrival", REPLAY_VALUE(drain.last_arrival)},
    {"Last completion", REPLAY_VALUE(drain.last_completion)},
    {"Drain", REPLAY_VALUE(drain.tail)},
    {"Driver (request index)", REPLAY_VALUE(drain.index)},
    {"Its arrival", REPLAY_VALUE(drain.arrival)},
    {"Its admission lag", REPLAY_VALUE(drain.lag)},
    {"Its E2E", REPLAY_VALUE(drain.e2e)},
    {"Its waiting, within E2E", REPLAY_VALUE(drain.waiting)},
    {"Its prompt", REPLAY_VALUE(drain.input_tokens)},
    {"Its reply", REPLAY_VALUE(drain.output_tokens)},
    {"Its reply at the median TPOT", REPLAY_VALUE(drain.writing)},
};

/* What the replays that have a drain agree on. */
typedef struct Drivers {
    const Drain *first;
    bool is_one_request;
    bool is_one_reply;
    bool is_estimated;
} Drivers;

static Drivers drivers_of(const Calibration *calibration) {
    Drivers drivers = {.is_one_request = true, .is_one_reply = true, .is_estimated = true};
    for (size_t i = 0; i < calibration->replays.count; i++) {
        const Drain *drain = &calibration->replays.items[i].drain;
        if (!drain->tail) {
            continue;
        }
        drivers.first = drivers.first ? drivers.first : drain;
        drivers.is_one_request &= value_number(drain->index) == value_number(drivers.first->index);
        drivers.is_one_reply &= drain->is_one_reply;
        drivers.is_estimated &= drain->writing != NULL;
    }
    return drivers;
}

static void say_driver(const Story *story, Node *parent, const Drivers *drivers) {
    Composer *composer = story->composer;
    Span lead = story_span_of_all(story, REPLAY_VALUE(drain.lead));
    Span tokens = story_span_of_all(story, REPLAY_VALUE(drain.output_tokens));
    prose(composer, parent, "Request {text} finished last",
          number_exact(composer->arena, drivers->first->index->number));
    if (lead.least && lead.greatest->number <= 0) {
        prose(composer, parent, ": it was the last to arrive");
    } else if (lead.least) {
        prose(composer, parent, ": it arrived {range} before the last arrival", lead.least,
              lead.greatest);
    }
    if (tokens.least) {
        prose(composer, parent, " and wrote {range}", tokens.least, tokens.greatest);
    }
}

void story_say_drain(const Story *story, Node *finding) {
    Drivers drivers = drivers_of(story->calibration);
    Composer *composer = story->composer;
    Span tail = story_span_of_all(story, REPLAY_VALUE(drain.tail));
    if (drivers.is_one_request) {
        say_driver(story, finding, &drivers);
    } else {
        prose(composer, finding, "No one request is known to finish last in every replay");
    }
    if (drivers.is_one_request && drivers.is_one_reply) {
        prose(composer, finding, ", so the drain of {range} shows no queue.", tail.least,
              tail.greatest);
    } else {
        prose(composer, finding, ". The drain takes {range}.", tail.least, tail.greatest);
    }
}

static void say_cause(const Story *story, Node *section, const Drivers *drivers) {
    Span writing = story_span_of_all(story, REPLAY_VALUE(drain.writing));
    Span e2e = story_span_of_all(story, REPLAY_VALUE(drain.e2e));
    Node *paragraph = compose_paragraph(story->composer, section);
    prose(story->composer, paragraph,
          "The drain runs from the last arrival to the last completion, and its driver is the "
          "request that finishes last. ");
    if (!drivers->is_estimated || !e2e.least) {
        prose(story->composer, paragraph, "Too little is recorded to say what kept it.");
        return;
    }
    prose(story->composer, paragraph,
          "That request takes {range}, and at the median TPOT its reply alone would take {range}. "
          "{text}",
          e2e.least, e2e.greatest, writing.least, writing.greatest,
          drivers->is_one_reply
              ? "That accounts for most of the drain without any queue."
              : "That leaves much of the drain open in at least one replay, so a queue is neither "
                "shown nor ruled out.");
}

static void add_series(const Story *story, ChartSpec *chart, const char *name, ReplayValue which) {
    Arena *arena = story->composer->arena;
    ChartSeries *series =
        chart_add_series(arena, chart, name, MARK_STACK, TONE_LATENCY + chart->series.count);
    for (size_t i = 0; i < story->calibration->replays.count; i++) {
        const Value *value = replay_value(&story->calibration->replays.items[i], which);
        if (value_number(value) >= 0) {
            story_labelled(story, series, i, value)->x /= MS_PER_SECOND;
        }
    }
}

static void add_chart(const Story *story, Node *section) {
    ChartSpec *chart = figure_new_chart(story->composer, CHART_ROWS);
    chart->x = (ChartAxis){.title = "Time since the driver’s arrival (s)", .from_zero = true};
    for (size_t i = 0; i < story->calibration->replays.count; i++) {
        LIST_PUSH(story->composer->arena, &chart->rows, story->calibration->replays.items[i].title);
    }
    if (story_span_of_all(story, REPLAY_VALUE(drain.lead)).least) {
        add_series(story, chart, "Before the last arrival", REPLAY_VALUE(drain.lead));
    } else {
        chart->x.title = "Time since the last arrival (s)";
    }
    add_series(story, chart, "Drain", REPLAY_VALUE(drain.tail));
    figure_add(story->composer, section, "drain-chart", chart,
               "The driver’s time in each replay, split at the last arrival.");
}

bool story_drain(const Story *story) {
    Drivers drivers = drivers_of(story->calibration);
    if (!drivers.first) {
        return false;
    }
    Span tail = story_span_of_all(story, REPLAY_VALUE(drain.tail));
    Node *section = story_section(story, "drain");
    prose(story->composer, section->first,
          drivers.is_one_reply ? "The drain of {range} is one long reply, and shows no queue"
                               : "The last request ends {range} after the last arrival",
          tail.least, tail.greatest);
    say_cause(story, section, &drivers);
    add_chart(story, section);
    story_replay_table(story, section, "drain-table",
                       "The drain and its driver, whose arrival, admission lag and E2E add up to "
                       "the last completion.",
                       FIGURES, COUNT_OF(FIGURES));
    return true;
}
