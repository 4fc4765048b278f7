/* The largest inputs that are read. docs/limits.md states the same figures. */
#ifndef INPUT_LIMITS_H
#define INPUT_LIMITS_H

#include "base/arena.h"

enum {
    MEBIBYTE = 1024 * 1024,
    LIMIT_FILE_SIZE = 1024 * MEBIBYTE,
    LIMIT_DECOMPRESSED_SIZE = 1024 * MEBIBYTE,
    LIMIT_ARCHIVE_SIZE = 1024 * MEBIBYTE, /* expanded, with the archives within it */
    LIMIT_ARCHIVE_MEMBERS = 100 * 1000,   /* likewise */
    LIMIT_ARCHIVE_NESTING = 3,
    LIMIT_PATH_LENGTH = 4096,          /* of a member, in bytes: a longer one is shortened */
    LIMIT_TEXT_LENGTH = 64 * MEBIBYTE, /* of one string or cell, in bytes */
    LIMIT_NESTING = 128,
    LIMIT_ROWS = 10 * 1000 * 1000, /* table rows, JSON documents, or the items of one array */
    LIMIT_COLUMNS = 10 * 1000,
    LIMIT_JSON_VALUES = 50 * 1000 * 1000 /* arrays of plain numbers count as one */
};

/* Fails with "past the limit on <name>: at most <most> <unit>". */
_Noreturn void limit_refuse(Arena *arena, Place place, const char *name, size_t most,
                            const char *unit);

#endif
