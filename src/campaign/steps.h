/* The steps that make the table of runs, in their order. */
#ifndef CAMPAIGN_STEPS_H
#define CAMPAIGN_STEPS_H

#include "campaign/campaign.h"
#include "campaign/names/name.h"

#define ROLE_BIT(role) (1U << (role))
#define FACTOR_NAMED_INPUT "named_input_length"
#define FACTOR_NAMED_OUTPUT "named_output_length"

typedef struct Table {
    Model *model;
    Arena *arena;
    Arena *scratch; /* lasts until the table is made */
    Campaign *campaign;
    PopulationList reported; /* in the order given: no run's other half, no file given twice */
    Name *paths;             /* by population */
} Table;

/* Fills table->reported. */
void parts_find_reported(Table *table);

void run_gather_factors(Table *table, Run *run);

/* Gives each run its date and commit, from what it records or else from its path. */
void moments_find(Table *table);

/* For a history: takes out of the set-up what changed as time went by. */
void passing_set_aside(Table *table);

/* For a report: keeps dated repeats from pooling across a step. */
void periods_split(Table *table);

/* Takes out the runs that others already count, and warm-ups. */
void parts_set_aside(Table *table);

/* Turns paths, the runs' own names and --setup into factors. */
void names_apply(Table *table);

/* A side of a comparison, the trials of a calibration, and all under --pool or one --setup. */
bool run_is_declared_repeat(const Table *table, const Run *run);

/* Gives a workload, by their lengths, to the runs whose files name none. */
void lengths_apply(Table *table);

void cells_find(Table *table);

/* Drops from the paths the words that only restate a workload. */
void names_drop_workloads(Table *table);

void setups_find(Table *table);

/* Sorts runs that have their set-up and cell into repeats. */
void repeats_find(Table *table);

void setups_name(Table *table);

/* Applies --rename and --hide. */
void setups_choose(Table *table);

void repeats_label(Table *table);
void parts_mark_stages(Table *table);

/* Says what the grouping rests on, and which options did nothing. */
void grouping_explain(Table *table);

/* Adds the factor, or replaces its namesake. A NULL or empty text removes that. */
void run_set_factor(Arena *arena, Run *run, Factor factor);

/* The names of the run's factors of one role and at least that weight, but for usual values. */
TextList run_factor_names(Arena *arena, const Run *run, FactorRole role, FactorWeight least);

Labels labels_with_factor(Arena *arena, Labels labels, const Factor *factor);

/* Runs in buckets by a key, in the order in which the keys first came. */
typedef struct Buckets {
    LIST(RunList *) lists;
    Map by_key;
} Buckets;

void buckets_add(Arena *arena, Buckets *buckets, const char *key, Run *run);

/* Makes the runs one set-up. */
Setup *setup_add(Table *table, RunList runs);

/* The fewest of the candidate factors that tell the runs apart, as far as they can. */
TextList factors_telling(Arena *arena, RunList runs, const TextList *candidates);

/* A run is known by its own number, else by its file, else by its place among the repeats. */
Labels run_labels_among(Arena *arena, Labels pooled, const PopulationList *runs, size_t index);

/* "TP4", "sgl", "page_size 16". */
const char *factor_phrase(Arena *arena, const Run *run, const char *name);

#endif
