/* Chooses among the claims that were declared before it was known which records are at hand. */
#include "formats/harness/settle.h"

static bool lacks_records(const Term *term) {
    if (term->kind == TERM_STATISTIC && !population_series(term_records(term), term->text)) {
        return true;
    }
    if (term->kind == TERM_STATISTIC || term->kind == TERM_ROWS) {
        return term_records(term)->row_count == 0 || term_records(term)->is_partial;
    }
    if (term->kind < TERM_SUM) {
        return false;
    }
    for (size_t i = 0; i < term->operands.count; i++) {
        if (lacks_records(term->operands.items[i])) {
            return true;
        }
    }
    return false;
}

static double rows_counted(const Term *term) {
    Counts counts = population_count_rows(term_records(term));
    if (term->outcome == OUTCOME_OK) {
        return counts.ok;
    }
    return term->outcome == OUTCOME_FAILED ? counts.failed : counts.incomplete;
}

/* The first count that a short list misses says it all. `*told` is the last run that said it. */
static void tell_shortfall_once(Model *model, Claim *claim, const Population **told) {
    const Term *term = claim->term;
    if (term->kind == TERM_SUM && term->operands.count > 0) {
        term = term->operands.items[0]; /* of several outcomes */
    }
    if (term->kind != TERM_ROWS || !term_records(term)->is_partial) {
        return;
    }
    if (*told == term->population) {
        claim->term = term_missing(model->arena, "every request, and only some are listed");
    } else if (rows_counted(term) != claim->stated) {
        claim->likely_cause = "The list of requests was probably cut short.";
        *told = term->population;
    }
}

void settle_claims(Model *model) {
    const Population *told = NULL;
    size_t kept = 0;
    for (size_t i = 0; i < model->claims.count; i++) {
        Claim *claim = model->claims.items[i];
        if (!claim->is_fallback || kept == 0) {
            tell_shortfall_once(model, claim, &told);
            model->claims.items[kept++] = claim;
        } else if (lacks_records(model->claims.items[kept - 1]->term)) {
            model->claims.items[kept - 1] = claim;
        }
    }
    model->claims.count = kept;
}

void settle_runs(Model *model) {
    settle_copies(model);
    settle_stages(model);
    settle_claims(model);
    settle_printed_copies(model);
    settle_claims_of_copies(model);
}
