/* All that it takes to make a PDF again, as that PDF stores it. docs/publishing.md has the format.
 * Later releases must read what this one writes, so members may be added but never changed. */
#ifndef API_ARCHIVE_MANIFEST_H
#define API_ARCHIVE_MANIFEST_H

#include "analysis/analysis.h"
#include "base/buffer.h"
#include "input/json.h"

#define MANIFEST_NAME "inquest-manifest.json"
#define REPORT_NAME "inquest-report.json"

/* What is attached in the place of a file that holds withheld text. */
typedef struct CleanedCopy {
    const char *sha256;
    size_t size;
    Original original;
} CleanedCopy;

typedef struct ManifestFile {
    const char *name;
    inquest_role role;
    const char *sha256;
    size_t size;
    const char *attachment;     /* its name in the PDF; NULL if it is not attached */
    const char *problem;        /* why it could not be read; may be NULL */
    Bytes bytes;                /* not stored; the data is NULL until the file has been found */
    const CleanedCopy *cleaned; /* NULL unless the attachment is one */
    bool has_cleaned_bytes;     /* not stored: `bytes` are those of the copy */
    const Source *source;       /* not stored; NULL for a file that was not read as one */
} ManifestFile;

typedef struct Manifest {
    const char *version; /* of inquest */
    GroupingRule grouping;
    bool states_grouping; /* as no manifest of 1.0.0 does */
    LIST(inquest_option) options;
    LIST(ManifestFile) files;
} Manifest;

Manifest *manifest_of(Arena *arena, const Analysis *analysis);

void manifest_write(Buffer *out, const Manifest *manifest);

/* Fails, under the name given, unless the bytes are a manifest that this release knows. */
Manifest *manifest_read(Arena *arena, const char *name, Bytes bytes);

const Json *input_parse_own(Arena *arena, const char *name, Bytes bytes);

/* Whether the PDF stores the file though it attaches none: typed notes exist nowhere else. */
bool manifest_keeps_unlisted(const ManifestFile *file);

/* "source", "notes", "font" and so on. */
const char *manifest_file_kind(const ManifestFile *file);

/* The PDF of an analysis, whose files the manifest lists. A font without bytes is passed over. */
void archive_render(Buffer *out, const Analysis *analysis, const Manifest *manifest);

#endif
