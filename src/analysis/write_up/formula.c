/* One number held against what two others give. */
#include "analysis/write_up/formula.h"

#include <math.h>

#define PERCENT 100.0

static double apply(Formula formula, double a, double b) {
    switch (formula) {
    case FORMULA_RATIO:
        return a / b;
    case FORMULA_RISE:
        return PERCENT * (a / b - 1);
    case FORMULA_FALL:
        return PERCENT * (1 - a / b);
    case FORMULA_SHARE:
        return PERCENT * a / b;
    default:
        return a - b;
    }
}

static bool suits(Formula formula, const Numeral *numeral, const Operand *a, const Operand *b) {
    Dimension dimension = unit_dimension(numeral->unit);
    if (a->ruling->datum->measure->metric_index != b->ruling->datum->measure->metric_index) {
        return false;
    }
    if (formula == FORMULA_DIFFERENCE) {
        return a->numeral->unit == b->numeral->unit &&
               (!numeral->unit || numeral->unit == a->numeral->unit);
    }
    return !numeral->unit ||
           dimension == (formula == FORMULA_RATIO ? DIMENSION_FACTOR : DIMENSION_SHARE);
}

/* An author may have worked from the rounded numbers. */
Ruling formula_derive(Formula formula, const Numeral *numeral, const Operand *a, const Operand *b) {
    if (!a->ruling || !b->ruling || !suits(formula, numeral, a, b)) {
        return (Ruling){0};
    }
    Ruling ruling = {.ground = GROUND_RATIO,
                     .datum = a->ruling->datum,
                     .base = b->ruling->datum,
                     .formula = formula};
    bool is_in_text_unit =
        formula == FORMULA_DIFFERENCE || ruling.datum->measure->unit != ruling.base->measure->unit;
    ruling.expected = is_in_text_unit ? apply(formula, a->ruling->expected, b->ruling->expected)
                                      : apply(formula, ruling.datum->number, ruling.base->number);
    if (!isfinite(ruling.expected)) {
        return (Ruling){0};
    }
    ruling.closeness = closeness_of(numeral, ruling.expected);
    double written = apply(formula, a->numeral->amounts[0].value, b->numeral->amounts[0].value);
    if (!closeness_supports(ruling.closeness) && a->ruling->verdict == QUOTE_SUPPORTED &&
        b->ruling->verdict == QUOTE_SUPPORTED && closeness_of(numeral, written) >= CLOSENESS_CUT) {
        ruling.closeness = CLOSENESS_COARSE;
    }
    ruling.verdict = closeness_supports(ruling.closeness) ? QUOTE_SUPPORTED : QUOTE_UNTRACED;
    return ruling;
}

Operand operand_of(const Solver *solver, const Numeral *numeral) {
    const Ruling *ruling = numeral ? &solver->rulings[numeral->index] : NULL;
    bool is_traced = ruling && ruling->verdict != QUOTE_UNTRACED && !ruling->base;
    return (Operand){numeral, is_traced ? ruling : NULL};
}
