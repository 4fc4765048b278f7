/* Writes strict JSON, indented. */
#include "render/json_writer.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

static const char INDENT[] = "  ";

JsonWriter json_writer_new(Buffer *out) {
    return (JsonWriter){.out = out, .is_empty = true};
}

static bool needs_escape(char character) {
    return (unsigned char)character < ' ' || character == '"' || character == '\\';
}

static void write_escape(Buffer *out, char character) {
    static const char SPECIAL[] = "\"\\\n\r\t";
    static const char LETTERS[] = "\"\\nrt";
    const char *special = strchr(SPECIAL, character);
    if (special) {
        buffer_format(out, "\\%c", LETTERS[special - SPECIAL]);
    } else {
        buffer_format(out, "\\u%04x", (unsigned)character);
    }
}

static void write_string(Buffer *out, const char *text) {
    buffer_add_char(out, '"');
    while (*text) {
        size_t plain = 0;
        while (!needs_escape(text[plain])) {
            plain++;
        }
        buffer_add(out, text, plain);
        text += plain;
        if (*text) {
            write_escape(out, *text++);
        }
    }
    buffer_add_char(out, '"');
}

static void start_line(const JsonWriter *writer) {
    buffer_add_char(writer->out, '\n');
    for (size_t i = 0; i < writer->depth; i++) {
        buffer_add_text(writer->out, INDENT);
    }
}

static void begin_member(JsonWriter *writer, const char *key) {
    if (!writer->is_empty) {
        buffer_add_text(writer->out, writer->line_depth > 0 ? ", " : ",");
    }
    if (writer->depth > 0 && writer->line_depth == 0) {
        start_line(writer);
    }
    if (key) {
        write_string(writer->out, key);
        buffer_add_text(writer->out, ": ");
    }
    writer->is_empty = false;
}

static void begin_container(JsonWriter *writer, const char *key, char bracket) {
    begin_member(writer, key);
    buffer_add_char(writer->out, bracket);
    writer->depth++;
    writer->is_empty = true;
}

static void end_container(JsonWriter *writer, char bracket) {
    writer->depth--;
    if (!writer->is_empty && writer->line_depth == 0) {
        start_line(writer);
    }
    if (writer->depth < writer->line_depth) {
        writer->line_depth = 0;
    }
    buffer_add_char(writer->out, bracket);
    writer->is_empty = false;
    if (writer->depth == 0) {
        buffer_add_char(writer->out, '\n');
    }
}

void json_begin_object(JsonWriter *writer, const char *key) {
    begin_container(writer, key, '{');
}

void json_end_object(JsonWriter *writer) {
    end_container(writer, '}');
}

void json_begin_array(JsonWriter *writer, const char *key) {
    begin_container(writer, key, '[');
}

void json_end_array(JsonWriter *writer) {
    end_container(writer, ']');
}

void json_keep_on_line(JsonWriter *writer) {
    if (writer->line_depth == 0) {
        writer->line_depth = writer->depth;
    }
}

void json_write_null(JsonWriter *writer, const char *key) {
    begin_member(writer, key);
    buffer_add_text(writer->out, "null");
}

void json_write_text(JsonWriter *writer, const char *key, const char *text) {
    if (!text) {
        json_write_null(writer, key);
        return;
    }
    begin_member(writer, key);
    write_string(writer->out, text);
}

void json_write_texts(JsonWriter *writer, const char *key, const TextList *texts) {
    json_begin_array(writer, key);
    json_keep_on_line(writer);
    for (size_t i = 0; i < texts->count; i++) {
        json_write_text(writer, NULL, texts->items[i]);
    }
    json_end_array(writer);
}

void json_write_number(JsonWriter *writer, const char *key, double number) {
    if (!isfinite(number)) {
        json_write_null(writer, key);
        return;
    }
    begin_member(writer, key);
    number_write_exact(writer->out, number);
}

void json_write_count(JsonWriter *writer, const char *key, size_t count) {
    begin_member(writer, key);
    buffer_format(writer->out, "%zu", count);
}

void json_write_flag(JsonWriter *writer, const char *key, bool flag) {
    begin_member(writer, key);
    buffer_add_text(writer->out, flag ? "true" : "false");
}
