/* Tables carried over from a file of no known format, cut to the width of a page. */
#include "report/listing.h"

#include "base/number.h"
#include "base/text.h"
#include "report/figure.h"
#include "report/notes.h"
#include "report/quantity.h"

#include <math.h>
#include <string.h>

enum {
    MOST_COLUMNS = 8,     /* side by side; a wider table continues in another */
    MOST_KEY_COLUMNS = 4, /* repeated in each of those */
    MOST_TURNED_ROWS = 3, /* a wide table of so few rows is shown with its columns as rows */
    LONGEST_CELL = 240,
    LONGEST_KEY_CELL = 40
};

static const double MS_IN_A_SECOND = 1000;

typedef LIST(size_t) Indexes;

/* How a listing's columns are shown. */
typedef struct Plan {
    const ListedValues *listed;
    Indexes constant; /* the same in every row: said once, under the table */
    Indexes keys;     /* they tell the rows apart; none if a row's key or index does */
    Indexes others;
} Plan;

static const Value *value_at(const ListedValues *listed, size_t row, size_t column) {
    return listed->cells[row * listed->listing->columns.count + column];
}

static const char *text_at(const ListedValues *listed, size_t row, size_t column) {
    return listed->listing->rows.items[row].cells[column].text;
}

static bool are_same(const ListedValues *listed, size_t row, size_t other, size_t column) {
    const Value *first = value_at(listed, row, column);
    const Value *second = value_at(listed, other, column);
    if (first && second) {
        return first->number == second->number &&
               text_equal(first->metric->unit, second->metric->unit);
    }
    return first == second &&
           text_equal(text_at(listed, row, column), text_at(listed, other, column));
}

static bool is_constant(const ListedValues *listed, size_t column) {
    const Listing *listing = listed->listing;
    for (size_t row = 1; row < listing->rows.count; row++) {
        if (!are_same(listed, row, 0, column)) {
            return false;
        }
    }
    return listing->rows.count == listing->total_rows && listing->rows.count > 1;
}

static bool tell_rows_apart(const ListedValues *listed, const size_t *columns, size_t count) {
    for (size_t row = 1; row < listed->listing->rows.count; row++) {
        for (size_t other = 0; other < row; other++) {
            size_t same = 0;
            while (same < count && are_same(listed, row, other, columns[same])) {
                same++;
            }
            if (same == count) {
                return false;
            }
        }
    }
    return true;
}

static bool can_be_key(const ListedValues *listed, size_t column) {
    for (size_t row = 0; row < listed->listing->rows.count; row++) {
        const char *text = text_at(listed, row, column);
        if (text ? strlen(text) > LONGEST_KEY_CELL : !value_at(listed, row, column)) {
            return false;
        }
    }
    return listed->listing->columns.items[column].interest == INTEREST_NONE;
}

/* The fewest of the first columns that tell the rows apart; 0 if they do not. */
static size_t count_keys(const ListedValues *listed, const Indexes *columns) {
    for (size_t i = 0; i < MOST_KEY_COLUMNS && i + 1 < columns->count; i++) {
        if (listed->listing->rows.items[0].name || !can_be_key(listed, columns->items[i])) {
            return 0;
        }
        if (tell_rows_apart(listed, columns->items, i + 1)) {
            return i + 1;
        }
    }
    return 0;
}

static Plan plan_of(Arena *arena, const ListedValues *listed) {
    const Listing *listing = listed->listing;
    Plan plan = {.listed = listed};
    Indexes varying = {0};
    for (size_t column = 0; column < listing->columns.count; column++) {
        bool is_spare = listing->columns.count > MOST_COLUMNS &&
                        listing->rows.count > MOST_TURNED_ROWS && is_constant(listed, column);
        LIST_PUSH(arena, is_spare ? &plan.constant : &varying, column);
    }
    size_t key_count = listing->kind == LISTING_ROWS ? count_keys(listed, &varying) : 0;
    for (size_t i = 0; i < varying.count; i++) {
        LIST_PUSH(arena, i < key_count ? &plan.keys : &plan.others, varying.items[i]);
    }
    return plan;
}

