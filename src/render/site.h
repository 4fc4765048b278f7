/* A site's index, and the frame round each of its reports. */
#ifndef RENDER_SITE_H
#define RENDER_SITE_H

#include "analysis/audit.h"
#include "base/buffer.h"
#include "document/document.h"

#define SITE_INDEX "index.html"
#define SITE_SCRIPT "index.js"
#define SITE_REPORTS "reports/"
#define SITE_LINKS_SECTION "linked-investigations"

enum {
    SITE_LIMITS_NAMED = 4
};

/* An investigation, as the index lists it. */
typedef struct SiteEntry {
    const char *slug; /* its page and PDF are SITE_REPORTS, this, and the extension */
    const char *title;
    TextList files;
    TextList dates; /* these three are empty when not recorded */
    TextList models;
    TextList hardware;
    const char *headline;
    size_t limit_count;                     /* the notes that the headline carries */
    DocumentNote limits[SITE_LIMITS_NAMED]; /* the first of them, without their text */
    size_t checks[VERDICT_COUNT];
    size_t caveat_count;
    size_t cites; /* files of the tree */
    size_t cited_by;
} SiteEntry;

typedef struct SiteIndex {
    const Document *cover; /* the title, author, date and style; it has no root */
    LIST(const SiteEntry *) entries;
    LIST(Unreadable) unreadable;
} SiteIndex;

void site_render_index(Buffer *out, const SiteIndex *index);

/* The report, with links to the index and to its PDF. */
void site_render_page(Buffer *out, const Document *document, const SiteEntry *entry);

#endif
