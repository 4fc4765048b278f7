/* From an analysis and the templates to one document. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "analysis/analysis.h"
#include "document/document.h"

/* With a `section` id, only that section and the identity and limits; NULL for everything.
 * A section that the report's detail leaves out is taken from the least detail that has it.
 * Fails on a bad template, bad notes or an unknown section. */
Document *report_compose(Arena *arena, const Analysis *analysis, const char *section);

#endif
