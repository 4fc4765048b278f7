/* Carries JSON of no known format over as listings and distributions: like objects become rows,
 * other objects fields. Each large member of the root is a part of its own. */
#include "base/number.h"
#include "base/text.h"
#include "caveats/general.h"
#include "formats/general/cells.h"

#include <math.h>
#include <string.h>

/* What a person can still read. docs/limits.md states the same figures. */
enum {
    MOST_LISTINGS = 100,
    MOST_ROWS = 200,
    MOST_COLUMNS = 60,
    MOST_FIELDS = 300,
    MOST_CELLS = 10000,
    MOST_SERIES = 200,
    LONGEST_KEY = 1000
};

enum {
    LEAST_OWN_FIELDS = 4, /* a smaller object is listed with the one that holds it */
    COMPARED_ROWS = 20,
    WIDEST_TUPLE = 8
};

typedef LIST(const Json *) NodeList;

typedef struct Contents {
    General *general;
    Reader *reader;
    Population *part;
    const Json *part_holder; /* what the titles of the part's series start from */
    size_t listing_count;
    size_t cell_count;
    size_t series_count;
    const Json *first_left;
    size_t left_count;
} Contents;

/* The nodes below one listing. */
typedef struct Leaves {
    NodeList cells;
    NodeList nested; /* these get listings of their own */
} Leaves;

static void leave_out(Contents *contents, const Json *node) {
    if (contents->left_count++ == 0) {
        contents->first_left = node;
    }
}

static bool are_alike(const Json *first, const Json *other) {
    if (json_type(first) != json_type(other) || json_count(other) == 0) {
        return false;
    }
    if (json_type(first) == JSON_ARRAY) {
        return json_count(first) == json_count(other) && json_count(first) <= WIDEST_TUPLE;
    }
    size_t compared = json_count(other) < MOST_COLUMNS ? json_count(other) : MOST_COLUMNS;
    size_t shared = 0;
    for (size_t i = 0; i < compared; i++) {
        shared += json_has(first, json_key(json_peek_at(other, i)));
    }
    return 2 * shared >= compared;
}

/* The items of an array need only be mostly alike: a failed request has other keys. */
static bool is_table(const Json *node) {
    size_t count = json_count(node);
    bool is_array = json_type(node) == JSON_ARRAY;
    const Json *first = json_is_number_array(node) ? NULL : json_peek_at(node, 0);
    if (count < 2 || json_type(first) < (is_array ? JSON_ARRAY : JSON_OBJECT)) {
        return false;
    }
    size_t compared = count < COMPARED_ROWS ? count : COMPARED_ROWS;
    size_t alike = 0;
    for (size_t i = 0; i < count; i++) {
        if (json_type(json_peek_at(node, i)) != json_type(first)) {
            return false;
        }
        alike +=
            i < compared && are_alike(json_peek_at(node, i > 0 ? i - 1 : 1), json_peek_at(node, i));
    }
    return is_array && json_type(first) == JSON_OBJECT ? 2 * alike >= compared : alike == compared;
}

/* strays_quote makes notes of these. */
static bool is_caveat(const Json *node) {
    bool is_list = json_type(node) == JSON_ARRAY && !json_is_number_array(node);
    for (size_t i = 0; i < (is_list ? json_count(node) : 1); i++) {
        const Json *text = is_list ? json_peek_at(node, i) : node;
        if (!json_string(text) || json_is_number(text)) {
            return false;
        }
    }
    while (node && !(json_key(node) && name_caveat_word(json_key(node)))) {
        node = json_parent(node);
    }
    return node != NULL;
}

static void gather(Contents *contents, const Json *holder, ListingKind kind, Leaves *leaves) {
    Arena *scratch = contents->reader->scratch;
    size_t most = kind == LISTING_FIELDS ? MOST_FIELDS : MOST_COLUMNS;
    for (size_t i = 0; i < json_count(holder); i++) {
        const Json *node = json_peek_at(holder, i);
        bool is_large = kind == LISTING_FIELDS ? json_count(node) >= LEAST_OWN_FIELDS
                                               : json_type(node) == JSON_ARRAY;
        bool is_in_headline = !json_parent(holder) && json_was_read(node) && cell_fits(node);
        if (kind == LISTING_FIELDS && (is_in_headline || is_caveat(node))) {
            continue;
        }
        if (json_key(node) && strlen(json_key(node)) > LONGEST_KEY) {
            leave_out(contents, holder);
        } else if (!cell_fits(node) && (is_large || (kind == LISTING_FIELDS && is_table(node)))) {
            LIST_PUSH(scratch, &leaves->nested, node);
        } else if (!cell_fits(node)) {
            gather(contents, node, kind, leaves);
        } else if (leaves->cells.count < most) {
            LIST_PUSH(scratch, &leaves->cells, node);
        } else {
            leave_out(contents, node);
        }
    }
}

