/* Cleans console text line by line. */
#include "formats/console/clean.h"

#include "base/text.h"
#include "formats/console/command.h"
#include "input/private/shapes.h"

#include <string.h>

enum {
    MOST_BANNER_WORDS = 12,
    LONGEST_BANNER = 200,
    LONGEST_SIGN = 6
};

#define DIGITS "0123456789"

/* How the lines begin that a tool's reader looks for outside its block. */
static const char *const REMARKS[] = {"Traffic request rate:", "Burstiness factor:",
                                      "Maximum request concurrency:", "Benchmark Duration:"};

typedef struct Cleaner {
    Screen *screen;
    Arena *arena;
    Findings findings;
    bool decides; /* or only notices */
    TextList lines;
    Spot *other; /* the lines that are withheld whole */
    Spot *titles;
} Cleaner;

static const char *shown(Cleaner *cleaner, Spot *spot, TextKind kind, const char *text) {
    Sighting sighting = {.text = text, .kind = kind};
    if (!cleaner->decides) {
        screen_notice(cleaner->screen, spot, sighting);
        return text;
    }
    return screen_decide(cleaner->screen, spot, sighting);
}

static const char *withheld(Cleaner *cleaner, const char *text) {
    if (!cleaner->decides || *text == '\0') {
        return text;
    }
    const char *stand_in = mask_whole(&cleaner->screen->masker, text, WITHOUT_DIGEST);
    screen_record(cleaner->screen, cleaner->other, stand_in);
    return stand_in;
}

static Spot *spot_named(Cleaner *cleaner, const char *name) {
    Spot *spot = spot_member(cleaner->screen, cleaner->screen->root, name);
    spot->use.place = *name ? spot->shown_key : "a column without a name";
    return spot;
}

static bool has_no_words(const char *text) {
    for (; *text != '\0'; text++) {
        bool is_ideograph = (unsigned char)*text >= 0xE3;
        if (ascii_is_letter(*text) || ascii_is_digit(*text) || is_ideograph ||
            strchr("\xD0\xD1\xD7\xD8\xD9\xE0\xE1", *text)) {
            return false;
        }
    }
    return true;
}

/* "12.3 ± 0.4", however the sign was encoded, and "31.2 requests/s, 4000 total tokens/s". */
static bool is_figures(const char *text) {
    Words words = words_of(text);
    size_t others = 0;
    for (size_t i = 0; i < words.count; i++) {
        others += shape_is_plain(words.items[i]) ? 0 : strlen(words.items[i]);
    }
    return ascii_is_digit(*text) && words.count < WORDS_MOST && others <= LONGEST_SIGN &&
           strlen(text) < LONGEST_BANNER && !shape_is_suspect(text) && !shape_has_long_hex(text);
}

/* `usual` is the kind of a name that says nothing. */
static const char *shown_value(Cleaner *cleaner, const char *name, const char *value,
                               TextKind usual) {
    Spot *spot = spot_named(cleaner, name);
    TextKind kind = spot->place.kind == TEXT_UNKNOWN ? usual : spot->place.kind;
    return kind < TEXT_CONTENT && is_figures(value) ? value : shown(cleaner, spot, kind, value);
}

/* ---- Tables ---- */

/* In a table of two columns, the first names each row. */
static const char *shown_cell(Cleaner *cleaner, const Drawn *table, const TextList *cells,
                              size_t column, TextKind usual) {
    bool is_pair = column == 1 && cells->count == 2;
    const char *name = is_pair ? cells->items[0] : drawn_cell(table, 0, column);
    return shown_value(cleaner, name, cells->items[column],
                       column == 0 && cells->count == 2 ? TEXT_SETTING : usual);
}

static const char *clean_row(Cleaner *cleaner, const Drawn *table, const Line *line,
                             TextKind usual) {
    const char *row = drawn_row_text(line);
    if (!row || has_no_words(line->text)) {
        return has_no_words(line->text) ? line->text : withheld(cleaner, line->text);
    }
    TextList cells = drawn_split(cleaner->arena, row);
    bool is_header = line >= table->rows.items[0].line &&
                     (table->rows.count == 1 || line < table->rows.items[1].line);
    Masking masking = masking_begin(&cleaner->screen->masker, row);
    const char *at = row;
    for (size_t i = 0; i < cells.count; i++) {
        const char *cell = cells.items[i];
        at = strstr(at, cell);
        const char *with = is_header ? spot_named(cleaner, cell)->shown_key
                                     : shown_cell(cleaner, table, &cells, i, usual);
        if (!text_equal(with, cell)) {
            masking_replace(&masking, at, strlen(cell), with);
        }
        at += strlen(cell);
    }
    return masking_end(&masking);
}

