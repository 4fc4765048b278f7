/* Tables. Cells are collected first, because units, decimals and marks depend on whole columns. */
#include "report/table.h"

#include "base/number.h"
#include "base/text.h"
#include "report/notes.h"
#include "report/quantity.h"

#include <math.h>
#include <string.h>

/* Numbers further apart than this do not share their decimals. */
static const double WIDEST_SHARED_SPAN = 100;

typedef enum CellKind {
    CELL_OTHER,
    CELL_VALUE,
    CELL_INTERVAL
} CellKind;

typedef struct TableCell {
    CellKind kind;
    const Value *value;
    Node *node;
} TableCell;

/* What all the values of a row, a column or the whole table have in common. */
typedef struct Common {
    size_t value_count;
    const char *unit; /* NULL once two differ */
    CaveatList caveats;
    double smallest; /* magnitudes, zero apart */
    double largest;
    bool has_changes; /* in which a tiny figure is as good as none */
    int decimals;     /* the most that any of them needs; for a column, those that all then use */
} Common;

struct Table {
    Composer *composer;
    Node *node;
    LIST(Node *) headers;
    LIST(TableCell) cells;
    TextList reasons; /* for the dashes */
};

Table *table_begin(Composer *composer, Node *section, const char *id, const char *caption) {
    Table *table = ARENA_NEW(composer->arena, Table);
    table->composer = composer;
    table->node = compose_captioned(composer, section, NODE_TABLE, id, caption);
    node_add(composer->arena, table->node, NODE_ROW);
    return table;
}

Node *table_caption(const Table *table) {
    return table->node->first;
}

void table_column(Table *table, const char *title) {
    Arena *arena = table->composer->arena;
    Node *header = node_add(arena, table->node->first->next, NODE_CELL);
    header->is_header = true;
    prose(table->composer, header, "{text}", title);
    LIST_PUSH(arena, &table->headers, header);
}

static Node *add_cell(Table *table, CellKind kind, const Value *value) {
    Arena *arena = table->composer->arena;
    bool starts_row = table->cells.count % table->headers.count == 0;
    Node *row = starts_row ? node_add(arena, table->node, NODE_ROW) : table->node->last;
    Node *node = node_add(arena, row, NODE_CELL);
    node->is_header = starts_row;
    node->is_numeric = kind != CELL_OTHER;
    LIST_PUSH(arena, &table->cells, (TableCell){kind, value, node});
    compose_cite(table->composer, node, value);
    return node;
}

Node *table_cell(Table *table) {
    return add_cell(table, CELL_OTHER, NULL);
}

void table_text(Table *table, const char *text) {
    prose(table->composer, table_cell(table), "{text}", text);
}

static void put_dash(Table *table, Node *cell, const char *reason) {
    node_add_leaf(table->composer->arena, cell, NODE_MISSING, NUMBER_MISSING)->target = reason;
    text_list_add_once(table->composer->arena, &table->reasons, reason);
}

void table_value(Table *table, const Value *value) {
    Node *cell = add_cell(table, CELL_VALUE, value);
    if (!value_is_known(value)) {
        put_dash(table, cell, value_text(table->composer->arena, value, PRECISE_DIGITS));
    }
}

void table_missing(Table *table, const char *reason) {
    put_dash(table, add_cell(table, CELL_VALUE, NULL), reason);
}

void table_interval(Table *table, const Value *value) {
    Node *cell = add_cell(table, CELL_INTERVAL, value);
    if (!value_is_known(value) || !interval_is_known(value->interval)) {
        put_dash(table, cell, "too few runs or samples for an interval");
    }
}

void table_number(Table *table, double number) {
    Node *cell = table_cell(table);
    cell->is_numeric = true;
    if (isnan(number)) {
        put_dash(table, cell, "not recorded");
    } else {
        prose(table->composer, cell, "{number}", number);
    }
}

static bool awaits_number(const TableCell *cell) {
    return cell->kind != CELL_OTHER && !cell->node->first;
}

static bool carries(const CaveatList *caveats, const Caveat *caveat) {
    for (size_t i = 0; i < caveats->count; i++) {
        if (caveats->items[i]->note->number == caveat->note->number) {
            return true;
        }
    }
    return false;
}

/* Without trailing zeros, which would claim a precision that the source may not have had. */
static int decimals_needed(const Value *value, int digits) {
    static const double NEGLIGIBLE = 1e-9;
    int decimals = metric_decimals(value->metric, value->number, digits);
    while (decimals > 0) {
        double scaled = value->number * number_power_of_ten(decimals - 1);
        if (!(fabs(scaled - round(scaled)) <= NEGLIGIBLE * fabs(scaled))) {
            break;
        }
        decimals--;
    }
    return decimals;
}

