/* The facts and load labels of a run, from the forms in which harnesses write them. */
#ifndef FORMATS_HARNESS_IDENTITY_H
#define FORMATS_HARNESS_IDENTITY_H

#include "formats/reader.h"

/* A setting worth telling runs apart by. It is shown only when it is not the usual value. */
typedef struct Setting {
    const char *path;  /* its last key names the fact */
    const char *usual; /* space-separated spellings; NULL to show any value */
    FactKind kind;
} Setting;

void identity_add_settings(Reader *reader, Population *run, const Json *object,
                           const Setting *settings, size_t count);

/* The pairs that a user passed with `--metadata`, under their usual names: "gpu", "tp". */
void identity_add_metadata(Reader *reader, Population *run, const Json *root);

/* Settings that no reader chose may hold anything, so only short plain values are shown. Yet runs
 * that differ in the others are unlike: one fact gives their names and a digest of their values. It
 * covers the unread members after the key `after` and before `before`, which may be NULL. */
void identity_add_unchosen(Reader *reader, Population *run, const Json *object, const char *after,
                           const char *before);

/* A fact in our own words, drawn from `node`, which may be NULL. */
void identity_add(Reader *reader, Population *run, const char *field, FactKind kind,
                  const char *value, const Json *node);

/* From any spelling that date.h reads, or from a count since 1970. */
void identity_add_date(Reader *reader, Population *run, const Json *node);

/* A date that is spelled out, as reports show it. Any other text, or NULL, stays as it is. */
const char *identity_date(Arena *arena, const char *text);

/* The engine that a client's back end is named after, if it is. */
void identity_infer_engine(Reader *reader, Population *run, const Json *backend);

/* "512 input and 128 output tokens", or the half that is known. NULL when neither is. */
const char *identity_lengths(Arena *arena, double input, double output);

/* Labels the run with a load: "concurrency", "request_rate" or "depth". */
void identity_set_load(Reader *reader, Population *run, const char *name, double load);

#endif
