/* Splits a table's rows into populations: by the "group-by" option, and wherever a column shows
 * that the requests are unlike. */
#include "base/number.h"
#include "base/text.h"
#include "formats/reader.h"
#include "formats/table/requests.h"

#include <string.h>

enum {
    MOST_GROUPS = 1000,
    SHOWN_LABEL_SIZE = 200
};

typedef struct Splitter {
    size_t column;
    const char *label;
    bool is_fact; /* then it is a label only if it varies */
    bool varies;
} Splitter;

typedef struct Grouping {
    const RequestTable *table;
    LIST(Splitter) splitters;
    Map by_key;
    Buffer key;
    RequestGroups groups;
} Grouping;

static void add_named_splitter(Grouping *grouping, const char *name) {
    const RequestTable *table = grouping->table;
    Arena *scratch = table->reader->scratch;
    size_t column = rows_find_column(&table->rows, name);
    for (Field field = COLUMN_MODEL; field < FIELD_COUNT; field++) {
        bool is_named = column == NO_COLUMN ? text_equal(name, field_name(field))
                                            : column == table->columns.of[field];
        if (is_named && columns_have(&table->columns, field)) {
            LIST_PUSH(scratch, &grouping->splitters,
                      (Splitter){table->columns.of[field], field_name(field), false, false});
            return;
        }
    }
    if (column == NO_COLUMN) {
        context_fail_at(arena_context(scratch), INQUEST_ERROR_INPUT,
                        (Place){.file = table->reader->input->name},
                        "--group-by %s: there is no such column; the columns are %s", name,
                        text_list_join(scratch, &table->rows.columns, " and "));
    }
    Words words = words_of(name);
    const char *label =
        words.count > 0 ? text_copy(scratch, words_join(&words, '_').text) : "group";
    LIST_PUSH(scratch, &grouping->splitters, (Splitter){column, label, false, false});
}

static void find_splitters(Grouping *grouping) {
    const RequestTable *table = grouping->table;
    const TextList *named = &table->reader->options.group_by;
    for (size_t i = 0; i < named->count; i++) {
        add_named_splitter(grouping, named->items[i]);
    }
    for (Field field = COLUMN_MODEL; field < FIELD_COUNT; field++) {
        if (columns_have(&table->columns, field)) {
            LIST_PUSH(table->reader->scratch, &grouping->splitters,
                      (Splitter){table->columns.of[field], field_name(field),
                                 field < COLUMN_CONCURRENCY, false});
        }
    }
}

/* "8" and "8.0" are one group. */
static const char *group_key(Grouping *grouping, size_t row) {
    const Rows *rows = &grouping->table->rows;
    buffer_truncate(&grouping->key, 0);
    for (size_t i = 0; i < grouping->splitters.count; i++) {
        size_t column = grouping->splitters.items[i].column;
        CsvText cell = rows_peek(rows, row, column);
        if (rows_is_number(rows, row, column)) {
            number_write_exact(&grouping->key, rows_number(rows, row, column));
        } else if (cell.start) {
            buffer_add(&grouping->key, cell.start, cell.size);
        } else {
            const char *text = rows_text(grouping->key.arena, rows, row, column);
            buffer_add_text(&grouping->key, text ? text : "");
        }
        buffer_add_char(&grouping->key, '\n');
    }
    return buffer_text(&grouping->key);
}

static RequestGroup *add_group(Grouping *grouping) {
    Reader *reader = grouping->table->reader;
    if (grouping->groups.count == MOST_GROUPS) {
        TextList names = {0};
        for (size_t i = 0; i < grouping->splitters.count; i++) {
            text_list_add_once(reader->scratch, &names, grouping->splitters.items[i].label);
        }
        context_fail_at(arena_context(reader->scratch), INQUEST_ERROR_LIMIT,
                        (Place){.file = reader->input->name},
                        "past the limit on groups: at most %s, and the rows are split by %s "
                        "(--column FIELD= leaves a field out)",
                        number_count(reader->scratch, MOST_GROUPS),
                        text_list_join(reader->scratch, &names, " and "));
    }
    RequestGroup *group = ARENA_NEW(reader->scratch, RequestGroup);
    group->population = model_add_population(reader->model, reader->source, POPULATION_RUN, NULL);
    LIST_PUSH(reader->scratch, &grouping->groups, group);
    return group;
}

static RequestGroup *group_for(Grouping *grouping, size_t row) {
    Arena *scratch = grouping->table->reader->scratch;
    const char *key = group_key(grouping, row);
    RequestGroup *group = map_get(&grouping->by_key, key);
    if (!group) {
        group = add_group(grouping);
        map_put(scratch, &grouping->by_key, text_copy(scratch, key), group);
    }
    return group;
}

static const char *group_text(const Grouping *grouping, size_t group, size_t column) {
    Arena *scratch = grouping->table->reader->scratch;
    size_t row = grouping->groups.items[group]->rows.items[0];
    const char *text = rows_text(scratch, &grouping->table->rows, row, column);
    return text ? text_shortened(scratch, text, SHOWN_LABEL_SIZE) : NULL;
}

static void describe_group(const Grouping *grouping, size_t index, const Splitter *splitter) {
    Reader *reader = grouping->table->reader;
    const Rows *rows = &grouping->table->rows;
    Population *population = grouping->groups.items[index]->population;
    size_t row = grouping->groups.items[index]->rows.items[0];
    const char *text = group_text(grouping, index, splitter->column);
    if (splitter->is_fact) {
        Fact fact = {.field = splitter->label, .value = text};
        fact.pointer = rows_pointer(reader->scratch, rows, row, splitter->column);
        model_add_fact(reader->model, reader->source, population, fact);
    }
    if (splitter->is_fact && !splitter->varies) {
        return;
    }
    population->labels =
        rows_is_number(rows, row, splitter->column)
            ? labels_with_number(reader->arena, population->labels, splitter->label,
                                 rows_number(rows, row, splitter->column))
            : labels_with_text(reader->arena, population->labels, splitter->label,
                               text ? text : "(empty)");
}

static void describe_groups(const Grouping *grouping, Splitter *splitter) {
    const char *first = group_text(grouping, 0, splitter->column);
    for (size_t i = 1; i < grouping->groups.count && !splitter->varies; i++) {
        splitter->varies = !text_equal(first, group_text(grouping, i, splitter->column));
    }
    for (size_t i = 0; i < grouping->groups.count; i++) {
        describe_group(grouping, i, splitter);
    }
}

RequestGroups requests_group(const RequestTable *table, Labels labels) {
    Arena *scratch = table->reader->scratch;
    Grouping grouping = {.table = table, .key = buffer_new(scratch)};
    find_splitters(&grouping);
    const bool *is_summary = requests_find_summaries(table->reader, &table->rows);
    RequestGroup *group = NULL;
    for (size_t row = 0; row < table->rows.count; row++) {
        if (is_summary[row]) {
            continue;
        }
        if (!group || grouping.splitters.count > 0) {
            group = group_for(&grouping, row);
            group->population->labels = labels;
        }
        LIST_PUSH(scratch, &group->rows, row);
    }
    for (size_t i = 0; i < grouping.splitters.count; i++) {
        describe_groups(&grouping, &grouping.splitters.items[i]);
    }
    return grouping.groups;
}
