/* The units of a table's times: from their names or the "unit" option, and never guessed. */
#include "base/text.h"
#include "caveats/tables.h"
#include "formats/reader.h"
#include "formats/table/columns.h"
#include "formats/table/instant.h"

#include <stdio.h>
#include <string.h>

typedef struct UnitOption {
    const char *name; /* a column or a field; NULL for every column without a unit */
    const Unit *unit;
} UnitOption;

static UnitOption parse_option(Arena *arena, const char *text) {
    const char *equals = strrchr(text, '=');
    UnitOption option = {.unit = key_unit_of_time(equals ? equals + 1 : text)};
    if (!option.unit) {
        context_fail(arena_context(arena), INQUEST_ERROR_USAGE,
                     "--unit %s: expected UNIT or COLUMN=UNIT, where UNIT is s, ms, us or ns, "
                     "perhaps after the name of an input and a colon",
                     text);
    }
    option.name = equals ? text_copy_size(arena, text, (size_t)(equals - text)) : NULL;
    return option;
}

static void warn_of_override(Reader *reader, const char *column, const char *option) {
    Caveat caveat = {.type = &CAVEAT_UNIT_OVERRIDDEN, .arguments = {column, option}};
    reader_warn(reader, NULL, caveat);
}

/* Only an option that names the very column overrides the unit in its name. */
const Unit *columns_unit_for(Reader *reader, const char *field, const char *column,
                             const Unit *stated) {
    const TextList *options = &reader->options.units;
    const Unit *for_field = NULL;
    const Unit *for_all = NULL;
    for (size_t i = 0; i < options->count; i++) {
        UnitOption option = parse_option(reader->scratch, options->items[i]);
        if (!option.name) {
            for_all = option.unit;
        } else if (text_equal_any_case(option.name, column)) {
            if (stated && stated != option.unit) {
                warn_of_override(reader, column, options->items[i]);
            }
            return option.unit;
        } else if (text_equal_any_case(option.name, field)) {
            for_field = option.unit;
        }
    }
    const Unit *given = for_field ? for_field : for_all;
    return stated ? stated : given;
}

typedef enum Content {
    CONTENT_NONE,
    CONTENT_NUMBERS,
    CONTENT_DATES,
    CONTENT_OTHER
} Content;

static Content content_of(const Rows *rows, size_t column) {
    Content content = CONTENT_NONE;
    for (size_t row = 0; row < rows->count; row++) {
        if (rows_is_number(rows, row, column)) {
            return CONTENT_NUMBERS;
        }
        CsvText cell = rows_peek(rows, row, column);
        if (instant_is_date(cell)) {
            return CONTENT_DATES;
        }
        content = cell.start && cell.size == 0 ? content : CONTENT_OTHER;
    }
    return content;
}

/* Columns that would only repeat what others say are left unread. */
static void drop_spare_columns(Columns *columns) {
    bool has_arrival = columns_have(columns, COLUMN_ARRIVAL);
    if (columns_have(columns, COLUMN_TTFT) || !has_arrival) {
        columns->of[COLUMN_FIRST_TOKEN] = NO_COLUMN;
    }
    if (columns_have(columns, COLUMN_E2E) || !has_arrival) {
        columns->of[COLUMN_FINISH] = NO_COLUMN;
    }
    if (columns_have(columns, COLUMN_TTFT) && columns_have(columns, COLUMN_E2E) &&
        columns_have(columns, COLUMN_OUTPUT_TOKENS)) {
        columns->of[COLUMN_TPOT] = NO_COLUMN;
    }
}

/* A report can do without a "timestamp" or a "queue" that no latency rests on. */
static bool is_dispensable(const Columns *columns, Field field) {
    bool starts_spans =
        columns_have(columns, COLUMN_FIRST_TOKEN) || columns_have(columns, COLUMN_FINISH);
    return columns->is_vague[field] &&
           (field == COLUMN_WAITING || (field == COLUMN_ARRIVAL && !starts_spans));
}

static void leave_out(Reader *reader, const char *column, Content content) {
    if (content == CONTENT_NUMBERS) {
        reader_warn(reader, NULL,
                    (Caveat){.type = &CAVEAT_COLUMN_WITHOUT_UNIT, .arguments = {column}});
    } else {
        reader_warn(reader, NULL,
                    (Caveat){.type = &CAVEAT_COLUMN_NOT_NUMBERS, .arguments = {column}});
    }
}

