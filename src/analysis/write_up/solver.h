/* Ruling on each number: tables first, then sentences, then ratios, and blame by words last. */
#ifndef ANALYSIS_WRITE_UP_SOLVER_H
#define ANALYSIS_WRITE_UP_SOLVER_H

#include "analysis/write_up.h"
#include "analysis/write_up/match.h"

/* What a ruling rests on. */
typedef enum Ground {
    GROUND_NONE,
    GROUND_TABLE, /* its row and column agree on the figure */
    GROUND_WORDS,
    GROUND_RATIO,
    GROUND_DOUBT /* its place points to a figure, but too loosely for a verdict */
} Ground;

/* How a number follows from two figures. */
typedef enum Formula {
    FORMULA_RATIO,
    FORMULA_RISE,
    FORMULA_FALL,
    FORMULA_SHARE,
    FORMULA_DIFFERENCE,
    FORMULA_COUNT
} Formula;

typedef struct Ruling {
    QuoteVerdict verdict;
    Ground ground;
    const Datum *datum;
    double expected; /* in the unit of the text */
    Closeness closeness;
    const Datum *base; /* GROUND_RATIO: what the datum is set against */
    Formula formula;
    const Datum *mistaken; /* the figure that a contradicted number seems to be; may be NULL */
} Ruling;

typedef struct Solver {
    Arena *arena;
    const Evidence *evidence;
    const Post *post;
    Naming naming;
    Ruling *rulings; /* by the numeral's index */
} Solver;

Ruling ruling_of(const Match *match, QuoteVerdict verdict, Ground ground);

/* The datum that supports the numeral, if it quotes one as it is; else NULL. */
const Datum *solver_quoted(const Solver *solver, const Numeral *numeral);

/* The closest of the subject's data for the same metric and statistic. Its datum may be NULL. */
Match subject_match(const Subject *subject, size_t metric, size_t stat, const Numeral *numeral);

/* Whether the number could be that figure after all: of another repeat, or by another rule. */
bool is_excused(const Solver *solver, const Numeral *numeral, const Datum *datum);

/* The words for its metric and statistic, from as near as they can be had. */
Gist words_for_measure(Arena *arena, const Numeral *numeral);

/* How many numbers of the list measure the same kind of thing as this one, itself included. */
size_t count_alike(const NumeralList *list, const Numeral *numeral);

/* The steps, in their order. Each leaves alone what has a ground already. */
void solve_table(Solver *solver, const PostTable *table);
void solve_table_ratios(Solver *solver, const PostTable *table);
void support_by_words(Solver *solver);
void support_ratios(Solver *solver);
void blame_by_words(Solver *solver);

/* Lists the grave caveats of the traced quotes, which are in the order of the numerals. */
void find_omissions(const Solver *solver, CaveatBook *book, WriteUp *write_up);

#endif
