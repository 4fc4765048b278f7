/* Labelled lines, and the run that they make. */
#include "formats/console/block.h"

#include "base/text.h"
#include "caveats/console.h"
#include "formats/console/command.h"

#include <string.h>

enum {
    LONGEST_LABEL = 80,
    MOST_STRAY_LINES = 6, /* in a row: a server's log may share the terminal */
    MOST_BLOCK_LINES = 600
};

/* A prefix that no logger is known by still stands before the block's first line too, with other
 * digits at most. */
const char *block_without_margin(const Block *block, const char *line) {
    const char *margin = transcript_line(block->text, block->first);
    const char *stroke = strchr(margin, '=');
    const char *end = stroke ? stroke : strstr(margin, "MLPerf");
    const char *at = line;
    for (; end && margin < end && *at != '\0'; margin++, at++) {
        if (*at != *margin && !(ascii_is_digit(*at) && ascii_is_digit(*margin))) {
            return *margin == ' ' && margin + 1 == end ? at : line;
        }
    }
    return at + strspn(at, " ");
}

Entry block_entry(const Block *block, size_t index) {
    const char *line = block_without_margin(block, transcript_line(block->text, index));
    size_t size = strcspn(line, ":");
    if (line[size] == '\0' || size > LONGEST_LABEL) {
        return (Entry){.label = line};
    }
    const char *value = line + size + 1;
    value += strspn(value, " ,;\"");
    Entry entry = {
        .text = *value != '\0' ? text_copy_size(block->arena, value, strcspn(value, "\"`")) : NULL};
    entry.label = text_trimmed(block->arena, text_copy_size(block->arena, line, size));
    entry.pointer = transcript_pointer(block->arena, &block->text->lines.items[index], entry.label);
    /* Tools print points, but a spreadsheet may have saved them since. */
    bool has_comma = entry.text && numeral_mark(entry.text, strlen(entry.text)) == MARK_COMMA;
    entry.mark = has_comma ? MARK_COMMA : MARK_POINT;
    return entry;
}

bool label_is(const char *label, const char *names) {
    Words words = words_of(label);
    return text_is_one_of(words_join(&words, '\0').text, names);
}

Entry block_find(const Block *block, size_t first, size_t end, const char *names) {
    for (size_t i = first; i < end; i++) {
        Entry entry = block_entry(block, i);
        if (entry.text && label_is(entry.label, names)) {
            return entry;
        }
    }
    return (Entry){.label = ""};
}

size_t block_end_of_lines(const Block *block, const char *once) {
    size_t end = block->first + 1;
    size_t strays = 0;
    bool has_once = false;
    for (size_t i = block->first; i < block->text->lines.count; i++) {
        const char *line = block_without_margin(block, transcript_line(block->text, i));
        bool is_again = has_once && strstr(line, once);
        if (is_again || strays > MOST_STRAY_LINES || i > block->first + MOST_BLOCK_LINES ||
            text_starts_with(line, "```") || text_starts_with(line, "# ") ||
            text_starts_with(line, "##") ||
            (i > block->first && strstr(line, transcript_line(block->text, block->first)))) {
            break;
        }
        has_once = has_once || strstr(line, once);
        size_t size = strcspn(line, ":");
        if (line[size] == ':' && size <= LONGEST_LABEL) {
            end = i + 1;
            strays = 0;
        } else {
            strays += !strchr("=-", *line);
        }
    }
    return end;
}

Recap *block_begin(const Block *block, const Line *line, Dialect dialect) {
    const char *pointer = transcript_pointer(block->arena, line, NULL);
    Recap *recap = recap_new(block->reader, pointer, dialect);
    recap->settings.is_detail = true;
    settings_add(&recap->settings, "harness", FACT_SYSTEM, block->tool->title, pointer);
    recap->settings.is_detail = false;
    return recap;
}

void block_take_lines(const Block *block, Recap *recap) {
    for (size_t i = block->first; i < block->end; i++) {
        Entry entry = block_entry(block, i);
        if (entry.text) {
            recap_take(recap, &entry);
        }
    }
}

void block_finish(const Block *block, Recap *recap) {
    command_apply(block, recap);
    settings_add(&recap->settings, FIELD_RUN_NAME, FACT_SYSTEM, block->heading,
                 recap->run->pointer);
    recap_finish(recap);
    reader_warn(block->reader, NULL, (Caveat){.type = &CAVEAT_PRINTED_FIGURES});
}