/* "bf16, TP 2", or the row's key, or its index in the file. */
static const char *row_title(Arena *arena, const Plan *plan, size_t row) {
    const Listing *listing = plan->listed->listing;
    TextList parts = {0};
    for (size_t i = 0; i < plan->keys.count; i++) {
        const Value *value = value_at(plan->listed, row, plan->keys.items[i]);
        LIST_PUSH(arena, &parts,
                  value ? text_format(arena, "%s %s", value->metric->title,
                                      number_setting(arena, value->number))
                        : text_at(plan->listed, row, plan->keys.items[i]));
    }
    if (parts.count > 0) {
        return text_list_join(arena, &parts, ", ");
    }
    const char *name = listing->rows.items[row].name;
    return name ? name : text_format(arena, "item %zu", row);
}

static const Value *as_written(Arena *arena, const Value *value) {
    if (!value || !value->metric->is_in_seconds) {
        return value;
    }
    Metric *metric = arena_copy(arena, value->metric, 1, sizeof *metric);
    metric->unit = "s";
    Value *copy = arena_copy(arena, value, 1, sizeof *copy);
    copy->metric = metric;
    copy->number /= MS_IN_A_SECOND;
    return copy;
}

void listing_table_value(Composer *composer, Table *table, const Value *value) {
    table_value(table, as_written(composer->arena, value));
}

/* Unrelated fields share neither a unit nor decimals. */
static void add_stated(Composer *composer, Node *cell, const Value *value) {
    Arena *arena = composer->arena;
    value = as_written(arena, value);
    const char *unit = value->metric->unit;
    const char *text = text_format(arena, "%s%s%s", number_setting(arena, value->number),
                                   *unit != '\0' ? NO_BREAK_SPACE : "", unit);
    Node *number = node_add_leaf(arena, cell, NODE_VALUE, text);
    number->target = value->id;
    number->sort_key = value->number;
    compose_cite(composer, cell, value);
    for (size_t i = 0; value->check && i < value->caveats.count; i++) {
        if (text_equal(value->caveats.items[i]->pointer, value->pointer)) {
            notes_add_mark(composer, cell, notes_use_of(composer, value->caveats.items[i]));
        }
    }
}

static void add_cell(Composer *composer, Table *table, const Plan *plan, size_t row,
                     size_t column) {
    const char *text = text_at(plan->listed, row, column);
    const Value *value = value_at(plan->listed, row, column);
    bool is_field = plan->listed->listing->kind == LISTING_FIELDS;
    if (text) {
        table_text(table, is_field ? text : text_shortened(composer->arena, text, LONGEST_CELL));
    } else if (value && is_field) {
        add_stated(composer, table_cell(table), value);
    } else {
        listing_table_value(composer, table, value);
    }
}

static const char *column_title(Arena *arena, const Plan *plan, size_t column) {
    const char *title = plan->listed->listing->columns.items[column].title;
    return strpbrk(title, "_-.") ? title : text_capitalised(arena, title);
}

/* A table of nothing but texts has no value to bring its source and caveats along. */
static void cite_origin(Composer *composer, Node *node, const Listing *listing) {
    const Source *source = listing->population->source;
    compose_cite_source(composer, node, source);
    for (size_t i = 0; i < source->caveats.count; i++) {
        compose_cite_caveat(composer, node, source->caveats.items[i]);
    }
}

static void write_place(Composer *composer, Node *caption, const Listing *listing) {
    if (*listing->pointer != '\0') {
        prose(composer, caption, " at {code}", listing->pointer);
    }
    if (composer->analysis->model->sources.count > 1) {
        prose(composer, caption, " in {code}", listing->population->source->name);
    }
}

