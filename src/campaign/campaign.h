/*
 * The table of runs. Each run has a place on four axes (set-up, workload, load, repeat), which is
 * decided here, once, before any statistic. docs/setups.md gives the rules.
 */
#ifndef CAMPAIGN_CAMPAIGN_H
#define CAMPAIGN_CAMPAIGN_H

#include "model/model.h"

/* The loads along which a curve can run. */
#define FACTOR_CONCURRENCY "concurrency"
#define FACTOR_RATE "request_rate"
#define FACTOR_DEPTH "depth"
#define LOAD_AXES FACTOR_CONCURRENCY " " FACTOR_RATE " " FACTOR_DEPTH

/* The side of a comparison, the file's format, and how that defines TTFT. */
#define FACTOR_SIDE "side"
#define FACTOR_FORMAT "format"
#define FACTOR_CLOCK "ttft_definition"

/* What --setup calls the run, and what counts of its folders and file name. */
#define FACTOR_DECLARED_NAME "setup"
#define FACTOR_PATH "path"

typedef enum FactorRole {
    ROLE_SETUP,
    ROLE_WORKLOAD,
    ROLE_LOAD,
    ROLE_REPEAT,
    ROLE_TIME
} FactorRole;

/* How much a factor of the set-up weighs. Each of them keeps runs of one cell from pooling. */
typedef enum FactorWeight {
    WEIGHT_NAME,      /* a run's own name, which says nothing of runs in other cells */
    WEIGHT_SETTING,   /* may be retuned along a curve */
    WEIGHT_ESSENTIAL, /* model, engine, hardware, path: no curve crosses it */
    WEIGHT_CHOSEN     /* likewise, and the user split the runs by it, so it names them */
} FactorWeight;

typedef struct Factor {
    const char *name; /* a fact's field or a label's name */
    const char *key;  /* as the file spells it: "framework" for the engine */
    const char *text;
    double number; /* NAN unless the text is one; INFINITY for an unlimited load */
    FactorRole role;
    FactorWeight weight;
    FactOrigin origin;
    bool is_usual;  /* a default, so that a run which does not state it is taken to have it */
    bool is_detail; /* see Fact */
} Factor;

typedef LIST(Factor) FactorList;

typedef struct Run Run;
typedef struct Repeats Repeats;
typedef LIST(Run *) RunList;
typedef LIST(Repeats *) RepeatsList;

/* The system under test. */
typedef struct Setup {
    size_t index;
    const char *id;     /* "rtx5090_1x": letters, digits, "-" and "_" */
    const char *name;   /* the shortest text that tells it from all the others */
    const char *system; /* the same among those of its model, so it recurs under other models */
    const char *label;  /* that, before --rename: for the labels of its values */
    const char *model;  /* NULL when not recorded */
    inquest_role role;  /* the two sides of a comparison never share a set-up */
    Labels labels;      /* its model, engine and hardware, and all in which set-ups differ */
    TextList told_by;   /* the keys, or "path" or "--setup", that tell it from the others */
    TextList retuned;   /* the settings that changed along its curve */
    bool is_hidden;     /* by --hide: it has no values */
    bool has_workloads; /* more than one */
    RunList runs;
} Setup;

typedef struct Workload {
    size_t index;
    const char *name; /* tells it from the others; empty when it is alone */
    Labels labels;    /* the factors that do so */
} Workload;

/* One workload at one load. */
typedef struct Cell {
    size_t index;
    const Workload *workload;
    Labels load;         /* concurrency, request_rate and depth as stated, then all else unusual */
    RepeatsList repeats; /* one for each set-up that was run in it */
} Cell;

struct Run {
    Population *population;
    FactorList factors; /* by name */
    Setup *setup;
    Cell *cell;
    Repeats *repeats;
    Labels labels; /* of its values: those of its repeats, and "run" if there are several */
    const struct Moment *moment; /* NULL for an undated run. See timeline.h */
    FactorList passing; /* in a history: its version and settings, which a series outlasts */
};

/* The runs of one set-up in one cell: the only runs that are ever pooled. */
struct Repeats {
    const Setup *setup;
    const Cell *cell;
    RunList runs;
    Labels labels;     /* no two have the same */
    const char *title; /* tells it from the others; empty when it is alone */
    RunList earlier;   /* dated runs from before the last step, which are not among `runs` */
    bool is_stage;     /* its requests are also in another run, which covers all stages */
};

/* A copy, a warm-up or a part, and the run that it belongs to. */
typedef struct Aside {
    const Population *part;
    const Population *whole;
} Aside;

typedef struct Campaign {
    RunList runs; /* by side and file name, whatever the order of the files */
    LIST(Setup *) setups;
    LIST(Workload *) workloads;
    LIST(Cell *) cells;
    RepeatsList repeats;
    LIST(Aside) asides;
    bool ranks_by_model;    /* the models are settings of the race, not what is raced */
    TextList told_by;       /* over all set-ups */
    TextList varying_loads; /* the factors of the load in which any cells differ */
    TextList warnings;      /* of options that had no effect */
    Run **by_population;    /* by its index; NULL for one that is no run, or is counted elsewhere */
    Map former_keys;        /* from the key of some labels to the one that ids had in release 1.0 */
} Campaign;

/* It adds to the model what only the whole table shows: workloads, and caveats on the grouping. */
Campaign *campaign_make(Model *model);

/* NULL for a population that is no run of the campaign. */
const Run *campaign_run(const Campaign *campaign, const Population *population);

/* NULL when the run has none. */
const Factor *run_factor(const Run *run, const char *name);
const char *run_text(const Run *run, const char *name);

/* A factor in which two runs differ. One side is NULL where a run does not record it. */
typedef struct Disparity {
    const char *name;
    FactorRole role;
    const Factor *one;
    const Factor *other;
} Disparity;

typedef LIST(Disparity) DisparityList;

/* All that tells two runs apart, in set-up, workload or load, by name. */
DisparityList runs_differ(Arena *arena, const Run *one, const Run *other);

/* The factors of these roles (as bits: 1 << ROLE_LOAD) in which any two of the runs differ. */
TextList runs_varying(Arena *arena, RunList runs, unsigned roles);

/* Equal for runs that do not differ in any of the named factors. */
const char *run_key(Arena *arena, const Run *run, const TextList *names);

/* The cell's load on an axis: NAN when it has none, INFINITY when it is unlimited. */
double cell_load(const Cell *cell, const char *axis);

/* What stands for these labels in a value's id: as in release 1.0, if that had the same runs. */
const char *campaign_id_key(Arena *arena, const Campaign *campaign, Labels labels);

/* How well a name that the user typed fits the set-up: 0 for not at all. A whole name fits best,
 * then more of it, or of its hardware or path. Letter case and punctuation do not count. */
size_t setup_fit(const Setup *setup, const char *name);

/* Fails with INQUEST_ERROR_USAGE, listing the set-ups, unless the name fits one. */
void campaign_require_name(Arena *arena, const Campaign *campaign, const char *option,
                           const char *name);

/* "concurrency 64": of the load, what varies in the campaign. Empty when nothing does. */
const char *cell_load_phrase(Arena *arena, const Campaign *campaign, const Cell *cell);

#endif
