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

/* The archive's own date, which a report takes as its date unless it is given another. */
#define FIELD_PUBLISHED "published"

typedef enum FactKind {
    FACT_SYSTEM,    /* of the system under test: runs that differ in it are never pooled */
    FACT_WORKLOAD,  /* of the requests: runs that differ in it cannot even be compared */
    FACT_INCIDENTAL /* differs between repeats of one set-up: a date, a run id, a seed */
} FactKind;

typedef enum FactOrigin {
    FACT_RECORDED,
    FACT_INFERRED, /* the archive names it without having recorded it, as from an alias */
    FACT_DECLARED  /* by the author, in a sidecar */
} FactOrigin;

typedef struct Fact {
    const char *field; /* snake_case */
    const char *value;
    const char *pointer; /* may be NULL */
    FactKind kind;       /* set for you on the fields above */
    FactOrigin origin;
} Fact;

typedef LIST(Fact) FactList;

#endif
