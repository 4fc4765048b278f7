/* The steps from a per-request table to populations. */
#ifndef FORMATS_TABLE_REQUESTS_H
#define FORMATS_TABLE_REQUESTS_H

#include "formats/table/columns.h"

typedef struct RequestTable {
    Reader *reader;
    Rows rows;
    Columns columns;
} RequestTable;

/* A population, and which of the table's rows are its own. */
typedef struct RequestGroup {
    Population *population;
    LIST(size_t) rows;
} RequestGroup;

typedef LIST(RequestGroup *) RequestGroups;

/* For each row, whether it is a total, an average or a note, of which it warns. */
const bool *requests_find_summaries(Reader *reader, const Rows *rows);

/* Takes out of the group the rows that were pasted twice. */
void requests_drop_repeats(const RequestTable *table, RequestGroup *group);

/* A population for each set of like requests, with `labels` and its own, and with its facts. */
RequestGroups requests_group(const RequestTable *table, Labels labels);

/* Sets each row's outcome, and the counts. The series must have been read. */
void requests_read_outcomes(const RequestTable *table, const RequestGroup *group);

/* Sets the duration, where the times give a sound one. The outcomes must have been read. */
void requests_set_duration(const RequestTable *table, const RequestGroup *group);

void requests_read_series(const RequestTable *table, const RequestGroup *group);

extern const Format FORMAT_TABLE;

/* Whether the "column" option names a key of the input's objects, which makes them a table. */
bool table_is_asked_for(const Reader *reader);

#endif
