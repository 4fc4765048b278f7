/* Words that limit numbers: the archive's own, quoted exactly, or inquest's. */
#ifndef MODEL_CAVEAT_H
#define MODEL_CAVEAT_H

#include "base/list.h"
#include "caveats/type.h"

typedef struct Source Source;

typedef enum Author {
    AUTHOR_INQUEST,
    AUTHOR_ARCHIVE
} Author;

typedef struct Caveat Caveat;

/* Caveats with the same author and words share one numbered note. */
typedef struct Note {
    size_t number; /* from 1; set when the analysis ends */
    const Caveat *first;
    bool is_shared;             /* by more than that one */
    LIST(const Caveat *) likes; /* that say the same of other runs, and share its number */
} Note;

struct Caveat {
    const CaveatType *type;
    const char *arguments[CAVEAT_MOST_ARGUMENTS]; /* for the type's text; not kept */
    Author author;
    const char *text;    /* given only for a quotation */
    const char *pointer; /* where in the source; may be NULL */
    const char *metrics; /* space-separated keys of the metrics that it limits; NULL for all */
    /* Set by the book. */
    CaveatKind kind;
    const char *code;
    const char *label;
    const char *id;
    const Source *source;
    Note *note;
};

typedef LIST(const Caveat *) CaveatList;

/* Whether it has that entry's code. */
bool caveat_is(const Caveat *caveat, const CaveatType *type);

Severity caveat_severity(const Caveat *caveat);

/* NULL when there is none. */
const char *caveat_remedy(const Caveat *caveat);

#endif
