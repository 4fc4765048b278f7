/*
 * A site is built in three steps: a survey groups the files into investigations, lineage links
 * them, and each is then published. Only one batch of files is held in parsed form at a time.
 */
#ifndef API_SITE_SITE_H
#define API_SITE_SITE_H

#include "analysis/analysis.h"
#include "render/site.h"

typedef struct SiteFile SiteFile;
typedef struct Investigation Investigation;

/* A hash that one file gives for another. */
typedef struct Link {
    const SiteFile *from;
    Citation citation;
    const SiteFile *to; /* the file with those bytes, else the one of that name, else NULL */
} Link;

typedef LIST(Link *) LinkList;

typedef LIST(SiteFile *) SiteFileList;

struct SiteFile {
    inquest_file file; /* named by its path in the tree */
    const char *home;  /* its folder, or the output folder of the harness that made that */
    Sha256 sha256;
    bool is_companion;
    bool has_runs;
    SiteFileList companions;
    const char *error; /* why it cannot be read; else NULL */
    SiteFile *leader;  /* leads towards the file that stands for its investigation; else NULL */
    Investigation *investigation; /* NULL when it cannot be read */
    LinkList cites;
    LinkList cited_by;
};

struct Investigation {
    SiteFileList files;
    Map by_name;
    SiteEntry entry;
    bool is_history; /* its files have pages of their own too */
};

typedef LIST(Investigation *) InvestigationList;

typedef struct Site {
    Arena *arena;
    const Options *options;
    inquest_progress_fn progress; /* taken out of the context, so that each report stays quiet */
    inquest_emit_fn emit;
    void *user;
    SiteFileList files;    /* by folder, then by name */
    SiteFileList sidecars; /* those of the files that are */
    InvestigationList investigations;
    Map diaries; /* by the folder above any dated ones: the days on which its series were run */
    Document cover;
} Site;

void site_progress(const Site *site, const char *stage, size_t done, size_t total);
void site_emit(const Site *site, const char *name, Bytes bytes);

/* A request for some of the files, with the site's sidecars, templates, fonts and options. */
inquest_request site_request(Arena *arena, const Site *site, SiteFile *const *files, size_t count,
                             bool skip_unreadable);

/* Hashes and reads every file, and fills site->investigations. */
void site_survey(Site *site);

/* A page's address, from a path. */
const char *site_slug(Arena *arena, const char *path);

void investigation_add_file(Arena *arena, Investigation *investigation, SiteFile *file);

/* Notes the day of a run of that file, if it has one. */
void site_note_day(Site *site, Arena *scratch, SiteFile *file, const Run *run);

/* Puts before the investigations a history for each folder whose runs make one. */
void site_add_histories(Site *site, Map *slugs);

/* Finds the file that each citation means. */
void site_link(Site *site);

/* Whether the cited file is in the tree with the cited bytes. */
bool link_holds(const Link *link);

/* Gives a verdict on the cited hashes whose files lie elsewhere in the tree. */
void site_audit_links(Arena *arena, Audit *audit, const Investigation *investigation);

/* Adds a section with the links to and from other investigations, if there are any. */
void site_add_links(Arena *arena, Document *document, const Investigation *investigation);

/* Emits the PDF and the page, and completes the entry. */
void site_publish(Site *site, Investigation *investigation);

#endif
