/* The topics of a calibration's report, and what they share. */
#ifndef REPORT_CALIBRATION_TOPICS_H
#define REPORT_CALIBRATION_TOPICS_H

#include "analysis/calibrations.h"
#include "report/figure.h"
#include "report/table.h"

#include <stddef.h>

typedef struct Story {
    Composer *composer;
    const Calibration *calibration;
    const Replay *sim;
    const char *name; /* of the source, when the report holds several calibrations; else NULL */
} Story;

enum {
    TONE_REAL,
    TONE_SIM,
    TONE_LATENCY /* the first of LATENCY_COUNT */
};

/* Each writes its sections, if the calibration has what they need. */
void story_pairing(const Story *story);
void story_slo(const Story *story);
void story_bias(const Story *story);
void story_errors(const Story *story);
void story_percentiles(const Story *story);
void story_requests(const Story *story);

/* These say whether it had. */
bool story_batches(const Story *story);
bool story_cache(const Story *story);
bool story_drain(const Story *story);

/* Each words one finding. */
void story_say_mismatches(const Story *story, Node *finding);
void story_say_verdicts(const Story *story, Node *finding);
void story_say_tpot(const Story *story, Node *finding);
void story_say_bias(const Story *story, Node *finding);
void story_say_errors(const Story *story, Node *finding);
void story_say_batches(const Story *story, Node *finding);
void story_say_drain(const Story *story, Node *finding);

/* As compose_section, naming the source where that is needed. */
Node *story_section(const Story *story, const char *id);

/* Names one value of every replay: REPLAY_VALUE(slo.passed). */
typedef size_t ReplayValue;
#define REPLAY_VALUE(member) offsetof(Replay, member)

const Value *replay_value(const Replay *replay, ReplayValue which);

Span story_span_of_trials(const Story *story, ReplayValue which);
Span story_span_of_all(const Story *story, ReplayValue which);

typedef struct ReplayFigure {
    const char *title;
    ReplayValue value;
} ReplayFigure;

/* A row for each figure that some replay has, and a column for each replay. */
void story_replay_table(const Story *story, Node *section, const char *id, const char *caption,
                        const ReplayFigure *figures, size_t count);

/* A chart with a row for each replay, and one value in each. */
ChartSpec *story_replay_chart(const Story *story, ReplayValue which, ChartMark mark);

/* Adds a value to a row, with its number beside it. A missing one adds nothing and gives NULL. */
ChartPoint *story_labelled(const Story *story, ChartSeries *series, size_t row, const Value *value);

/* Writes the opening, then "4 % in TTFT and 2 % in E2E". False, writing nothing, if all are NULL.
 */
bool story_say_latencies(const Story *story, Node *parent, const char *opening,
                         const Value *const values[LATENCY_COUNT]);

/* A request's index, as its file writes it. */
const char *story_index(const Story *story, double index);

/* "TTFT p95". */
const char *story_statistic(const Story *story, Latency latency, BiasStat stat);

#endif
