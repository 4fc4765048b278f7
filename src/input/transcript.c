/* Splits text into lines, and takes out what a terminal, a chat or a spreadsheet put in. */
#include "input/transcript.h"

#include "base/text.h"
#include "input/limits.h"
#include "input/source_text.h"

#include <string.h>

enum {
    HEX_DIGITS = 4,
    FIRST_SURROGATE = 0xD800,
    LAST_SURROGATE = 0xDFFF
};

typedef struct Splitter {
    const SourceText *source;
    Transcript *transcript;
    size_t number;
    size_t part;
} Splitter;

static bool starts_at(const char *at, const char *end, const char *start) {
    size_t size = strlen(start);
    return (size_t)(end - at) >= size && memcmp(at, start, size) == 0;
}

/* The size of a colour code or a link's address, whose escape may have been made visible. */
static size_t control_size(const char *at, const char *end) {
    static const char *const ESCAPES[] = {"\x1b", "^[", "\u241b", "\ufffd", "#x1B", "#033"};
    const char *next = NULL;
    for (size_t i = 0; !next && i < COUNT_OF(ESCAPES); i++) {
        next =
            *at == *ESCAPES[i] && starts_at(at, end, ESCAPES[i]) ? at + strlen(ESCAPES[i]) : NULL;
    }
    if (!next || next == end || (*next != '[' && *next != ']')) {
        return 0;
    }
    bool is_link = *next++ == ']';
    while (next < end && (is_link ? *next != '\a' && *next != '\\' : *next < '@' && *next > ' ')) {
        next++;
    }
    return (size_t)(next - at) + (next < end && (unsigned char)*next < 0x80);
}

/* Each is no longer than what it stands for. */
static size_t substitute(const char *at, const char *end, const char **plain) {
    static const char *const PAIRS[][2] = {
        {"\u00a0", " "}, {"\u202f", " "}, {"\u2007", " "}, {"\u2003", " "},  {"\u200b", ""},
        {"\ufeff", ""},  {"\u2018", "'"}, {"\u2019", "'"}, {"\u201c", "\""}, {"\u201d", "\""},
        {"&nbsp;", " "}, {"&gt;", ">"},   {"&#39;", "'"},  {"&quot;", "\""}, {"<br>", " "},
        {"<pre>", ""},   {"</pre>", ""},  {"<code>", ""},  {"</code>", ""},  {"**", ""},
        {"\\_", "_"},    {"\\-", "-"},    {"\\=", "="},    {"\uff1a", ":"},
    };
    *plain = "";
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++) {
        if (*at == *PAIRS[i][0] && starts_at(at, end, PAIRS[i][0])) {
            *plain = PAIRS[i][1];
            return strlen(PAIRS[i][0]);
        }
    }
    return control_size(at, end);
}

static size_t copy_plain(char *out, const char *at, const char *end) {
    size_t size = 0;
    while (at < end) {
        const char *plain = "";
        bool is_usual = ascii_is_letter(*at) || ascii_is_digit(*at) || *at == ' ';
        size_t taken = is_usual ? 0 : substitute(at, end, &plain);
        if (taken == 0) {
            out[size++] = (char)((unsigned char)*at < ' ' ? ' ' : *at);
            taken = 1;
        }
        while (*plain != '\0') {
            out[size++] = *plain++;
        }
        at += taken;
    }
    return size;
}

/* A spreadsheet pads each line with delimiters, and quotes one that holds a delimiter. */
static char *trimmed(char *text, size_t size) {
    while (size > 0 && strchr(" ,;", text[size - 1])) {
        size--;
    }
    if (size > 1 && text[0] == '"' && text[size - 1] == '"') {
        text++;
        size -= 2;
    }
    while (size > 0 && text[size - 1] == ' ') {
        size--;
    }
    text[size] = '\0';
    return text;
}

static void add_line(Splitter *splitter, const char *start, const char *end) {
    const SourceText *source = splitter->source;
    if (splitter->transcript->lines.count == LIMIT_ROWS) {
        source_text_refuse(source, NULL, "rows", LIMIT_ROWS, "rows");
    }
    char *copy = arena_alloc_raw(source->arena, (size_t)(end - start) + 1, 1);
    const char *whole = trimmed(copy, copy_plain(copy, start, end));
    Line line = {log_prefix_skip(whole), whole, splitter->number, splitter->part};
    LIST_PUSH(source->arena, &splitter->transcript->lines, line);
}

