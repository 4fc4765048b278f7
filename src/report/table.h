/* Tables of values. A column's unit goes to its header, its numbers share their decimals, and a
 * note mark rises to the header or the caption when all below carry it. */
#ifndef REPORT_TABLE_H
#define REPORT_TABLE_H

#include "report/compose.h"

typedef struct Table Table;

/* The caption is plain text; prose can add more to table_caption. */
Table *table_begin(Composer *composer, Node *section, const char *id, const char *caption);
Node *table_caption(const Table *table);

/* Declare every column, without its unit, before the first row. */
void table_column(Table *table, const char *title);

/* Cells fill the rows from left to right. The first of each row is its header. */
void table_text(Table *table, const char *text);

/* NULL, or a missing value, is a dash, and the reason is given under the table. */
void table_value(Table *table, const Value *value);
void table_missing(Table *table, const char *reason);

/* The value's 95 % interval, or a dash. */
void table_interval(Table *table, const Value *value);

/* A label or setting that is a number, not a result. NAN is a dash. */
void table_number(Table *table, double number);

/* An empty cell, for prose or compose_verdict to fill. */
Node *table_cell(Table *table);

/* Returns the table's node, for {ref}. */
Node *table_end(Table *table);

/* Says in the caption that only the first `shown` rows stand here, if that is so. */
void table_say_cut(const Table *table, size_t shown, size_t total);

#endif
