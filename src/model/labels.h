/* Labels tell sets of requests apart: study, concurrency, request_rate, run, side and so on. */
#ifndef MODEL_LABELS_H
#define MODEL_LABELS_H

#include "base/arena.h"

typedef struct Label {
    const char *name;
    const char *text; /* a number's exact digits, for a numeric label */
    double number;    /* NAN for a text label. An unlimited rate is the text "inf". */
} Label;

/* Immutable, so labels may be copied freely. All zero is empty. */
typedef struct Labels {
    const Label *items;
    size_t count;
} Labels;

/* Each gives new labels, with `name` added or replaced. Strings are copied. A NULL text or a NAN
 * number changes nothing. */
Labels labels_with_text(Arena *arena, Labels labels, const char *name, const char *text);
Labels labels_with_number(Arena *arena, Labels labels, const char *name, double number);

/* With copies of the strings too. */
Labels labels_copy(Arena *arena, Labels labels);

/* The first, with each of the second added or replacing its namesake. Strings are shared. */
Labels labels_joined(Arena *arena, Labels first, Labels second);

/* `names` is space-separated. */
Labels labels_without(Arena *arena, Labels labels, const char *names);

/* NULL when absent. */
const Label *labels_find(Labels labels, const char *name);

/* "study=a,concurrency=12": for keys and ids. */
const char *labels_key(Arena *arena, Labels labels);

/* "a, concurrency 12": for people. Empty when there are none. */
const char *labels_phrase(Arena *arena, Labels labels);

#endif
