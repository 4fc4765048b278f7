/* The verdicts on a table's cells, once its rows and columns are solved. */
#include "analysis/write_up/grid.h"

#include <math.h>
#include <string.h>

enum {
    PASSES = 4, /* a table may hold several, side by side */
    MOST_CANDIDATES = 4000,
    MOST_CANDIDATES_OF_TABLE = 2 * 1000 * 1000
};

/* All in bits. */
#define NAMED_WEIGHT 2.0
#define CONFLICT_WEIGHT 5.0
#define LEAST_WEIGHT 0.5
#define LIKELY_SURPLUS 2.0
#define LONE_SURPLUS 6.0
#define FIRM_SURPLUS 4.0
#define SURE_SURPLUS 9.0

static double weight_of(const Solver *solver, const Numeral *numeral, const Gist *wider,
                        const Match *match) {
    const Datum *datum = match->datum;
    Fit fit = measure_fit(datum->measure, numeral->scopes[SCOPE_CLAUSE]);
    bool is_named = fit.names_metric || measure_fit(datum->measure, wider).names_metric;
    double names = (double)naming_count(&solver->naming, datum->subject);
    double weight =
        numeral_bits(numeral, match->closeness) + match_preference(match) +
        NAMED_WEIGHT * (is_named + fit.names_stat + fmin(names, 3) / 2 - fit.is_loose / 2.0);
    return fmax(weight - (fit.conflicts ? CONFLICT_WEIGHT : 0), LEAST_WEIGHT);
}

static GridCell *cell_of(Solver *solver, Arena *arena, const Numeral *numeral, size_t most) {
    GridCell *cell = ARENA_NEW(arena, GridCell);
    cell->numeral = numeral;
    Arena *scratch = arena_child(arena);
    Gist wider = words_for_measure(scratch, numeral);
    MatchList matches = matches_of(scratch, solver->evidence, numeral, most);
    naming_read(&solver->naming, numeral->scopes[SCOPE_CLAUSE]);
    cell->candidates.items = ARENA_ARRAY(arena, Candidate, matches.count);
    for (size_t i = 0; i < matches.count; i++) {
        const Match *match = &matches.items[i];
        cell->candidates.items[cell->candidates.count++] =
            (Candidate){match->datum, weight_of(solver, numeral, &wider, match), {0}};
    }
    arena_release(scratch);
    return cell;
}

static size_t place_of(const Grid *grid, const GridCell *cell, Axis axis) {
    Side side = grid->layout >> axis & 1 ? SIDE_ROW : SIDE_COLUMN;
    return datum_place(cell->lines[side]->choice->datum, axis);
}

static Match pointed_match(const Grid *grid, const GridCell *cell) {
    if (!cell->lines[SIDE_ROW]->choice || !cell->lines[SIDE_COLUMN]->choice) {
        return (Match){0};
    }
    size_t places[AXIS_COUNT];
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        places[axis] = place_of(grid, cell, axis);
    }
    const SubjectList *subjects = &grid->evidence->subjects;
    for (size_t i = 0; i < subjects->count; i++) {
        if (memcmp(subjects->items[i]->places, places, sizeof subjects->items[i]->places) == 0) {
            return subject_match(subjects->items[i], places[AXIS_METRIC], places[AXIS_STAT],
                                 cell->numeral);
        }
    }
    return (Match){0};
}

static bool is_matched(const GridCell *cell) {
    return cell->match.datum && closeness_supports(cell->match.closeness);
}

