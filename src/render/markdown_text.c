/* Inline Markdown in which text stays text. */
#include "render/markdown_text.h"

#include "base/text.h"

#include <string.h>

typedef enum Escape {
    ESCAPE_NONE,
    ESCAPE_BACKSLASH,
    ESCAPE_ENTITY /* for characters that Python-Markdown does not let a backslash escape */
} Escape;

typedef struct Line {
    Buffer *out;
    MarkdownPlace place;
    size_t start;          /* of the line in `out` */
    size_t leading_digits; /* written at its start, where they could number a list */
    /* Markup that takes two characters, which may stand in different nodes. */
    bool could_link;
    bool could_stress;
    bool could_strike;
    bool could_be_maths;
    bool has_bare_asterisk; /* one was left unescaped: no more may follow */
} Line;

enum {
    LONGEST_ADDRESS = 2048
};

static const char LINE_BREAK[] = "<br />";
static const char MARKUP_CHARACTERS[] = "\\`*_[]<>{}|~$&";

static void write_children(Line *line, const Node *parent);

static bool is_one_of(char character, const char *set) {
    return character != '\0' && strchr(set, character) != NULL;
}

static bool is_word_character(char character) {
    return ascii_is_letter(character) || ascii_is_digit(character);
}

static size_t line_size(const Line *line) {
    return line->out->size - line->start;
}

/* The last character written; NUL at the line's start. */
static char line_last(const Line *line) {
    return line_size(line) > 0 ? line->out->data[line->out->size - 1] : '\0';
}

static bool begins_entity(const char *at) {
    const char *end = at + 1;
    while (is_word_character(*end) || *end == '#') {
        end++;
    }
    return *end == ';' || at[1] == '#' || *end == '\0';
}

/* GitHub links a bare address by itself, and would show any escapes in it as they stand. */
static bool begins_address_with_markup(const Line *line, const char *at) {
    bool is_address = text_starts_with(at, "://") ||
                      (*at == '.' && line_size(line) >= strlen("www") &&
                       text_equal(buffer_text(line->out) + line->out->size - strlen("www"), "www"));
    if (!is_address) {
        return false;
    }
    for (size_t i = 0; at[i] != '\0' && at[i] != ' '; i++) {
        bool is_inside_word =
            at[i] == '_' && is_word_character(at[i - 1]) && is_word_character(at[i + 1]);
        bool is_query = at[i] == '&' && !begins_entity(at + i);
        if (i == LONGEST_ADDRESS ||
            (is_one_of(at[i], MARKUP_CHARACTERS) && !is_inside_word && !is_query)) {
            return true;
        }
    }
    return false;
}

static Escape escape_at_start(const char *at) {
    bool is_module_code = text_starts_with(at, "import ") || text_starts_with(at, "export ");
    if (is_module_code || is_one_of(*at, " \t:")) {
        return ESCAPE_ENTITY;
    }
    bool is_bullet = is_one_of(*at, "-+") && !is_word_character(at[1]);
    return is_bullet || is_one_of(*at, "#>[!") ? ESCAPE_BACKSLASH : ESCAPE_NONE;
}

static bool needs_backslash(const Line *line, const char *at) {
    char before = line_last(line);
    char after = at[1];
    bool stands_alone = before == ' ' && after == ' ' && line_size(line) > 1;
    switch (*at) {
    case '`':
    case '{':
        return true;
    case '\\':
        return !is_word_character(after);
    case '*':
        return !stands_alone && (line->could_stress || before == '\0');
    case '_':
        return !stands_alone && !(is_word_character(before) && is_word_character(after));
    case '[':
    case ']':
        return line->could_link;
    case '!':
        return line->could_link && after == '\0';
    case '|':
        return line->place == MARKDOWN_CELL;
    case '#':
        return line->place == MARKDOWN_HEADING && !is_word_character(after);
    case '.':
    case ')':
        return line->place == MARKDOWN_PARAGRAPH && line->leading_digits > 0 &&
               line->leading_digits == line_size(line) && !ascii_is_digit(after);
    default:
        return false;
    }
}

