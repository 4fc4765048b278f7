/* Supporting a number by the words round it. The fewer figures that they could mean, the fewer
 * digits it takes to rule out chance. */
#include "analysis/write_up/solver.h"

#include <math.h>

enum {
    MOST_NEIGHBOURS = 32
};

#define SURE_BITS 2.5
#define HINTED_BITS 2.0
#define HINTED_SHARE 0.25
#define RESTATED_BITS 10.0

/* What the data of one measure give. */
typedef struct Finds {
    Match match;
    double merit;
    bool is_hinted; /* the words leave out a part of the measure's name */
    size_t runs;
    size_t runs_hit;
    const Datum *exception; /* of a run that lacks the number */
} Finds;

typedef struct Search {
    Solver *solver;
    const Numeral *numeral;
    Gist words;
    bool is_strict; /* the words that name a run are about this number alone */
    Finds best;
    double tried;
    double hits;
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

/* A key without a unit may still say that it counts tokens, or requests. */
static bool counts_other_things(const Measure *measure, const TextUnit *unit) {
    bool is_length = (measure->topics & TOPIC_LENGTH) != 0;
    bool is_of_requests = (measure->topics & (TOPIC_REQUESTS | TOPIC_CONCURRENCY)) && !is_length;
    return (unit->dimension == DIMENSION_REQUESTS && is_length) ||
           (unit->dimension == DIMENSION_TOKENS && is_of_requests);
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
    if (numeral->unit && !measure->unit &&
        (!fit.names_metric || counts_other_things(measure, numeral->unit))) {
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

static void try_datum(const Search *search, const Datum *datum, Finds *finds) {
    Match match = match_of(search->numeral, datum);
    finds->runs++;
    if (!closeness_supports(match.closeness)) {
        finds->exception = datum;
        return;
    }
    finds->runs_hit++;
    double merit = (double)match.closeness + match_preference(&match) +
                   (double)naming_count(&search->solver->naming, datum->subject);
    if (merit > finds->merit) {
        finds->match = match;
        finds->merit = merit;
    }
}

static void try_measure(Search *search, const Measure *measure) {
    Finds finds = {0};
    for (size_t i = 0; i < measure->data.count; i++) {
        const Datum *datum = measure->data.items[i];
        if (!search->is_strict || !naming_rejects(&search->solver->naming, datum->subject)) {
            try_datum(search, datum, &finds);
        }
    }
    Fit fit = measure_fit(measure, &search->words);
    bool is_whole_name = measure_is_named(measure, &search->words, search->numeral->unit);
    /* Words seldom mean a figure that they only hint at, so such a one counts for less. */
    double share = is_whole_name || fit.names_stat || !measure->stat ? 1 : HINTED_SHARE;
    share *= is_other_count(measure, search->words.topics) ? HINTED_SHARE : 1;
    search->tried += share * (double)finds.runs;
    search->hits += share * (double)finds.runs_hit;
    if (finds.runs_hit == 0) {
        return;
    }
    finds.is_hinted = share < 1 || fit.is_loose;
    finds.merit += 2 * (is_whole_name + fit.names_stat) + fit.names_metric - fit.is_loose / 2.0;
    finds.merit += finds.runs_hit > 1 ? (double)finds.runs_hit / (double)finds.runs : 0;
    search->best = finds.merit > search->best.merit ? finds : search->best;
}

/* A count that is claimed for the whole test, and holds for most of its runs but not for all. */
static bool has_exception(const Search *search) {
    const Finds *best = &search->best;
    const Datum *other = best->exception;
    return other && !search->solver->naming.mentioned && other->number == floor(other->number) &&
           !(other->measure->topics & TOPICS_OF_METRIC) && best->runs_hit * 4 >= best->runs * 3;
}

static Ruling rule_by_name(Search *search) {
    const Evidence *evidence = search->solver->evidence;
    for (size_t i = 0; i < evidence->measures.count; i++) {
        if (may_mean(search, evidence->measures.items[i])) {
            try_measure(search, evidence->measures.items[i]);
        }
    }
    const Finds *best = &search->best;
    if (!best->match.datum) {
        return (Ruling){0};
    }
    if (has_exception(search)) {
        Match match = match_of(search->numeral, best->exception);
        return ruling_of(&match, QUOTE_UNTRACED, GROUND_DOUBT);
    }
    /* A metric's statistics lie close together, so one of them soon has the digits by chance. */
    double margin =
        SURE_BITS + (best->is_hinted ? HINTED_BITS * (1 + search->numeral->is_cell) : 0);
    bool is_setting = best->runs_hit > 1 && !best->exception;
    double needed = bits_to_choose(search->tried / search->hits) + (is_setting ? 0 : margin);
    bool is_sure = numeral_bits(search->numeral, best->match.closeness) >= needed;
    return is_sure ? ruling_of(&best->match, QUOTE_SUPPORTED, GROUND_WORDS) : (Ruling){0};
}

/* A long number that a table has already, in a sentence that says nothing against it. */
static Ruling rule_as_restated(const Search *search, const DatumList *quoted) {
    const Numeral *numeral = search->numeral;
    double needed = fmax(RESTATED_BITS, bits_to_choose((double)quoted->count) + 2 * SURE_BITS);
    bool has_kind = numeral->unit || count_alike(numeral->across, numeral) < numeral->across->count;
    if (!has_kind || numeral->is_cell || numeral_bits(numeral, CLOSENESS_ROUNDED) < needed) {
        return (Ruling){0};
    }
    for (size_t i = 0; i < quoted->count; i++) {
        const Datum *datum = quoted->items[i];
        Match match = match_of(numeral, datum);
        if (match.closeness == CLOSENESS_ROUNDED &&
            !measure_fit(datum->measure, numeral->scopes[SCOPE_CLAUSE]).conflicts &&
            !(search->is_strict && naming_rejects(&search->solver->naming, datum->subject))) {
            return ruling_of(&match, QUOTE_SUPPORTED, GROUND_WORDS);
        }
    }
    return (Ruling){0};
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
        Ruling ruling = rule_by_name(&search);
        solver->rulings[i] =
            ruling.ground != GROUND_NONE ? ruling : rule_as_restated(&search, &quoted);
    }
}
