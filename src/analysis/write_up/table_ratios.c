/* Columns and rows that follow from others. One recipe goes for a whole one. */
#include "analysis/write_up/formula.h"

#define FIRM_BITS 8.0

enum {
    MOST_LINES = 24 /* that a cell's operands are looked for in */
};

typedef struct Sheet {
    Solver *solver;
    const Numeral **cells; /* by row and column: the first number of each, or NULL */
    size_t width;
    size_t lane_count; /* the columns; if it is turned, the rows */
    size_t length;
    bool is_turned;
} Sheet;

typedef struct Recipe {
    Formula formula;
    size_t lane;       /* of the first operand, which is level with the result */
    size_t other_lane; /* of the second */
    size_t other_at;   /* along that lane; `length` for level, and one more for the one before */
    bool is_swapped;
} Recipe;

typedef struct Trial {
    Recipe recipe;
    size_t matched;
    size_t due;
    double bits;
} Trial;

static const Numeral *sheet_cell(const Sheet *sheet, size_t lane, size_t at) {
    if (at >= sheet->length) {
        return NULL;
    }
    return sheet->cells[sheet->is_turned ? lane * sheet->width + at : at * sheet->width + lane];
}

static Ruling follow(const Sheet *sheet, const Recipe *recipe, size_t lane, size_t at) {
    const Numeral *numeral = sheet_cell(sheet, lane, at);
    if (!numeral || sheet->solver->rulings[numeral->index].ground != GROUND_NONE) {
        return (Ruling){0};
    }
    size_t other_at = recipe->other_at < sheet->length ? recipe->other_at
                                                       : at - (recipe->other_at - sheet->length);
    Operand a = operand_of(sheet->solver, sheet_cell(sheet, recipe->lane, at));
    Operand b = operand_of(sheet->solver, sheet_cell(sheet, recipe->other_lane, other_at));
    return recipe->is_swapped ? formula_derive(recipe->formula, numeral, &b, &a)
                              : formula_derive(recipe->formula, numeral, &a, &b);
}

static void try_recipe(const Sheet *sheet, size_t lane, Recipe recipe, Trial *best, double *tried) {
    for (size_t i = 0; i < (size_t)2 * FORMULA_COUNT; i++) {
        Trial trial = {.recipe = recipe};
        trial.recipe.formula = (Formula)(i / 2);
        trial.recipe.is_swapped = i % 2;
        for (size_t at = 0; at < sheet->length && at < MOST_LINES; at++) {
            Ruling ruling = follow(sheet, &trial.recipe, lane, at);
            bool counts = ruling.datum && ruling.datum != ruling.base;
            trial.due += counts;
            if (counts && ruling.verdict == QUOTE_SUPPORTED) {
                trial.matched++;
                trial.bits += numeral_bits(sheet_cell(sheet, lane, at), ruling.closeness);
            }
        }
        *tried += trial.due > 0;
        *best = trial.bits > best->bits ? trial : *best;
    }
}

static Trial best_recipe(const Sheet *sheet, size_t lane) {
    Trial best = {0};
    double tried = 0;
    size_t first = lane > MOST_LINES / 2 ? lane - MOST_LINES / 2 : 0;
    size_t last = first + MOST_LINES < sheet->lane_count ? first + MOST_LINES : sheet->lane_count;
    for (size_t from = first; from < last; from++) {
        for (size_t other = first; other < from; other++) {
            try_recipe(sheet, lane, (Recipe){0, from, other, sheet->length, false}, &best, &tried);
        }
        for (size_t at = 0; at < sheet->length && at < MOST_LINES; at++) {
            try_recipe(sheet, lane, (Recipe){0, from, from, at, false}, &best, &tried);
        }
        try_recipe(sheet, lane, (Recipe){0, from, from, sheet->length + 1, false}, &best, &tried);
    }
    best.bits -= bits_to_choose(tried);
    return best;
}

static bool is_mostly_open(const Sheet *sheet, size_t lane) {
    size_t open = 0;
    size_t ruled = 0;
    for (size_t at = 0; at < sheet->length; at++) {
        const Numeral *numeral = sheet_cell(sheet, lane, at);
        bool is_open = numeral && sheet->solver->rulings[numeral->index].ground == GROUND_NONE;
        open += is_open;
        ruled += numeral && !is_open;
    }
    return open > 0 && open >= ruled;
}

static void solve_lane(const Sheet *sheet, size_t lane) {
    Trial best = best_recipe(sheet, lane);
    if (best.bits < DERIVED_SURE_BITS || best.matched * 2 < best.due) {
        return;
    }
    bool can_blame = best.matched > 1 && best.matched * 2 > best.due && best.bits >= FIRM_BITS;
    for (size_t at = 0; at < sheet->length; at++) {
        Ruling ruling = follow(sheet, &best.recipe, lane, at);
        if (!ruling.datum) {
            continue;
        }
        /* People turn a ratio round, so that better is more. */
        Recipe swapped = best.recipe;
        swapped.is_swapped = !swapped.is_swapped;
        Ruling turned = follow(sheet, &swapped, lane, at);
        const Numeral *numeral = sheet_cell(sheet, lane, at);
        if (ruling.verdict == QUOTE_UNTRACED && turned.verdict == QUOTE_SUPPORTED) {
            ruling = turned;
        } else if (can_blame && ruling.closeness == CLOSENESS_FAR && !numeral->is_bound &&
                   closeness_of(numeral, -ruling.expected) == CLOSENESS_FAR) {
            ruling.verdict = QUOTE_CONTRADICTED;
        }
        if (ruling.verdict != QUOTE_UNTRACED) {
            sheet->solver->rulings[numeral->index] = ruling;
        }
    }
}

void solve_table_ratios(Solver *solver, const PostTable *table) {
    Arena *scratch = arena_child(solver->arena);
    Sheet sheet = {.solver = solver, .width = table->column_count};
    sheet.cells = ARENA_ARRAY(scratch, const Numeral *, table->row_count * table->column_count);
    bool has_operands = false;
    for (size_t i = table->cells.count; i-- > 0;) {
        const Numeral *numeral = table->cells.items[i];
        sheet.cells[numeral->row * sheet.width + numeral->column] = numeral;
        has_operands |= solver_quoted(solver, numeral) != NULL;
    }
    for (int turn = 0; has_operands && turn < 2; turn++) {
        sheet.is_turned = turn;
        sheet.lane_count = turn ? table->row_count : table->column_count;
        sheet.length = turn ? table->column_count : table->row_count;
        for (size_t lane = 0; lane < sheet.lane_count; lane++) {
            if (is_mostly_open(&sheet, lane)) {
                solve_lane(&sheet, lane);
            }
        }
    }
    arena_release(scratch);
}
