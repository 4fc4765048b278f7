/* The facts and load labels of a run, from the forms in which harnesses write them. */
#ifndef FORMATS_HARNESS_IDENTITY_H
#define FORMATS_HARNESS_IDENTITY_H

#include "formats/reader.h"

/* A setting that a reader knows. A run that does not state it is taken to have the usual value. */
typedef struct Setting {
    const char *path;  /* its last key names the fact */
    const char *usual; /* space-separated spellings; NULL when there is none */
    FactKind kind;
} Setting;

void identity_add_settings(Reader *reader, Population *run, const Json *object,
                           const Setting *settings, size_t count);

/* One of them, whose value is at hand. `value` and `node` may be NULL. */
void identity_add_setting(Reader *reader, Population *run, Setting setting, const char *value,
                          const Json *node);

/* A fact in our own words, drawn from `node`, which may be NULL. */
void identity_add(Reader *reader, Population *run, const char *field, FactKind kind,
                  const char *value, const Json *node);

/* From any spelling that date.h reads, or from a count since 1970. */
void identity_add_date(Reader *reader, Population *run, const Json *node);

/* A date that is spelled out, as reports show it. Any other text, or NULL, stays as it is. */
const char *identity_date(Arena *arena, const char *text);

/* The engine that a client's back end is named after, if it is. */
void identity_infer_engine(Reader *reader, Population *run, const Json *backend);
void identity_infer_engine_from(Reader *reader, Population *run, const char *name,
                                const char *pointer);

/* Labels the run with a load: "concurrency", "request_rate" or "depth". */
void identity_set_load(Reader *reader, Population *run, const char *name, double load);

#endif
