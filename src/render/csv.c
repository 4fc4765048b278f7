/* The analysis as CSV: one value a row, each row complete with its source and caveats. */
#include "render/render.h"

#include "base/number.h"
#include "base/text.h"
#include "render/provenance.h"

#include <math.h>
#include <string.h>

typedef enum Column {
    COLUMN_ID,
    COLUMN_GROUP,
    COLUMN_METRIC,
    COLUMN_STAT,
    COLUMN_VALUE,
    COLUMN_UNIT,
    COLUMN_N,
    COLUMN_LOW,
    COLUMN_HIGH,
    COLUMN_WEAK,
    COLUMN_MISSING,
    COLUMN_VERDICT,
    COLUMN_SOURCE,
    COLUMN_SHA256,
    COLUMN_POINTER,
    COLUMN_CAVEATS,
    COLUMN_COUNT
} Column;

static const struct {
    const char *name;
    bool is_number;
} COLUMNS[COLUMN_COUNT] = {
    [COLUMN_ID] = {"id", false},
    [COLUMN_GROUP] = {"group", false},
    [COLUMN_METRIC] = {"metric", false},
    [COLUMN_STAT] = {"stat", false},
    [COLUMN_VALUE] = {"value", true},
    [COLUMN_UNIT] = {"unit", false},
    [COLUMN_N] = {"n", true},
    [COLUMN_LOW] = {"interval_low", true},
    [COLUMN_HIGH] = {"interval_high", true},
    [COLUMN_WEAK] = {"weak", false},
    [COLUMN_MISSING] = {"missing", false},
    [COLUMN_VERDICT] = {"verdict", false},
    [COLUMN_SOURCE] = {"source", false},
    [COLUMN_SHA256] = {"sha256", false},
    [COLUMN_POINTER] = {"pointer", false},
    [COLUMN_CAVEATS] = {"caveats", false},
};

/* A NULL cell is empty. */
typedef struct Row {
    const char *cells[COLUMN_COUNT];
} Row;

/* Spreadsheets may skip white space before they look for a formula's first character. */
static bool could_be_formula(const char *text) {
    const char *first = text + strspn(text, " \n");
    return *first != '\0' && strchr("=+-@\t\r", *first) != NULL;
}

/* Some spreadsheets split at semicolons and tabs too, so those are quoted as well. */
static void write_text_cell(Buffer *out, const char *text) {
    const char *quote = strpbrk(text, ",\"\r\n;\t") ? "\"" : "";
    buffer_add_text(out, quote);
    if (could_be_formula(text)) {
        buffer_add_char(out, '\'');
    }
    for (const char *next = strchr(text, '"'); next; next = strchr(text, '"')) {
        buffer_add(out, text, (size_t)(next - text));
        buffer_add_text(out, "\"\"");
        text = next + 1;
    }
    buffer_add_text(out, text);
    buffer_add_text(out, quote);
}

static void write_row(Buffer *out, const Row *row) {
    buffer_pass_on(out);
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        const char *cell = row->cells[column] ? row->cells[column] : "";
        if (COLUMNS[column].is_number) {
            buffer_add_text(out, cell);
        } else {
            write_text_cell(out, cell);
        }
        buffer_add_char(out, column + 1 < COLUMN_COUNT ? ',' : '\n');
    }
}

static void write_header(Buffer *out) {
    Row row = {0};
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        row.cells[column] = COLUMNS[column].name;
    }
    write_row(out, &row);
}

static const char *number_cell(Arena *arena, double number) {
    return isfinite(number) ? number_exact(arena, number) : NULL;
}

static const char *attributed(Arena *arena, const Caveat *caveat) {
    return text_format(arena, "[%s] %s", provenance_author(caveat), caveat->text);
}

/* Caveats with the same words are given once. */
static const char *caveats_cell(Arena *arena, const CaveatList *caveats) {
    Buffer cell = buffer_new(arena);
    Map seen = {0};
    for (size_t i = 0; i < caveats->count; i++) {
        const char *text = attributed(arena, caveats->items[i]);
        if (!map_get(&seen, text)) {
            map_put(arena, &seen, text, &cell);
            buffer_format(&cell, "%s%s", cell.size > 0 ? " " : "", text);
        }
    }
    return buffer_text(&cell);
}

