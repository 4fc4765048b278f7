/* Where in the file an inline node's text stands. The text is the file's with the markup left out,
 * so one pass over both finds it. */
#include "base/text.h"
#include "base/utf8.h"
#include "markdown/steps.h"

#include <string.h>

enum {
    LONGEST_ENTITY = 33
};

/* The size of "&nbsp;" or "&#177;" at the start of the text, or 0. */
static size_t entity_size(const char *text) {
    size_t size = 1;
    while (size < LONGEST_ENTITY &&
           (ascii_is_letter(text[size]) || ascii_is_digit(text[size]) || text[size] == '#')) {
        size++;
    }
    return *text == '&' && size > 1 && text[size] == ';' ? size + 1 : 0;
}

/* Steps to the character, and returns the size that it has in the file. */
static size_t find_character(MarkdownReader *reader, const char *wanted, size_t size) {
    for (Stretch *ahead = &reader->ahead; ahead->start < ahead->end; ahead->start++) {
        const char *at = reader->markdown->text + ahead->start;
        size_t entity = *at == '&' ? entity_size(at) : 0;
        if (entity > 0 && strncmp(at, wanted, entity) != 0) {
            return entity;
        }
        if (strncmp(at, wanted, size) == 0) {
            return size;
        }
        if (ascii_is_space(*wanted)) { /* cmark folds and adds white space */
            return 0;
        }
    }
    return 0;
}

void places_set_text(MarkdownReader *reader, MarkdownNode *node, const char *text) {
    size_t size = strlen(text);
    uint32_t *offsets = ARENA_ARRAY(reader->arena, uint32_t, size + 1);
    for (const char *at = text; *at != '\0';) {
        const char *character = at;
        utf8_next(&at);
        size_t written = find_character(reader, character, (size_t)(at - character));
        for (; character < at; character++) {
            offsets[character - text] = (uint32_t)reader->ahead.start;
        }
        reader->ahead.start += written;
    }
    offsets[size] = (uint32_t)reader->ahead.start;
    node->text = text_copy_size(reader->arena, text, size);
    node->offsets = offsets;
    node->offset = offsets[0];
}

void places_skip_target(MarkdownReader *reader) {
    const char *text = reader->markdown->text;
    Stretch *ahead = &reader->ahead;
    while (ahead->start < ahead->end && strchr("*_`![", text[ahead->start])) {
        ahead->start++;
    }
    if (ahead->start + 1 >= ahead->end || text[ahead->start] != ']' ||
        !strchr("([", text[ahead->start + 1])) {
        return;
    }
    char open = text[++ahead->start];
    char close = open == '(' ? ')' : ']';
    int depth = 0;
    do {
        depth += (text[ahead->start] == open) - (text[ahead->start] == close);
        ahead->start++;
    } while (depth > 0 && ahead->start < ahead->end);
}
