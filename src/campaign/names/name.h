/* A path, or a run's own name, as parts that count or do not. "tp2/c64_run-3.json" is "tp2". */
#ifndef CAMPAIGN_NAMES_NAME_H
#define CAMPAIGN_NAMES_NAME_H

#include "campaign/campaign.h"

typedef enum Fate {
    FATE_COUNTS,
    FATE_IN_CELL, /* counts only between runs of one cell */
    FATE_FILLER,  /* a word that any result's name may have: "summary", "concurrency" */
    FATE_REPEAT,  /* a repeat's number or letter */
    FATE_MODEL,   /* restates the model: it counts for nothing, but may be its shortest name */
    FATE_DROPPED  /* a date, an id, or what restates the load or the workload */
} Fate;

/* What the word beside a number says that the number is. */
typedef enum Cue {
    CUE_NONE,
    CUE_REPEAT,
    CUE_CONCURRENCY,
    CUE_RATE,
    CUE_AMOUNT, /* of requests, or a depth or a duration */
    CUE_INPUT,
    CUE_OUTPUT,
    CUE_SETTING,
    CUE_HARDWARE
} Cue;

typedef struct Part {
    const char *text;  /* in lower case */
    const char *start; /* in the name as written, with the size of `text` */
    size_t component;  /* counts the slashes before it */
    const char *shape; /* the text with "#" for its number or its lone letter */
    double number;     /* NAN unless it holds just one; "4k" is 4096, and a lone "b" is 2 */
    bool is_bare;      /* a number or a letter and nothing else */
    Cue cue;
    struct Part *cue_word; /* the neighbour that gave the cue; else NULL */
    Fate fate;
} Part;

typedef struct Name {
    LIST(Part) parts;
    const char *key;             /* the parts that count; NULL before names_judge */
    const char *in_cell;         /* those that count only in a cell */
    double told[CUE_OUTPUT + 1]; /* by cue: the load or length that it gives; else 0 */
} Name;

Name name_split(Arena *arena, const char *text, bool is_path);

Cue cue_of_word(const char *word);

/* Whether it names an inference engine. */
bool word_is_engine(const char *word);

/* Gives each part its fate, by itself and by the parts in its place in the other names. */
void names_judge(Arena *arena, Name *const *names, RunList runs);

/* Makes the keys again, after a fate was changed. */
void name_settle(Arena *arena, Name *name);

/* The parts that tell names apart. All zero is empty. */
typedef struct NameSieve {
    Map telling;
    Map common;
} NameSieve;

/* Adds names that must be told from each other. */
void name_sieve_add(Arena *arena, NameSieve *sieve, const Name *const *names, size_t count);

/* The name as it was written, without what all have and what does not count. May be empty. */
const char *name_shown(Arena *arena, const Name *name, const NameSieve *sieve);

#endif