static void fill_sources(Arena *arena, Row *row, const Group *group) {
    SourceList sources = provenance_sources(arena, group);
    Buffer names = buffer_new(arena);
    Buffer hashes = buffer_new(arena);
    for (size_t i = 0; i < sources.count; i++) {
        const char *separator = i > 0 ? "; " : "";
        buffer_format(&names, "%s%s", separator, sources.items[i]->name);
        buffer_format(&hashes, "%s%s", separator, sources.items[i]->sha256.hex);
    }
    row->cells[COLUMN_SOURCE] = buffer_text(&names);
    row->cells[COLUMN_SHA256] = buffer_text(&hashes);
}

static Row value_row(Arena *arena, const Value *value) {
    Row row = {{
        [COLUMN_ID] = value->id,
        [COLUMN_GROUP] = labels_key(arena, value->group->labels),
        [COLUMN_METRIC] = value->metric->key,
        [COLUMN_STAT] = value->stat,
        [COLUMN_VALUE] = number_cell(arena, value->number),
        [COLUMN_UNIT] = value->metric->unit,
        [COLUMN_N] = number_cell(arena, value->n),
        [COLUMN_LOW] = number_cell(arena, value->interval.low),
        [COLUMN_HIGH] = number_cell(arena, value->interval.high),
        [COLUMN_WEAK] = value->is_weak ? "true" : "false",
        [COLUMN_MISSING] = value_is_known(value) ? NULL : value->missing,
        [COLUMN_VERDICT] = value->check ? verdict_name(value->check->verdict) : NULL,
        [COLUMN_POINTER] = value->pointer,
        [COLUMN_CAVEATS] = caveats_cell(arena, &value->caveats),
    }};
    fill_sources(arena, &row, value->group);
    return row;
}

static Row caveat_row(Arena *arena, const Caveat *caveat) {
    return (Row){{
        [COLUMN_ID] = caveat->id,
        [COLUMN_SOURCE] = caveat->source ? caveat->source->name : NULL,
        [COLUMN_SHA256] = caveat->source ? caveat->source->sha256.hex : NULL,
        [COLUMN_POINTER] = caveat->pointer,
        [COLUMN_CAVEATS] = attributed(arena, caveat),
    }};
}

/* A caveat that no value carries gets a row without a value, so that it is not lost. */
static void write_uncarried_caveats(Buffer *out, const Analysis *analysis) {
    Arena *scratch = arena_child(out->arena);
    Map carried = {0};
    for (size_t i = 0; i < analysis->values.count; i++) {
        Value *value = analysis->values.items[i];
        for (size_t j = 0; j < value->caveats.count; j++) {
            map_put(scratch, &carried, value->caveats.items[j]->id, value);
        }
    }
    for (size_t i = 0; i < analysis->caveats.all.count; i++) {
        const Caveat *caveat = analysis->caveats.all.items[i];
        if (!map_get(&carried, caveat->id)) {
            Row row = caveat_row(scratch, caveat);
            write_row(out, &row);
        }
    }
    arena_release(scratch);
}

static void write_left_out(Buffer *out, const Model *model) {
    for (size_t i = 0; i < model->unreadable.count; i++) {
        const Unreadable *file = &model->unreadable.items[i];
        Row row = {{
            [COLUMN_ID] = text_format(out->arena, "left-out-%zu", i + 1),
            [COLUMN_SOURCE] = file->name,
            [COLUMN_CAVEATS] = text_format(
                out->arena, "[inquest] Left out, because it could not be read: %s", file->message),
        }};
        write_row(out, &row);
    }
}

void csv_render(Buffer *out, const Analysis *analysis) {
    write_header(out);
    for (size_t i = 0; i < analysis->values.count; i++) {
        Arena *scratch = arena_child(out->arena);
        Row row = value_row(scratch, analysis->values.items[i]);
        write_row(out, &row);
        arena_release(scratch);
    }
    write_uncarried_caveats(out, analysis);
    write_left_out(out, analysis->model);
}
