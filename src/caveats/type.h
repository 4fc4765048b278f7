/*
 * The catalogue of caveats. Each other header of this folder holds the entries of one topic, and
 * tools/scripts/list-caveats.mjs makes docs/caveats.md from them.
 *
 * A CAVEAT_ entry is in inquest's words. A QUOTE_ entry has no text: it labels a file's own words.
 */
#ifndef CAVEATS_TYPE_H
#define CAVEATS_TYPE_H

#include "base/arena.h"

enum {
    CAVEAT_MOST_ARGUMENTS = 8
};

typedef enum Severity {
    SEVERITY_NOTE,    /* says how a figure was made */
    SEVERITY_CAUTION, /* the figure is weaker or narrower than it looks */
    SEVERITY_SERIOUS  /* the figure may be wrong, or may mislead */
} Severity;

typedef enum CaveatKind {
    CAVEAT_LIMIT,     /* stands beside the numbers that it limits */
    CAVEAT_IDENTITY,  /* limits what was measured: stands on the first page too */
    CAVEAT_STATUS,    /* the archive's own verdict: quoted with the findings */
    CAVEAT_CONCLUSION /* likewise */
} CaveatKind;

typedef struct CaveatType {
    const char *code; /* stable, for programs: "weak-percentile". Entries may share one */
    Severity severity;
    CaveatKind kind;
    const char *label;  /* two to five words that recall it: "Too few samples" */
    const char *text;   /* each "{name}" in it takes the next argument */
    const char *remedy; /* what to do in the next run; may be NULL */
} CaveatType;

/* How many arguments the text takes. */
size_t caveat_type_arity(const CaveatType *type);

/* The text with its arguments in place. One that is NULL leaves its "{name}" standing. */
const char *caveat_type_fill(Arena *arena, const CaveatType *type,
                             const char *const arguments[CAVEAT_MOST_ARGUMENTS]);

/* "note", "caution" or "serious". */
const char *severity_name(Severity severity);

#endif
