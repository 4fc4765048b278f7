/* The table of contents of a longer report. */
#ifndef RENDER_PDF_LAYOUT_CONTENTS_H
#define RENDER_PDF_LAYOUT_CONTENTS_H

#include "render/pdf/layout/galley.h"

typedef struct ContentsEntry {
    const Slab *target;
    Slab *last_line;
    Setting setting;
} ContentsEntry;

typedef struct Contents {
    size_t slab_index; /* where it goes */
    size_t heading_index;
    LIST(ContentsEntry) entries;
} Contents;

/* Keeps the galley's present end as the place for it. */
Contents contents_reserve(const Galley *galley);

/* Lists the headings that have been set since. Does nothing in a short report. */
void contents_insert(Galley *galley, Setting setting, Contents *contents);

/* Adds the page numbers, once they are known. */
void contents_number(Galley *galley, const Contents *contents);

#endif
