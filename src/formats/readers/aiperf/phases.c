/* A run may measure several phases, at different loads and with pauses between them. */
#include "base/number.h"
#include "base/text.h"
#include "caveats/aiperf.h"
#include "formats/harness/run.h"
#include "formats/readers/aiperf/parts.h"

#include <math.h>

enum {
    MOST_DESCRIBED = 32
};

typedef struct Phase {
    const char *index;
    LIST(size_t) rows; /* of its successes */
    double first;
    double last;
} Phase;

typedef LIST(Phase *) PhaseList;

bool aiperf_has_phases(const Json *root) {
    const Json *phases = json_peek(root, "input_config/phases");
    size_t measured = 0;
    for (size_t i = 0; i < json_count(phases); i++) {
        const Json *phase = json_peek_at(phases, i);
        const char *kind = json_string(record_first(phase, "kind name"));
        measured += !text_equal(kind ? kind : json_key(phase), "warmup");
    }
    return measured > 1;
}

static PhaseList find_phases(Arena *arena, const Population *run, const Json *const *records) {
    const Series *arrivals = population_series(run, METRIC_ARRIVAL.key);
    const Series *e2e = population_series(run, METRIC_E2E.key);
    PhaseList phases = {0};
    Map by_index = {0};
    Phase *phase = NULL;
    double last_number = NAN;
    for (size_t row = 0; row < run->row_count; row++) {
        if (run->outcomes[row] != OUTCOME_OK) {
            continue;
        }
        double number = fmax(json_number(json_get(records[row], "metadata/phase_index")), 0);
        if (!phase || number != last_number) {
            const char *index = number_exact(arena, number);
            phase = map_get(&by_index, index);
            if (!phase) {
                phase = ARENA_NEW(arena, Phase);
                *phase = (Phase){.index = index, .first = NAN, .last = NAN};
                map_put(arena, &by_index, index, phase);
                LIST_PUSH(arena, &phases, phase);
            }
            last_number = number;
        }
        LIST_PUSH(arena, &phase->rows, row);
        phase->first = fmin(phase->first, series_at(arrivals, row));
        phase->last = fmax(phase->last, series_at(arrivals, row) + series_at(e2e, row));
    }
    return phases;
}

static void describe(Reader *reader, const Population *run, const Phase *phase) {
    static const Metric *const METRICS[] = {&METRIC_TTFT, &METRIC_TPOT, &METRIC_E2E};
    Population *part = reader_add_population(reader, POPULATION_OBSERVATION, NULL);
    part->title = text_format(reader->arena, "Phase %s", phase->index);
    part->labels = labels_with_text(reader->arena, part->labels, "phase_index", phase->index);
    part->method = run->method;
    for (size_t i = 0; i < COUNT_OF(METRICS); i++) {
        const Series *all = population_series(run, METRICS[i]->key);
        if (!all) {
            continue;
        }
        Series *own = population_add_unordered(reader->arena, part, METRICS[i], phase->rows.count);
        own->count = 0;
        for (size_t k = 0; k < phase->rows.count; k++) {
            own->values[own->count] = series_at(all, phase->rows.items[k]);
            own->count += isfinite(own->values[own->count]) != 0;
        }
    }
}

void aiperf_read_phases(Reader *reader, Population *run, const Json *const *records) {
    PhaseList phases = find_phases(reader->scratch, run, records);
    double first = NAN;
    double last = NAN;
    double sum = 0;
    for (size_t i = 0; i < phases.count; i++) {
        first = fmin(first, phases.items[i]->first);
        last = fmax(last, phases.items[i]->last);
        sum += phases.items[i]->last - phases.items[i]->first;
        if (phases.count > 1 && phases.count <= MOST_DESCRIBED) {
            describe(reader, run, phases.items[i]);
        }
    }
    bool counts_pauses = options_replay_1_0(reader->model->options);
    double span = counts_pauses ? last - first : fmin(sum, last - first);
    run->duration = isfinite(last - first) ? span : NAN;
    run_add_total(reader, run, &METRIC_AIPERF_SPAN, run->duration);
    if (phases.count > 1 && !isnan(run->duration)) {
        /* AIPerf's own windows, which it does not save, may reach into the pauses. */
        population_series(run, METRIC_AIPERF_SPAN.key)->rounding = last - first - run->duration;
        reader_warn(reader, run, (Caveat){.type = &CAVEAT_AIPERF_PHASES_POOLED});
    }
}
