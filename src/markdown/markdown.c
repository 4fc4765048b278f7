/* A Markdown file's text, its lines and its tree. */
#include "base/text.h"
#include "input/encoding.h"
#include "input/limits.h"
#include "markdown/steps.h"

#include <string.h>

const char *written_text(Arena *arena, const char *name, Bytes bytes) {
    Input input = {.name = name};
    SourceText text = {.arena = arena, .input = &input};
    encoding_decode(&text, bytes);
    size_t size = (size_t)(text.end - text.start);
    if (size > MEBIBYTE) {
        context_fail_at(arena_context(arena), INQUEST_ERROR_LIMIT, (Place){.file = name},
                        "write-ups, notes and templates are limited to 1 MiB");
    }
    return text_copy_size(arena, text.start, size);
}

MarkdownNode *markdown_add(MarkdownReader *reader, MarkdownNode *parent, MarkdownKind kind,
                           size_t offset) {
    MarkdownNode *node = ARENA_NEW(reader->arena, MarkdownNode);
    *node = (MarkdownNode){.kind = kind, .parent = parent, .offset = offset};
    if (parent) {
        *(parent->last ? &parent->last->next : &parent->first) = node;
        parent->last = node;
    }
    return node;
}

const MarkdownNode *markdown_following(const MarkdownNode *node, const MarkdownNode *root) {
    if (node->first) {
        return node->first;
    }
    while (node != root && !node->next) {
        node = node->parent;
    }
    return node == root ? NULL : node->next;
}

static void find_lines(Arena *arena, Markdown *markdown) {
    const char *text = markdown->text;
    LIST_PUSH(arena, &markdown->line_starts, 0);
    for (size_t i = 0; i < markdown->size; i++) {
        if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) {
            LIST_PUSH(arena, &markdown->line_starts, i + 1);
        }
    }
}

size_t markdown_line(const Markdown *markdown, size_t offset) {
    size_t low = 1;
    size_t high = markdown->line_starts.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (markdown->line_starts.items[middle] <= offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

Stretch markdown_line_stretch(const Markdown *markdown, size_t line) {
    if (line >= markdown->line_starts.count) {
        size_t last = markdown->line_starts.items[markdown->line_starts.count - 1];
        return (Stretch){last, markdown->size};
    }
    Stretch stretch = {markdown->line_starts.items[line - 1], markdown->line_starts.items[line]};
    while (stretch.end > stretch.start && strchr("\r\n", markdown->text[stretch.end - 1])) {
        stretch.end--;
    }
    return stretch;
}

static bool is_fence(const Markdown *markdown, size_t line) {
    Stretch stretch = markdown_line_stretch(markdown, line);
    return stretch.end - stretch.start == strlen("---") &&
           text_starts_with(markdown->text + stretch.start, "---");
}

static bool starts_with_key(const char *text) {
    size_t size = strspn(text, "abcdefghijklmnopqrstuvwxyz_-");
    return size > 0 && text[size] == ':';
}

/* Returns where the rest begins. CommonMark would make a rule and a heading of it. */
static size_t read_front_matter(MarkdownReader *reader) {
    const Markdown *markdown = reader->markdown;
    size_t start = markdown_line_stretch(markdown, 2).start;
    if (!is_fence(markdown, 1) || !starts_with_key(markdown->text + start)) {
        return 0;
    }
    for (size_t line = 3; line < markdown->line_starts.count; line++) {
        if (is_fence(markdown, line)) {
            size_t size = markdown_line_stretch(markdown, line).start - start;
            MarkdownNode *block = markdown_add(reader, markdown->root, MARKDOWN_CODE_BLOCK, 0);
            block->text = text_copy_size(reader->arena, markdown->text + start, size);
            return markdown->line_starts.items[line];
        }
    }
    return 0;
}

const Markdown *markdown_parse(Arena *arena, const char *name, Bytes bytes) {
    Markdown *markdown = ARENA_NEW(arena, Markdown);
    MarkdownReader reader = {.arena = arena, .markdown = markdown};
    markdown->name = name;
    markdown->text = written_text(arena, name, bytes);
    markdown->size = strlen(markdown->text);
    markdown->root = markdown_add(&reader, NULL, MARKDOWN_ROOT, 0);
    find_lines(arena, markdown);
    commonmark_read_blocks(&reader, read_front_matter(&reader));
    return markdown;
}
