/* The parts of the report on objectives. */
#ifndef REPORT_OBJECTIVES_PARTS_H
#define REPORT_OBJECTIVES_PARTS_H

#include "analysis/objectives.h"
#include "report/figure.h"
#include "report/table.h"

/* The set-ups that could be judged. */
AttainmentList attainments_judged(Arena *arena, const Objectives *objectives);

const char *attainment_name(const Attainment *attainment);

void objectives_compose_findings(Composer *composer, const Objectives *objectives);

/* Who meets the target, without a full stop. */
void objectives_compose_headline(Composer *composer, Node *parent, const Objectives *objectives);

/* A section on why requests missed, if any did. */
void misses_compose(Composer *composer, const Objectives *objectives);

#endif