static void weigh_words(Solver *solver, const Grid *grid, GridCell *cell) {
    const Datum *datum = cell->match.datum;
    const Gist *words = cell->numeral->scopes[SCOPE_CLAUSE];
    Fit fit = measure_fit(datum->measure, words);
    unsigned named = (unsigned)fit.names_metric << AXIS_METRIC |
                     (unsigned)(fit.names_stat || !datum->measure->stat) << AXIS_STAT;
    naming_read(&solver->naming, words);
    double peers = bits_to_choose((double)naming_peers(&solver->naming, datum->subject));
    for (Side side = 0; side < SIDE_COUNT; side++) {
        unsigned axes = grid_axes(grid, side) & ~named;
        cell->open_bits[side] = fmin(axes_bits(grid->evidence, axes & AXES_OF_SUBJECT), peers) +
                                axes_bits(grid->evidence, axes & ~(unsigned)AXES_OF_SUBJECT);
    }
}

/* In the second count, a match is worth nothing if the crossing line may be chance. */
static void count_line(GridLine *line, bool is_second) {
    double bits = 0;
    double open_bits = INFINITY;
    line->matched = 0;
    for (size_t i = 0; i < line->cells.count; i++) {
        const GridCell *cell = line->cells.items[i];
        if (is_matched(cell) && (!is_second || cell->lines[!line->side]->is_likely)) {
            line->matched++;
            bits += numeral_bits(cell->numeral, cell->match.closeness);
            open_bits = fmin(open_bits, cell->open_bits[line->side]);
        }
    }
    line->surplus = bits - open_bits;
    line->is_named = open_bits == 0;
}

static bool beats_chance(const GridLine *line) {
    return line->surplus >= (line->matched > 1 || line->is_named ? LIKELY_SURPLUS : LONE_SURPLUS);
}

/* Most of a run's figures must agree, or it may be another run. A statistic needs only be sure. */
static void judge_line(const Grid *grid, GridLine *line) {
    for (size_t i = 0; i < line->cells.count; i++) {
        const GridCell *cell = line->cells.items[i];
        const GridLine *across = cell->lines[!line->side];
        bool is_due = across->matched > 1 || across->matched * 2 >= across->cells.count;
        line->expected += across->is_likely && (is_matched(cell) || is_due);
    }
    bool is_of_runs = axes_bits(grid->evidence, grid_axes(grid, line->side) & AXES_OF_SUBJECT) > 0;
    bool is_sure = !is_of_runs && line->matched > 1 && line->surplus >= SURE_SURPLUS;
    line->is_sound = beats_chance(line) && (line->matched * 2 >= line->expected || is_sure);
}

static void judge_lines(Arena *arena, const Grid *grid) {
    LIST(GridLine *) lines = {0};
    for (Side side = 0; side < SIDE_COUNT; side++) {
        for (size_t i = 0; i < grid->lines[side].count; i++) {
            GridLine *line = grid->lines[side].items[i];
            count_line(line, false);
            line->is_likely = beats_chance(line);
            LIST_PUSH(arena, &lines, line);
        }
    }
    for (size_t i = 0; i < lines.count; i++) {
        count_line(lines.items[i], true);
    }
    for (size_t i = 0; i < lines.count; i++) {
        judge_line(grid, lines.items[i]);
    }
}

static bool can_blame(const GridLine *line) {
    bool is_firm =
        line->matched > 1 && line->matched * 2 > line->expected && line->surplus >= FIRM_SURPLUS;
    return !line->is_ambiguous && (is_firm || line->is_named || line->surplus >= SURE_SURPLUS);
}

/* Where no unit is written, the other cells of its metric show which is meant. 0 if they do not. */
static double scale_of_line(const Grid *grid, const GridCell *cell) {
    enum {
        MOST_ASKED = 16
    };
    const GridLine *line = cell->lines[grid->layout >> AXIS_METRIC & 1 ? SIDE_ROW : SIDE_COLUMN];
    double scale = 0;
    size_t count = 0;
    for (size_t i = 0; i < line->cells.count && i < MOST_ASKED; i++) {
        const GridCell *other = line->cells.items[i];
        if (other == cell || !is_matched(other) || other->numeral->unit ||
            other->match.datum->number == 0 ||
            other->match.datum->measure->unit != cell->match.datum->measure->unit) {
            continue;
        }
        if (count++ > 0 && other->match.scale != scale) {
            return 0;
        }
        scale = other->match.scale;
    }
    return count > 1 ? scale : 0;
}

