/* How parsed JSON is stored. Private to this folder. */
#ifndef INPUT_JSON_NODE_H
#define INPUT_JSON_NODE_H

#include "input/decimal.h"
#include "input/source_text.h"

/* An array of numbers, at eight bytes each. */
typedef struct PackedNumbers {
    size_t start;     /* in its file's `numbers` */
    bool is_taken;    /* they are no longer there: see json_take_numbers */
    const char *text; /* after its "[": read again if the items are wanted as nodes */
    Json *items;      /* NULL until then */
} PackedNumbers;

struct Json {
    Json *parent;
    const char *key;
    union {
        bool boolean;
        double number;
        int64_t integer; /* a number that `is_integer` */
        const char *string;
        Json *items;
        PackedNumbers *packed; /* an array that `is_packed` */
        uint32_t row;          /* an object that `is_packed`: see json_rows.h */
    } as;
    uint32_t count;
    int16_t decimals;
    uint8_t type;
    bool is_integer : 1;
    bool is_packed : 1;
    bool is_private : 1; /* screening has replaced it */
    bool is_huge : 1;
    bool was_read : 1;
};

/* Every node leads up to one of these. */
typedef struct JsonFile {
    Json documents;
    const SourceText *text;
    struct JsonRows *rows;     /* NULL when no document is packed */
    NumberList numbers;        /* of all packed arrays, in their order */
    Arena *number_arena;       /* holds those alone */
    LIST(const char *) starts; /* of each document, in the text */
} JsonFile;

Json json_node_of_number(Decimal number);

/* Points a node's items back at it, once it has come to rest. */
void json_node_adopt_items(Json *node);

/* The items of an array or the members of an object. It unpacks what is packed. */
Json *json_node_items(const Json *node);

const JsonFile *json_node_file(const Json *node);

#endif
