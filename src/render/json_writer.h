/* Writes strict JSON, indented. Each call takes the member's key, or NULL inside an array and for
 * the outermost value. */
#ifndef RENDER_JSON_WRITER_H
#define RENDER_JSON_WRITER_H

#include "base/buffer.h"
#include "base/list.h"

typedef struct JsonWriter {
    Buffer *out;
    size_t depth;
    size_t line_depth; /* containers this deep or deeper stay on one line; 0 while there is none */
    bool is_empty;     /* the innermost container has no member yet */
} JsonWriter;

JsonWriter json_writer_new(Buffer *out);

/* A line feed follows the outermost container. */
void json_begin_object(JsonWriter *writer, const char *key);
void json_end_object(JsonWriter *writer);
void json_begin_array(JsonWriter *writer, const char *key);
void json_end_array(JsonWriter *writer);

/* Keeps the container that was just begun, and all that it holds, on one line. */
void json_keep_on_line(JsonWriter *writer);

/* NULL is written as null. */
void json_write_text(JsonWriter *writer, const char *key, const char *text);
void json_write_texts(JsonWriter *writer, const char *key, const TextList *texts);

/* At full precision. A number that is not finite is written as null. */
void json_write_number(JsonWriter *writer, const char *key, double number);
void json_write_count(JsonWriter *writer, const char *key, size_t count);
void json_write_flag(JsonWriter *writer, const char *key, bool flag);
void json_write_null(JsonWriter *writer, const char *key);

#endif
