/* A labelled value, whether a line of text, a cell or a JSON member gives it. */
#ifndef FORMATS_RECAP_ENTRY_H
#define FORMATS_RECAP_ENTRY_H

#include "formats/harness/stated.h"
#include "input/key_unit.h"
#include "input/numeral.h"

typedef struct Entry {
    const char *label;
    const char *text; /* NULL when empty. Only entry_text gives what may be shown */
    const char *pointer;
    DecimalMark mark; /* of the numbers round it */
    /* Where it came from, unless from text. */
    const Json *node;
    const CsvTable *table;
    size_t row;
    size_t column;
} Entry;

/* A value as a number, with the unit that is written after it, as in "82.4 ms". */
typedef struct Amount {
    NumeralKind kind;
    double value; /* NAN unless it is a number */
    double rounding;
    const Unit *unit;
} Amount;

/* Its label is the node's key. */
Entry entry_of_json(Arena *arena, const Json *node);

/* It marks nothing, and never fails. */
Amount entry_peek_amount(const Entry *entry);

/* These mark the entry as read. The first fails where nothing settles what a comma means, and for
 * JSON of the wrong type. */
Amount entry_amount(Reader *reader, const Entry *entry);
const char *entry_text(const Entry *entry);

/* Like key_unit_take, with the short forms of a token rate: "t/s" and "TPS". */
const Unit *entry_take_unit(Words *words);

#endif
