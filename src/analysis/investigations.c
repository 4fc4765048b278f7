/* The findings of the investigations, and of files of no known format. */
#include "analysis/investigations.h"

#include "analysis/calibration/steps.h"
#include "analysis/observations.h"
#include "analysis/probes.h"
#include "analysis/traces.h"
#include "caveats/general.h"

enum {
    MOST_OBSERVATIONS = 20,
    MOST_SERIES = 2
};

static void find_in_traces(Analysis *analysis, const Traces *traces) {
    for (size_t i = 0; i < traces->traces.count; i++) {
        const Trace *trace = &traces->traces.items[i];
        finding_add(analysis, "refill", RANK_LEAD, trace);
        if (trace->extents[TRACE_REFILL_PER_SLOT].least ||
            trace->extents[TRACE_PREFILL_RATE].least) {
            finding_add(analysis, "refill-rates", RANK_MAIN, trace);
        }
        if (trace->extents[TRACE_UNTRACED_FIRST].least) {
            finding_add(analysis, "untraced-time", RANK_MAIN, trace);
        }
    }
    for (size_t i = 0; i < traces->memories.count; i++) {
        const MemoryUse *use = &traces->memories.items[i];
        if (use->excess) {
            finding_cite(analysis, finding_add(analysis, "memory", RANK_SUPPORT, use),
                         use->oom_events);
        }
    }
}

static bool source_is_unrecognised(const Source *source) {
    for (size_t i = 0; i < source->caveats.count; i++) {
        if (caveat_is(source->caveats.items[i], &CAVEAT_UNRECOGNISED_FORMAT)) {
            return true;
        }
    }
    return false;
}

static void find_series(Analysis *analysis, const Observation *observation) {
    for (size_t k = 0;
         observation->listings.count > 0 && k < observation->series.count && k < MOST_SERIES; k++) {
        finding_add(analysis, "stated-series", RANK_SUPPORT, &observation->series.items[k]);
    }
}

/* A range over rows says the most, then a distribution, then a single figure. */
static void find_in_unknown(Analysis *analysis) {
    SourceList *unknown = ARENA_NEW(analysis->arena, SourceList);
    for (size_t i = 0; i < analysis->model->sources.count; i++) {
        if (source_is_unrecognised(analysis->model->sources.items[i])) {
            LIST_PUSH(analysis->arena, unknown, analysis->model->sources.items[i]);
        }
    }
    if (unknown->count == 0) {
        return;
    }
    finding_add(analysis, "unrecognised-format", RANK_MAIN, unknown);
    const Observations *all = analysis->observations;
    size_t count = all ? all->observations.count : 0;
    count = count < MOST_OBSERVATIONS ? count : MOST_OBSERVATIONS;
    for (size_t i = 0; i < count; i++) {
        finding_add(analysis, "stated-range", RANK_SUPPORT, &all->observations.items[i]);
    }
    for (size_t i = 0; i < count; i++) {
        find_series(analysis, &all->observations.items[i]);
    }
    for (size_t i = 0; i < count; i++) {
        finding_add(analysis, "stated-figure", RANK_SUPPORT, &all->observations.items[i]);
    }
}

void investigations_find(Analysis *analysis) {
    if (analysis->traces) {
        find_in_traces(analysis, analysis->traces);
    }
    for (size_t i = 0; analysis->calibrations && i < analysis->calibrations->list.count; i++) {
        calibration_add_findings(analysis, analysis->calibrations->list.items[i]);
    }
    for (size_t i = 0; analysis->probes && i < analysis->probes->list.count; i++) {
        finding_add(analysis, "probe", RANK_SUPPORT, analysis->probes->list.items[i]);
    }
    find_in_unknown(analysis);
}
