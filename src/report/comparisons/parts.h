/* The parts of the report on a comparison. */
#ifndef REPORT_COMPARISONS_PARTS_H
#define REPORT_COMPARISONS_PARTS_H

#include "analysis/comparisons.h"
#include "report/figure.h"
#include "report/table.h"

/* Each writes its sections. */
void differences_compose(Composer *composer, const Comparisons *comparisons);
void gates_compose(Composer *composer, const Comparisons *comparisons);

/* Their wordings. */
void differences_write(Composer *composer, Node *finding, const Finding *record);
void gates_write(Composer *composer, Node *finding, const Finding *record);

/* The headline, without a full stop. */
void verdict_compose_headline(Composer *composer, Node *parent, const Comparisons *comparisons);

void changes_compose(Composer *composer, const Comparisons *comparisons);
void overlays_compose(Composer *composer, const Comparisons *comparisons);

/* "median TTFT", with the level where there are several. */
const char *comparison_name(Arena *arena, const Comparison *comparison);

/* "median TTFT goes from 120 to 100 ms (−16.7 %, 95 % interval −20 to −13 %)" */
void comparison_compose_change(Composer *composer, Node *parent, const Comparison *comparison);

#endif
