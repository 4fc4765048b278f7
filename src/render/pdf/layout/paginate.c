/* Chooses the page breaks for which empty space and penalties cost least over the whole report. */
#include "render/pdf/layout/paginate.h"

#include <math.h>

/* On the scale of Penalty. */
static const double PAGE_COST = 30;
static const double EMPTY_PAGE_COST = 1000;
static const double FULL_SQUEEZE_COST = 3;
static const double FULL_SHRINK_COST = 16;
static const double FLOAT_COST = 20;
static const double INNER_HOLE_WEIGHT = 20; /* within a paragraph or table, a hole has no excuse */

/* Shares of the space between slabs. */
static const double MOST_SQUEEZE = 0.25;
static const double MOST_STRETCH = 0.4;

enum {
    MOST_BLOCKS_PASSED = 3
};

/* What a page holds. */
typedef struct Load {
    double height;
    double space;  /* of that height, what lies between slabs */
    double shrink; /* and what charts may give up */
} Load;

typedef struct Cut {
    size_t end;  /* the first slab of the next page */
    double cost; /* of this page and all later ones */
    Load load;
} Cut;

typedef struct Pager {
    Galley *galley;
    Cut *cuts; /* for each slab, the best end of a page that opens with it; then one of no cost */
} Pager;

static double share_of(double part, double whole) {
    return part > 0 && whole > 0 ? (part < whole ? part / whole : 1) : 0;
}

/* How far the load passes the page with its spaces squeezed. Charts shrink only for that. */
static double excess_of(const Galley *galley, Load load) {
    return load.height - MOST_SQUEEZE * load.space - galley->page_height;
}

static double page_cost(const Galley *galley, Load load, size_t end) {
    double over = load.height - galley->page_height;
    double cost = PAGE_COST + FULL_SQUEEZE_COST * share_of(over, MOST_SQUEEZE * load.space) +
                  FULL_SHRINK_COST * share_of(excess_of(galley, load), load.shrink);
    if (end == galley->slabs.count) {
        return cost;
    }
    double hole = share_of(-over, galley->page_height);
    const Slab *next = galley->slabs.items[end];
    double weight = next->space > 0 ? 1 : INNER_HOLE_WEIGHT;
    return cost + weight * EMPTY_PAGE_COST * hole * hole + next->penalty;
}

static Cut best_cut(const Pager *pager, size_t first) {
    const Galley *galley = pager->galley;
    const Slab *header = galley->slabs.items[first]->header;
    Load load = {.height = header ? header->height : 0};
    Cut best = {.cost = INFINITY};
    for (size_t at = first; at < galley->slabs.count; at++) {
        const Slab *slab = galley->slabs.items[at];
        double space = at > first ? slab->space : 0;
        load = (Load){load.height + space + slab->height, load.space + space,
                      load.shrink + slab->shrink};
        if (at > first && excess_of(galley, load) > load.shrink) {
            break;
        }
        double cost = page_cost(galley, load, at + 1) + pager->cuts[at + 1].cost;
        if (cost <= best.cost) {
            best = (Cut){at + 1, cost, load};
        }
    }
    return best;
}

/* Those from `end` on must be known. */
static void find_cuts(Pager *pager, size_t first, size_t end) {
    for (size_t at = end; at > first; at--) {
        pager->cuts[at - 1] = best_cut(pager, at - 1);
    }
}

/* Exchanges the runs of `size` and `next_size` slabs at `slabs`. Doing it again undoes it. */
static void exchange(Arena *arena, Slab **slabs, size_t size, size_t next_size) {
    Slab held = *slabs[0];
    slabs[0]->penalty = slabs[size]->penalty;
    slabs[0]->space = slabs[size]->space;
    slabs[size]->penalty = held.penalty;
    slabs[size]->space = held.space;
    exchange_runs(arena, slabs, size, next_size, sizeof *slabs);
}

/* The size of the blocks that the figure at `at` may be moved behind: up to the first table, and
 * the asides that cling to it. */
static size_t passable_after(const Galley *galley, size_t at) {
    Slab *const *slabs = galley->slabs.items;
    size_t start = at + slabs[at]->figure_size;
    size_t end = start;
    bool has_table = false;
    for (int passed = 0; passed < MOST_BLOCKS_PASSED && end < galley->slabs.count; passed++) {
        if (has_table && slabs[end]->penalty < PENALTY_STRONG) {
            break;
        }
        end += slabs[end]->passable_size;
        has_table = has_table || slabs[end - 1]->header;
    }
    return end - start;
}

/* If the page at `first` leaves out a figure, tries it with what follows the figure instead. */
static void float_figure(Pager *pager, size_t first) {
    Galley *galley = pager->galley;
    Cut cut = pager->cuts[first];
    size_t at = cut.end;
    double height = cut.load.height;
    while (at < galley->slabs.count && galley->slabs.items[at]->figure_size == 0 &&
           height < galley->page_height) {
        height += galley->slabs.items[at++]->height;
    }
    size_t size = at < galley->slabs.count ? galley->slabs.items[at]->figure_size : 0;
    size_t passed = size > 0 ? passable_after(galley, at) : 0;
    if (passed == 0) {
        return;
    }
    exchange(galley->arena, galley->slabs.items + at, size, passed);
    find_cuts(pager, first, at + size + passed);
    if (pager->cuts[first].cost + FLOAT_COST >= cut.cost) {
        exchange(galley->arena, galley->slabs.items + at, passed, size);
        find_cuts(pager, first, at + size + passed);
    }
}

/* The factor for the spaces that brings the page's last line nearest to its foot. */
static double space_factor(const Galley *galley, Cut cut) {
    double spare = galley->page_height - cut.load.height;
    double stretch = cut.end < galley->slabs.count ? MOST_STRETCH : 0;
    return cut.load.space > 0 ? 1 + fmax(-MOST_SQUEEZE, fmin(stretch, spare / cut.load.space)) : 1;
}

static Page fill_page(Galley *galley, size_t first, Cut cut, size_t number, double top) {
    Page page = {0};
    const Slab *header = galley->slabs.items[first]->header;
    if (header) {
        LIST_PUSH(galley->arena, &page.slabs, arena_copy(galley->arena, header, 1, sizeof *header));
    }
    for (size_t i = first; i < cut.end; i++) {
        LIST_PUSH(galley->arena, &page.slabs, galley->slabs.items[i]);
    }
    double factor = space_factor(galley, cut);
    double shrink = share_of(excess_of(galley, cut.load), cut.load.shrink);
    for (size_t i = 0; i < page.slabs.count; i++) {
        Slab *slab = page.slabs.items[i];
        slab->height -= shrink * slab->shrink;
        slab->page = number;
        slab->top = top + (i > 0 ? factor * slab->space : 0);
        top = slab->top + slab->height;
    }
    return page;
}

Pages paginate(Galley *galley, double top) {
    Pager pager = {galley, ARENA_ARRAY(galley->arena, Cut, galley->slabs.count + 1)};
    find_cuts(&pager, 0, galley->slabs.count);
    Pages pages = {0};
    for (size_t first = 0; first < galley->slabs.count; first = pager.cuts[first].end) {
        float_figure(&pager, first);
        Page page = fill_page(galley, first, pager.cuts[first], pages.count, top);
        LIST_PUSH(galley->arena, &pages, page);
    }
    return pages;
}
