/* Links each summary to the file of records that it sums up. Names alone cannot be trusted, nor
 * can figures alone, since the audit is there to find wrong ones: both count as evidence. */
#include "base/sort.h"
#include "base/text.h"
#include "caveats/reading.h"
#include "formats/harness/run.h"

#include "formats/harness/settle.h"
#include "formats/passes.h"

#include <math.h>
#include <string.h>

/* In ms: the CSV summaries give two decimals. */
#define SAME_FIGURE 0.006

/* Each outweighs all those below it. */
enum {
    EVIDENCE_SAME_FOLDER = 1,
    EVIDENCE_ONLY_FIT = 2,
    EVIDENCE_FIGURES = 4,
    EVIDENCE_NAME = 8
};

enum {
    LANDMARK_MEAN,
    LANDMARK_MIN,
    LANDMARK_MAX,
    LANDMARK_COUNT
};

static const Metric *const TELLING_METRICS[] = {&METRIC_TTFT, &METRIC_E2E};

typedef struct Half {
    Population *run;
    const char *folder;
    const char *stem;
    double landmarks[COUNT_OF(TELLING_METRICS)][LANDMARK_COUNT];
} Half;

typedef LIST(Half) HalfList;

/* A name without the words that only say which half it is: "run1 profile export". */
static const char *name_stem(Arena *arena, const char *name) {
    static const char GENERIC[] = "summary individual responses records per request lifecycle "
                                  "metrics system aiperf genai perf json jsonl csv gz";
    const char *stem = "";
    for (const char *rest = text_lower(arena, text_base_name(name)); *rest;) {
        size_t size = strcspn(rest, "_-. ");
        const char *word = text_copy_size(arena, rest, size);
        if (size > 0 && !text_is_one_of(word, GENERIC)) {
            stem = text_format(arena, "%s %s", stem, word);
        }
        rest += size + (rest[size] != '\0');
    }
    return stem;
}

static double landmark(Arena *arena, const Population *run, const Metric *metric, size_t index) {
    static const char *const STATS[LANDMARK_COUNT] = {"mean", "min", "max"};
    Series *series = population_series(run, metric->key);
    Statistic statistic;
    if (series && statistic_from_name(STATS[index], &statistic)) {
        return sample_statistic(series_sample(arena, run, series), statistic, run->method);
    }
    const Reading *reading = population_reading(run, metric->key, STATS[index]);
    return reading ? reading->value : NAN;
}

static Half describe(Model *model, Arena *scratch, Population *run) {
    const char *name = run->source->name;
    Half half = {.run = run, .stem = name_stem(scratch, name)};
    half.folder = text_copy_size(scratch, name, (size_t)(text_base_name(name) - name));
    for (size_t m = 0; m < COUNT_OF(TELLING_METRICS); m++) {
        for (size_t i = 0; i < LANDMARK_COUNT; i++) {
            half.landmarks[m][i] = landmark(model->arena, run, TELLING_METRICS[m], i);
        }
    }
    return half;
}

static bool share_landmark(const Half *a, const Half *b, size_t metric, size_t index) {
    return fabs(a->landmarks[metric][index] - b->landmarks[metric][index]) <= SAME_FIGURE;
}

static bool share_a_mean(const Half *a, const Half *b) {
    return share_landmark(a, b, 0, LANDMARK_MEAN) || share_landmark(a, b, 1, LANDMARK_MEAN);
}

static bool share_most_landmarks(const Half *a, const Half *b) {
    int balance = 0;
    for (size_t m = 0; m < COUNT_OF(TELLING_METRICS); m++) {
        for (size_t i = 0; i < LANDMARK_COUNT; i++) {
            if (!isnan(a->landmarks[m][i]) && !isnan(b->landmarks[m][i])) {
                balance += share_landmark(a, b, m, i) ? 1 : -1;
            }
        }
    }
    return balance > 0;
}

static double stated_requests(const Population *summary) {
    return summary->counts.ok + fmax(summary->counts.failed, 0) +
           fmax(summary->counts.incomplete, 0);
}

/* Whether the records could be some of those that the summary describes. */
static bool fits_within(const Half *records, const Half *summary) {
    bool fits = (double)records->run->row_count < stated_requests(summary->run);
    for (size_t m = 0; m < COUNT_OF(TELLING_METRICS); m++) {
        const double *inner = records->landmarks[m];
        const double *outer = summary->landmarks[m];
        fits = fits && !(inner[LANDMARK_MIN] < outer[LANDMARK_MIN] - SAME_FIGURE) &&
               !(inner[LANDMARK_MAX] > outer[LANDMARK_MAX] + SAME_FIGURE);
    }
    return fits;
}

