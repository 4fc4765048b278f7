/* Gates such as "output_throughput:5%", on the current level against the one before it. */
#include "analysis/history/steps.h"
#include "base/text.h"

#include <math.h>

void history_gates_parse(Analysis *analysis, History *history) {
    const TextList *texts = &analysis->options->fail_on;
    history->least_step = LEVELS_LEAST_STEP;
    for (size_t i = 0; i < texts->count; i++) {
        HistoryGate gate = {.rule = gate_parse(analysis->arena, texts->items[i])};
        LIST_PUSH(analysis->arena, &history->gates, gate);
        /* A gate must be able to see what it asks about. */
        history->least_step = fmin(history->least_step, gate.rule.threshold / 100);
    }
}

static _Noreturn void refuse_figure(Arena *arena, const History *history, const Gate *gate) {
    TextList figures = {0};
    for (size_t i = 0; i < history->tracks.count; i++) {
        const Track *track = history->tracks.items[i];
        const char *key = track->metric->key;
        text_list_add_once(
            arena, &figures,
            text_equal(track->stat, "value") ? key : text_format(arena, "%s:%s", key, track->stat));
    }
    gate_refuse(arena, gate,
                figures.count == 0
                    ? "no run has a date, so there is no series to judge"
                    : text_format(arena, "expected a figure that the dated runs have: %s",
                                  text_list_join(arena, &figures, " or ")));
}

/* A series that another has replaced has no current level. */
static bool decide(const History *history, HistoryGate *gate) {
    bool is_known = false;
    for (size_t i = 0; i < history->lines.count; i++) {
        const Line *line = history->lines.items[i];
        const Track *track = line_track(line, gate->rule.metric_key, gate->rule.stat);
        is_known |= track != NULL;
        if (!track || line->successor) {
            continue;
        }
        gate->tested += track->points.count >= LEVELS_LEAST_POINTS;
        if (track->latest && (!gate->worst || track->latest->harm > gate->worst->harm)) {
            gate->worst = track->latest;
        }
    }
    bool is_past = gate->worst && gate->worst->harm > 0 &&
                   gate->worst->harm >= gate->rule.threshold * (1 - 1e-9);
    gate->rule.result = is_past ? GATE_EXCEEDED : GATE_PASSED;
    return is_known;
}

void history_gates_decide(Analysis *analysis, History *history) {
    for (size_t i = 0; i < history->gates.count; i++) {
        HistoryGate *gate = &history->gates.items[i];
        if (!decide(history, gate)) {
            refuse_figure(analysis->arena, history, &gate->rule);
        }
        gate->rule.fails = gate->rule.result >= GATE_UNCHECKABLE;
        analysis->gates_failed += gate->rule.fails;
    }
}
