/* A command line, or the `Namespace(...)` that Python prints of one, as labelled entries. */
#include "base/text.h"
#include "formats/console/command.h"

#include <string.h>

enum {
    MOST_LINES = 100,
    MOST_OPTIONS = 1000,
    LONGEST_OPTION = 200
};

typedef struct Parser {
    const Block *block;
    const Line *line;
    EntryList options;
} Parser;

/* A shell's variable says nothing of its value. */
static void add_option(Parser *parser, const char *name, const char *value) {
    Arena *arena = parser->block->arena;
    bool is_json = *value == '{' && strchr(value, ':');
    bool is_placeholder = strpbrk(value, is_json ? "$<" : "$<{") != NULL;
    if (strlen(name) > LONGEST_OPTION || is_placeholder || text_is_one_of(value, "None") ||
        *value == '\0' || parser->options.count == MOST_OPTIONS) {
        return;
    }
    Entry entry = {.label = name, .text = value, .mark = MARK_POINT};
    entry.pointer = transcript_pointer(arena, parser->line, NULL);
    LIST_PUSH(arena, &parser->options, entry);
}

/* Up to one of `stops` outside quotes and brackets, and less the quotes. */
static const char *take_word(Arena *arena, const char **at, const char *stops) {
    Buffer word = buffer_new(arena);
    char quote = '\0';
    size_t depth = 0;
    for (; **at != '\0' && (quote || depth > 0 || !strchr(stops, **at)); (*at)++) {
        char next = **at;
        if (quote ? next == quote : next == '\'' || next == '"') {
            quote = (char)(quote ? '\0' : next);
            continue;
        }
        depth += !quote && strchr("([{", next);
        depth -= !quote && depth > 0 && strchr(")]}", next);
        buffer_add_char(&word, next);
    }
    return buffer_text(&word);
}

static void parse_namespace(Parser *parser, const char *at) {
    Arena *arena = parser->block->arena;
    while (*at != '\0' && *at != ')') {
        const char *name = take_word(arena, &at, "=,)");
        at += *at == '=';
        const char *value = take_word(arena, &at, ",)");
        add_option(parser, name, value);
        at += strspn(at, ", ");
    }
}

/* NULL for a word that is no flag. A word processor makes a dash of "--". */
static const char *flag_name(const char *word) {
    size_t dashes = text_starts_with(word, "—") || text_starts_with(word, "–") ? strlen("—")
                                                                               : strspn(word, "-");
    return dashes > 0 && ascii_is_letter(word[dashes]) ? word + dashes : NULL;
}

static void parse_words(Parser *parser, const TextList *words) {
    Arena *arena = parser->block->arena;
    for (size_t i = 0; i < words->count; i++) {
        const char *name = flag_name(words->items[i]);
        const char *next = i + 1 < words->count ? words->items[i + 1] : NULL;
        bool has_value = next && !flag_name(next);
        const char *equals = name ? strchr(name, '=') : NULL;
        if (equals) {
            add_option(parser, text_copy_size(arena, name, (size_t)(equals - name)), equals + 1);
        } else if (name) {
            add_option(parser, name, has_value ? next : "true");
        } else if (has_value && i > 0 && text_equal(words->items[i], "serve") &&
                   text_ends_with(words->items[i - 1], "vllm")) {
            add_option(parser, "model", next);
        } else if (text_is_one_of(words->items[i], "| && ; > 2>&1") && parser->options.count > 0) {
            break;
        }
    }
}

/* A terminal wraps a long command with no mark at all. */
static bool goes_on(const char *line, const char *next) {
    bool is_marked =
        text_ends_with(line, "\\") || text_ends_with(line, " ^") || text_ends_with(line, " `");
    const char *last = strrchr(line, ' ');
    bool is_wrapped = *next == '\'' ||
                      (last && flag_name(last + 1) && ascii_is_digit(*next) && strstr(next, " --"));
    return is_marked || is_wrapped || (text_starts_with(next, "--") && ascii_is_letter(next[2]));
}

EntryList command_options(const Block *block, size_t index, size_t end) {
    Parser parser = {block, &block->text->lines.items[index], {0}};
    const char *namespace = strstr(parser.line->text, "Namespace(");
    if (namespace) {
        parse_namespace(&parser, namespace + strlen("Namespace("));
        return parser.options;
    }
    TextList words = {0};
    for (size_t i = index; i < end && i < index + MOST_LINES; i++) {
        const char *line = transcript_line(block->text, i);
        for (const char *at = line; *at != '\0'; at += strspn(at, " `")) {
            const char *word = take_word(block->arena, &at, " `");
            if (!text_is_one_of(word, "\\ ^") && *word != '\0') {
                LIST_PUSH(block->arena, &words, word);
            }
        }
        if (!goes_on(line, transcript_line(block->text, i + 1))) {
            break;
        }
    }
    parse_words(&parser, &words);
    return parser.options;
}

Entry options_find_entry(EntryList options, const char *names) {
    for (size_t i = 0; i < options.count; i++) {
        if (label_is(options.items[i].label, names)) {
            return options.items[i];
        }
    }
    return (Entry){.label = ""};
}
