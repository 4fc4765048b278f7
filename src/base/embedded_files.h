/* The table of built-in files, which tools/scripts/embed writes at build time. */
#ifndef INQUEST_BASE_EMBEDDED_FILES_H
#define INQUEST_BASE_EMBEDDED_FILES_H

#include <stddef.h>

#include "base/bytes.h"

typedef struct {
    const char *name;
    Bytes bytes;
} EmbeddedFile;

extern const EmbeddedFile embedded_files[];
extern const size_t embedded_file_count;

#endif