/* Words that the files do not know may be anything, so they overrule no pattern. */
static bool words_object(Solver *solver, const Numeral *numeral, const Datum *datum) {
    const Gist *words = numeral->scopes[SCOPE_CLAUSE];
    naming_read(&solver->naming, words);
    return measure_fit(datum->measure, words).conflicts ||
           (naming_rejects(&solver->naming, datum->subject) &&
            !has_strange_words(solver->evidence, words));
}

static Ruling rule_on(Solver *solver, const Grid *grid, const GridCell *cell) {
    const Numeral *numeral = cell->numeral;
    const GridLine *row = cell->lines[SIDE_ROW];
    const GridLine *column = cell->lines[SIDE_COLUMN];
    Match match = cell->match;
    if (!match.datum || numeral_is_limit(numeral) || !row->is_sound || !column->is_sound ||
        row->matched + column->matched <= (size_t)2 * is_matched(cell)) {
        return (Ruling){0};
    }
    if (words_object(solver, numeral, match.datum)) {
        return (Ruling){.mistaken = is_matched(cell) ? match.datum : NULL};
    }
    double scale = numeral->unit ? 0 : scale_of_line(grid, cell);
    if (scale != 0 && scale != match.scale) {
        match = (Match){match.datum, scale, closeness_of(numeral, match.datum->number * scale)};
    }
    if (closeness_supports(match.closeness)) {
        return ruling_of(&match, QUOTE_SUPPORTED, GROUND_TABLE);
    }
    bool is_wrong = match.closeness == CLOSENESS_FAR && !numeral->is_bound && !cell->has_rival &&
                    can_blame(row) && can_blame(column) &&
                    (is_matched(cell) || !is_excused(solver, numeral, match.datum));
    return is_wrong ? ruling_of(&match, QUOTE_CONTRADICTED, GROUND_TABLE)
                    : ruling_of(&match, QUOTE_UNTRACED, GROUND_DOUBT);
}

/* Returns whether it ruled on any cell. */
static bool solve_open_cells(Solver *solver, Arena *scratch, const PostTable *table) {
    size_t share = MOST_CANDIDATES_OF_TABLE / table->cells.count;
    GridCells cells = {0};
    for (size_t i = 0; i < table->cells.count; i++) {
        const Numeral *numeral = table->cells.items[i];
        const Ruling *ruling = &solver->rulings[numeral->index];
        if (ruling->ground == GROUND_NONE && !ruling->mistaken) {
            size_t most = share < MOST_CANDIDATES ? share : MOST_CANDIDATES;
            GridCell *cell = cell_of(solver, scratch, numeral, most);
            LIST_PUSH(scratch, &cells, cell);
        }
    }
    Grid grid = grid_solve(scratch, solver->evidence, cells);
    for (size_t i = 0; i < cells.count; i++) {
        cells.items[i]->match = pointed_match(&grid, cells.items[i]);
        if (is_matched(cells.items[i])) {
            weigh_words(solver, &grid, cells.items[i]);
        }
    }
    judge_lines(scratch, &grid);
    bool has_ruled = false;
    for (size_t i = 0; i < cells.count; i++) {
        Ruling ruling = rule_on(solver, &grid, cells.items[i]);
        solver->rulings[cells.items[i]->numeral->index] = ruling;
        has_ruled |= ruling.ground != GROUND_NONE;
    }
    return has_ruled;
}

void solve_table(Solver *solver, const PostTable *table) {
    bool goes_on = table->cells.count > 0;
    for (int pass = 0; goes_on && pass < PASSES; pass++) {
        Arena *scratch = arena_child(solver->arena);
        goes_on = solve_open_cells(solver, scratch, table);
        arena_release(scratch);
    }
}
