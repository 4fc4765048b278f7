/* The finding and the section on a server's memory. */
#ifndef REPORT_MEMORY_USE_H
#define REPORT_MEMORY_USE_H

#include "analysis/memory_use.h"
#include "report/compose.h"

void memory_use_compose(Composer *composer, const MemoryUse *use);

/* The wording of its finding. */
void memory_use_write(Composer *composer, Node *finding, const Finding *record);

#endif