static void add_distribution(Contents *contents, const Json *node) {
    General *general = contents->general;
    if (contents->series_count++ >= MOST_SERIES) {
        leave_out(contents, node);
        return;
    }
    json_mark_read(node);
    cell_add_series(general, contents->part, cell_metric(general, contents->part_holder, node),
                    general_unit(general, node), json_numbers(node),
                    json_pointer(contents->reader->scratch, node));
}

static Listing *add_listing(Contents *contents, ListingKind kind, const Json *node) {
    Reader *reader = contents->reader;
    Listing *listing = ARENA_NEW(reader->arena, Listing);
    *listing = (Listing){.kind = kind, .population = contents->part, .total_rows = 1};
    listing->pointer = json_pointer(reader->arena, node);
    LIST_PUSH(reader->arena, &reader->model->listings, listing);
    contents->listing_count++;
    return listing;
}

static void add_column(Contents *contents, Listing *listing, const Json *holder, const Json *node) {
    General *general = contents->general;
    const KeyMeaning *meaning = general_meaning(general, node);
    bool is_statistic = !meaning->unit && general_unit(general, node);
    ListingColumn column = {.title = cell_title(general, holder, node)};
    column.interest =
        (is_statistic ? general_meaning(general, json_parent(node)) : meaning)->interest;
    LIST_PUSH(contents->reader->arena, &listing->columns, column);
}

static ListingCell take_cell(Contents *contents, const Json *holder, const Json *node) {
    if (cell_is_distribution(contents->general, node)) {
        add_distribution(contents, node);
    }
    contents->cell_count++;
    return cell_of(contents->general, holder, node);
}

static void add_fields(Contents *contents, const Json *holder, NodeList nodes) {
    Arena *arena = contents->reader->arena;
    if (nodes.count == 0) {
        return;
    }
    Listing *listing = add_listing(contents, LISTING_FIELDS, holder);
    ListingRow row = {NULL, listing->pointer, ARENA_ARRAY(arena, ListingCell, nodes.count)};
    for (size_t i = 0; i < nodes.count; i++) {
        add_column(contents, listing, holder, nodes.items[i]);
        row.cells[i] = take_cell(contents, holder, nodes.items[i]);
    }
    LIST_PUSH(arena, &listing->rows, row);
}

/* `paths` names the listing's columns by their pointers from a row. */
static void add_row(Contents *contents, Listing *listing, TextList *paths, const Json *item,
                    NodeList nodes) {
    Reader *reader = contents->reader;
    ListingRow row = {.cells = ARENA_ARRAY(reader->arena, ListingCell, MOST_COLUMNS)};
    row.name = json_key(item) ? text_shortened(reader->arena, json_key(item), LONGEST_KEY) : NULL;
    row.pointer = json_pointer(reader->arena, item);
    for (size_t i = 0; i < nodes.count; i++) {
        const char *path = json_pointer(reader->scratch, nodes.items[i]) + strlen(row.pointer);
        size_t column = 0;
        while (column < paths->count && !text_equal(paths->items[column], path)) {
            column++;
        }
        if (column == MOST_COLUMNS) {
            leave_out(contents, nodes.items[i]);
            continue;
        }
        if (column == paths->count) {
            LIST_PUSH(reader->scratch, paths, path);
            add_column(contents, listing, item, nodes.items[i]);
        }
        row.cells[column] = take_cell(contents, item, nodes.items[i]);
    }
    LIST_PUSH(reader->arena, &listing->rows, row);
}

