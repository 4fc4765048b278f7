/* Words that limit numbers: the archive's own, quoted exactly, or inquest's. */
#ifndef MODEL_CAVEAT_H
#define MODEL_CAVEAT_H

#include "base/list.h"

/* A caveat that calls throughput an estimate: findings then call it that too. */
#define CAVEAT_CODE_ESTIMATE "throughput-estimate"

typedef struct Source Source;

typedef enum Author {
    AUTHOR_INQUEST,
    AUTHOR_ARCHIVE
} Author;

typedef enum CaveatKind {
    CAVEAT_LIMIT,     /* stands beside the numbers that it limits */
    CAVEAT_IDENTITY,  /* limits what was measured: stands on the first page too */
    CAVEAT_STATUS,    /* the archive's own verdict: quoted with the findings */
    CAVEAT_CONCLUSION /* likewise */
} CaveatKind;

typedef struct Caveat Caveat;

/* Caveats with the same author and words share one numbered note. */
typedef struct Note {
    size_t number; /* from 1; set when the analysis ends */
    const Caveat *first;
    bool is_shared; /* by more than that one */
} Note;

struct Caveat {
    Author author;
    CaveatKind kind;
    const char *code;  /* stable, for programs: "weak-percentile" */
    const char *label; /* two to five words of ours that recall it: "Too few samples" */
    const char *text;
    const char *pointer; /* where in the source; may be NULL */
    const char *metrics; /* space-separated keys of the metrics that it limits; NULL for all */
    /* Set by the model. */
    const char *id;
    const Source *source;
    Note *note;
};

typedef LIST(const Caveat *) CaveatList;

#endif
