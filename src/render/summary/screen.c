/* Lines and grids of a given width. */
#include "base/text.h"
#include "base/utf8.h"
#include "render/summary/parts.h"
#include "render/terminal.h"

#include <string.h>

enum {
    GAP = 2,
    WIDEST_COLUMN = 40,
    MOST_ROWS = 30
};

static void write_inlines(Screen *screen, Buffer *out, const Node *parent) {
    bool follows_mark = false;
    for (const Node *node = parent->first; node; node = node->next) {
        if (node->kind == NODE_MARK) {
            bool is_last = !node->next || node->next->kind != NODE_MARK;
            buffer_format(out, "%s%s%s", follows_mark ? "," : " [", node->text, is_last ? "]" : "");
            map_put(out->arena, &screen->marked, node->note->id, screen);
        } else if (node->kind == NODE_BREAK) {
            buffer_add_char(out, ' ');
        } else if (node->kind >= NODE_TEXT) {
            terminal_write(out, node->text);
        } else {
            write_inlines(screen, out, node);
        }
        follows_mark = node->kind == NODE_MARK;
    }
}

const char *screen_text(Screen *screen, const Node *parent) {
    Buffer text = buffer_new(screen->out->arena);
    write_inlines(screen, &text, parent);
    return buffer_text(&text);
}

/* The bytes of the words that fit, and at least those of one. */
static size_t line_size(const char *text, size_t width) {
    size_t size = 0;
    size_t length = 0;
    for (size_t at = 0;; at++) {
        bool ends_word = text[at] == ' ' || text[at] == '\0';
        if (length > width && size > 0) {
            return size;
        }
        size = ends_word ? at : size;
        if (text[at] == '\0') {
            return size;
        }
        length += (text[at] & 0xC0) != 0x80;
    }
}

static TextList wrapped(Arena *arena, const char *text, size_t width) {
    TextList lines = {0};
    while (*text != '\0') {
        size_t size = line_size(text, width);
        LIST_PUSH(arena, &lines, text_copy_size(arena, text, size));
        text += size + strspn(text + size, " ");
    }
    return lines;
}

void screen_write(const Screen *screen, const char *lead, const char *text) {
    size_t indent = utf8_length(lead);
    TextList lines =
        wrapped(screen->out->arena, text, screen->width > indent ? screen->width - indent : 1);
    for (size_t i = 0; i < lines.count; i++) {
        buffer_format(screen->out, "%s%*s%s\n", i == 0 ? lead : "", i == 0 ? 0 : (int)indent, "",
                      lines.items[i]);
    }
}

typedef struct Column {
    TextList cells; /* the header first */
    size_t width;
    bool is_numeric;
} Column;

static Column column_of(Screen *screen, const Node *table, size_t index) {
    Arena *arena = screen->out->arena;
    Column column = {0};
    for (const Node *row = table->first->next; row && column.cells.count <= MOST_ROWS;
         row = row->next) {
        const Node *cell = row->first;
        for (size_t i = 0; i < index; i++) {
            cell = cell->next;
        }
        const char *text = screen_text(screen, cell);
        TextList lines = wrapped(arena, text, column.cells.count == 0 ? 1 : WIDEST_COLUMN);
        for (size_t i = 0; i < lines.count; i++) {
            size_t length = utf8_length(lines.items[i]);
            column.width = length > column.width ? length : column.width;
        }
        column.is_numeric |= cell->is_numeric;
        LIST_PUSH(arena, &column.cells, text);
    }
    return column;
}

static void write_row(const Screen *screen, const Column *columns, size_t count, size_t row) {
    Buffer *out = screen->out;
    TextList *cells = ARENA_ARRAY(out->arena, TextList, count);
    size_t height = 0;
    for (size_t i = 0; i < count; i++) {
        cells[i] = wrapped(out->arena, columns[i].cells.items[row], columns[i].width);
        height = cells[i].count > height ? cells[i].count : height;
    }
    for (size_t line = 0; line < height; line++) {
        int owed = 0;
        for (size_t i = 0; i < count; i++) {
            const char *text = line < cells[i].count ? cells[i].items[line] : "";
            int spare = (int)columns[i].width - (int)utf8_length(text);
            owed += GAP + (columns[i].is_numeric ? spare : 0);
            if (*text != '\0') {
                buffer_format(out, "%*s%s", owed, "", text);
                owed = 0;
            }
            owed += columns[i].is_numeric ? 0 : spare;
        }
        buffer_add_char(out, '\n');
    }
}

void screen_write_table(Screen *screen, const Node *table) {
    Arena *arena = screen->out->arena;
    size_t all = node_count_children(table->first->next);
    Column *columns = ARENA_ARRAY(arena, Column, all);
    size_t count = 0;
    for (size_t used = 0; count < all; count++) {
        columns[count] = column_of(screen, table, count);
        used += GAP + columns[count].width;
        if (used > screen->width && count > 1) {
            break;
        }
    }
    for (size_t row = 0; row < columns[0].cells.count; row++) {
        write_row(screen, columns, count, row);
    }
    size_t rows_left = node_count_children(table) - 1 - columns[0].cells.count;
    if (rows_left > 0 || count < all) {
        screen_write(
            screen, "  ",
            text_format(arena, "The report has more %s.", rows_left > 0 ? "rows" : "columns"));
    }
}