static bool names_latency(const Drawn *table) {
    for (size_t i = 0; i < table->rows.items[0].cells.count; i++) {
        Words words = words_of(drawn_cell(table, 0, i));
        if (words_include(&words, "ttft latency percentile percentiles")) {
            return true;
        }
    }
    return false;
}

/* `block` is NULL outside any. */
static void clean_table(Cleaner *cleaner, const Drawn *table, const Block *block) {
    bool is_read = block || names_latency(table);
    TextKind usual = block && block->tool != cleaner->findings.typed ? TEXT_SETTING : TEXT_UNKNOWN;
    while (cleaner->lines.count < table->end) {
        const Line *line = &cleaner->findings.text->lines.items[cleaner->lines.count];
        const char *text =
            is_read ? clean_row(cleaner, table, line, usual) : withheld(cleaner, line->text);
        LIST_PUSH(cleaner->arena, &cleaner->lines, text);
    }
}

/* ---- Lines of a block ---- */

static bool is_banner(const Block *block, size_t index, const char *line) {
    bool is_underlined = text_starts_with(
        block_without_margin(block, transcript_line(block->text, index + 1)), "===");
    bool is_marked =
        *line == '=' || text_starts_with(line, "--") || is_underlined || index == block->first;
    return is_marked && shape_is_label(line, MOST_BANNER_WORDS, LONGEST_BANNER) &&
           !(text_starts_with(line, "--") && !text_ends_with(line, "-"));
}

static const char *clean_block_line(Cleaner *cleaner, const Block *block, size_t index) {
    const char *line = block_without_margin(block, transcript_line(block->text, index));
    Entry entry = block_entry(block, index);
    if (!entry.pointer) {
        return is_banner(block, index, line) ? shown(cleaner, cleaner->titles, TEXT_STATEMENT, line)
                                             : withheld(cleaner, line);
    }
    const char *value =
        entry.text ? shown_value(cleaner, entry.label, entry.text, TEXT_UNKNOWN) : "";
    const Spot *spot = spot_named(cleaner, entry.label);
    bool is_field =
        entry.text && (!private_is_withheld(value) || spot->place.kind != TEXT_UNKNOWN ||
                       policy_is_label(entry.label));
    if (!is_field) {
        /* The colon keeps the block together. */
        bool is_named = !entry.text && shape_is_plain(entry.label);
        return is_named || stand_in_size(line) > 0
                   ? line
                   : text_format(cleaner->arena, "%s:", withheld(cleaner, line));
    }
    bool is_whole = value == entry.text && text_ends_with(line, value) &&
                    text_equal(spot->shown_key, entry.label);
    return is_whole ? line : text_format(cleaner->arena, "%s: %s", spot->shown_key, value);
}

/* ---- Commands ---- */

static void write_option(Cleaner *cleaner, Buffer *out, const Entry *option, bool is_namespace) {
    const char *name = text_equal(option->label, "m") ? "model" : option->label;
    const char *value =
        shown_value(cleaner, name, option->text, setting_field(name) ? TEXT_SETTING : TEXT_UNKNOWN);
    if (strchr(value, '\'') && strchr(value, '"')) {
        value = mask_whole(&cleaner->screen->masker, value, WITH_DIGEST);
    }
    const char *quote = strchr(value, '\'') ? "\"" : strpbrk(value, " \",()[]{}`") ? "'" : "";
    if (policy_is_label(option->label) && !strchr(option->label, ' ')) {
        buffer_format(out, is_namespace ? "%s=%s%s%s, " : " --%s=%s%s%s", option->label, quote,
                      value, quote);
    }
}

/* The words by which the readers know whose command it is. */
static void write_programs(const Cleaner *cleaner, Buffer *out, const char *line) {
    for (const char *at = cleaner->findings.commands; *at != '\0'; at += *at == '|') {
        size_t size = strcspn(at, "|");
        const char *found = strchr(line, *at);
        while (found && strncmp(found, at, size) != 0) {
            found = strchr(found + 1, *at);
        }
        if (found) {
            buffer_format(out, "%s%.*s", out->size > 0 ? " " : "", (int)size, at);
        }
        at += size;
    }
}

