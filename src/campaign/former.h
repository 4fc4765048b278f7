/* The grouping of release 1.0. Its PDFs are verified by it, and notes cite the ids that it gave, so
 * it never changes. */
#ifndef CAMPAIGN_FORMER_H
#define CAMPAIGN_FORMER_H

#include "campaign/steps.h"

/* What that release pooled. */
typedef struct FormerPool {
    size_t family; /* shared by pools that differ in nothing but load */
    PopulationList runs;
    Labels labels;
} FormerPool;

typedef struct Former {
    LIST(FormerPool *) pools;
    size_t family_count;
} Former;

/* Of table->reported. NULL for a request that the release could not have been given. Only the
 * pools' labels outlast table->scratch. */
Former *former_group(const Table *table);

/* Gives the runs their set-ups and cells by it, in place of today's rules. */
void former_impose(Table *table, const Former *former);

/* Keeps its labels where the runs are grouped as they were, and otherwise the ids of those pools
 * and runs that are. `former` may be NULL. */
void former_keep_ids(Table *table, const Former *former);

#endif
