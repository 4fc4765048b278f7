/* Building the terms of claims. */
#include "model/claim.h"

#include "base/text.h"

static const Term *term_new(Arena *arena, Term term) {
    return arena_copy(arena, &term, 1, sizeof term);
}

const Term *term_exact(Arena *arena, double value) {
    return term_rounded(arena, value, 0);
}

const Term *term_rounded(Arena *arena, double value, double rounding) {
    return term_new(arena, (Term){.kind = TERM_NUMBER, .value = value, .rounding = rounding});
}

const Term *term_from_samples(Arena *arena, double value) {
    return term_new(arena, (Term){.kind = TERM_NUMBER, .value = value, .from_samples = true});
}

const Term *term_missing(Arena *arena, const char *what) {
    return term_new(arena, (Term){.kind = TERM_MISSING, .text = text_copy(arena, what)});
}

const Term *term_statistic(Arena *arena, const Population *population, const char *metric_key,
                           const char *stat) {
    Term term = {.kind = TERM_STATISTIC, .population = population};
    if (!statistic_from_name(stat, &term.statistic)) {
        return term_missing(arena, text_format(arena, "a definition of “%s”", stat));
    }
    term.text = text_copy(arena, metric_key);
    return term_new(arena, term);
}

const Term *term_rows(Arena *arena, const Population *population, Outcome outcome) {
    return term_new(arena, (Term){.kind = TERM_ROWS, .population = population, .outcome = outcome});
}

const Term *term_of(Arena *arena, TermKind kind, const Term *left, const Term *right) {
    const Term *pair[] = {left, right};
    return term_of_all(arena, kind, (TermList){.items = pair, .count = COUNT_OF(pair)});
}

const Term *term_of_all(Arena *arena, TermKind kind, TermList operands) {
    TermList copy = {.count = operands.count, .capacity = operands.count};
    copy.items = arena_copy(arena, operands.items, operands.count, sizeof(const Term *));
    return term_new(arena, (Term){.kind = kind, .operands = copy});
}

const Term *term_mean(Arena *arena, TermList operands) {
    const Term *sum = term_of_all(arena, TERM_SUM, operands);
    return term_of(arena, TERM_RATIO, sum, term_exact(arena, (double)operands.count));
}

const Term *term_scaled(Arena *arena, const Term *term, double factor) {
    return term_of(arena, TERM_PRODUCT, term, term_exact(arena, factor));
}

const Population *term_records(const Term *term) {
    return term->population->records ? term->population->records : term->population;
}