static void common_add(Arena *arena, Common *common, const Value *value) {
    const char *unit = metric_unit_text(value->metric);
    if (common->value_count++ == 0) {
        common->unit = unit;
        common->smallest = INFINITY;
        common->caveats.items =
            arena_copy(arena, value->caveats.items, value->caveats.count, sizeof(const Caveat *));
        common->caveats.count = value->caveats.count;
    }
    common->unit = text_equal(common->unit, unit) ? unit : NULL;
    size_t kept = 0;
    for (size_t i = 0; i < common->caveats.count; i++) {
        common->caveats.items[kept] = common->caveats.items[i];
        kept += carries(&value->caveats, common->caveats.items[i]);
    }
    common->caveats.count = kept;
    common->has_changes |= value->metric->is_signed;
    double size = fabs(value->number);
    common->smallest = size > 0 ? fmin(common->smallest, size) : common->smallest;
    common->largest = fmax(common->largest, size);
    int decimals = decimals_needed(value, PRECISE_DIGITS);
    common->decimals = decimals > common->decimals ? decimals : common->decimals;
}

/* Four digits of the largest and three of the smallest; -1 if they are too far apart to share. */
static int shared_decimals(const Common *column) {
    if (!column->unit) {
        return -1;
    }
    int of_largest = number_decimals_for(column->largest, PRECISE_DIGITS);
    int of_smallest = number_decimals_for(column->smallest, PROSE_DIGITS);
    int decimals = of_largest > of_smallest ? of_largest : of_smallest;
    if (text_is_one_of(column->unit, "% points") &&
        (of_smallest <= PROSE_DIGITS || column->has_changes)) {
        decimals = column->smallest < 1 || column->largest < 10 ? 2 : 1;
    } else if (column->largest > column->smallest * WIDEST_SHARED_SPAN && column->decimals > 1) {
        return -1;
    }
    return decimals < column->decimals ? decimals : column->decimals;
}

/* The parts of the table round one cell. */
typedef struct Around {
    const Common *column;
    const Common *row;
    bool units_in_rows;
} Around;

static const char *cell_text(Arena *arena, const TableCell *cell, const Around *around) {
    const Value *value = cell->value;
    int decimals = around->column->decimals;
    if (decimals < 0) {
        decimals = decimals_needed(value, PRECISE_DIGITS);
    }
    const char *text = metric_number_text(arena, value->metric, value->number, decimals);
    if (cell->kind == CELL_INTERVAL) {
        double widest = fmax(fabs(value->interval.low), fabs(value->interval.high));
        decimals = number_decimals_for(widest, PROSE_DIGITS);
        const char *low = metric_number_text(arena, value->metric, value->interval.low, decimals);
        const char *high = metric_number_text(arena, value->metric, value->interval.high, decimals);
        text = text_format(arena, "%s" NO_BREAK_SPACE "to" NO_BREAK_SPACE "%s", low, high);
    }
    const char *unit = metric_unit_text(value->metric);
    bool is_told = around->units_in_rows || around->column->unit || *unit == '\0';
    return is_told ? text : text_format(arena, "%s" NO_BREAK_SPACE "%s", text, unit);
}

/* Marks the caveats that neither `told` nor `also_told` has. */
static void add_marks(Table *table, Node *node, const CaveatList *caveats, const Common *told,
                      const Common *also_told) {
    CaveatList ordered = notes_by_gravity(table->composer->arena, caveats);
    for (size_t i = 0, marks = 0; i < ordered.count && marks < MAX_MARKS; i++) {
        const Caveat *caveat = ordered.items[i];
        const NoteUse *use = notes_use_of(table->composer, caveat);
        if (note_is_marked(use) && !carries(&told->caveats, caveat) &&
            !carries(&also_told->caveats, caveat)) {
            notes_add_mark(table->composer, node, use);
            marks++;
        }
    }
}

static void fill_cell(Table *table, const TableCell *cell, const Around *around) {
    Arena *arena = table->composer->arena;
    Node *number = node_add_leaf(arena, cell->node, NODE_VALUE, cell_text(arena, cell, around));
    number->target = cell->value->id;
    number->sort_key =
        cell->kind == CELL_INTERVAL ? cell->value->interval.low : cell->value->number;
    if (cell->kind == CELL_VALUE) {
        notes_add_weak_mark(table->composer, cell->node, cell->value);
        add_marks(table, cell->node, &cell->value->caveats, around->column, around->row);
    }
}

static void finish_header(Table *table, Node *header, const Common *own, const Common *whole,
                          bool shows_unit) {
    if (shows_unit && !text_is_blank(own->unit) && !text_equal(own->unit, METRIC_REQUESTS.unit)) {
        const char *title = node_plain_text(table->composer->arena, header);
        bool names_it = strlen(own->unit) > 2 && text_contains_any_case(title, own->unit);
        prose(table->composer, header, names_it ? "" : " ({text})", own->unit);
    }
    add_marks(table, header, &own->caveats, whole, whole);
}

