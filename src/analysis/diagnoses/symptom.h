/* What a detector hands back. It holds no value yet: only the gravest run's becomes a diagnosis. */
#ifndef ANALYSIS_DIAGNOSES_SYMPTOM_H
#define ANALYSIS_DIAGNOSES_SYMPTOM_H

#include "analysis/diagnoses/case.h"

/* Lists of figures are space-separated. "ttft" is every statistic of TTFT, and "ttft.p99" one. */
#define FIGURES_LATENCY "ttft first_output tpot itl e2e decode_per_token e2e_per_token"
#define FIGURES_TOKEN_RATE "output_throughput total_throughput"
#define FIGURES_RATE FIGURES_TOKEN_RATE " request_throughput input_throughput stated_goodput"

typedef struct Evidence {
    const char *key; /* of its metric */
    const char *title;
    const char *unit;
    double number;
    bool is_drawn; /* as a bar, where there are no points */
} Evidence;

typedef struct Symptom {
    Arena *arena;
    Caveat caveat;       /* one that is set although the trap was not found is a mere remark */
    double gravity;      /* the higher, the worse; compared only within a trap */
    const char *marked;  /* the figures that carry the caveat and no more; may be NULL */
    const char *spoiled; /* those that are harmed too; may be NULL */
    Harm harm;
    const char *unmeasured; /* those that are missing, although they came out as 0; may be NULL */
    LIST(Evidence) evidence;
    Exhibit exhibit; /* its words only */
    NumberList xs[2];
    NumberList ys[2];
} Symptom;

/* Each records a number as evidence, and gives it back in words, with its unit. */
const char *symptom_cite(Symptom *symptom, const char *key, const char *title, const char *unit,
                         double number);
const char *symptom_draw(Symptom *symptom, const char *key, const char *title, const char *unit,
                         double number);

/* "169.6 ms", "35.81 s", "0.527 requests/s", "84 %". */
const char *symptom_words(const Symptom *symptom, const char *unit, double number);

/* "the request at line 12", which the caveat then points at. */
const char *symptom_name_request(Symptom *symptom, const Population *run, size_t row);

void symptom_plot(Symptom *symptom, double x, double y, bool is_at_fault);

/* Plots a request against when it was sent, or else against its place in the list. */
void symptom_plot_request(Symptom *symptom, const Case *run, size_t index, double y,
                          bool is_at_fault);

/* The statistics of the metric that differ by a tenth or more from those of `sound` alone. */
const char *symptom_moved_figures(const Symptom *symptom, const Case *run, const Metric *metric,
                                  NumberList sound);

typedef Sighting (*Detector)(const Case *run, Symptom *symptom);

Sighting detect_hidden_reasoning(const Case *run, Symptom *symptom);
Sighting detect_not_streamed(const Case *run, Symptom *symptom);
Sighting detect_empty_first_chunk(const Case *run, Symptom *symptom);
Sighting detect_token_count(const Case *run, Symptom *symptom);
Sighting detect_chunks(const Case *run, Symptom *symptom);
Sighting detect_short_outputs(const Case *run, Symptom *symptom);
Sighting detect_timeout_ceiling(const Case *run, Symptom *symptom);
Sighting detect_stall(const Case *run, Symptom *symptom);
Sighting detect_idle_time(const Case *run, Symptom *symptom);
Sighting detect_straggler(const Case *run, Symptom *symptom);
Sighting detect_load_not_reached(const Case *run, Symptom *symptom);
Sighting detect_saturated(const Case *run, Symptom *symptom);
Sighting detect_cold_start(const Case *run, Symptom *symptom);

/* This one looks across runs. `*outlier` becomes the index of the one that stands apart. */
Sighting detect_runs_disagree(const Pool *pool, Symptom *symptom, size_t *outlier);

/* The half of detect_load_not_reached for a run with a schedule. */
Sighting detect_rate_not_reached(const Case *run, Symptom *symptom);

/* Output tokens after the first, for each gap between chunks. NAN unless it can be had exactly. */
double tokens_per_chunk(const Case *run);

/* What tells a run from its repeats: "run-4.json", "run 4". */
const char *repeat_name(Arena *arena, const Pool *pool, size_t index);

#endif