static bool needs_entity(const Line *line, const char *at) {
    switch (*at) {
    case '<':
        return at[1] != ' ';
    case '[': /* which MkDocs would replace with the page's contents, even when escaped */
        return text_starts_with(at, "[TOC]");
    case '&':
        return begins_entity(at);
    case '~':
        return line->could_strike;
    case '$':
        return line->could_be_maths;
    case ':':
    case '.':
        return begins_address_with_markup(line, at);
    default:
        return false;
    }
}

static Escape escape_of(const Line *line, const char *at) {
    if (line->place == MARKDOWN_HTML) {
        return is_one_of(*at, MARKUP_CHARACTERS) ? ESCAPE_ENTITY : ESCAPE_NONE;
    }
    if (needs_entity(line, at)) {
        return ESCAPE_ENTITY;
    }
    if (needs_backslash(line, at)) {
        return ESCAPE_BACKSLASH;
    }
    bool opens_block = line->place == MARKDOWN_PARAGRAPH && line_size(line) == 0;
    return opens_block ? escape_at_start(at) : ESCAPE_NONE;
}

static void write_entity(Buffer *out, char character) {
    if (character == '<') {
        buffer_add_text(out, "&lt;");
    } else if (character == '&') {
        buffer_add_text(out, "&amp;");
    } else {
        buffer_format(out, "&#%d;", character);
    }
}

static void write_character(Line *line, const char *at) {
    if (ascii_is_digit(*at) && line->leading_digits == line_size(line)) {
        line->leading_digits++;
    }
    Escape escape = escape_of(line, at);
    if (escape == ESCAPE_ENTITY) {
        write_entity(line->out, *at);
        return;
    }
    if (escape == ESCAPE_BACKSLASH) {
        buffer_add_char(line->out, '\\');
    }
    line->has_bare_asterisk |= *at == '*' && escape == ESCAPE_NONE;
    buffer_add_char(line->out, *at);
}

static void write_text(Line *line, const char *text) {
    for (const char *at = text; *at; at++) {
        if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            buffer_add_text(line->out, line->place == MARKDOWN_LABEL ? " " : LINE_BREAK);
        } else if ((unsigned char)*at >= ' ' || *at == '\t') {
            write_character(line, at);
        } else if (*at != '\r') {
            buffer_add_text(line->out, "\uFFFD");
        }
    }
}

/* The parsers disagree on backticks, pipes and outer spaces in a code span: such text goes bare. */
static void write_code(Line *line, const char *text) {
    bool fits = !text_is_blank(text) && *text != ' ' && !text_ends_with(text, " ") &&
                !text_ends_with(text, "\\") && line_last(line) != '`';
    for (const char *at = text; fits && *at; at++) {
        fits = (unsigned char)*at >= ' ' && *at != '`' && *at != '|';
    }
    if (fits) {
        buffer_format(line->out, "`%s`", text);
    } else {
        write_text(line, text);
    }
}

/* Whether asterisks round the node are sure to be read as its ends. */
static bool takes_asterisks(const Line *line, const Node *node, const char *text) {
    const Node *next = node->next;
    bool ends_well = !next || next->kind == NODE_MARK ||
                     (next->kind == NODE_TEXT && is_one_of(next->text[0], " .,;:"));
    bool begins_well = line_last(line) == '\0' || line_last(line) == ' ';
    bool could_pair = line->has_bare_asterisk || strchr(text, '*');
    return begins_well && ends_well && !could_pair && !node_is_inline(node->parent) &&
           is_word_character(text[0]) && !ascii_is_space(text[strlen(text) - 1]);
}

static void write_stressed(Line *line, const Node *node, const char *asterisks, const char *tag) {
    const char *text = node->text ? node->text : node_plain_text(line->out->arena, node);
    bool is_plain = takes_asterisks(line, node, text);
    buffer_add_text(line->out, is_plain ? asterisks : text_format(line->out->arena, "<%s>", tag));
    if (node->first) {
        write_children(line, node);
    } else {
        write_text(line, text);
    }
    buffer_add_text(line->out, is_plain ? asterisks : text_format(line->out->arena, "</%s>", tag));
}