/* A column that mixes units leaves them to the rows. False if a row would then mix them too. */
static bool give_rows_their_units(const Table *table, const Common *columns, Common *rows) {
    size_t width = table->headers.count;
    bool are_single = true;
    for (size_t i = 0; i < table->cells.count; i++) {
        const TableCell *cell = &table->cells.items[i];
        Common *row = &rows[i / width];
        row->unit = i % width == 0 ? NULL : row->unit;
        if (awaits_number(cell) && !columns[i % width].unit) {
            const char *unit = metric_unit_text(cell->value->metric);
            are_single = are_single && (!row->unit || text_equal(row->unit, unit));
            row->unit = unit;
        }
    }
    return are_single;
}

/* The counts that stand beside measurements do not keep those measurements' marks from rising. */
static void add_to_whole(Arena *arena, Common *whole, const Value *value) {
    if (!metric_is(value->metric, &METRIC_REQUESTS)) {
        common_add(arena, whole, value);
    }
}

static void fill_numbers(Table *table) {
    Arena *arena = table->composer->arena;
    size_t width = table->headers.count;
    size_t height = table->cells.count / width;
    Common whole = {0};
    Common *columns = ARENA_ARRAY(arena, Common, width);
    Common *rows = ARENA_ARRAY(arena, Common, height);
    for (size_t i = 0; i < table->cells.count; i++) {
        if (awaits_number(&table->cells.items[i])) {
            add_to_whole(arena, &whole, table->cells.items[i].value);
            common_add(arena, &columns[i % width], table->cells.items[i].value);
            common_add(arena, &rows[i / width], table->cells.items[i].value);
        }
    }
    bool units_in_rows = give_rows_their_units(table, columns, rows);
    for (size_t column = 0; column < width; column++) {
        columns[column].decimals = shared_decimals(&columns[column]);
        finish_header(table, table->headers.items[column], &columns[column], &whole, true);
    }
    for (size_t i = 0; i < table->cells.count; i++) {
        const TableCell *cell = &table->cells.items[i];
        Around around = {&columns[i % width], &rows[i / width], units_in_rows};
        if (awaits_number(cell)) {
            fill_cell(table, cell, &around);
        }
        if (i % width == 0) {
            finish_header(table, cell->node, around.row, &whole, units_in_rows);
        }
        table->headers.items[i % width]->is_numeric |= cell->node->is_numeric;
    }
}

static bool awaits_time(const TableCell *cell) {
    return awaits_number(cell) && text_equal(cell->value->metric->unit, "ms");
}

static const Value *in_seconds(Arena *arena, const Value *value) {
    Metric *metric = arena_copy(arena, value->metric, 1, sizeof *metric);
    metric->unit = "s";
    Value *copy = arena_copy(arena, value, 1, sizeof *copy);
    copy->metric = metric;
    copy->number /= MS_PER_SECOND;
    copy->interval.low /= MS_PER_SECOND;
    copy->interval.high /= MS_PER_SECOND;
    return copy;
}

/* All the times of a table share one unit: seconds, if they are long and none is under one. */
static void choose_unit_of_time(Table *table) {
    double smallest = INFINITY;
    double largest = 0;
    for (size_t i = 0; i < table->cells.count; i++) {
        const TableCell *cell = &table->cells.items[i];
        if (awaits_time(cell)) {
            smallest = fmin(smallest, fabs(cell->value->number));
            largest = fmax(largest, fabs(cell->value->number));
        }
    }
    if (smallest < MS_PER_SECOND || largest < SECONDS_FROM_MS) {
        return;
    }
    for (size_t i = 0; i < table->cells.count; i++) {
        TableCell *cell = &table->cells.items[i];
        if (awaits_time(cell)) {
            cell->value = in_seconds(table->composer->arena, cell->value);
        }
    }
}

Node *table_end(Table *table) {
    while (table->cells.count % table->headers.count != 0) {
        table_cell(table);
    }
    choose_unit_of_time(table);
    fill_numbers(table);
    if (table->reasons.count > 0) {
        const char *reasons = text_list_join(table->composer->arena, &table->reasons, ", or ");
        Node *legend = compose_paragraph(table->composer, table->node->parent);
        legend->is_small = true;
        prose(table->composer, legend, "A dash means: {text}.", reasons);
    }
    return table->node;
}

void table_say_cut(const Table *table, size_t shown, size_t total) {
    if (total > shown) {
        prose(table->composer, table_caption(table),
              " The first {count} of {count}: the JSON output has them all.", shown, total);
    }
}
