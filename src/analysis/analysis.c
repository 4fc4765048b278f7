/* The audit, then each topic in turn, then the numbering of the notes. */
#include "analysis/analysis.h"

#include "analysis/answers.h"
#include "analysis/calibrations.h"
#include "analysis/comparisons.h"
#include "analysis/diagnoses.h"
#include "analysis/history.h"
#include "analysis/investigations.h"
#include "analysis/objectives.h"
#include "analysis/observations.h"
#include "analysis/probes.h"
#include "analysis/runs.h"
#include "analysis/traces.h"
#include "analysis/write_up.h"
#include "base/buffer.h"
#include "base/text.h"
#include "caveats/statistics.h"

#include <string.h>

/* Objectives and comparisons build on runs. */
static void (*const TOPICS[])(Analysis *) = {
    traces_analyse,     calibrations_analyse, runs_analyse,        history_analyse,
    objectives_analyse, answers_analyse,      runs_find,           comparisons_analyse,
    probes_analyse,     observations_analyse, investigations_find, diagnoses_analyse,
};

/* The run that the pointer lies in, or NULL. `runs` is keyed by source index and pointer. */
static Population *run_around(Arena *arena, const Map *runs, const Check *check) {
    Buffer key = buffer_new(arena);
    buffer_format(&key, "%zu %s", check->source->index, check->pointer);
    for (;;) {
        Population *run = map_get(runs, buffer_text(&key));
        const char *slash = strrchr(buffer_text(&key), '/');
        if (run || !slash) {
            return run;
        }
        buffer_truncate(&key, (size_t)(slash - key.data));
    }
}

/* One wrong figure casts doubt on the rest of its run, so all of the run's values say so. */
static void warn_of_contradicted_runs(Analysis *analysis) {
    const Model *model = analysis->model;
    analysis->doubts = ARENA_ARRAY(model->arena, const Caveat *, model->populations.count);
    Map runs = {0};
    for (size_t i = 0; i < model->populations.count; i++) {
        Population *run = model->populations.items[i];
        if (run->kind == POPULATION_RUN) {
            const char *pointer = run->pointer ? run->pointer : "";
            map_put(model->arena, &runs,
                    text_format(model->arena, "%zu %s", run->source->index, pointer), run);
        }
    }
    for (size_t i = 0; i < analysis->audit.checks.count; i++) {
        const Check *check = analysis->audit.checks.items[i];
        bool is_wrong = check->verdict == VERDICT_CONTRADICTED && !check->stated_hash;
        Population *run = is_wrong ? run_around(model->arena, &runs, check) : NULL;
        if (run) {
            Caveat caveat = {.type = &CAVEAT_CONTRADICTED_RUN, .pointer = run->pointer};
            analysis->doubts[run->index] = caveat_book_add(&analysis->caveats, run->source, caveat);
        }
    }
}

/* Its subject is the first contradiction on which a pass or fail turns, else the first of all. */
void analysis_find_contradictions(Analysis *analysis) {
    const Check *shown = NULL;
    for (size_t i = 0; i < analysis->audit.checks.count; i++) {
        const Check *check = analysis->audit.checks.items[i];
        if (check->verdict == VERDICT_CONTRADICTED &&
            (!shown || (check->is_decisive && !shown->is_decisive))) {
            shown = check;
        }
    }
    bool follows_winner = analysis->answers && analysis->answers->lead;
    Rank rank = follows_winner ? RANK_LEAD : RANK_ALARM;
    for (size_t i = 0; i < analysis->findings.count; i++) {
        if (text_equal(analysis->findings.items[i]->code, "contradicted")) {
            analysis->findings.items[i]->subject = shown;
            analysis->findings.items[i]->rank = rank;
            return;
        }
    }
    if (shown) {
        finding_add(analysis, "contradicted", rank, shown);
    }
}

static const char *kind_key(Arena *arena, const Caveat *caveat) {
    return text_format(arena, "%s %s", caveat->code, caveat->label);
}

/* By kind, how many notes of inquest's there are. */
static Map count_kinds(Arena *arena, const CaveatBook *book) {
    Map counts = {0};
    for (size_t i = 0; i < book->all.count; i++) {
        const Caveat *caveat = book->all.items[i];
        if (caveat->author == AUTHOR_INQUEST && caveat->note->first == caveat && caveat->type &&
            caveat->type->text && caveat_type_arity(caveat->type) > 0) {
            const char *key = kind_key(arena, caveat);
            if (!map_get(&counts, key)) {
                map_put(arena, &counts, key, ARENA_NEW(arena, size_t));
            }
            ++*(size_t *)map_get(&counts, key);
        }
    }
    return counts;
}

/* A caveat that hits many runs, each with its own figures, is one note. */
static void number_note(Analysis *analysis, const Caveat *caveat, const Map *counts, Map *merged) {
    enum {
        MOST_APART = 2
    };
    const char *key = kind_key(analysis->arena, caveat);
    const size_t *count = caveat->author == AUTHOR_INQUEST ? map_get(counts, key) : NULL;
    Note *like = count && *count > MOST_APART ? map_get(merged, key) : NULL;
    if (like) {
        LIST_PUSH(analysis->arena, &like->likes, caveat);
        caveat->note->number = like->number;
        return;
    }
    map_put(analysis->arena, merged, key, caveat->note);
    LIST_PUSH(analysis->arena, &analysis->notes, caveat->note);
    caveat->note->number = analysis->notes.count;
}

void analysis_number_notes(Analysis *analysis) {
    static const CaveatKind ORDER[] = {CAVEAT_STATUS, CAVEAT_CONCLUSION, CAVEAT_IDENTITY,
                                       CAVEAT_LIMIT};
    Map counts = count_kinds(analysis->arena, &analysis->caveats);
    Map merged = {0};
    for (size_t k = 0; k < COUNT_OF(ORDER); k++) {
        for (size_t i = 0; i < analysis->caveats.all.count; i++) {
            const Caveat *caveat = analysis->caveats.all.items[i];
            if (caveat->kind == ORDER[k] && caveat->note->number == 0) {
                number_note(analysis, caveat, &counts, &merged);
            }
        }
    }
}

Analysis *analysis_run(Model *model) {
    Analysis *analysis = ARENA_NEW(model->arena, Analysis);
    analysis->arena = model->arena;
    analysis->model = model;
    analysis->options = model->options;
    analysis->campaign = campaign_make(model);
    analysis->caveats = caveat_book_continued(&model->caveats);
    context_progress(arena_context(model->arena), "Auditing", 0, 1);
    analysis->audit = audit_run(model);
    warn_of_contradicted_runs(analysis);
    for (size_t i = 0; i < COUNT_OF(TOPICS); i++) {
        context_progress(arena_context(model->arena), "Analysing", i, COUNT_OF(TOPICS));
        TOPICS[i](analysis);
    }
    write_up_analyse(analysis);
    analysis_find_contradictions(analysis);
    analysis_number_notes(analysis);
    return analysis;
}

const Value *analysis_find(const Analysis *analysis, const char *id) {
    return map_get(&analysis->values_by_id, id);
}

Method analysis_method(const Analysis *analysis, const Population *population) {
    const Population *owner = population->summary ? population->summary : population;
    for (size_t i = 0; i < analysis->model->sources.count; i++) {
        const Source *source = analysis->model->sources.items[i];
        bool is_own = source == population->source || source == owner->source;
        if (!is_own && source_has_results(source)) {
            return (Method){PERCENTILE_LINEAR, DEVIATION_POPULATION};
        }
    }
    return owner->method;
}
