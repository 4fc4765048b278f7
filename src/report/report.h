/* From an analysis and the templates to one document. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "analysis/analysis.h"
#include "document/document.h"

/* Everything, unless the view names a section, a figure or a value: then only that, and the
 * identity and limits. `view` may be NULL. Fails on a bad template, bad notes or an unknown id. */
Document *report_compose(Arena *arena, const Analysis *analysis, const inquest_view *view);

/* One value for the middle of a sentence: see excerpt.h. */
Node *report_compose_phrase(Arena *arena, const Analysis *analysis, const char *value_id);

#endif
