/* What a format's reader provides, and what it is given. See docs/adding-a-format.md. */
#ifndef FORMATS_FORMAT_H
#define FORMATS_FORMAT_H

#include "input/private.h"
#include "model/file_options.h"
#include "model/model.h"

typedef struct Reader {
    Model *model;
    Source *source;
    const Input *input;
    Arena *arena;        /* the model's: for series, terms and all else that it keeps */
    Arena *scratch;      /* the input's: gone when the reader returns */
    FileOptions options; /* those that hold for this file */
    const Screened *screened;
} Reader;

typedef struct Recognition {
    bool matches;
    const char *near_miss; /* why a file that resembles the format is not of it; else NULL */
} Recognition;

typedef struct Format {
    inquest_format about;
    /* By content, with json_peek. It never fails. */
    Recognition (*recognise)(const Input *input);
    /* Fills the model, or fails on a file that breaks the format. */
    void (*read)(Reader *reader);

    /* Joins files that only this format can, once all are read. May be NULL. */
    void (*join)(Model *model);
} Format;

/* In the order in which they are tried. NULL past the last. */
const Format *format_at(size_t index);

/* Reads every input and sidecar that the options name. */
Model *formats_read(Arena *arena, const Options *options);

/* Parses and screens a source again, as it was for its reader. `ledger` is a copy of the model's
 * with an arena and caches of its own, since the model may be shared among threads. */
const Screened *formats_screen_again(Arena *scratch, const Model *model, const Source *source,
                                     LabelLedger *ledger, bool lists_texts);

#endif