/* A link within the report is left as its words: wikis strip or rename the ids that it needs. */
static void write_link(Line *line, const Node *link) {
    if (link->target[0] == '#') {
        write_children(line, link);
        return;
    }
    buffer_add_char(line->out, '[');
    write_children(line, link);
    buffer_add_text(line->out, "](");
    for (const char *at = link->target; *at; at++) {
        if ((unsigned char)*at <= ' ' || is_one_of(*at, "()<>\\`\"'|{}")) {
            buffer_format(line->out, "%%%02X", (unsigned)*at);
        } else {
            buffer_add_char(line->out, *at);
        }
    }
    buffer_add_char(line->out, ')');
}

static void write_mark(Line *line, const Node *mark, bool follows_mark) {
    bool is_last = !mark->next || mark->next->kind != NODE_MARK;
    buffer_format(line->out, "%s%s%s", follows_mark ? "," : "<sup>", mark->text,
                  is_last ? "</sup>" : "");
}

static void write_inline(Line *line, const Node *node) {
    if (node->kind == NODE_EMPHASIS) {
        write_stressed(line, node, "*", "em");
    } else if (node->kind == NODE_STRONG ||
               (node->kind == NODE_VERDICT && node->mood == MOOD_BAD)) {
        write_stressed(line, node, "**", "strong");
    } else if (node->kind == NODE_LINK) {
        write_link(line, node);
    } else if (node->kind == NODE_QUOTATION) {
        write_children(line, node);
    } else if (node->kind == NODE_CODE) {
        write_code(line, node->text);
    } else if (node->kind == NODE_BREAK) {
        buffer_add_text(line->out, LINE_BREAK);
    } else {
        write_text(line, node->text);
    }
}

static void write_children(Line *line, const Node *parent) {
    bool follows_mark = false;
    for (const Node *node = parent->first; node; node = node->next) {
        if (node->kind == NODE_MARK) {
            write_mark(line, node, follows_mark);
        } else {
            write_inline(line, node);
        }
        follows_mark = node->kind == NODE_MARK;
    }
}

static bool occurs_twice(const char *text, char character) {
    return strchr(text, character) != strrchr(text, character);
}

static bool holds_outside_link(const Node *block) {
    for (const Node *node = block; node; node = node_following(node, block)) {
        if (node->kind == NODE_LINK && node->target[0] != '#') {
            return true;
        }
    }
    return false;
}

/* Links, wiki links, footnotes, link definitions, and GitLab's inline diffs. */
static bool holds_link_syntax(const char *text) {
    static const char *const SIGNS[] = {"](", "[[", "[^", "]:", "+]", "-]"};
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++) {
        if (strstr(text, SIGNS[i])) {
            return true;
        }
    }
    return false;
}

/* `text` is all that the line will hold. */
static Line line_begin(Buffer *out, const char *text, MarkdownPlace place) {
    bool is_part = place == MARKDOWN_LABEL; /* of a line whose rest is unknown */
    return (Line){
        .out = out,
        .place = place,
        .start = out->size,
        .could_link = is_part || holds_link_syntax(text),
        .could_stress = is_part || occurs_twice(text, '*'),
        .could_strike = is_part || occurs_twice(text, '~'),
        .could_be_maths = is_part || occurs_twice(text, '$'),
    };
}

void markdown_write_inlines(Buffer *out, const Node *block, MarkdownPlace place) {
    Line line = line_begin(out, node_plain_text(out->arena, block), place);
    line.could_link = line.could_link || holds_outside_link(block);
    write_children(&line, block);
}

void markdown_write_text(Buffer *out, const char *text, MarkdownPlace place) {
    Line line = line_begin(out, text, place);
    write_text(&line, text);
}
