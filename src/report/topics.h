/* Each topic words its findings, and writes its sections, or nothing if the analysis has none of
 * it. */
#ifndef REPORT_TOPICS_H
#define REPORT_TOPICS_H

#include "report/wording.h"

extern const Wording AUDIT_WORDINGS[];
extern const Wording WRITE_UP_WORDINGS[];
extern const Wording COMPARISON_WORDINGS[];
extern const Wording CALIBRATION_WORDINGS[];
extern const Wording TRACE_WORDINGS[];
extern const Wording RANKING_WORDINGS[];
extern const Wording CAPACITY_WORDINGS[];
extern const Wording OBJECTIVE_WORDINGS[];
extern const Wording REQUEST_WORDINGS[];
extern const Wording RUN_WORDINGS[];
extern const Wording PROBE_WORDINGS[];
extern const Wording GENERAL_WORDINGS[];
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
void answers_compose(Composer *composer);
void observations_compose(Composer *composer);

#endif
