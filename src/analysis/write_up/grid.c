/* Finding a table's layout, and what each of its rows and columns stands for. */
#include "analysis/write_up/grid.h"

#include <math.h>

enum {
    SWEEPS = 4,
    SAMPLE_ROWS = 6, /* layouts are tried on a corner of the table */
    SAMPLE_ROW_CELLS = 10,
    SAMPLE_CANDIDATES = 400
};

#define RIVAL_BITS 3.0
#define TIE_BITS 1.5
#define UNUSUAL_LAYOUT_BITS 6.0

/* The votes of one line's cells for one key. A cell votes once, with its best candidate. */
typedef struct Tally {
    const Candidate *candidate;
    double votes;
    const GridCell *last_cell;
    double last_weight;
    size_t poll; /* an entry of an earlier poll is free */
} Tally;

typedef struct Ballot {
    Tally *tallies;
    size_t mask;
    size_t poll;
} Ballot;

unsigned grid_axes(const Grid *grid, Side side) {
    return side == SIDE_ROW ? grid->layout : ALL_AXES & ~grid->layout;
}

double axes_bits(const Evidence *evidence, unsigned axes) {
    double subjects = 1;
    double measures = 1;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        double size = axes >> axis & 1 ? (double)evidence->axis_sizes[axis] : 1;
        *(axis < SUBJECT_AXIS_COUNT ? &subjects : &measures) *= size;
    }
    return bits_to_choose(fmin(subjects, (double)evidence->subjects.count) *
                          fmin(measures, (double)evidence->measures.count));
}

static uint64_t key_of(const Datum *datum, unsigned axes) {
    static const uint64_t GOLDEN = 0x9E3779B97F4A7C15U;
    uint64_t key = 0;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        if (axes >> axis & 1) {
            key = (key + datum_place(datum, axis) + 1) * GOLDEN;
            key ^= key >> 32;
        }
    }
    return key;
}

static Ballot ballot_for(Arena *arena, GridCells cells) {
    size_t count = 0;
    for (size_t i = 0; i < cells.count; i++) {
        count += cells.items[i]->candidates.count;
    }
    size_t size = 2;
    while (size < count + count / 2 + 1) {
        size *= 2;
    }
    return (Ballot){ARENA_ARRAY(arena, Tally, size), size - 1, 0};
}

static Tally *tally_of(Ballot *ballot, const Candidate *candidate, Side side) {
    for (size_t at = (size_t)candidate->keys[side];; at++) {
        Tally *tally = &ballot->tallies[at & ballot->mask];
        if (tally->poll != ballot->poll) {
            *tally = (Tally){.candidate = candidate, .poll = ballot->poll};
        }
        if (tally->candidate->keys[side] == candidate->keys[side]) {
            return tally;
        }
    }
}

static bool fits_across(const GridCell *cell, const Candidate *candidate, Side side) {
    const Candidate *across = cell->lines[!side]->choice;
    return across && across->keys[!side] == candidate->keys[!side];
}

/* Unless it is the first, a poll counts only what fits the crossing lines. */
static void poll(Ballot *ballot, GridLine *line, bool is_first) {
    ballot->poll++;
    line->choice = NULL;
    line->votes = 0;
    for (size_t i = 0; i < line->cells.count; i++) {
        const GridCell *cell = line->cells.items[i];
        for (size_t k = 0; k < cell->candidates.count; k++) {
            const Candidate *candidate = &cell->candidates.items[k];
            if (!is_first && !fits_across(cell, candidate, line->side)) {
                continue;
            }
            Tally *tally = tally_of(ballot, candidate, line->side);
            double counted = tally->last_cell == cell ? tally->last_weight : 0;
            tally->last_cell = cell;
            tally->last_weight = fmax(counted, candidate->weight);
            tally->votes += tally->last_weight - counted;
            if (tally->votes > line->votes) {
                line->votes = tally->votes;
                line->choice = tally->candidate;
            }
        }
    }
}

/* The bits that the table's digits give, less those that its lines' places cost. */
static double settle(Grid *grid, Ballot *ballot, Side first) {
    Side side = first;
    double score = 0;
    for (int sweep = 0; sweep < SWEEPS; sweep++, side = (Side)!side) {
        double cost = axes_bits(grid->evidence, grid_axes(grid, side));
        bool is_last = sweep == SWEEPS - 1;
        for (size_t i = 0; i < grid->lines[side].count; i++) {
            GridLine *line = grid->lines[side].items[i];
            poll(ballot, line, sweep == 0);
            score += is_last ? fmax(line->votes - cost, 0) : 0;
            score -= sweep == SWEEPS - 2 ? fmin(line->votes, cost) : 0;
        }
    }
    return score;
}

/* The numbers of one cell, as in "12 / 48", are apart on the side that has the statistics. */
static size_t line_number(const Grid *grid, const Numeral *numeral, Side side) {
    size_t slot = grid_axes(grid, side) >> AXIS_STAT & 1 ? numeral->slot : 0;
    return (side == SIDE_ROW ? numeral->row : numeral->column) * MOST_CELL_NUMERALS + slot;
}

