/* Where a report goes, and in which formats. */
#ifndef CLI_TARGETS_H
#define CLI_TARGETS_H

#include "cli/arguments.h"

typedef struct {
    const char *path; /* "-" for standard output */
    const char *format;
} Target;

typedef struct {
    Target *items;
    size_t count;
} Targets;

/* From -o and --format. Fails when they conflict or leave a format open. */
Targets targets_choose(const Arguments *arguments, const char *default_format);

/* Whether the path's extension is that of a format which cannot be an input. */
bool targets_is_document(const char *path);

/* Stages every target, with Markdown's figures beside it, and passes on the report's warnings. */
void targets_write(Targets targets, const inquest_report *report);

#endif
