/* Pipe tables, as GitHub reads them. cmark has none, and gives their lines as a paragraph. */
#include "base/text.h"
#include "markdown/steps.h"

#include <string.h>

enum {
    MAX_CELLS = 100 * 1000 /* in one file, with those that fill short rows up */
};

typedef LIST(Stretch) StretchList;

static Stretch trimmed(const char *text, Stretch stretch) {
    while (stretch.start < stretch.end && ascii_is_space(text[stretch.start])) {
        stretch.start++;
    }
    while (stretch.end > stretch.start && ascii_is_space(text[stretch.end - 1])) {
        stretch.end--;
    }
    return stretch;
}

static bool holds_only(const char *text, Stretch stretch, const char *characters) {
    return strspn(text + stretch.start, characters) >= stretch.end - stretch.start;
}

static bool holds(const char *text, Stretch stretch, char character) {
    return memchr(text + stretch.start, character, stretch.end - stretch.start) != NULL;
}

/* Without the marks of the quotations that hold them, and up to any underline. */
static StretchList lines_of(Arena *arena, const Markdown *markdown, Stretch paragraph) {
    StretchList lines = {0};
    size_t first = markdown_line(markdown, paragraph.start);
    size_t last = markdown_line(markdown, paragraph.end);
    for (size_t number = first; number <= last; number++) {
        Stretch line = markdown_line_stretch(markdown, number);
        line.start += strspn(markdown->text + line.start, "> \t");
        line.start = number == first ? paragraph.start : line.start;
        line = trimmed(markdown->text, line);
        if (holds_only(markdown->text, line, "-=")) {
            break;
        }
        LIST_PUSH(arena, &lines, line);
    }
    return lines;
}

static StretchList cells_of(Arena *arena, const char *text, Stretch line) {
    StretchList cells = {0};
    size_t start = line.start + (text[line.start] == '|');
    for (size_t i = start; i < line.end; i++) {
        if (text[i] == '|' && text[i - 1] != '\\') {
            LIST_PUSH(arena, &cells, trimmed(text, (Stretch){start, i}));
            start = i + 1;
        }
    }
    if (start < line.end) {
        LIST_PUSH(arena, &cells, trimmed(text, (Stretch){start, line.end}));
    }
    return cells;
}

/* Whether a header stands at `index`, with "|---|--:|" below it. */
static bool starts_table(Arena *arena, const char *text, const StretchList *lines, size_t index) {
    if (index + 1 >= lines->count) {
        return false;
    }
    Stretch below = lines->items[index + 1];
    if (!holds(text, below, '|') || !holds(text, below, '-') ||
        !holds_only(text, below, "|-: \t")) {
        return false;
    }
    return cells_of(arena, text, lines->items[index]).count == cells_of(arena, text, below).count;
}

static void add_row(MarkdownReader *reader, Arena *scratch, MarkdownNode *table, Stretch line,
                    const StretchList *dashes) {
    const Markdown *markdown = reader->markdown;
    reader->cell_count += dashes->count;
    if (reader->cell_count > MAX_CELLS) {
        Place place = {.file = markdown->name, .line = markdown_line(markdown, line.start)};
        context_fail_at(arena_context(scratch), INQUEST_ERROR_LIMIT, place,
                        "the tables of a Markdown file are limited to 100,000 cells");
    }
    StretchList cells = cells_of(scratch, markdown->text, line);
    MarkdownNode *row = markdown_add(reader, table, MARKDOWN_ROW, line.start);
    for (size_t i = 0; i < dashes->count; i++) {
        Stretch written = i < cells.count ? cells.items[i] : (Stretch){line.end, line.end};
        MarkdownNode *cell = markdown_add(reader, row, MARKDOWN_CELL, written.start);
        cell->is_right_aligned = markdown->text[dashes->items[i].start] != ':' &&
                                 markdown->text[dashes->items[i].end - 1] == ':';
        commonmark_read_inlines(reader, cell, written);
    }
}

/* Returns the index of the first line after it. */
static size_t add_table(MarkdownReader *reader, Arena *scratch, MarkdownNode *parent,
                        const StretchList *lines, size_t index) {
    const char *text = reader->markdown->text;
    StretchList dashes = cells_of(scratch, text, lines->items[index + 1]);
    MarkdownNode *table = markdown_add(reader, parent, MARKDOWN_TABLE, lines->items[index].start);
    add_row(reader, scratch, table, lines->items[index], &dashes);
    for (index += 2; index < lines->count && holds(text, lines->items[index], '|'); index++) {
        add_row(reader, scratch, table, lines->items[index], &dashes);
    }
    return index;
}

static void add_blocks(MarkdownReader *reader, Arena *scratch, MarkdownNode *parent,
                       const StretchList *lines) {
    MarkdownNode *paragraph = NULL;
    for (size_t i = 0; i < lines->count;) {
        if (starts_table(scratch, reader->markdown->text, lines, i)) {
            i = add_table(reader, scratch, parent, lines, i);
            paragraph = NULL;
            continue;
        }
        Stretch line = lines->items[i++];
        if (paragraph) {
            places_set_text(reader, markdown_add(reader, paragraph, MARKDOWN_SOFT_BREAK, 0), " ");
        } else {
            paragraph = markdown_add(reader, parent, MARKDOWN_PARAGRAPH, line.start);
        }
        commonmark_read_inlines(reader, paragraph, line);
    }
}

bool pipe_tables_read(MarkdownReader *reader, MarkdownNode *parent, Stretch paragraph) {
    if (!holds(reader->markdown->text, paragraph, '|')) {
        return false;
    }
    Arena *scratch = arena_child(reader->arena);
    StretchList lines = lines_of(scratch, reader->markdown, paragraph);
    bool has_table = false;
    for (size_t i = 0; i < lines.count && !has_table; i++) {
        has_table = starts_table(scratch, reader->markdown->text, &lines, i);
    }
    if (has_table) {
        add_blocks(reader, scratch, parent, &lines);
    }
    arena_release(scratch);
    return has_table;
}