static Table *begin_table(Composer *composer, Node *section, const Listing *listing,
                          bool is_first) {
    const char *id =
        text_shortened(composer->arena, text_base_name(listing->pointer), LONGEST_KEY_CELL);
    Table *table = table_begin(composer, section, *id != '\0' ? id : "fields", "");
    Node *caption = table_caption(table);
    if (listing->kind == LISTING_FIELDS) {
        prose(composer, caption, "The fields");
    } else if (listing->rows.count < listing->total_rows) {
        prose(composer, caption, "The first {count} of {count} rows", listing->rows.count,
              listing->total_rows);
    } else {
        prose(composer, caption, "The {count} rows", listing->total_rows);
    }
    write_place(composer, caption, listing);
    prose(composer, caption, is_first ? ", as the file states them." : ": further columns.");
    cite_origin(composer, caption->parent, listing);
    return table;
}

/* Numbers in a column that also has texts stand on the left, with those. */
static void end_table(Table *table) {
    Node *headers = table_end(table)->first->next;
    size_t column = 0;
    for (Node *header = headers->first; header; header = header->next, column++) {
        for (int pass = 0; pass < 2; pass++) {
            for (Node *row = headers->next; row; row = row->next) {
                Node *cell = row->first;
                for (size_t i = 0; i < column; i++) {
                    cell = cell->next;
                }
                header->is_numeric = header->is_numeric && cell->is_numeric;
                cell->is_numeric = cell->is_numeric && header->is_numeric;
            }
        }
    }
}

static void tabulate_turned(Composer *composer, Node *section, const Plan *plan) {
    Arena *arena = composer->arena;
    const Listing *listing = plan->listed->listing;
    Table *table = begin_table(composer, section, listing, true);
    table_column(table, "Field");
    for (size_t row = 0; row < listing->rows.count; row++) {
        table_column(table,
                     listing->kind == LISTING_FIELDS ? "Value" : row_title(arena, plan, row));
    }
    for (size_t i = 0; i < plan->others.count; i++) {
        table_text(table, column_title(arena, plan, plan->others.items[i]));
        for (size_t row = 0; row < listing->rows.count; row++) {
            add_cell(composer, table, plan, row, plan->others.items[i]);
        }
    }
    end_table(table);
}

/* The key columns, and the others from `first` up to `end`. */
static void tabulate_columns(Composer *composer, Node *section, const Plan *plan, size_t first,
                             size_t end) {
    Arena *arena = composer->arena;
    const Listing *listing = plan->listed->listing;
    Table *table = begin_table(composer, section, listing, first == 0);
    Indexes columns = {0};
    for (size_t i = 0; i < plan->keys.count + end - first; i++) {
        LIST_PUSH(arena, &columns,
                  i < plan->keys.count ? plan->keys.items[i]
                                       : plan->others.items[first + i - plan->keys.count]);
    }
    if (plan->keys.count == 0) {
        table_column(table, listing->rows.items[0].name ? "Key" : "Item");
    }
    for (size_t i = 0; i < columns.count; i++) {
        table_column(table, column_title(arena, plan, columns.items[i]));
    }
    for (size_t row = 0; row < listing->rows.count; row++) {
        if (listing->rows.items[row].name) {
            table_text(table, listing->rows.items[row].name);
        } else if (plan->keys.count == 0) {
            table_number(table, (double)row);
        }
        for (size_t i = 0; i < columns.count; i++) {
            add_cell(composer, table, plan, row, columns.items[i]);
        }
    }
    end_table(table);
}

static void write_constants(Composer *composer, Node *section, const Plan *plan) {
    Node *paragraph = compose_paragraph(composer, section);
    for (size_t i = 0; i < plan->constant.count; i++) {
        size_t column = plan->constant.items[i];
        const char *text = text_at(plan->listed, 0, column);
        prose(composer, paragraph, i == 0 ? "In every row, {text} is " : "; {text} is ",
              plan->listed->listing->columns.items[column].title);
        if (text) {
            prose(composer, paragraph, "{quote}", text);
        } else if (value_at(plan->listed, 0, column)) {
            add_stated(composer, paragraph, value_at(plan->listed, 0, column));
        } else {
            prose(composer, paragraph, "not recorded");
        }
    }
    prose(composer, paragraph, ".");
}

