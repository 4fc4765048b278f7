/* One figure or value, taken out of its report. */
#ifndef REPORT_EXCERPT_H
#define REPORT_EXCERPT_H

#include "report/compose.h"

/* A section, without a parent, that holds only the figure or value of this id. Fails,
 * naming what there is, if `root` and the analysis have none. */
Node *excerpt_section(Composer *composer, Node *root, const char *id);

/* A paragraph for the middle of a sentence: the value, then in brackets the names of what limits
 * it. Its credit has every caveat. Fails if there is no such value. */
Node *excerpt_phrase(Composer *composer, const char *id);

#endif
