/* How long a run's requests were, and how far another seed might move that. */
#ifndef CAMPAIGN_LENGTHS_H
#define CAMPAIGN_LENGTHS_H

#include "model/population.h"

typedef struct Length {
    double mean; /* in tokens; NAN when unknown */
    double margin;
} Length;

/* The arena must last as long as the model: see series_sample. */
Length length_of(Arena *arena, const Population *run, const Metric *metric);

/* A length that is not known, as when every request failed, sets no run apart. */
bool lengths_are_alike(Length one, Length other);

/* "about 512 input and 128 output tokens". NULL when neither is known. */
const char *lengths_text(Arena *arena, Length input, Length output);

#endif
