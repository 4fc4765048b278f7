/* A table solved as a whole. A layout gives each axis to the rows or to the columns. Each row and
 * each column then takes the places on its axes that most of its cells agree on. */
#ifndef ANALYSIS_WRITE_UP_GRID_H
#define ANALYSIS_WRITE_UP_GRID_H

#include "analysis/write_up/solver.h"

typedef enum Side {
    SIDE_ROW,
    SIDE_COLUMN,
    SIDE_COUNT
} Side;

/* A bit for each axis that the rows have. The columns have the others. */
typedef unsigned Layout;

enum {
    AXES_OF_SUBJECT = (1 << SUBJECT_AXIS_COUNT) - 1,
    ALL_AXES = (1 << AXIS_COUNT) - 1
};

/* A datum that has a cell's digits. */
typedef struct Candidate {
    const Datum *datum;
    double weight; /* in bits */
    uint64_t keys[SIDE_COUNT];
} Candidate;

typedef struct GridLine GridLine;

typedef struct GridCell {
    const Numeral *numeral;
    LIST(Candidate) candidates;
    GridLine *lines[SIDE_COUNT];
    bool has_rival; /* one of its lines could almost as well be read so that it is right */
    /* For the verdict. */
    Match match; /* with the figure that its lines point to; its datum may be NULL */
    double open_bits[SIDE_COUNT]; /* how much of that figure its words leave to be guessed */
} GridCell;

typedef LIST(GridCell *) GridCells;

struct GridLine {
    Side side;
    GridCells cells;
    const Candidate *choice; /* has the line's places; NULL while there are none */
    double votes;
    bool is_ambiguous; /* another run fits it as well */
    /* For the verdict. */
    size_t matched;
    size_t expected; /* the cells that should have matched */
    double surplus;  /* the bits of its matches, less those that it took to choose its places */
    bool is_named;
    bool is_likely;
    bool is_sound;
};

typedef struct Grid {
    const Evidence *evidence;
    Layout layout;
    GridCells cells;
    LIST(GridLine *) lines[SIDE_COUNT];
} Grid;

/* The cells have their candidates. */
Grid grid_solve(Arena *arena, const Evidence *evidence, GridCells cells);

unsigned grid_axes(const Grid *grid, Side side);

/* The bits that it takes to choose places on these axes. */
double axes_bits(const Evidence *evidence, unsigned axes);

#endif
