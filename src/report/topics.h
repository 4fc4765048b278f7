/* Each topic words its findings, and writes its sections, or nothing if the analysis has none of
 * it. */
#ifndef REPORT_TOPICS_H
#define REPORT_TOPICS_H

#include "report/wording.h"

extern const Wording AUDIT_WORDINGS[];
extern const Wording WRITE_UP_WORDINGS[];
extern const Wording DIAGNOSIS_WORDINGS[];
extern const Wording HISTORY_WORDINGS[];

void write_up_compose(Composer *composer);
void comparisons_compose(Composer *composer);
void calibrations_compose(Composer *composer);
void traces_compose(Composer *composer);
void objectives_compose(Composer *composer);
void runs_compose(Composer *composer);
void history_compose(Composer *composer);
void diagnoses_compose(Composer *composer);
void probes_compose(Composer *composer);
void general_compose(Composer *composer);
void observations_compose(Composer *composer);

#endif
