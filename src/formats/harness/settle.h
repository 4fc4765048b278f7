/* What can be decided about runs only once every input is read and paired. */
#ifndef FORMATS_HARNESS_SETTLE_H
#define FORMATS_HARNESS_SETTLE_H

#include "model/model.h"

/* Keeps each claim or its fallback, and one contradicted count for a list that was cut short. */
void settle_claims(Model *model);

/* Tells apart, by their requests' lengths, the runs whose files do not name a workload. */
void settle_workloads(Model *model);

#endif
