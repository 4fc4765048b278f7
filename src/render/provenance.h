/* Where a value or a caveat comes from, in the terms that JSON and CSV share. */
#ifndef RENDER_PROVENANCE_H
#define RENDER_PROVENANCE_H

#include "analysis/value.h"

/* Each source of the group's requests, once. The group's own comes first. */
SourceList provenance_sources(Arena *arena, const Group *group);

/* "archive" or "inquest". */
const char *provenance_author(const Caveat *caveat);

#endif
