/* Lists what a reader left unread, where the private text is, and texts too long to show. */
#include "base/number.h"
#include "base/text.h"
#include "caveats/reading.h"
#include "formats/passes.h"
#include "formats/reader.h"
#include "input/private.h"

enum {
    MOST_LISTED = 200,
    SHOWN_NAME_SIZE = 200
};

/* A place in the file with "*" for any index: a field of a million rows is one of these. */
typedef struct Field {
    const char *pointer;
    Map members;
    struct Field *item;
    bool is_read;
    bool is_left; /* somewhere it is unread although its parent was read */
} Field;

typedef struct Survey {
    Reader *reader;
    LIST(Field *) fields; /* in the file's order */
    const char *first_huge;
    size_t huge_count;
} Survey;

static Field *field_new(Survey *survey, const Field *parent, const char *key) {
    Arena *scratch = survey->reader->scratch;
    Buffer pointer = buffer_new(scratch);
    buffer_add_text(&pointer, parent->pointer);
    json_pointer_add_key(&pointer, key);
    Field *field = ARENA_NEW(scratch, Field);
    field->pointer = text_shortened(scratch, buffer_text(&pointer), SHOWN_NAME_SIZE);
    LIST_PUSH(scratch, &survey->fields, field);
    return field;
}

static Field *field_below(Survey *survey, Field *parent, const char *key) {
    Field *field = key ? map_get(&parent->members, key) : parent->item;
    if (field) {
        return field;
    }
    field = field_new(survey, parent, key ? key : "*");
    if (key) {
        map_put(survey->reader->scratch, &parent->members, key, field);
    } else {
        parent->item = field;
    }
    return field;
}

static void visit(Survey *survey, const Json *node, Field *field) {
    field->is_read = field->is_read || json_was_read(node);
    if (json_is_huge(node) && survey->huge_count++ == 0) {
        survey->first_huge = json_pointer(survey->reader->scratch, node);
    }
    bool was_entered = json_was_read(node) || !json_parent(node);
    for (size_t i = 0; !json_is_number_array(node) && i < json_count(node); i++) {
        const Json *child = json_peek_at(node, i);
        Field *below = field_below(survey, field, json_key(child));
        bool is_worth_naming = json_key(child) || json_type(child) == JSON_OBJECT;
        below->is_left =
            below->is_left || (was_entered && is_worth_naming && !json_was_read(child));
        visit(survey, child, below);
    }
}

static void survey_json(Survey *survey) {
    const Input *input = survey->reader->input;
    Field root = {.pointer = input_document_count(input) > 1 ? "/*" : ""};
    const Json *all = input->all_documents;
    for (size_t i = json_past_packed_rows(all, 0); i < json_count(all);
         i = json_past_packed_rows(all, i + 1)) {
        visit(survey, json_peek_at(all, i), &root);
    }
}

static void survey_column(Survey *survey, const CsvTable *table, size_t column) {
    Arena *scratch = survey->reader->scratch;
    const char *name = csv_column_name(table, column);
    Field *field = ARENA_NEW(scratch, Field);
    field->pointer = *name ? text_shortened(scratch, name, SHOWN_NAME_SIZE)
                           : text_format(scratch, "column %zu", column + 1);
    field->is_left = !csv_was_read(table, column);
    for (size_t row = 0; row < csv_row_count(table); row++) {
        CsvText cell = csv_peek(table, row, column);
        if (text_is_huge(cell.start, cell.size) && survey->huge_count++ == 0) {
            survey->first_huge = csv_pointer(scratch, table, row, column);
        }
    }
    LIST_PUSH(scratch, &survey->fields, field);
}

static void survey_csv(Survey *survey) {
    const Csv *csv = survey->reader->input->csv;
    for (size_t i = 0; csv_table_at(csv, i); i++) {
        for (size_t column = 0; column < csv_column_count(csv_table_at(csv, i)); column++) {
            survey_column(survey, csv_table_at(csv, i), column);
        }
    }
}

static void keep_places(const Survey *survey, const TextList *places, TextList *list) {
    Arena *arena = survey->reader->arena;
    for (size_t i = 0; i < places->count && i < MOST_LISTED; i++) {
        text_list_add_once(arena, list, text_copy(arena, places->items[i]));
    }
    if (places->count > MOST_LISTED) {
        LIST_PUSH(arena, list,
                  text_format(arena, "%s more", number_count(arena, places->count - MOST_LISTED)));
    }
}

static void list_unread(const Survey *survey) {
    TextList places = {0};
    for (size_t i = 0; i < survey->fields.count; i++) {
        const Field *field = survey->fields.items[i];
        if (field->is_left && !field->is_read) {
            LIST_PUSH(survey->reader->scratch, &places, field->pointer);
        }
    }
    keep_places(survey, &places, &survey->reader->source->unread);
}

void survey_withheld(Reader *reader) {
    if (reader->source->original) {
        reader->source->private_fields = reader->source->original->withheld;
        return;
    }
    TextList places = {0};
    for (size_t i = 0; i < reader->screened->uses.count; i++) {
        const TextUse *use = reader->screened->uses.items[i];
        if (use->withheld_count > 0) {
            LIST_PUSH(reader->scratch, &places, use->place);
        }
    }
    keep_places(&(Survey){.reader = reader}, &places, &reader->source->private_fields);
    reader->source->may_need_cleaning = reader->screened->may_need_cleaning;
}

static void warn_of_huge_text(const Survey *survey) {
    Arena *scratch = survey->reader->scratch;
    const char *others =
        survey->huge_count > 1
            ? text_format(scratch, " (and %s more)", number_count(scratch, survey->huge_count - 1))
            : "";
    Caveat caveat = {.type = &CAVEAT_HUGE_TEXT, .arguments = {survey->first_huge, others}};
    caveat.pointer = survey->first_huge;
    reader_warn(survey->reader, NULL, caveat);
}

void survey_fields(Reader *reader) {
    Survey survey = {.reader = reader};
    survey_json(&survey);
    survey_csv(&survey);
    list_unread(&survey);
    survey_withheld(reader);
    if (survey.huge_count > 0) {
        warn_of_huge_text(&survey);
    }
}