/* A progress bar returns to the start of its line, and so makes many lines with one number. */
static void split(Splitter *splitter, const char *at, const char *end, size_t *counter) {
    char line_break = memchr(at, '\n', (size_t)(end - at)) ? '\n' : '\r';
    while (at < end) {
        const char *stop = at;
        while (stop < end && *stop != '\n' && *stop != '\r') {
            stop++;
        }
        add_line(splitter, at, stop);
        while (end - stop > 1 && *stop != line_break && (stop[1] == '\r' || stop[1] == '\n')) {
            stop++;
        }
        *counter += stop < end && *stop == line_break;
        at = stop + (stop < end);
    }
}

/* Line ends that were converted twice leave an empty line after each. */
static void undo_double_spacing(Transcript *transcript) {
    Line *lines = transcript->lines.items;
    for (size_t i = 1; i < transcript->lines.count; i += 2) {
        if (*lines[i].whole != '\0') {
            return;
        }
    }
    transcript->lines.count = (transcript->lines.count + 1) / 2;
    for (size_t i = 0; i < transcript->lines.count; i++) {
        lines[i] = lines[2 * i];
    }
}

const Transcript *transcript_of_text(const SourceText *text) {
    Splitter splitter = {text, ARENA_NEW(text->arena, Transcript), 1, 0};
    split(&splitter, text->start, text->end, &splitter.number);
    undo_double_spacing(splitter.transcript);
    splitter.transcript->is_unended = text->end > text->start && !ascii_is_space(text->end[-1]);
    return splitter.transcript;
}

/* `at` follows the backslash. Returns where the text goes on. */
static const char *unescape(Buffer *out, const char *at, const char *end) {
    static const char HEX[] = "0123456789abcdef";
    if (*at != 'u' || end - at <= HEX_DIGITS) {
        static const char LETTERS[] = "nrtbf";
        const char *letter = *at ? strchr(LETTERS, *at) : NULL;
        buffer_add(out, letter ? &"\n\r\t  "[letter - LETTERS] : at, 1);
        return at + 1;
    }
    uint32_t code = 0;
    for (size_t i = 1; i <= HEX_DIGITS; i++) {
        const char *digit = at[i] ? strchr(HEX, ascii_lower(at[i])) : NULL;
        code = code * 16 + (digit ? (uint32_t)(digit - HEX) : 0);
    }
    buffer_add_codepoint(out, code >= FIRST_SURROGATE && code <= LAST_SURROGATE ? '?' : code);
    return at + 1 + HEX_DIGITS;
}

/* `at` follows the opening quote. Returns what follows the closing one. */
static const char *read_string(Buffer *out, const char *at, const char *end) {
    buffer_truncate(out, 0);
    while (at < end && *at != '"') {
        if (*at == '\\' && end - at > 1) {
            at = unescape(out, at + 1, end);
        } else {
            buffer_add_char(out, *at++);
        }
    }
    return at + (at < end);
}

const Transcript *transcript_of_strings(const SourceText *text) {
    Splitter splitter = {text, ARENA_NEW(text->arena, Transcript), 1, 1};
    Buffer string = buffer_new(text->arena);
    for (const char *at = text->start; at < text->end;) {
        if (*at == '\n') {
            splitter.number++;
            splitter.part = 1;
        }
        if (*at++ != '"') {
            continue;
        }
        at = read_string(&string, at, text->end);
        bool is_key = at < text->end && *at == ':';
        if (!is_key && strpbrk(buffer_text(&string), " \n")) {
            split(&splitter, string.data, string.data + string.size, &splitter.part);
            splitter.part += string.data[string.size - 1] != '\n';
        }
    }
    return splitter.transcript;
}

void transcript_add(Transcript *transcript, const SourceText *text, const char *string) {
    Splitter splitter = {text, transcript, 1, 1};
    split(&splitter, string, string + strlen(string), &splitter.part);
}

const char *transcript_line(const Transcript *transcript, size_t index) {
    return index < transcript->lines.count ? transcript->lines.items[index].text : "";
}

const char *transcript_pointer(Arena *arena, const Line *line, const char *label) {
    Buffer pointer = buffer_new(arena);
    buffer_format(&pointer, "/line/%zu", line->number);
    if (line->part > 1) {
        buffer_format(&pointer, ".%zu", line->part);
    }
    if (label) {
        json_pointer_add_key(&pointer, label);
    }
    return buffer_text(&pointer);
}
