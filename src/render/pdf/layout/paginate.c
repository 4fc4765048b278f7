/* Fills one page at a time, and breaks it where empty space and penalty together cost least. */
#include "render/pdf/layout/paginate.h"

#include <math.h>

static const double EMPTY_PAGE_COST = 1000;
static const double FULL_SHRINK_COST = 12;
static const double LARGEST_HOLE = 0.12; /* of a page; beyond it a figure is moved */

enum {
    MOST_BLOCKS_PASSED = 3
};

typedef struct Cut {
    size_t end; /* the first slab of the next page */
    double cost;
    double hole;   /* the share of the page that stays empty */
    double shrink; /* the share of their shrink that the charts give up */
    size_t limit;  /* the first slab that could not fit at all */
} Cut;

static Cut cut_at(const Galley *galley, size_t end, double height, double shrink) {
    double excess = height - galley->page_height;
    Cut cut = {.end = end, .hole = fmax(0, -excess / galley->page_height)};
    cut.shrink = excess > 0 && shrink > 0 ? fmin(1, excess / shrink) : 0;
    cut.cost = FULL_SHRINK_COST * cut.shrink;
    if (end < galley->slabs.count) {
        cut.cost += EMPTY_PAGE_COST * cut.hole * cut.hole + galley->slabs.items[end]->penalty;
    } else {
        cut.cost = -1; /* whatever saves a last page is worth it */
    }
    return cut;
}

static Cut best_cut(const Galley *galley, size_t first) {
    const Slab *header = galley->slabs.items[first]->header;
    double height = header ? header->height : 0;
    double shrink = 0;
    Cut best = {.cost = INFINITY};
    size_t at = first;
    for (; at < galley->slabs.count; at++) {
        const Slab *slab = galley->slabs.items[at];
        height += slab->height + (at > first ? slab->space : 0);
        shrink += slab->shrink;
        if (at > first && height - shrink > galley->page_height) {
            break;
        }
        Cut cut = cut_at(galley, at + 1, height, shrink);
        best = cut.cost <= best.cost ? cut : best;
    }
    best.limit = at;
    return best;
}

/* Exchanges the runs of `size` and `next_size` slabs at `slabs`. Doing it again undoes it. */
static void exchange(Arena *arena, Slab **slabs, size_t size, size_t next_size) {
    Penalty penalty = slabs[0]->penalty;
    slabs[0]->penalty = slabs[size]->penalty;
    slabs[size]->penalty = penalty;
    exchange_runs(arena, slabs, size, next_size, sizeof *slabs);
}

/* The size of the blocks, up to the first table, that the figure at `at` may be moved behind. */
static size_t passable_after(const Galley *galley, size_t at) {
    size_t start = at + galley->slabs.items[at]->figure_size;
    size_t end = start;
    for (int passed = 0; passed < MOST_BLOCKS_PASSED && end < galley->slabs.count; passed++) {
        end += galley->slabs.items[end]->passable_size;
        if (end > start && galley->slabs.items[end - 1]->header) {
            break;
        }
    }
    return end - start;
}

/* If a figure that did not fit leaves a hole, tries the page with what follows the figure first. */
static Cut float_figure(Galley *galley, size_t first, Cut cut) {
    size_t at = cut.end;
    while (at < cut.limit && galley->slabs.items[at]->figure_size == 0) {
        at++;
    }
    if (at == galley->slabs.count || galley->slabs.items[at]->figure_size == 0) {
        return cut;
    }
    Slab **slabs = galley->slabs.items + at;
    size_t size = slabs[0]->figure_size;
    size_t passed = passable_after(galley, at);
    if (passed == 0) {
        return cut;
    }
    exchange(galley->arena, slabs, size, passed);
    Cut other = best_cut(galley, first);
    if (other.cost < cut.cost) {
        return other;
    }
    exchange(galley->arena, slabs, passed, size);
    return cut;
}

/* A copy whose text is no part of the content, so that it is read out only once. */
static Slab *repeat_header(Arena *arena, const Slab *header) {
    Slab *copy = arena_copy(arena, header, 1, sizeof *header);
    copy->items.items = arena_copy(arena, header->items.items, header->items.count, sizeof(Item));
    for (size_t i = 0; i < copy->items.count; i++) {
        copy->items.items[i].tag = NULL;
    }
    return copy;
}

static Page fill_page(Galley *galley, size_t first, Cut cut, size_t number, double top) {
    Page page = {0};
    const Slab *header = galley->slabs.items[first]->header;
    if (header) {
        LIST_PUSH(galley->arena, &page.slabs, repeat_header(galley->arena, header));
    }
    for (size_t i = first; i < cut.end; i++) {
        LIST_PUSH(galley->arena, &page.slabs, galley->slabs.items[i]);
    }
    for (size_t i = 0; i < page.slabs.count; i++) {
        Slab *slab = page.slabs.items[i];
        slab->height -= cut.shrink * slab->shrink;
        slab->page = number;
        slab->top = top + (i > 0 ? slab->space : 0);
        top = slab->top + slab->height;
    }
    return page;
}

Pages paginate(Galley *galley, double top) {
    Pages pages = {0};
    for (size_t first = 0; first < galley->slabs.count;) {
        Cut cut = best_cut(galley, first);
        if (cut.hole > LARGEST_HOLE) {
            cut = float_figure(galley, first, cut);
        }
        Page page = fill_page(galley, first, cut, pages.count, top);
        LIST_PUSH(galley->arena, &pages, page);
        first = cut.end;
    }
    return pages;
}
