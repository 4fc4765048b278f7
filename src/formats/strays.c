/* Quotes the caveats that a reader did not look for: any text under a key or in a column whose
 * name says that it is one. */
#include "base/number.h"
#include "base/text.h"
#include "caveats/quotations.h"
#include "caveats/reading.h"
#include "formats/passes.h"
#include "formats/reader.h"
#include "input/private.h"
#include "input/words.h"

#include <string.h>

enum {
    MOST_TEXTS = 500,  /* different ones: every value carries them all */
    MOST_REPEATS = 500 /* past this, a text that is already quoted gets no further pointer */
};

typedef struct Strays {
    Reader *reader;
    Map quoted; /* the pointers of the reader's own quotations */
    Map owners; /* PopulationLists, by pointer */
    Map texts;
    size_t repeat_count;
    size_t left_count;
    const char *first_left;
} Strays;

/* A run that is one item of a list, or one document of several, owns the caveats inside it. */
static void index_owner(Strays *strays, Population *population) {
    Arena *scratch = strays->reader->scratch;
    const char *pointer = population->pointer;
    if (!pointer || population->kind != POPULATION_RUN ||
        !ascii_is_digit(*text_base_name(pointer))) {
        return;
    }
    PopulationList *owners = map_get(&strays->owners, pointer);
    if (!owners) {
        owners = ARENA_NEW(scratch, PopulationList);
        map_put(scratch, &strays->owners, pointer, owners);
    }
    LIST_PUSH(scratch, owners, population);
}

static void index_source(Strays *strays) {
    Reader *reader = strays->reader;
    for (size_t i = reader->model->caveats.all.count; i > 0; i--) {
        Caveat *caveat = reader->model->caveats.all.items[i - 1];
        if (caveat->source != reader->source) {
            break;
        }
        if (caveat->author == AUTHOR_ARCHIVE && caveat->pointer) {
            map_put(reader->scratch, &strays->quoted, caveat->pointer, caveat);
        }
    }
    for (size_t i = 0; i < reader->source->populations.count; i++) {
        index_owner(strays, reader->source->populations.items[i]);
    }
}

/* NULL when the caveat is the whole source's. */
static const PopulationList *find_owners(const Strays *strays, const char *pointer) {
    char *prefix = text_copy_size(strays->reader->scratch, pointer, strlen(pointer));
    for (char *slash = strrchr(prefix, '/'); slash; slash = strrchr(prefix, '/')) {
        *slash = '\0';
        const PopulationList *owners = map_get(&strays->owners, prefix);
        if (owners) {
            return owners;
        }
    }
    return NULL;
}

static bool has_room(Strays *strays, const char *text, const char *pointer) {
    if (map_get(&strays->texts, text)) {
        return strays->repeat_count++ < MOST_REPEATS;
    }
    if (strays->texts.count < MOST_TEXTS) {
        map_put(strays->reader->scratch, &strays->texts, text, strays);
        return true;
    }
    if (strays->left_count++ == 0) {
        strays->first_left = pointer;
    }
    return false;
}

static const CaveatType *quotation_for(const char *name) {
    static const CaveatType *const TYPES[] = {&QUOTE_FILES_CAVEAT, &QUOTE_FILES_LIMIT,
                                              &QUOTE_FILES_WARNING, &QUOTE_FILES_NOTE,
                                              &QUOTE_FILES_INTERPRETATION};
    if (text_contains_any_case(name, "identity")) {
        return &QUOTE_IDENTITY_LIMIT;
    }
    for (size_t i = 0; i < COUNT_OF(TYPES); i++) {
        if (text_equal(TYPES[i]->code, name_caveat_word(name))) {
            return TYPES[i];
        }
    }
    return &QUOTE_FILES_CAVEAT;
}

/* `name` is the key or column that makes the text a caveat. */
static void quote(Strays *strays, const char *name, const char *text, const char *pointer) {
    Reader *reader = strays->reader;
    if (map_get(&strays->quoted, pointer)) {
        return;
    }
    const PopulationList *owners = find_owners(strays, pointer);
    if (!owners && !has_room(strays, text, pointer)) {
        return;
    }
    Caveat caveat = {
        .type = quotation_for(name), .author = AUTHOR_ARCHIVE, .text = text, .pointer = pointer};
    for (size_t i = 0; i < (owners ? owners->count : 1); i++) {
        model_add_caveat(reader->model, reader->source, owners ? owners->items[i] : NULL, caveat);
    }
}

static bool is_quotable(const char *text) {
    return text && !text_is_blank(text) && !private_is_withheld(text) &&
           !text_is_huge(text, strlen(text));
}

/* `name` is the nearest key above the node that names a caveat, or NULL. */
static void visit(Strays *strays, const Json *node, const char *name) {
    if (json_type(node) < JSON_STRING || json_is_number_array(node)) {
        return;
    }
    if (json_key(node) && name_caveat_word(json_key(node))) {
        name = json_key(node);
    }
    bool is_unit = json_key(node) && text_is_one_of(json_key(node), "unit units");
    if (name && is_quotable(json_string(node)) && !json_is_number(node) && !is_unit) {
        json_mark_read(node);
        quote(strays, name, json_string(node), json_pointer(strays->reader->scratch, node));
    }
    for (size_t i = json_past_packed_rows(node, 0); i < json_count(node);
         i = json_past_packed_rows(node, i + 1)) {
        visit(strays, json_peek_at(node, i), name);
    }
}

static void visit_table(Strays *strays, const CsvTable *table) {
    for (size_t column = 0; column < csv_column_count(table); column++) {
        const char *name = csv_column_name(table, column);
        size_t row_count = name_caveat_word(name) ? csv_row_count(table) : 0;
        for (size_t row = 0; row < row_count; row++) {
            const char *text =
                csv_is_number(table, row, column) ? NULL : csv_text(table, row, column);
            if (is_quotable(text)) {
                quote(strays, name, text, csv_pointer(strays->reader->scratch, table, row, column));
            }
        }
    }
}

static void warn_of_rest(const Strays *strays) {
    Arena *scratch = strays->reader->scratch;
    Caveat caveat = {.type = &CAVEAT_CAVEATS_LEFT_OUT,
                     .arguments = {number_count(scratch, strays->left_count),
                                   text_format(scratch, "%d", MOST_TEXTS), strays->first_left}};
    caveat.pointer = strays->first_left;
    reader_warn(strays->reader, NULL, caveat);
}

void strays_quote(Reader *reader) {
    Strays strays = {.reader = reader};
    index_source(&strays);
    visit(&strays, reader->input->all_documents, NULL);
    for (size_t i = 0; csv_table_at(reader->input->csv, i); i++) {
        visit_table(&strays, csv_table_at(reader->input->csv, i));
    }
    if (strays.left_count > 0) {
        warn_of_rest(&strays);
    }
}
