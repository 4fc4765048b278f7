/* Which column of a per-request table holds which field, and in what unit. */
#ifndef FORMATS_TABLE_COLUMNS_H
#define FORMATS_TABLE_COLUMNS_H

#include "formats/format.h"
#include "formats/table/rows.h"
#include "input/key_unit.h"

typedef enum Field {
    /* Spans of time. */
    COLUMN_TTFT,
    COLUMN_FIRST_OUTPUT,
    COLUMN_E2E,
    COLUMN_TPOT,
    COLUMN_ADMISSION_LAG,
    COLUMN_WAITING,
    /* Points in time. */
    COLUMN_ARRIVAL,
    COLUMN_FIRST_TOKEN,
    COLUMN_FINISH,
    /* Counts. */
    COLUMN_INPUT_TOKENS,
    COLUMN_OUTPUT_TOKENS,
    COLUMN_CACHED_TOKENS,
    COLUMN_REASONING_TOKENS,
    COLUMN_REQUEST_INDEX,
    /* Outcomes. */
    COLUMN_STATUS,
    COLUMN_SUCCESS,
    COLUMN_FAILED,
    COLUMN_ERROR,
    /* What tells unlike requests apart. */
    COLUMN_MODEL,
    COLUMN_ENGINE,
    COLUMN_HARDWARE,
    COLUMN_WORKLOAD,
    COLUMN_QUANTIZATION,
    COLUMN_TENSOR_PARALLEL,
    COLUMN_WARM_UP,
    COLUMN_CONCURRENCY,
    COLUMN_REQUEST_RATE,
    COLUMN_RUN,
    FIELD_COUNT
} Field;

typedef struct Columns {
    size_t of[FIELD_COUNT];         /* NO_COLUMN where the table lacks a field */
    const Unit *units[FIELD_COUNT]; /* of times; NULL for dates, and while none is known */
    bool is_vague[FIELD_COUNT];     /* found under a name that other data has too: "duration" */
} Columns;

/* As the "column" option names it. */
const char *field_name(Field field);

/* By their names alone. */
Columns columns_match(const Rows *rows);

/* Whether a name is one that a status, or a reason for finishing, goes by. */
bool column_names_status(const Rows *rows, size_t column);

/* Applies the "column" option. */
void columns_apply_mapping(const Reader *reader, const Rows *rows, Columns *columns);

/* Applies the "unit" option. Fails with INQUEST_ERROR_UNITS if a time that matters has none. */
void columns_settle_units(Reader *reader, const Rows *rows, Columns *columns);

/* The two halves of that, for other tables. The first gives NULL where nothing names a unit. */
const Unit *columns_unit_for(Reader *reader, const char *field, const char *column,
                             const Unit *stated);
_Noreturn void columns_fail_for_units(const Reader *reader, const TextList *names);

static inline bool columns_have(const Columns *columns, Field field) {
    return columns->of[field] != NO_COLUMN;
}

#endif
