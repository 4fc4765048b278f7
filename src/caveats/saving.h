/* How a file was saved. */
#ifndef CAVEATS_SAVING_H
#define CAVEATS_SAVING_H

#include "caveats/type.h"

static const CaveatType CAVEAT_RECORD_CUT_OFF = {
    .code = "cut-off",
    .severity = SEVERITY_SERIOUS,
    .label = "How the file was saved",
    .text = "The file ends in the middle of the record on line {line}, as when a run is killed. "
            "That record is left out, and later ones may never have been written.",
    .remedy = "Run it again, or copy the whole file.",
};

static const CaveatType CAVEAT_GZIP_CUT_OFF = {
    .code = "cut-off",
    .severity = SEVERITY_SERIOUS,
    .label = "How the file was saved",
    .text = "The gzip data ends early, so the end of the file is missing and its checksum could "
            "not be tested.",
    .remedy = "Copy the whole file.",
};

static const CaveatType CAVEAT_GZIP_PLAIN_TAIL = {
    .code = "gzip-tail",
    .severity = SEVERITY_NOTE,
    .label = "How the file was saved",
    .text = "{count} bytes of plain text follow the gzip data. They are read as the file's last "
            "lines.",
    .remedy = "Compress a file only once nothing more is appended to it.",
};

static const CaveatType CAVEAT_GZIP_LEFT_OVER = {
    .code = "gzip-tail",
    .severity = SEVERITY_SERIOUS,
    .label = "How the file was saved",
    .text = "{count} bytes follow the gzip data. They are not read, and may hold results.",
    .remedy = "Compress a file only once nothing more is appended to it.",
};

static const CaveatType CAVEAT_MIXED_ENCODING = {
    .code = "mixed-encoding",
    .severity = SEVERITY_NOTE,
    .label = "How the file was saved",
    .text = "The file mixes UTF-8 with other bytes. Those were read as Windows-1252, so some "
            "letters may be wrong.",
    .remedy = "Save the file as UTF-8.",
};

static const CaveatType CAVEAT_DUPLICATE_KEY = {
    .code = "duplicate-key",
    .severity = SEVERITY_CAUTION,
    .label = "How the file was saved",
    .text = "The key \"{key}\" is written more than once in one object{others}. The last value is "
            "used.",
    .remedy = "Check the script that wrote the file.",
};

static const CaveatType CAVEAT_SHORT_ROW = {
    .code = "short-row",
    .severity = SEVERITY_CAUTION,
    .label = "How the file was saved",
    .text =
        "On line {line}, there are fewer cells than in the header. The last ones count as empty.",
    .remedy = "Open the file at that line.",
};

static const CaveatType CAVEAT_REPEATED_HEADER = {
    .code = "repeated-header",
    .severity = SEVERITY_CAUTION,
    .label = "How the file was saved",
    .text = "On line {line}, the header is repeated, as when files are joined. All rows are read "
            "as one table.",
    .remedy = "Open the file at that line.",
};

static const CaveatType CAVEAT_COMMENT_ROWS = {
    .code = "comment-rows",
    .severity = SEVERITY_NOTE,
    .label = "Comments left out",
    .text = "A comment stands among the rows, on line {lines}. It is no row of the table.",
};

static const CaveatType CAVEAT_LAST_CELL_SHORT = {
    .code = "last-cell-short",
    .severity = SEVERITY_CAUTION,
    .label = "Last row may be cut off",
    .text = "The file ends without a line end, in a cell far shorter than the others of its "
            "column. Line {line} may have been cut off, and is read as it stands.",
    .remedy = "Copy the file again, or end it with a line end.",
};

static const CaveatType CAVEAT_LOG_LINES = {
    .code = "log-lines",
    .severity = SEVERITY_NOTE,
    .label = "Log lines left out",
    .text = "Text that is not JSON, on line {lines}, is taken for a log and left out.",
    .remedy = "Save standard output and standard error to different files.",
};

#endif
