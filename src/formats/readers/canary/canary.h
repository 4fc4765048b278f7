/* What the parts of the canary's reader share. */
#ifndef FORMATS_READERS_CANARY_CANARY_H
#define FORMATS_READERS_CANARY_CANARY_H

#include "formats/reader.h"
#include "metrics/replay.h"

typedef struct Canary {
    Reader *reader;
    const Json *root;
    Map populations; /* by their labels' key */
} Canary;

/* The population with these labels, made when first asked for. */
Population *canary_population(Canary *canary, Labels labels);

/* Each adds to `scope`: the simulator, the real trials pooled, or one of them (from 0). */
Labels canary_sim(const Canary *canary, Labels scope);
Labels canary_pooled(const Canary *canary, Labels scope);
Labels canary_trial(const Canary *canary, Labels scope, size_t trial);

/* A member that must be an object, or a list with an object for each trial. NULL when absent. */
const Json *canary_object(const Json *parent, const char *key);
const Json *canary_trials(const Json *parent, const char *key);

/* A term of several, or a missing one if there are no trials to take it over. */
const Term *canary_over_trials(const Canary *canary, TermKind kind, TermList terms);
const Term *canary_mean_over_trials(const Canary *canary, TermList terms);

/* The whole number that a member's name spells; NAN for any other name. */
double canary_whole(const char *text);

void canary_read_latencies(Canary *canary);
void canary_read_slo(Canary *canary);
void canary_read_drain(Canary *canary);
void canary_read_cache(Canary *canary);
void canary_read_batches(Canary *canary);

#endif
