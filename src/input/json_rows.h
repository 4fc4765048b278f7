/* The lines of a long JSON Lines file, kept by column. Most such files repeat one flat object with
 * other values. A line that does so is matched against the text of an earlier one, and takes nine
 * bytes a value. Its members become nodes only if they are asked for as such. */
#ifndef INPUT_JSON_ROWS_H
#define INPUT_JSON_ROWS_H

#include "input/json_node.h"

enum {
    /* Passes that learn a file's fields from its rows need not look past these. */
    JSON_UNPACKED_LINES = 256
};

typedef struct JsonColumn {
    const char *key;
    const char *lead; /* the text between the value before and this one */
    size_t lead_size;
    union JsonCell *cells;
    unsigned char *forms;    /* each cell's type and decimals */
    const char *last_string; /* equal strings in a row are stored once */
    size_t last_size;
    bool has_strings;
    const char *asked_as; /* the latest key that found this column, by address */
    Json latest;
} JsonColumn;

typedef struct JsonRows {
    Arena *arena;
    LIST(JsonColumn) columns;
    const char *tail; /* the text after the last value */
    size_t tail_size;
    uint32_t *documents; /* the index of each row's */
    size_t count;
    size_t capacity;
} JsonRows;

/* Rows like `example`, whose text starts at `start`. NULL if it is not fit to be one. */
JsonRows *json_rows_like(Arena *arena, const Json *example, const char *start, const char *end);

/* Takes the line as the document of that index, and returns its end. NULL if it is unlike. */
const char *json_rows_read(JsonRows *rows, const char *start, const char *end, size_t index,
                           Json *document);

/* A member of a row as a node, which has no parent. */
Json json_rows_cell(const JsonColumn *column, size_t row);

/* The first row after `row` that does not repeat its string. */
size_t json_rows_past_equal(const JsonRows *rows, const JsonColumn *column, size_t row);

/* Makes a packed document an ordinary one. */
void json_rows_unpack(Json *document);

/* Likewise all of a file's. It then has no rows. */
void json_rows_unpack_all(const Json *documents);

#endif
