/* Numbers that follow from two others: ratios, changes in per cent, and differences. */
#ifndef ANALYSIS_WRITE_UP_FORMULA_H
#define ANALYSIS_WRITE_UP_FORMULA_H

#include "analysis/write_up/solver.h"

/* The bits by which a match must beat the number of ways that were tried. */
#define DERIVED_SURE_BITS 3.0

/* A number of the write-up. Its ruling is NULL unless it quotes a figure, rightly or not. */
typedef struct Operand {
    const Numeral *numeral;
    const Ruling *ruling;
} Operand;

/* `numeral` may be NULL. */
Operand operand_of(const Solver *solver, const Numeral *numeral);

/* The numeral held against the formula's result. Its datum is NULL if there is no result. */
Ruling formula_derive(Formula formula, const Numeral *numeral, const Operand *a, const Operand *b);

#endif
