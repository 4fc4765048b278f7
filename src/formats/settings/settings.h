/* What a file states of a run's set-up, under whatever key or label. */
#ifndef FORMATS_SETTINGS_SETTINGS_H
#define FORMATS_SETTINGS_SETTINGS_H

#include "formats/recap/entry.h"

/* What the run was asked to do. NAN or NULL where nothing says. */
typedef struct Asked {
    const char *dataset;
    double input_length;
    double output_length;
    double requests;
    const char *pointer;
} Asked;

/* The settings of one run, as they are gathered. Of two entries for one field, the first counts. */
typedef struct Settings {
    Reader *reader;
    Population *run;
    unsigned date_order; /* a DateOrder */
    bool is_detail;      /* of the facts that are added now */
    Asked asked;
    Map fields;
} Settings;

Settings settings_new(Reader *reader, Population *run);

/* False unless the label is that of a known setting or load. */
bool settings_take(Settings *settings, const Entry *entry);

/* Records a setting that is not known, under its own name. */
void settings_keep(Settings *settings, const Entry *entry);

/* `pointer` and `value` may be NULL. */
void settings_add(Settings *settings, const char *field, FactKind kind, const char *value,
                  const char *pointer);

/* The field or load that a label names, or NULL. */
const char *setting_field(const char *label);

/* ---- Labels that are not known ---- */

/* Whether it differs between repeats, or says only where things are kept or how many were sent. */
bool setting_is_incidental(const char *label);

/* Whether a number under that label was measured, and not chosen. */
bool setting_is_result(const char *label, double number);

/* ---- JSON ---- */

typedef struct Sweeping {
    /* All keys are some program's options: none is a result, and none means what it usually does.
     */
    bool is_options;
    bool is_shared;     /* by several runs, so that what is read already counts too */
    const char *prefix; /* of every field; may be NULL */
    /* The keys between which the harness puts its user's own pairs. Either may be NULL. */
    const char *after;
    const char *before;
} Sweeping;

/* Records every setting in the object that the reader has left unread. */
void settings_sweep(Reader *reader, Population *run, const Json *object, Sweeping sweeping);

#endif
