/* The summary that AIPerf and GenAI-Perf both write, as JSON or as CSV: metrics by name, each with
 * its unit and its statistics. */
#ifndef FORMATS_HARNESS_SHEET_H
#define FORMATS_HARNESS_SHEET_H

#include "formats/harness/stated.h"

typedef struct Sheet {
    Reader *reader;
    const Json *metrics; /* NULL: they are in the reader's CSV */
} Sheet;

/* What a sheet says of one metric. A single figure is its mean. */
typedef struct SheetEntry {
    FigureList figures; /* empty when the sheet lacks the metric */
    Figure sum;
    Figure count;
    double scale; /* from the unit of a time to ms; otherwise 1 */
} SheetEntry;

/* A setting that versions of a harness keep in different places. */
typedef struct SheetSetting {
    const char *field;
    const char *paths;
    const char *usual; /* space-separated values that are not worth showing */
    FactKind kind;
} SheetSetting;

/* Whether the text is such a sheet. It never fails. */
bool sheet_is_csv(const Csv *csv);

/* Splits "Request Latency (ms)" into "request_latency" and the unit, which is NULL without one. */
const char *sheet_name(Arena *arena, const char *title, const char **unit);

/* From the `unit` member of a time to ms. It fails on any other unit, or none. */
double sheet_time_scale(const Json *metric);

/* The first of the space-separated names that the sheet has. */
SheetEntry sheet_entry(Sheet sheet, const char *names, bool is_time);

/* The single figure of a count or a rate. */
Figure sheet_figure(Sheet sheet, const char *names);

/* The same for a count, which is exact however many decimals were written. */
Figure sheet_count(Sheet sheet, const char *names);

/* The first path that holds a number or a text, where versions differ in whether it does. */
const Json *sheet_scalar(const Json *object, const char *paths);

void sheet_add_settings(Reader *reader, Population *run, const Json *object,
                        const SheetSetting *settings, size_t count);

/* The model, from a name, a list of names or a list of objects that have one. */
void sheet_add_models(Reader *reader, Population *run, const Json *models);

/* A dataset's name if there is one, or else the lengths that were asked for. */
void sheet_add_workload(Reader *reader, Population *run, const Json *dataset, const Json *input,
                        const Json *output);

#endif
