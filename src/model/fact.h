/* Facts say what was measured. */
#ifndef MODEL_FACT_H
#define MODEL_FACT_H

#include "base/list.h"

/* Every report shows these fields, with "not recorded" where a source lacks one. */
#define FIELD_MODEL "model"
#define FIELD_REVISION "revision"
#define FIELD_ENGINE "engine"
#define FIELD_ENGINE_VERSION "engine_version"
#define FIELD_HARDWARE "hardware"
#define FIELD_DATE "date"
#define FIELD_WORKLOAD "workload"

/* The name under which a server offered the model, which need not say what it was. */
#define FIELD_ALIAS "served_alias"

/* How long the requests were, which tells workloads apart where none is recorded. */
#define FIELD_LENGTHS "request_lengths"

/* What a run or its suite calls itself. It is read like a file's name. */
#define FIELD_RUN_NAME "run_name"

#define FIELD_COMMIT "commit"
#define FIELD_GPU_COUNT "gpu_count"
#define FIELD_PRICE "price" /* of one GPU for an hour, in dollars */

/* A rate that rises through the run. */
#define FIELD_RAMP "ramp"

/* The archive's own date, which a report takes as its date unless it is given another. */
#define FIELD_PUBLISHED "published"

typedef enum FactKind {
    FACT_SYSTEM,    /* of the system under test: runs that differ in it are never pooled */
    FACT_WORKLOAD,  /* of the requests: runs that differ in it cannot even be compared */
    FACT_LOAD,      /* of how hard they were sent, besides the labels: burstiness, a ramp */
    FACT_INCIDENTAL /* differs between repeats of one set-up: a date, a run id, a seed */
} FactKind;

/* Where several give a field, the first of these counts. */
typedef enum FactOrigin {
    FACT_RECORDED,
    FACT_DECLARED, /* by the author, in a sidecar or an option */
    FACT_FROM_SIDE_FILE,
    FACT_FROM_PATH,
    FACT_INFERRED /* the archive names it without having recorded it, as from an alias */
} FactOrigin;

typedef struct Fact {
    const char *field; /* snake_case */
    const char *value;
    const char *pointer; /* may be NULL */
    FactKind kind;       /* set for you on the fields above */
    FactOrigin origin;
    const struct Source *lender; /* the side file that the pointer is in; else NULL */
    bool is_usual;               /* a default, which other versions may leave unsaid */
    bool is_detail; /* one of many that were saved wholesale: shown where runs differ in it */
} Fact;

typedef LIST(Fact) FactList;

/* As in the JSON output: "recorded", "side file". */
const char *origin_name(FactOrigin origin);

/* The value, with its origin in brackets unless it is recorded. */
const char *origin_remark(Arena *arena, const char *value, FactOrigin origin);

/* Whether it holds the name of a run or a suite. */
bool field_is_own_name(const char *field);

/* "512 input and 128 output tokens", or the half that is known. NULL when neither is. */
const char *identity_lengths(Arena *arena, double input, double output);

/* "GPU memory utilization", for a heading. */
const char *field_title(Arena *arena, const char *field);

#endif