/* A column of a table that is too long to show. `first` is its cell in the first row. */
static void add_column_series(Contents *contents, const Json *table, const Json *first) {
    General *general = contents->general;
    Arena *scratch = contents->reader->scratch;
    const Json *first_row = json_peek_at(table, 0);
    const char *path = json_pointer(scratch, first) + strlen(json_pointer(scratch, first_row));
    if (!json_is_number(first) || json_peek(first_row, path + 1) != first ||
        general_meaning(general, first)->is_label || contents->series_count++ >= MOST_SERIES) {
        return;
    }
    Arena *work = arena_child(scratch);
    double *values = arena_alloc_raw(work, json_count(table), sizeof *values);
    for (size_t row = 0; row < json_count(table); row++) {
        const Json *cell = json_peek(json_peek_at(table, row), path + 1);
        values[row] = json_is_number(cell) ? json_number(cell) : NAN;
    }
    const Metric *metric = cell_metric(general, first_row, first);
    cell_add_series(general, contents->part, metric, general_unit(general, first),
                    (JsonNumbers){values, json_count(table)},
                    text_format(scratch, "%s/*%s", json_pointer(scratch, table), path));
    reader_warn(contents->reader, contents->part,
                (Caveat){.type = &CAVEAT_ROWS_POOLED, .metrics = metric->key});
    arena_release(work);
}

static NodeList add_rows(Contents *contents, const Json *table) {
    Listing *listing = add_listing(contents, LISTING_ROWS, table);
    listing->total_rows = json_count(table);
    TextList paths = {0};
    Leaves leaves = {0};
    NodeList first_cells = {0};
    for (size_t i = 0; i < listing->total_rows && i < MOST_ROWS; i++) {
        if (i > 0 && contents->cell_count >= MOST_CELLS) {
            break;
        }
        leaves.cells = (NodeList){0};
        gather(contents, json_at(table, i), LISTING_ROWS, &leaves);
        add_row(contents, listing, &paths, json_at(table, i), leaves.cells);
        first_cells = i == 0 ? leaves.cells : first_cells;
    }
    for (size_t i = 0; listing->rows.count < listing->total_rows && i < first_cells.count; i++) {
        add_column_series(contents, table, first_cells.items[i]);
    }
    return leaves.nested;
}

/* Returns what is nested in it. */
static NodeList list_node(Contents *contents, const Json *node) {
    if (is_table(node)) {
        return add_rows(contents, node);
    }
    Leaves leaves = {0};
    gather(contents, node, LISTING_FIELDS, &leaves);
    add_fields(contents, node, leaves.cells);
    return leaves.nested;
}

static void begin_part(Contents *contents, const Json *node, const char *title) {
    contents->part = reader_add_population(contents->reader, POPULATION_OBSERVATION, node);
    contents->part->title = title;
    contents->part_holder = node;
}

static void list_nested(Contents *contents, NodeList nodes, bool are_parts) {
    for (size_t i = 0; i < nodes.count; i++) {
        const Json *node = nodes.items[i];
        if (contents->listing_count >= MOST_LISTINGS || contents->cell_count >= MOST_CELLS) {
            leave_out(contents, node);
            continue;
        }
        if (are_parts) {
            begin_part(contents, node,
                       cell_title(contents->general, input_root(contents->reader->input), node));
        }
        list_nested(contents, list_node(contents, node), false);
    }
}

static void warn_of_rest(const Contents *contents) {
    Arena *scratch = contents->reader->scratch;
    Caveat caveat = {.type = &CAVEAT_CONTENTS_LEFT_OUT,
                     .arguments = {number_count(scratch, contents->left_count),
                                   contents->left_count == 1 ? "is" : "are"}};
    caveat.pointer = json_pointer(scratch, contents->first_left);
    reader_warn(contents->reader, NULL, caveat);
}

void general_read_contents(General *general, const Json *root) {
    Contents contents = {.general = general, .reader = general->reader};
    bool has_parts = json_type(root) == JSON_OBJECT && !is_table(root);
    begin_part(&contents, root, has_parts ? "top-level fields" : "contents");
    if (cell_fits(root)) {
        add_fields(&contents, root, (NodeList){.items = &root, .count = 1});
    } else {
        list_nested(&contents, list_node(&contents, root), has_parts);
    }
    if (contents.left_count > 0) {
        warn_of_rest(&contents);
    }
}
