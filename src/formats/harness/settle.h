/* What can be decided about runs only once every input is read and paired. */
#ifndef FORMATS_HARNESS_SETTLE_H
#define FORMATS_HARNESS_SETTLE_H

#include "model/model.h"

/* All the steps below that follow the pairing, in their order. */
void settle_runs(Model *model);

/* Links the copies of a run that is given twice to the one that is reported. */
void settle_copies(Model *model);

/* The same for a run that a log prints again. Call it once summaries and records are paired. */
void settle_printed_copies(Model *model);

/* Audits a copy that lacks its requests as the reported one is audited. Call it last. */
void settle_claims_of_copies(Model *model);

bool is_stage_of(const Population *run, const Population *overview);

/* Gives each stage's summary its own share of the records of the whole run. Call it before pairing.
 */
void settle_stage_records(Model *model);

/* Warns where the stages of a run do not add up to it. */
void settle_stages(Model *model);

/* Keeps each claim or its fallback, and one contradicted count for a list that was cut short. */
void settle_claims(Model *model);

#endif
