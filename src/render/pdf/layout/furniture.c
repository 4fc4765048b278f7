/* The title block, the list of missing characters, running headers and footers. */
#include "render/pdf/layout/furniture.h"

#include "base/buffer.h"
#include "base/sort.h"
#include "base/text.h"
#include "base/utf8.h"
#include "render/pdf/layout/blocks.h"

/* In ems. */
static const double TITLE_SIZE = 2;
static const double LONG_TITLE_SIZE = 1.6;
static const double SUBTITLE_SIZE = 0.9;
static const double TITLE_SPACE = 0.5;
static const double BYLINE_SPACE = 0.15;
static const double TITLE_RULE_SPACE = 0.8;

/* In points. */
static const double TITLE_RULE = 1;
static const double HEADER_RULE = 0.4;
static const double HEADER_RISE = 26;
static const double HEADER_RULE_RISE = 20;
static const double FOOTER_DROP = 30;
static const double RUNNING_GAP = 24;
static const Style RUNNING_STYLE = {FONT_REGULAR, 7.5, .colour = COLOUR_MUTED};

static const double RUNNING_TITLE_SHARE = 0.62;

enum {
    LONG_TITLE_LENGTH = 84
};

static const char *byline(Arena *arena, const Document *document) {
    TextList parts = {0};
    if (!text_is_blank(document->author)) {
        LIST_PUSH(arena, &parts, document->author);
    }
    if (document->date) {
        LIST_PUSH(arena, &parts, document->date);
    }
    return text_list_join(arena, &parts, " \u00b7 ");
}

void set_title_block(Galley *galley, Setting setting, const Document *document) {
    double em = setting.style.size;
    bool is_long = utf8_length(document->title) > LONG_TITLE_LENGTH;
    Setting title = setting_scaled(setting, is_long ? LONG_TITLE_SIZE : TITLE_SIZE);
    title.style.face = FONT_BOLD;
    Glyphs glyphs = {0};
    shape_text(galley->typefaces, &glyphs, document->title, title.style);
    title.width = balanced_width(glyphs, title.width);
    galley_add_glyphs(galley, setting_within(galley, title, "H1"), glyphs);
    galley_skip(galley, TITLE_SPACE * em);

    const char *who_and_when = byline(galley->arena, document);
    if (!text_is_blank(who_and_when)) {
        galley_add_text(galley, setting, "P", who_and_when);
        galley_skip(galley, BYLINE_SPACE * em);
    }
    if (!text_is_blank(document->subtitle)) {
        Setting subtitle = setting_scaled(setting, SUBTITLE_SIZE);
        subtitle.style.colour = COLOUR_MUTED;
        galley_add_text(galley, subtitle, "P", document->subtitle);
    }
    galley_skip(galley, TITLE_RULE_SPACE * em);
    Slab *slab = galley_add_slab(galley, setting, TITLE_RULE);
    slab_add_box(galley->arena, slab, (Box){setting.left, 0, setting.width, TITLE_RULE},
                 COLOUR_TEXT);
}

static int compare_codepoints(const void *a, const void *b) {
    return compare_numbers(*(const uint32_t *)a, *(const uint32_t *)b);
}

void set_missing_characters(Galley *galley, Setting setting) {
    CodepointList *missing = &galley->typefaces->missing;
    if (missing->count == 0) {
        return;
    }
    sort_stable(galley->arena, missing->items, missing->count, sizeof *missing->items,
                compare_codepoints);
    Buffer list = buffer_new(galley->arena);
    for (size_t i = 0; i < missing->count; i++) {
        buffer_format(&list, "%sU+%04X", i > 0 ? ", " : "", (unsigned)missing->items[i]);
    }
    setting = setting_within(galley, setting, "Sect");
    set_plain_heading(galley, setting, "Characters missing from the fonts");
    galley_add_text(galley, setting, "P",
                    "Each of these characters is drawn as a box, but can still be searched and "
                    "copied. To draw them, give --font a TrueType font that has them.");
    galley_skip(galley, TITLE_SPACE * setting.style.size);
    galley_discourage_break(galley, PENALTY_KEEP);
    galley_add_text(galley, setting_scaled(setting, SUBTITLE_SIZE), "P", buffer_text(&list));
}

/* The right text gets the room that the left one leaves. */
static void add_running_line(Book *book, Slab *slab, const char *left, const char *right,
                             double baseline) {
    Galley *galley = &book->galley;
    Box area = book->text_area;
    Line first =
        line_fitted(galley->typefaces, left, RUNNING_STYLE, RUNNING_TITLE_SHARE * area.width);
    Line second = line_fitted(galley->typefaces, right, RUNNING_STYLE,
                              area.width - first.width - RUNNING_GAP);
    slab_add_line(galley->arena, slab, first, (Point){area.left, baseline}, NULL);
    slab_add_line(galley->arena, slab, second,
                  (Point){area.left + area.width - second.width, baseline}, NULL);
}

static void add_header(Book *book, Page *page, const char *section) {
    Box area = book->text_area;
    add_running_line(book, &page->header, book->document->title, section, area.top - HEADER_RISE);
    Box rule = {area.left, area.top - HEADER_RULE_RISE, area.width, HEADER_RULE};
    slab_add_box(book->galley.arena, &page->header, rule, COLOUR_RULE);
}

static void add_footer(Book *book, size_t index) {
    Arena *arena = book->galley.arena;
    const char *source = text_format(arena, "Source SHA-256 %s", book->document->short_hash);
    const char *place = text_format(arena, "page %zu of %zu", index + 1, book->pages.count);
    double baseline = book->text_area.top + book->text_area.height + FOOTER_DROP;
    add_running_line(book, &book->pages.items[index].footer, source, place, baseline);
}

/* Whether the heading stands no later than the top of the page. */
static bool has_begun(const Heading *heading, const Page *page, size_t index) {
    return heading->slab->page < index || heading->slab == page->slabs.items[0];
}

void furnish_pages(Book *book) {
    const Heading *headings = book->galley.headings.items;
    const char *section = "";
    size_t next = 0;
    for (size_t i = 0; i < book->pages.count; i++) {
        Page *page = &book->pages.items[i];
        for (; next < book->galley.headings.count && has_begun(&headings[next], page, i); next++) {
            section = headings[next].level == TOP_HEADING_LEVEL ? headings[next].text : section;
        }
        if (i > 0) {
            add_header(book, page, section);
        }
        add_footer(book, i);
    }
}