static void make_lines(Arena *arena, Grid *grid, Side side) {
    size_t count = 0;
    for (size_t i = 0; i < grid->cells.count; i++) {
        size_t number = line_number(grid, grid->cells.items[i]->numeral, side);
        count = number >= count ? number + 1 : count;
    }
    GridLine **by_number = ARENA_ARRAY(arena, GridLine *, count);
    for (size_t i = 0; i < grid->cells.count; i++) {
        GridCell *cell = grid->cells.items[i];
        GridLine **line = &by_number[line_number(grid, cell->numeral, side)];
        if (!*line) {
            *line = ARENA_NEW(arena, GridLine);
            (*line)->side = side;
            LIST_PUSH(arena, &grid->lines[side], *line);
        }
        cell->lines[side] = *line;
        LIST_PUSH(arena, &(*line)->cells, cell);
        for (size_t k = 0; k < cell->candidates.count; k++) {
            Candidate *candidate = &cell->candidates.items[k];
            candidate->keys[side] = key_of(candidate->datum, grid_axes(grid, side));
        }
    }
}

/* Either side may have the first word, so both are tried. Returns the better score. */
static double lay_out(Arena *arena, Grid *grid, Ballot *ballot) {
    make_lines(arena, grid, SIDE_ROW);
    make_lines(arena, grid, SIDE_COLUMN);
    double from_columns = settle(grid, ballot, SIDE_COLUMN);
    double from_rows = settle(grid, ballot, SIDE_ROW);
    return from_rows >= from_columns ? from_rows : settle(grid, ballot, SIDE_COLUMN);
}

static GridCells sample_of(Arena *arena, GridCells cells) {
    GridCells sample = {0};
    size_t rows = 0;
    size_t in_row = 0;
    for (size_t i = 0; i < cells.count; i++) {
        GridCell *cell = cells.items[i];
        if (cell->candidates.count == 0 || cell->candidates.count > SAMPLE_CANDIDATES) {
            continue;
        }
        bool starts_row =
            sample.count == 0 || sample.items[sample.count - 1]->numeral->row != cell->numeral->row;
        in_row = starts_row ? 1 : in_row + 1;
        rows += starts_row && in_row == 1;
        if (sample.count >= (size_t)SAMPLE_ROWS * SAMPLE_ROW_CELLS && rows > SAMPLE_ROWS) {
            break;
        }
        if (in_row <= SAMPLE_ROW_CELLS) {
            LIST_PUSH(arena, &sample, cell);
        }
    }
    return sample;
}

static unsigned varying_axes(const Evidence *evidence) {
    unsigned axes = 0;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        axes |= (unsigned)(evidence->axis_sizes[axis] > 1) << axis;
    }
    return axes;
}

/* A run to a row, or a run to a column, is taken unless another layout explains clearly more. */
static Layout best_layout(Arena *arena, const Evidence *evidence, GridCells cells) {
    Arena *scratch = arena_child(arena);
    GridCells sample = sample_of(scratch, cells);
    Ballot ballot = ballot_for(scratch, sample);
    unsigned varying = varying_axes(evidence);
    Layout best = AXES_OF_SUBJECT;
    double best_score = -INFINITY;
    for (unsigned turned = 0; turned <= ALL_AXES; turned++) {
        if (turned & ~varying) {
            continue;
        }
        Grid grid = {evidence, AXES_OF_SUBJECT ^ turned, sample, {{0}}};
        bool is_usual = turned == 0 || turned == varying;
        double score = lay_out(scratch, &grid, &ballot) - (is_usual ? 0 : UNUSUAL_LAYOUT_BITS);
        if (score > best_score) {
            best_score = score;
            best = grid.layout;
        }
    }
    arena_release(scratch);
    return best;
}

static void find_rivals(const Grid *grid, Ballot *ballot, GridLine *line) {
    const Candidate *choice = line->choice;
    poll(ballot, line, false);
    line->choice = choice;
    unsigned of_run = grid_axes(grid, line->side) & AXES_OF_SUBJECT & ~(1U << AXIS_REPEAT);
    for (size_t i = 0; choice && i < line->cells.count; i++) {
        GridCell *cell = line->cells.items[i];
        for (size_t k = 0; k < cell->candidates.count; k++) {
            const Candidate *other = &cell->candidates.items[k];
            if (!fits_across(cell, other, line->side) ||
                other->keys[line->side] == choice->keys[line->side]) {
                continue;
            }
            double lead = line->votes - tally_of(ballot, other, line->side)->votes;
            cell->has_rival |= lead < RIVAL_BITS;
            line->is_ambiguous |=
                lead < TIE_BITS && key_of(other->datum, of_run) != key_of(choice->datum, of_run);
        }
    }
}

Grid grid_solve(Arena *arena, const Evidence *evidence, GridCells cells) {
    Grid grid = {evidence, best_layout(arena, evidence, cells), cells, {{0}}};
    Ballot ballot = ballot_for(arena, cells);
    lay_out(arena, &grid, &ballot);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        for (size_t i = 0; i < grid.lines[side].count; i++) {
            find_rivals(&grid, &ballot, grid.lines[side].items[i]);
        }
    }
    return grid;
}