/* Its options, wherever it was wrapped, on its first line. NULL unless it is a command. */
static const char *clean_command(Cleaner *cleaner, size_t index, size_t end) {
    const Transcript *text = cleaner->findings.text;
    const char *line = transcript_line(text, index);
    bool is_namespace = command_is_namespace(line);
    Buffer out = buffer_new(cleaner->arena);
    if (strstr(line, "CLI Command:")) {
        buffer_add_text(&out, "CLI Command:");
    }
    if (is_namespace) {
        buffer_add_text(&out, "Namespace(");
    } else {
        write_programs(cleaner, &out, line);
    }
    if (out.size == 0 || text_ends_with(line, "CLI Command:")) {
        return out.data;
    }
    EntryList options =
        command_options(&(Block){.arena = cleaner->arena, .text = text}, index, end);
    for (size_t i = 0; i < options.count; i++) {
        write_option(cleaner, &out, &options.items[i], is_namespace);
    }
    if (is_namespace) {
        buffer_add_text(&out, strstr(out.data, "num_prompts=") ? ")" : "num_prompts=None)");
    }
    while (out.data[out.size - 1] == ' ') {
        buffer_truncate(&out, out.size - 1);
    }
    return out.data;
}

/* ---- Other lines ---- */

/* From its label on; NULL unless it gives a figure of the run. */
static const char *remark_in(const char *line) {
    for (size_t i = 0; i < COUNT_OF(REMARKS); i++) {
        const char *remark = strstr(line, REMARKS[i]);
        const char *value = remark ? remark + strlen(REMARKS[i]) : "";
        value += strspn(value, " ");
        if (remark && (is_figures(value) || shape_is_plain(value))) {
            return remark;
        }
    }
    return NULL;
}

/* What llama.cpp prints of its devices and its build. */
static bool names_system(const char *line) {
    bool is_device = text_starts_with(line, "Device ") &&
                     line[strlen("Device ") + strspn(line + strlen("Device "), DIGITS)] == ':';
    bool is_build = text_starts_with(line, "build: ") && text_ends_with(line, ")");
    return is_device || is_build || text_starts_with(line, "ggml_vulkan: ");
}

/* `next` is the block that follows; it may be NULL. */
static const char *clean_other_line(Cleaner *cleaner, size_t index, const Block *next) {
    const char *line = transcript_line(cleaner->findings.text, index);
    size_t signs = strspn(line, "#");
    if (text_starts_with(line, "~~~") ||
        (text_starts_with(line, "```") && !strstr(line + 1, "```"))) {
        return "```";
    }
    if (next && next->heading && next->heading_line == index) {
        return shown(cleaner, cleaner->titles, TEXT_STATEMENT, line);
    }
    const char *command =
        clean_command(cleaner, index, next ? next->first : cleaner->findings.text->lines.count);
    if (command) {
        /* What is no option is left out. */
        withheld(cleaner, text_equal(command, line) ? "" : line);
        return command;
    }
    if (signs > 0 && line[signs] == ' ') {
        return text_format(cleaner->arena, "%.*s %s", (int)signs, line,
                           withheld(cleaner, line + signs + 1));
    }
    if (names_system(line)) {
        return shown(cleaner, cleaner->titles, TEXT_IDENTITY, line);
    }
    const char *remark = remark_in(line);
    return remark ? remark : withheld(cleaner, line);
}

static void clean_lines(Cleaner *cleaner) {
    const Findings *findings = &cleaner->findings;
    size_t passed = 0;
    cleaner->lines.count = 0;
    while (cleaner->lines.count < findings->text->lines.count) {
        size_t index = cleaner->lines.count;
        while (passed < findings->block_count && findings->blocks[passed].end <= index) {
            passed++;
        }
        const Block *next = passed < findings->block_count ? &findings->blocks[passed] : NULL;
        const Block *block = next && next->first <= index ? next : NULL;
        const Drawn *table = drawn_at(cleaner->arena, findings->text, index);
        const char *line = transcript_line(findings->text, index);
        if (table) {
            clean_table(cleaner, table, block);
            continue;
        }
        if (!has_no_words(line)) {
            line = block ? clean_block_line(cleaner, block, index)
                         : clean_other_line(cleaner, index, next);
        }
        LIST_PUSH(cleaner->arena, &cleaner->lines, line);
    }
}

TextList lines_clean(Screen *screen, Findings findings) {
    Cleaner cleaner = {.screen = screen, .arena = screen->arena, .findings = findings};
    cleaner.other = spot_apart(screen, "the lines that are no results", TEXT_CONTENT);
    cleaner.titles = spot_apart(screen, "the headings", TEXT_STATEMENT);
    clean_lines(&cleaner);
    cleaner.decides = true;
    clean_lines(&cleaner);
    return cleaner.lines;
}
