/* The parts of the report on a campaign: one picture and one table for many runs. */
#ifndef REPORT_ANSWERS_PARTS_H
#define REPORT_ANSWERS_PARTS_H

#include "analysis/answers.h"
#include "report/figure.h"
#include "report/setups.h"
#include "report/table.h"

enum {
    MOST_CURVES = 12, /* in one chart: more cannot be told apart */
    MOST_PANELS = 12
};

/* What tells a ladder from the others of its facet. */
const char *ladder_name(const Composer *composer, const Ladder *ladder);

/* "for Qwen3-8B at concurrency 64". Empty when there is nothing to tell it from. */
const char *cell_phrase(const Composer *composer, const Facet *facet, const Cell *cell);

/* The facet's ladders, the one that carries most first. */
CapacityList facet_capacities(const Composer *composer, const Facet *facet);

/* Who leads, without a full stop. */
void standings_compose_headline(Composer *composer, Node *parent, const Standings *standings);

void frontier_compose(Composer *composer);
void capacity_compose(Composer *composer);

/* One figure of every pool: against load where that varies, and otherwise as bars. */
void facets_add_charts(Composer *composer, Node *section, Axis axis);

#endif
