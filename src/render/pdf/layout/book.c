/* The order of a PDF: title, findings and limits, contents, body, appendices. */
#include "render/pdf/layout/book.h"

#include "base/text.h"
#include "render/pdf/layout/blocks.h"
#include "render/pdf/layout/contents.h"
#include "render/pdf/layout/furniture.h"

/* In points. Both papers have the same measure, so lines break alike on them. */
static const Point PAPER_SIZES[] = {[PAPER_A4] = {595.276, 841.89}, [PAPER_LETTER] = {612, 792}};
static const double MEASURE = 452;
static const double TOP_MARGIN = 68;
static const double BOTTOM_MARGIN = 66;
static const double BODY_SIZE = 10;

/* The opening is set at the first of these scales that puts it all on page 1. */
static const double OPENING_SCALES[] = {1, 0.95, 0.9, 0.85, 0.8, 0.75};
static const double APPENDIX_SCALE = 0.88;

/* A document that is one page over its budget is set at the first of these that fits it. */
static const double TIGHT_SCALES[] = {0.95, 0.9, 0.85};

enum {
    LETTER_COUNT = 26
};

typedef LIST(const Node *) NodeList;

typedef struct Plan {
    NodeList opening;
    NodeList body;
    NodeList appendices;
    Map appendix_names;
} Plan;

static const char *appendix_name(Arena *arena, size_t index) {
    if (index < LETTER_COUNT) {
        return text_format(arena, "Appendix %c", (char)('A' + index));
    }
    return text_format(arena, "Appendix %zu", index + 1);
}

static void find_appendices(Arena *arena, Plan *plan, const Node *parent) {
    for (const Node *node = parent->first; node; node = node->next) {
        if (node->kind != NODE_SECTION) {
            continue;
        }
        if (node->role == SECTION_APPENDIX && node->id && node->first) {
            const char *name = appendix_name(arena, plan->appendices.count);
            map_put(arena, &plan->appendix_names, node->id, (void *)name);
            LIST_PUSH(arena, &plan->appendices, node);
        } else {
            find_appendices(arena, plan, node);
        }
    }
}

/* Other sections and the commentary wait behind the opening, however long they are. */
static Plan plan_of(Arena *arena, const Node *root) {
    Plan plan = {0};
    find_appendices(arena, &plan, root);
    size_t remaining = 0;
    for (const Node *node = root->first; node; node = node->next) {
        remaining += node_is_opening(node);
    }
    for (const Node *node = root->first; node; node = node->next) {
        bool waits = node->kind == NODE_SECTION || node->kind == NODE_COMMENTARY;
        if (node_is_opening(node) || (remaining > 0 && !waits)) {
            LIST_PUSH(arena, &plan.opening, node);
        } else {
            LIST_PUSH(arena, &plan.body, node);
        }
        remaining -= node_is_opening(node);
    }
    return plan;
}

static void set_blocks(Galley *galley, Setting setting, const NodeList *nodes) {
    for (size_t i = 0; i < nodes->count; i++) {
        set_block(galley, setting, nodes->items[i]);
    }
}

/* An opening that fits at no scale runs on to page 2 at the smallest. */
static void set_opening(Book *book, Setting setting, const NodeList *nodes) {
    const Galley empty = book->galley;
    for (size_t i = 0; i < COUNT_OF(OPENING_SCALES); i++) {
        Setting scaled = setting_scaled(setting, OPENING_SCALES[i]);
        book->galley = empty;
        set_title_block(&book->galley, scaled, book->document);
        set_blocks(&book->galley, scaled, nodes);
        if (galley_height(&book->galley, 0) <= book->galley.page_height) {
            galley_keep_whole(&book->galley, 0);
            return;
        }
    }
}

static void set_appendix(Galley *galley, Setting setting, const Node *section) {
    const char *name = map_get(&galley->appendices, section->id);
    const Node *heading = section->first;
    setting = setting_within(galley, setting, "Sect");
    setting.level_shift = TOP_HEADING_LEVEL - heading->level;
    galley_mark(galley, section->id);
    set_heading(galley, setting, heading, text_format(galley->arena, "%s. ", name));
    for (const Node *node = heading->next; node; node = node->next) {
        set_block(galley, setting_scaled(setting, APPENDIX_SCALE), node);
    }
}

static Book *book_new(Arena *arena, Typefaces *typefaces, Paper paper) {
    Book *book = ARENA_NEW(arena, Book);
    book->paper_width = PAPER_SIZES[paper].x;
    book->paper_height = PAPER_SIZES[paper].y;
    book->text_area = (Box){(book->paper_width - MEASURE) / 2, TOP_MARGIN, MEASURE,
                            book->paper_height - TOP_MARGIN - BOTTOM_MARGIN};
    book->galley =
        (Galley){.arena = arena, .typefaces = typefaces, .page_height = book->text_area.height};
    book->root = tag_new(arena, NULL, "Document");
    return book;
}

static Book *compose_at(Arena *arena, Typefaces *typefaces, const Document *document, Paper paper,
                        double scale) {
    Book *book = book_new(arena, typefaces, paper);
    Galley *galley = &book->galley;
    Plan plan = plan_of(arena, document->root);
    Setting setting = {.left = book->text_area.left,
                       .width = MEASURE,
                       .style = {FONT_REGULAR, BODY_SIZE * scale, .colour = COLOUR_TEXT},
                       .parent = book->root};
    book->document = document;
    galley->appendices = plan.appendix_names;

    set_opening(book, setting, &plan.opening);
    Contents contents = contents_reserve(galley);
    set_blocks(galley, setting, &plan.body);
    for (size_t i = 0; i < plan.appendices.count; i++) {
        set_appendix(galley, setting, plan.appendices.items[i]);
    }
    set_missing_characters(galley, setting);
    contents_insert(galley, setting, &contents);
    book->pages = paginate(galley, book->text_area.top);
    contents_number(galley, &contents);
    furnish_pages(book);
    return book;
}

Book *book_compose(Arena *arena, Typefaces *typefaces, const Document *document, Paper paper) {
    Book *plain = compose_at(arena, typefaces, document, paper, 1);
    size_t budget = document->page_budget;
    for (size_t i = 0; budget > 0 && plain->pages.count == budget + 1 && i < COUNT_OF(TIGHT_SCALES);
         i++) {
        Book *tight = compose_at(arena, typefaces, document, paper, TIGHT_SCALES[i]);
        if (tight->pages.count <= budget) {
            return tight;
        }
    }
    return plain;
}

const Slab *book_find(const Book *book, const char *target) {
    return target[0] == '#' ? map_get(&book->galley.targets, target + 1) : NULL;
}
