/* Supporting a number by the words round it. The fewer figures that they could mean, the fewer
 * digits it takes to rule out chance. */
#include "analysis/write_up/solver.h"

#include <math.h>

enum {
    MOST_NEIGHBOURS = 32
};

#define SURE_BITS 2.5
#define HINTED_SHARE 0.25
#define RESTATED_BITS 10.0

typedef struct Search {
    Solver *solver;
    const Numeral *numeral;
    Gist words;
    bool is_strict; /* the words that name a run are about this number alone */
    Match best;
    double best_merit;
    double tried;
    double hits;
    bool is_shared; /* every run has the number: it is a setting of the whole test */
} Search;

/* The nearest words that name any run. Those of its clause bind it, if it is alone there. */
static void read_names(Search *search) {
    const Numeral *numeral = search->numeral;
    const Gist *scopes[] = {numeral->scopes[SCOPE_CLAUSE], numeral->said,
                            numeral->scopes[SCOPE_LEAD], numeral->scopes[SCOPE_HEADING]};
    Naming *naming = &search->solver->naming;
    for (size_t i = 0; i < COUNT_OF(scopes); i++) {
        naming_read(naming, scopes[i]);
        if (naming->mentioned || scopes[i]->loads.count > 0) {
            const NumeralList *bound = i == 0 ? numeral->clause : numeral->across;
            search->is_strict = i < 2 && (numeral->is_cell || count_alike(bound, numeral) == 1);
            return;
        }
    }
}

static bool has_neighbour_of(const Search *search, const NumeralList *list,
                             const Measure *measure) {
    for (size_t i = 0; list && i < list->count && i < MOST_NEIGHBOURS; i++) {
        const Datum *datum = solver_quoted(search->solver, list->items[i]);
        if (datum && datum->measure == measure) {
            return true;
        }
    }
    return false;
}

static bool may_mean(const Search *search, const Measure *measure) {
    const Numeral *numeral = search->numeral;
    if (unit_scales(measure->unit, numeral->unit).count == 0) {
        return false;
    }
    Fit fit = measure_fit(measure, &search->words);
    bool says_metric = (search->words.topics & TOPICS_OF_METRIC) != 0;
    bool is_by_unit = unit_is_rate(numeral->unit) && unit_is_rate(measure->unit);
    bool is_kin = says_metric && (has_neighbour_of(search, numeral->across, measure) ||
                                  has_neighbour_of(search, numeral->down, measure));
    bool is_count = !unit_is_speed(numeral->unit) && numeral->amounts[0].decimals == 0;
    if (is_count && (measure->topics & TOPICS_OF_METRIC) && !says_metric &&
        search->words.stats.count == 0) {
        return false;
    }
    if (numeral->unit && !measure->unit && !fit.names_metric) {
        return false;
    }
    return !fit.conflicts && (fit.names_metric || is_by_unit || is_kin);
}

/* "Input length" is neither the output's length nor the total of the input. */
static bool is_other_count(const Measure *measure, unsigned said) {
    unsigned kinds = TOPICS_OF_SIDE | TOPIC_LENGTH | TOPIC_REQUESTS;
    return !(measure->topics & (TOPICS_OF_METRIC | TOPIC_CONCURRENCY | TOPIC_RATE)) &&
           ((said & kinds & ~measure->topics) || (measure->topics & TOPIC_TOTAL & ~said));
}

static void try_measure(Search *search, const Measure *measure) {
    const Naming *naming = &search->solver->naming;
    Fit fit = measure_fit(measure, &search->words);
    bool is_whole_name = measure_is_named(measure, &search->words, search->numeral->unit);
    /* Words seldom mean a figure that they only hint at, so such a one counts for less. */
    double share = is_whole_name || fit.names_stat || !measure->stat ? 1 : HINTED_SHARE;
    share *= is_other_count(measure, search->words.topics) ? HINTED_SHARE : 1;
    size_t hits = 0;
    for (size_t i = 0; i < measure->data.count; i++) {
        const Datum *datum = measure->data.items[i];
        if (search->is_strict && naming_rejects(naming, datum->subject)) {
            continue;
        }
        search->tried += share;
        Match match = match_of(search->numeral, datum);
        if (!closeness_supports(match.closeness)) {
            continue;
        }
        search->hits += share;
        search->is_shared |= ++hits > 1 && hits == measure->data.count && fit.names_metric;
        double merit = (double)match.closeness + 2 * (is_whole_name + fit.names_stat) +
                       fit.names_metric + (double)naming_count(naming, datum->subject) +
                       match_preference(&match);
        if (merit > search->best_merit) {
            search->best = match;
            search->best_merit = merit;
        }
    }
}

static bool support_by_name(Search *search) {
    const Evidence *evidence = search->solver->evidence;
    for (size_t i = 0; i < evidence->measures.count; i++) {
        if (may_mean(search, evidence->measures.items[i])) {
            try_measure(search, evidence->measures.items[i]);
        }
    }
    return search->best.datum &&
           numeral_bits(search->numeral, search->best.closeness) >=
               bits_to_choose(search->tried / search->hits) + (search->is_shared ? 0 : SURE_BITS);
}

/* A long number that a table has already, in a sentence that says nothing against it. */
static bool support_as_restated(Search *search, const DatumList *quoted) {
    const Numeral *numeral = search->numeral;
    double needed = fmax(RESTATED_BITS, bits_to_choose((double)quoted->count) + 2 * SURE_BITS);
    bool has_kind = numeral->unit || count_alike(numeral->across, numeral) < numeral->across->count;
    if (!has_kind || numeral->is_cell || numeral_bits(numeral, CLOSENESS_ROUNDED) < needed) {
        return false;
    }
    for (size_t i = 0; i < quoted->count; i++) {
        const Datum *datum = quoted->items[i];
        search->best = match_of(numeral, datum);
        if (search->best.closeness == CLOSENESS_ROUNDED &&
            !measure_fit(datum->measure, numeral->scopes[SCOPE_CLAUSE]).conflicts &&
            !(search->is_strict && naming_rejects(&search->solver->naming, datum->subject))) {
            return true;
        }
    }
    return false;
}

void support_by_words(Solver *solver) {
    const NumeralList *numerals = &solver->post->numerals;
    DatumList quoted = {0};
    for (size_t i = 0; i < numerals->count; i++) {
        const Datum *datum = solver_quoted(solver, numerals->items[i]);
        if (datum) {
            LIST_PUSH(solver->arena, &quoted, datum);
        }
    }
    for (size_t i = 0; i < numerals->count; i++) {
        context_progress(arena_context(solver->arena), "Tracing numbers", i, numerals->count);
        if (solver->rulings[i].ground != GROUND_NONE || solver->rulings[i].mistaken ||
            numeral_is_limit(numerals->items[i])) {
            continue;
        }
        Search search = {.solver = solver, .numeral = numerals->items[i]};
        search.words = words_for_measure(solver->arena, search.numeral);
        read_names(&search);
        if (support_by_name(&search) || support_as_restated(&search, &quoted)) {
            solver->rulings[i] = ruling_of(&search.best, QUOTE_SUPPORTED, GROUND_WORDS);
        }
    }
}