static bool are_kin(const Half *a, const Half *b) {
    const Source *one = a->run->source;
    const Source *other = b->run->source;
    return one != other && one->format == other->format && one->role == other->role;
}

static int evidence(const Half *summary, const Half *records, bool are_alone) {
    bool same_folder = text_equal(summary->folder, records->folder);
    int weight = same_folder ? EVIDENCE_SAME_FOLDER : 0;
    weight += are_alone && fits_within(records, summary) ? EVIDENCE_ONLY_FIT : 0;
    weight += share_most_landmarks(summary, records) ? EVIDENCE_FIGURES : 0;
    weight += same_folder && text_equal(summary->stem, records->stem) ? EVIDENCE_NAME : 0;
    return weight;
}

static void warn_unpaired(Model *model, Population *summary, const char *why) {
    model_add_caveat(model, summary->source, summary,
                     (Caveat){.type = &CAVEAT_NOT_PAIRED, .arguments = {why}});
}

static void link_halves(Model *model, const Half *summary, const Half *half) {
    Population *records = half->run;
    summary->run->records = records;
    if (records->summary) {
        return;
    }
    records->summary = summary->run;
    if (records->labels.count == 0) {
        records->labels = summary->run->labels;
    }
    double stated = stated_requests(summary->run);
    if ((double)records->row_count < stated && !share_a_mean(summary, half)) {
        run_mark_partial(model, records, NULL, (double)records->row_count, stated);
        records->counts = summary->run->counts;
        records->duration = summary->run->duration;
    }
}

static void find_records(Model *model, const Half *summary, HalfList records, bool are_alone) {
    const Half *best = NULL;
    int most = 0;
    bool is_tied = false;
    for (size_t i = 0; i < records.count; i++) {
        if (are_kin(summary, &records.items[i])) {
            int weight = evidence(summary, &records.items[i], are_alone);
            is_tied = best && weight <= most && (is_tied || weight == most);
            best = !best || weight > most ? &records.items[i] : best;
            most = weight > most ? weight : most;
        }
    }
    if (best && most < EVIDENCE_FIGURES && is_stage_of(summary->run, best->run)) {
        warn_unpaired(model, summary->run, "they do not say which stage a request belongs to");
    } else if (best && most <= EVIDENCE_SAME_FOLDER) {
        warn_unpaired(model, summary->run, "neither its name nor its figures match theirs");
    } else if (is_tied) {
        warn_unpaired(model, summary->run, "several files match it equally well");
    } else if (best) {
        link_halves(model, summary, best);
    }
}

/* A summary saved as both JSON and CSV is one run, not two repeats. */
static void find_twin(HalfList summaries, size_t index) {
    const Half *summary = &summaries.items[index];
    for (size_t i = 0; i < index && !summary->run->records; i++) {
        const Half *other = &summaries.items[i];
        if (are_kin(summary, other) && !other->run->records &&
            share_most_landmarks(summary, other) && text_equal(summary->folder, other->folder)) {
            summary->run->records = other->run;
        }
    }
}

/* The summary that says most about its run comes first, and so speaks for it. */
static int compare_by_detail(const void *a, const void *b) {
    const Population *one = ((const Half *)a)->run;
    const Population *other = ((const Half *)b)->run;
    return compare_numbers((double)(other->facts.count + other->labels.count),
                           (double)(one->facts.count + one->labels.count));
}

void pairing_link(Model *model) {
    Arena *scratch = arena_child(model->arena);
    HalfList summaries = {0};
    HalfList records = {0};
    for (size_t i = 0; i < model->populations.count; i++) {
        Population *run = model->populations.items[i];
        if (run->is_half && !run->records && !run->summary) {
            HalfList *list = run->row_count > 0 ? &records : &summaries;
            LIST_PUSH(scratch, list, describe(model, scratch, run));
        }
    }
    sort_stable(scratch, summaries.items, summaries.count, sizeof(Half), compare_by_detail);
    for (size_t i = 0; i < summaries.count; i++) {
        find_records(model, &summaries.items[i], records, summaries.count + records.count == 2);
        find_twin(summaries, i);
    }
    arena_release(scratch);
}