void listing_tabulate(Composer *composer, Node *section, const ListedValues *listed) {
    const Listing *listing = listed->listing;
    Plan plan = plan_of(composer->arena, listed);
    size_t room = MOST_COLUMNS - (plan.keys.count > 0 ? plan.keys.count : 1);
    size_t count = plan.others.count;
    if (listing->kind == LISTING_FIELDS ||
        (listing->rows.count <= MOST_TURNED_ROWS && count > room)) {
        tabulate_turned(composer, section, &plan);
        return;
    }
    size_t pieces = (count + room - 1) / room;
    for (size_t i = 0; i < pieces; i++) {
        tabulate_columns(composer, section, &plan, count * i / pieces, count * (i + 1) / pieces);
    }
    if (plan.constant.count > 0) {
        write_constants(composer, section, &plan);
    }
}

/* None unless every row has a number, and in one unit: a range of some rows would mislead. */
static Span span_of_column(const ListedValues *listed, size_t column) {
    Span span = {0};
    for (size_t row = 0; row < listed->listing->rows.count; row++) {
        const Value *value = value_at(listed, row, column);
        if (!value || (span.least && !text_equal(value->metric->unit, span.least->metric->unit))) {
            return (Span){0};
        }
        span_add(&span, value);
    }
    return span;
}

bool span_reads_as_range(Arena *arena, Span span) {
    return !text_equal(value_text(arena, span.least, PROSE_DIGITS),
                       value_text(arena, span.greatest, PROSE_DIGITS));
}

/* From 0 for a single figure to 1 for a range that reaches zero. */
static double spread_of(Span span) {
    double least = value_number(span.least);
    double greatest = value_number(span.greatest);
    return greatest > least ? (greatest - least) / (fabs(least) + fabs(greatest)) : 0;
}

static bool says_more(Lead lead, Lead other) {
    double spread = spread_of(lead.span);
    double other_spread = spread_of(other.span);
    bool are_alike = (spread > 0) == (other_spread > 0);
    return are_alike && lead.interest != other.interest ? lead.interest > other.interest
                                                        : spread > other_spread;
}

Lead listing_lead(Arena *arena, const ListedValues *listed) {
    const Listing *listing = listed->listing;
    Lead lead = {0};
    bool has_leads = listing->rows.count == listing->total_rows;
    for (size_t column = 0; has_leads && column < listing->columns.count; column++) {
        Interest interest = listing->columns.items[column].interest;
        Lead other = {listed, column, interest, span_of_column(listed, column)};
        bool is_telling = listing->kind == LISTING_FIELDS || span_reads_as_range(arena, other.span);
        if (interest != INTEREST_NONE && other.span.least && is_telling && says_more(other, lead)) {
            lead = other;
        }
    }
    return lead;
}

Lead observation_lead(Arena *arena, const Observation *observation) {
    Lead best = {0};
    for (size_t i = 0; i < observation->listings.count; i++) {
        Lead lead = listing_lead(arena, &observation->listings.items[i]);
        best = says_more(lead, best) ? lead : best;
    }
    return best;
}

void listing_chart(Composer *composer, Node *section, const Lead *lead) {
    Arena *arena = composer->arena;
    const Listing *listing = lead->listed->listing;
    Plan plan = plan_of(arena, lead->listed);
    const Metric *metric = as_written(arena, lead->span.least)->metric;
    ChartSpec *chart = figure_new_chart(composer, CHART_ROWS);
    chart->x = (ChartAxis){.title = metric_heading(arena, metric), .from_zero = true};
    ChartSeries *bars = chart_add_series(arena, chart, NULL, MARK_BAR, 0);
    for (size_t row = 0; row < listing->rows.count; row++) {
        LIST_PUSH(arena, &chart->rows, row_title(arena, &plan, row));
        figure_row_value(composer, bars, row,
                         as_written(arena, value_at(lead->listed, row, lead->column)));
    }
    Node *caption = figure_add(composer, section, metric->key, chart, "")->first;
    prose(composer, caption, "{text} in each row", column_title(arena, &plan, lead->column));
    write_place(composer, caption, listing);
    prose(composer, caption, ".");
}
