/* The analysis of a history, step by step, and its findings. */
#include "analysis/history/steps.h"

enum {
    MOST_LEADING_EVENTS = 3
};

static void add_finding(Analysis *analysis, const char *code, Rank rank, const Event *event) {
    finding_cite(analysis, finding_add(analysis, code, rank, event), event->shifts.items[0]->size);
}

static void add_gate_findings(Analysis *analysis, const History *history) {
    for (size_t i = 0; i < history->gates.count; i++) {
        const HistoryGate *gate = &history->gates.items[i];
        finding_add(analysis, "history-gate", gate->rule.fails ? RANK_ALARM : RANK_MAIN, gate);
    }
}

static void add_findings(Analysis *analysis, const History *history) {
    add_gate_findings(analysis, history);
    const Event *newest = history->unconfirmed.count > 0 ? history->unconfirmed.items[0] : NULL;
    for (size_t i = 0; i < history->events.count && i < MOST_LEADING_EVENTS; i++) {
        add_finding(analysis, "level-changed", RANK_LEAD, history->events.items[i]);
        if (i == 0 && newest) {
            add_finding(analysis, "unconfirmed", RANK_LEAD, newest);
        }
    }
    if (history->events.count == 0 && newest) {
        add_finding(analysis, "unconfirmed", RANK_LEAD, newest);
    }
    if (history->events.count == 0 && history->oldest) {
        finding_add(analysis, history->tested > 0 ? "no-change" : "history-too-short", RANK_LEAD,
                    history);
    }
    for (size_t i = 0; i < history->successors.count && i < MOST_LEADING_EVENTS; i++) {
        finding_add(analysis, "new-series", RANK_MAIN, history->successors.items[i]);
    }
    if (history->undated.count > 0 || !history->oldest) {
        finding_add(analysis, "undated-runs", history->oldest ? RANK_MAIN : RANK_ALARM, history);
    }
    if (history->outliers.count > 0) {
        add_finding(analysis, "outlier", RANK_MAIN, history->outliers.items[0]);
    }
    for (size_t i = MOST_LEADING_EVENTS; i < history->events.count; i++) {
        add_finding(analysis, "level-changed", RANK_SUPPORT, history->events.items[i]);
    }
}

static void gather_lines(Analysis *analysis, History *history) {
    const Campaign *campaign = analysis->campaign;
    for (size_t i = 0; i < campaign->repeats.count; i++) {
        context_progress(arena_context(analysis->arena), "Summarising", i, campaign->repeats.count);
        line_add(analysis, history, campaign->repeats.items[i]);
    }
    for (size_t i = 0; i < campaign->runs.count; i++) {
        Run *run = campaign->runs.items[i];
        if (!run->moment) {
            LIST_PUSH(analysis->arena, &history->undated, run);
            dated_run_summarise(analysis, run);
        }
    }
    lines_find_successions(analysis->arena, history);
}

static void find_changes(Analysis *analysis) {
    Arena *arena = analysis->arena;
    History *history = ARENA_NEW(arena, History);
    history_gates_parse(analysis, history);
    gather_lines(analysis, history);
    Shifts shifts = {0};
    for (size_t i = 0; i < history->tracks.count; i++) {
        context_progress(arena_context(arena), "Finding changes", i, history->tracks.count);
        track_fit(analysis, history, history->tracks.items[i], &shifts);
    }
    history->events = events_of(arena, shifts.changes);
    history->outliers = events_of(arena, shifts.outliers);
    history->unconfirmed = events_of(arena, shifts.unconfirmed);
    history_gates_decide(analysis, history);
    add_findings(analysis, history);
    analysis->history = history;
}

static size_t most_days_of_a_series(Arena *arena, const RunList *runs) {
    Arena *scratch = arena_child(arena);
    Diary diary = {0};
    for (size_t i = 0; i < runs->count; i++) {
        const Run *run = runs->items[i];
        if (run->moment) {
            diary_add(scratch, &diary, run_series_key(scratch, run), run->moment->date);
        }
    }
    arena_release(scratch);
    return diary.most_days;
}

static void point_to_history(Analysis *analysis) {
    const Campaign *campaign = analysis->campaign;
    size_t *unpooled = ARENA_NEW(analysis->arena, size_t);
    for (size_t i = 0; i < campaign->repeats.count; i++) {
        const RunList *earlier = &campaign->repeats.items[i]->earlier;
        for (size_t k = 0; k < earlier->count; k++) {
            dated_run_summarise(analysis, earlier->items[k]);
        }
        *unpooled += earlier->count;
    }
    if (*unpooled > 0 ||
        most_days_of_a_series(analysis->arena, &campaign->runs) >= HISTORY_LEAST_DAYS) {
        finding_add(analysis, "has-history", RANK_LEAD, unpooled);
    }
}

void history_analyse(Analysis *analysis) {
    if (analysis->options->task == TASK_HISTORY) {
        find_changes(analysis);
    } else if (analysis->options->task == TASK_REPORT) {
        point_to_history(analysis);
    }
}