typedef struct Failure {
    Context *context;
    const char *file;
    const char *message;
} Failure;

static void raise_failure(void *data) {
    const Failure *failure = data;
    context_fail_at(failure->context, INQUEST_ERROR_UNITS, (Place){.file = failure->file}, "%s",
                    failure->message);
}

_Noreturn void columns_fail_for_units(const Reader *reader, const TextList *names) {
    Arena *scratch = reader->scratch;
    Failure failure = {.context = arena_context(scratch), .file = reader->input->name};
    failure.message = text_format(
        scratch,
        "no unit is given for the %s %s, and a unit is never guessed. Give one for all with "
        "--unit 's' (or ms, us, ns), for one column with --unit '%s=ms', or for this file alone "
        "with --unit '%s:s'",
        names->count == 1 ? "column" : "columns", text_list_join(scratch, names, " and "),
        names->items[0], reader->input->name);
    context_try(failure.context, raise_failure, &failure);
    char *listed = failure.context->error.columns;
    for (size_t i = 0, used = 0; i < names->count; i++, used = strlen(listed)) {
        size_t room = sizeof failure.context->error.columns - used;
        if (strlen(names->items[i]) + 1 < room) {
            snprintf(listed + used, room, "%s%s", used > 0 ? "\n" : "", names->items[i]);
        }
    }
    context_rethrow(failure.context);
}

static bool has_own_option(const Reader *reader, Field field, const char *column) {
    for (size_t i = 0; i < reader->options.units.count; i++) {
        const char *name = parse_option(reader->scratch, reader->options.units.items[i]).name;
        if (name &&
            (text_equal_any_case(name, column) || text_equal_any_case(name, field_name(field)))) {
            return true;
        }
    }
    return false;
}

/* A unit that is given for all columns is meant for durations. A count since 1970 shows its own. */
static void settle_epoch(Reader *reader, const Rows *rows, Columns *columns, Field field) {
    static const char *const UNITS[] = {"seconds", "milliseconds", "microseconds", "nanoseconds"};
    static const double EARLIEST_MS = 1.5e12; /* 2017 */
    static const double LATEST_MS = 2.2e12;   /* 2039 */
    size_t column = columns->of[field];
    size_t row = 0;
    while (row < rows->count &&
           !(rows_is_number(rows, row, column) && rows_number(rows, row, column) > 0)) {
        row++;
    }
    for (size_t i = 0; row < rows->count && i < COUNT_OF(UNITS); i++) {
        const Unit *unit = key_unit_of_time(UNITS[i]);
        double time = key_unit_convert(unit, rows_number(rows, row, column));
        if (time > EARLIEST_MS && time < LATEST_MS && unit != columns->units[field]) {
            columns->units[field] = unit;
            reader_warn(reader, NULL,
                        (Caveat){.type = &CAVEAT_EPOCH_UNIT,
                                 .arguments = {rows->columns.items[column], UNITS[i]}});
        }
    }
}

void columns_settle_units(Reader *reader, const Rows *rows, Columns *columns) {
    drop_spare_columns(columns);
    TextList missing = {0};
    for (Field field = 0; field <= COLUMN_FINISH; field++) {
        if (!columns_have(columns, field)) {
            continue;
        }
        const char *name = rows->columns.items[columns->of[field]];
        Content content = content_of(rows, columns->of[field]);
        bool is_stated = columns->units[field] || has_own_option(reader, field, name);
        columns->units[field] =
            columns_unit_for(reader, field_name(field), name, columns->units[field]);
        if (field >= COLUMN_ARRIVAL && columns->units[field] && !is_stated) {
            settle_epoch(reader, rows, columns, field);
        }
        bool lacks_unit = content == CONTENT_NUMBERS && !columns->units[field];
        if ((lacks_unit || content == CONTENT_OTHER) && is_dispensable(columns, field)) {
            leave_out(reader, name, content);
            columns->of[field] = NO_COLUMN;
        } else if (lacks_unit) {
            LIST_PUSH(reader->scratch, &missing, name);
        }
    }
    if (missing.count > 0) {
        columns_fail_for_units(reader, &missing);
    }
}
