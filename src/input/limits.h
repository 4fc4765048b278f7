/* The largest inputs that are read. docs/limits.md states the same figures. */
#ifndef INPUT_LIMITS_H
#define INPUT_LIMITS_H

enum {
    MEBIBYTE = 1024 * 1024,
    LIMIT_FILE_SIZE = 1024 * MEBIBYTE,
    LIMIT_DECOMPRESSED_SIZE = 1024 * MEBIBYTE,
    LIMIT_TEXT_LENGTH = 64 * MEBIBYTE, /* of one string or cell, in bytes */
    LIMIT_NESTING = 128,
    LIMIT_ROWS = 10 * 1000 * 1000, /* table rows, JSON documents, or the items of one array */
    LIMIT_COLUMNS = 10 * 1000,
    LIMIT_JSON_VALUES = 50 * 1000 * 1000 /* arrays of plain numbers count as one */
};

#endif
