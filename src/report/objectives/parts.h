/* The parts of the report on objectives. */
#ifndef REPORT_OBJECTIVES_PARTS_H
#define REPORT_OBJECTIVES_PARTS_H

#include "analysis/objectives.h"
#include "report/figure.h"
#include "report/table.h"

/* Those that could be judged, by rising load. */
AttainmentList attainments_judged(const Composer *composer);

/* "p99 TTFT is 612 ms", or why that is not known. */
void bound_compose_result(Composer *composer, Node *parent, const Pool *pool,
                          const BoundResult *result);

const char *attainment_name(const Attainment *attainment);

/* Who meets the target, without a full stop. */
void objectives_compose_headline(Composer *composer, Node *parent, const Objectives *objectives);

/* A section on why requests missed, if any did. */
void misses_compose(Composer *composer, const Objectives *objectives, AttainmentList judged);

#endif
