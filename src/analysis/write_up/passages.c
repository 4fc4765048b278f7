/* The running text of a block, and its sentences and clauses. */
#include "analysis/write_up/post.h"
#include "base/buffer.h"
#include "base/text.h"

#include <string.h>

typedef struct Flattening {
    Buffer text;
    LIST(uint32_t) offsets;
    bool is_struck; /* between "~~" and "~~" */
} Flattening;

static void add_byte(Flattening *flat, char byte, uint32_t offset) {
    buffer_add_char(&flat->text, byte);
    LIST_PUSH(flat->text.arena, &flat->offsets, offset);
}

static void add_text(Flattening *flat, const MarkdownNode *node) {
    bool is_in_tag = false;
    for (size_t i = 0; node->text[i] != '\0'; i++) {
        const char *at = node->text + i;
        flat->is_struck ^= text_starts_with(at, "~~") && (flat->is_struck || at[2] != ' ');
        is_in_tag |= node->kind != MARKDOWN_TEXT && node->kind != MARKDOWN_CODE && *at == '<';
        bool is_prose = node->kind != MARKDOWN_CODE && !flat->is_struck && !is_in_tag;
        add_byte(flat, (char)(is_in_tag ? ' ' : *at), is_prose ? node->offsets[i] : NOT_PROSE);
        is_in_tag &= *at != '>';
    }
}

static void flatten(Flattening *flat, const MarkdownNode *node) {
    bool is_comment = node->kind == MARKDOWN_HTML_BLOCK && text_starts_with(node->text, "<!--");
    if (node->kind == MARKDOWN_IMAGE || is_comment) {
        return;
    }
    if (node->text) {
        add_text(flat, node);
    }
    for (const MarkdownNode *child = node->first; child; child = child->next) {
        flatten(flat, child);
    }
}

const Passage *passage_of(Arena *arena, const MarkdownNode *block) {
    Flattening flat = {.text = buffer_new(arena)};
    flatten(&flat, block);
    Passage *passage = ARENA_NEW(arena, Passage);
    *passage = (Passage){block, buffer_text(&flat.text), flat.offsets.items, flat.text.size};
    return passage;
}

static bool starts_with_any(const char *text, const char *const *starts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (text_starts_with(text, starts[i])) {
            return true;
        }
    }
    return false;
}

static bool ends_sentence(const char *text, size_t at) {
    static const char *const ENDS[] = {". ", "! ", "? ", "。", "！", "？", "\n"};
    bool is_abbreviated = at >= 2 && text_starts_with(text + at - 2, "vs.");
    return starts_with_any(text + at, ENDS, COUNT_OF(ENDS)) && !is_abbreviated;
}

static bool ends_clause(const char *text, size_t at) {
    static const char *const ENDS[] = {", ",      "; ",     "，",        "；",   "、",
                                       " and ",   " but ",  " und ",     " en ", " et ",
                                       " while ", " with ", " because ", " — "};
    return starts_with_any(text + at, ENDS, COUNT_OF(ENDS));
}

/* Where the part that begins at `start` ends, with the first character of what ends it. */
static size_t part_end(const char *text, size_t start, size_t limit,
                       bool (*ends)(const char *, size_t)) {
    size_t end = start;
    while (end < limit && !ends(text, end++)) {
    }
    while (end < limit && ((unsigned char)text[end] & 0xC0) == 0x80) {
        end++;
    }
    return end;
}

static const Gist *gist_copy(Arena *arena, const Gist *gist) {
    Gist *copy = ARENA_NEW(arena, Gist);
    gist_join(arena, copy, gist);
    return copy;
}

/* Takes the sentence's numerals off the front of `left`. */
static const Gist *read_sentence(Arena *arena, const char *text, size_t start, size_t limit,
                                 NumeralList *left) {
    Gist *sentence = ARENA_NEW(arena, Gist);
    NumeralList *across = ARENA_NEW(arena, NumeralList);
    for (size_t end; start < limit; start = end) {
        end = part_end(text, start, limit, ends_clause);
        Gist gist = gist_of(arena, text + start, end - start);
        gist_join(arena, sentence, &gist);
        if (left->count == 0 || left->items[0]->start >= end) {
            continue;
        }
        const Gist *own = gist_copy(arena, &gist);
        const Gist *said = gist_copy(arena, sentence);
        NumeralList *clause = ARENA_NEW(arena, NumeralList);
        for (; left->count > 0 && left->items[0]->start < end; left->items++, left->count--) {
            Numeral *numeral = left->items[0];
            numeral->scopes[SCOPE_CLAUSE] = own;
            numeral->scopes[SCOPE_SENTENCE] = sentence;
            numeral->said = said;
            numeral->clause = clause;
            numeral->across = across;
            LIST_PUSH(arena, clause, numeral);
            LIST_PUSH(arena, across, numeral);
        }
    }
    return sentence;
}

const Gist *passage_read_sentences(Arena *arena, const Passage *passage, NumeralList numerals) {
    const Gist *last = ARENA_NEW(arena, Gist);
    for (size_t start = 0, end; start < passage->size; start = end) {
        end = part_end(passage->text, start, passage->size, ends_sentence);
        last = read_sentence(arena, passage->text, start, end, &numerals);
    }
    return last;
}
