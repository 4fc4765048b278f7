/* A ratio or a change in a sentence: of its neighbours, or of quoted figures of its metric. */
#include "analysis/write_up/formula.h"

enum {
    MOST_OPERANDS = 48 /* of one measure */
};

typedef LIST(Operand) OperandList;

typedef struct Hunt {
    const Numeral *numeral;
    Ruling best;
    double tried;
} Hunt;

static bool differ_in_one_way(const Subject *a, const Subject *b) {
    size_t ways = a->places[AXIS_MODEL] != b->places[AXIS_MODEL] ||
                  a->places[AXIS_SYSTEM] != b->places[AXIS_SYSTEM];
    ways += a->places[AXIS_WORKLOAD] != b->places[AXIS_WORKLOAD];
    ways += a->places[AXIS_LOAD] != b->places[AXIS_LOAD];
    return ways == 1;
}

static void try_pairs(Hunt *hunt, const OperandList *operands, bool are_neighbours) {
    Formula formula =
        unit_dimension(hunt->numeral->unit) == DIMENSION_FACTOR ? FORMULA_RATIO : FORMULA_RISE;
    for (size_t i = 0; i < operands->count * operands->count; i++) {
        const Operand *a = &operands->items[i / operands->count];
        const Operand *b = &operands->items[i % operands->count];
        if (a == b || !(are_neighbours ||
                        differ_in_one_way(a->ruling->datum->subject, b->ruling->datum->subject))) {
            continue;
        }
        Ruling ruling = formula_derive(formula, hunt->numeral, a, b);
        hunt->tried += ruling.datum != NULL;
        if (ruling.verdict == QUOTE_SUPPORTED && ruling.closeness > hunt->best.closeness) {
            hunt->best = ruling;
        }
    }
}

static void add_operand(const Solver *solver, OperandList *list, const Numeral *numeral) {
    const Datum *datum = solver_quoted(solver, numeral);
    for (size_t i = 0; datum && i < list->count; i++) {
        datum = list->items[i].ruling->datum == datum ? NULL : datum;
    }
    if (datum && list->count < MOST_OPERANDS) {
        LIST_PUSH(solver->arena, list, operand_of(solver, numeral));
    }
}

static bool is_sure(const Hunt *hunt) {
    return hunt->best.datum && numeral_bits(hunt->numeral, hunt->best.closeness) >=
                                   bits_to_choose(hunt->tried) + DERIVED_SURE_BITS;
}

static Hunt hunt_nearby(const Solver *solver, const Numeral *numeral) {
    Hunt hunt = {.numeral = numeral};
    OperandList operands = {0};
    for (size_t i = 0; i < numeral->across->count && i < MOST_OPERANDS; i++) {
        add_operand(solver, &operands, numeral->across->items[i]);
    }
    try_pairs(&hunt, &operands, true);
    return hunt;
}

static Hunt hunt_by_name(const Solver *solver, const Numeral *numeral,
                         const OperandList *by_measure) {
    Hunt hunt = {.numeral = numeral};
    Gist words = *numeral->scopes[SCOPE_CLAUSE];
    if (!(words.topics & (TOPICS_OF_METRIC | TOPICS_OF_SIDE))) {
        words = words_for_measure(solver->arena, numeral);
    }
    for (size_t i = 0; i < solver->evidence->measures.count; i++) {
        Fit fit = by_measure[i].count > 1 ? measure_fit(solver->evidence->measures.items[i], &words)
                                          : (Fit){0};
        if (fit.names_metric && !fit.conflicts) {
            try_pairs(&hunt, &by_measure[i], false);
        }
    }
    return hunt;
}

typedef LIST(const Ruling *) RulingList;

/* A table has the same change already, which also shows which way round it is meant. */
static Hunt hunt_in_tables(const Solver *solver, const Numeral *numeral,
                           const RulingList *derived) {
    Hunt hunt = {.numeral = numeral};
    Gist words = words_for_measure(solver->arena, numeral);
    bool is_factor = unit_dimension(numeral->unit) == DIMENSION_FACTOR;
    for (size_t i = 0; i < derived->count && i < (size_t)MOST_OPERANDS * MOST_OPERANDS; i++) {
        Ruling ruling = *derived->items[i];
        Fit fit = measure_fit(ruling.datum->measure, &words);
        if (!fit.names_metric || fit.conflicts || is_factor != (ruling.formula == FORMULA_RATIO)) {
            continue;
        }
        hunt.tried++;
        ruling.closeness = closeness_of(numeral, ruling.expected);
        if (closeness_supports(ruling.closeness) && ruling.closeness > hunt.best.closeness) {
            hunt.best = ruling;
        }
    }
    return hunt;
}

void support_ratios(Solver *solver) {
    RulingList derived = {0};
    const NumeralList *numerals = &solver->post->numerals;
    OperandList *by_measure =
        ARENA_ARRAY(solver->arena, OperandList, solver->evidence->measures.count);
    for (size_t i = 0; i < numerals->count; i++) {
        const Datum *datum = solver_quoted(solver, numerals->items[i]);
        if (datum) {
            add_operand(solver, &by_measure[datum->measure->index], numerals->items[i]);
        } else if (solver->rulings[i].verdict == QUOTE_SUPPORTED &&
                   solver->rulings[i].formula != FORMULA_DIFFERENCE) {
            LIST_PUSH(solver->arena, &derived, &solver->rulings[i]);
        }
    }
    for (size_t i = 0; i < numerals->count; i++) {
        const Numeral *numeral = numerals->items[i];
        Dimension dimension = unit_dimension(numeral->unit);
        if (solver->rulings[i].ground != GROUND_NONE ||
            (dimension != DIMENSION_SHARE && dimension != DIMENSION_FACTOR)) {
            continue;
        }
        Hunt hunt = hunt_in_tables(solver, numeral, &derived);
        hunt = is_sure(&hunt) ? hunt : hunt_nearby(solver, numeral);
        hunt = is_sure(&hunt) ? hunt : hunt_by_name(solver, numeral, by_measure);
        if (is_sure(&hunt)) {
            solver->rulings[i] = hunt.best;
        }
    }
}
