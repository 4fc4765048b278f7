/* Contradicting a number by its words. They must spell out one figure of one run, with no word
 * that could change the meaning: none that compares or supposes, and none that is unknown. */
#include "analysis/write_up/solver.h"

#include "base/text.h"

#include <math.h>

enum {
    MOST_NEIGHBOURS = 64,
    MOST_PARTS = 16 /* the GPUs or users that a throughput may have been divided among */
};

typedef struct Case {
    Solver *solver;
    const Numeral *numeral;
    Gist words;
} Case;

/* What the supported numbers of a row, a column, a sentence or a list have in common. */
typedef struct Company {
    const Datum *first;
    size_t count;
    size_t results; /* those that are no setting */
    bool has_one_family;
    bool has_one_measure;
} Company;

static Company company_in(const Case *trial, const NumeralList *list, bool only_alike) {
    Company company = {.has_one_family = true, .has_one_measure = true};
    for (size_t i = 0; list && i < list->count && i < MOST_NEIGHBOURS; i++) {
        const Datum *datum = solver_quoted(trial->solver, list->items[i]);
        bool is_alike = list->items[i]->unit == trial->numeral->unit &&
                        list->items[i]->slot == trial->numeral->slot;
        if (!datum || (only_alike && !is_alike)) {
            continue;
        }
        company.first = company.first ? company.first : datum;
        company.count++;
        company.results += (datum->measure->topics & TOPICS_OF_METRIC) != 0;
        company.has_one_family &= datum->subject->family == company.first->subject->family;
        company.has_one_measure &= datum->measure == company.first->measure;
    }
    return company;
}

static bool is_plain(const Case *trial, const Gist *gist) {
    return !gist->is_aside && !has_strange_words(trial->solver->evidence, gist);
}

/* NULL unless the words that were read fit one family alone. */
static const Subject *only_named(const Naming *naming) {
    const SubjectList *subjects = &naming->evidence->subjects;
    const Subject *found = NULL;
    for (size_t i = 0; i < subjects->count; i++) {
        const Subject *subject = subjects->items[i];
        if (subject->is_part || (naming->mentioned && !naming->is_of_one) ||
            naming_rejects(naming, subject)) {
            continue;
        }
        if (found && found->family != subject->family) {
            return NULL;
        }
        found = found && subject != subject->family ? found : subject;
    }
    return found;
}

static const Subject *subject_of_company(const Case *trial) {
    const Numeral *numeral = trial->numeral;
    const NumeralList *lists[] = {numeral->across, numeral->down};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        Company company = company_in(trial, lists[i], false);
        size_t needed = numeral->is_cell || i > 0 ? 2 : 1;
        if (company.results >= needed && company.has_one_family &&
            !naming_rejects(&trial->solver->naming, company.first->subject)) {
            return company.first->subject;
        }
    }
    return NULL;
}

/* Whether a number that names no run may be taken to be about the only one. An earlier sentence,
 * or its heading, may have turned to some other system. */
static bool stays_on_subject(const Case *trial) {
    const Numeral *numeral = trial->numeral;
    const Gist *heading = numeral->scopes[SCOPE_HEADING];
    Gist before = gist_of(trial->solver->arena, numeral->passage->text, numeral->start);
    bool is_first_section =
        heading == trial->solver->post->numerals.items[0]->scopes[SCOPE_HEADING];
    return is_plain(trial, &before) && is_plain(trial, numeral->scopes[SCOPE_LEAD]) &&
           !heading->is_aside && (is_first_section || is_plain(trial, heading));
}

/* A cell whose neighbours fit no run may be of a run that is not among the files. */
static bool is_in_traced_table(const Case *trial) {
    const Numeral *numeral = trial->numeral;
    Company across = company_in(trial, numeral->across, false);
    Company down = company_in(trial, numeral->down, false);
    return trial->solver->rulings[numeral->index].mistaken ||
           (across.count * 2 >= numeral->across->count && across.results > 0) ||
           (numeral->across->count - across.count == 1 && down.results > 0);
}

static const Subject *find_subject(const Case *trial) {
    const Numeral *numeral = trial->numeral;
    Naming *naming = &trial->solver->naming;
    naming_read(naming, numeral->said);
    const Subject *subject = subject_of_company(trial);
    if (subject) {
        return subject;
    }
    if (numeral->is_cell) {
        return is_in_traced_table(trial) ? only_named(naming) : NULL;
    }
    bool is_named = naming->mentioned || numeral->said->loads.count > 0;
    bool may_be_elsewhere =
        numeral->scopes[SCOPE_LEAD]->is_aside || numeral->scopes[SCOPE_HEADING]->is_aside;
    return (is_named && !may_be_elsewhere) || stays_on_subject(trial) ? only_named(naming) : NULL;
}

static bool says_only_stat(const Gist *gist) {
    return gist->stats.count == 1 && !(gist->topics & TOPICS_OF_METRIC);
}

/* Among columns called "p50", "p95" and "p99", one metric goes for all. */
static const Measure *metric_of_row(const Case *trial) {
    const Numeral *numeral = trial->numeral;
    const Measure *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < numeral->across->count && i < MOST_NEIGHBOURS; i++) {
        const Numeral *other = numeral->across->items[i];
        const Datum *datum = solver_quoted(trial->solver, other);
        if (!datum || !says_only_stat(other->header) || other->unit != numeral->unit) {
            continue;
        }
        if (found && found->metric_index != datum->measure->metric_index) {
            return NULL;
        }
        found = datum->measure;
        count++;
    }
    return count > 1 ? found : NULL;
}

static const Datum *datum_by_company(const Case *trial, const Subject *subject) {
    const Numeral *numeral = trial->numeral;
    const Gist *clause = numeral->scopes[SCOPE_CLAUSE];
    Company down = company_in(trial, numeral->down, true);
    if (!(clause->topics & TOPICS_OF_METRIC) && clause->stats.count == 0 && down.results > 1 &&
        down.has_one_measure && !down.has_one_family) {
        return subject_datum(subject, down.first->measure);
    }
    const Measure *metric =
        numeral->is_cell && says_only_stat(numeral->header) ? metric_of_row(trial) : NULL;
    for (size_t i = 0; metric && i < subject->data.count; i++) {
        const Measure *measure = subject->data.items[i]->measure;
        if (measure->metric_index == metric->metric_index &&
            text_equal(measure->stat, numeral->header->stats.items[0])) {
            return subject->data.items[i];
        }
    }
    return NULL;
}

static bool has_one_bit(unsigned bits) {
    return (bits & (bits - 1)) == 0;
}

/* The words must name one metric, and the measure must account for all that they say of it. */
static bool spells_out(const Case *trial, const Measure *measure) {
    unsigned said = trial->words.topics;
    bool is_of_rate = unit_is_rate(measure->unit);
    unsigned kinds = TOPICS_OF_LATENCY | TOPIC_THROUGHPUT | (is_of_rate ? TOPICS_OF_SIDE : 0);
    return unit_is_speed(measure->unit) && (measure->topics & TOPICS_OF_METRIC) &&
           has_one_bit(said & (TOPICS_OF_LATENCY | TOPIC_THROUGHPUT)) &&
           !(said & kinds & ~measure->topics) && !(said & TOPIC_DECODE & ~measure->gist.topics) &&
           measure_is_named(measure, &trial->words, trial->numeral->unit);
}

static const Datum *datum_by_words(const Case *trial, const Subject *subject) {
    const Datum *best = NULL;
    for (size_t i = 0; trial->numeral->unit && i < subject->data.count; i++) {
        const Datum *datum = subject->data.items[i];
        if (!spells_out(trial, datum->measure)) {
            continue;
        }
        Match match = match_of(trial->numeral, datum);
        if (match.closeness > CLOSENESS_FAR) {
            return NULL;
        }
        if (match.scale != 0 && (!best || datum->standing < best->standing)) {
            best = datum;
        }
    }
    return best;
}

/* "Throughput" alone may be of another kind, or of one GPU or user. */
static bool may_be_other_rate(const Case *trial, const Match *match) {
    const Subject *subject = match->datum->subject;
    if (!unit_is_rate(match->datum->measure->unit)) {
        return false;
    }
    for (size_t i = 0; i < subject->data.count; i++) {
        const Datum *datum = subject->data.items[i];
        if (unit_is_rate(datum->measure->unit) &&
            !measure_fit(datum->measure, &trial->words).conflicts &&
            closeness_supports(match_of(trial->numeral, datum).closeness)) {
            return true;
        }
    }
    for (int parts = 2; parts <= MOST_PARTS; parts *= 2) {
        if (closeness_supports(
                closeness_of(trial->numeral, match->datum->number * match->scale / parts))) {
            return true;
        }
    }
    return false;
}

static bool can_be_tried(const Case *trial) {
    const Numeral *numeral = trial->numeral;
    if (numeral->is_signed || numeral->is_spread || numeral->is_bound ||
        !is_plain(trial, numeral->said)) {
        return false;
    }
    if (numeral->is_cell) {
        return numeral->clause->count == 1;
    }
    return unit_is_speed(numeral->unit) && count_alike(numeral->clause, numeral) == 1 &&
           !numeral->scopes[SCOPE_SENTENCE]->is_aside &&
           numeral->scopes[SCOPE_SENTENCE]->loads.count == numeral->said->loads.count;
}

static void try_numeral(Solver *solver, const Numeral *numeral) {
    Case trial = {solver, numeral, words_for_measure(solver->arena, numeral)};
    const Subject *subject = can_be_tried(&trial) ? find_subject(&trial) : NULL;
    if (!subject) {
        return;
    }
    const Datum *datum = datum_by_company(&trial, subject);
    datum = datum ? datum : datum_by_words(&trial, subject);
    if (!datum) {
        return;
    }
    Match match = match_of(numeral, datum);
    if (match.scale != 0 && !is_excused(solver, numeral, datum) &&
        !may_be_other_rate(&trial, &match)) {
        Ruling *ruling = &solver->rulings[numeral->index];
        const Datum *mistaken = ruling->mistaken;
        *ruling = ruling_of(&match, QUOTE_CONTRADICTED, GROUND_WORDS);
        ruling->mistaken = mistaken;
    }
}

void blame_by_words(Solver *solver) {
    const NumeralList *numerals = &solver->post->numerals;
    for (size_t i = 0; i < numerals->count; i++) {
        if (solver->rulings[i].ground == GROUND_NONE) {
            try_numeral(solver, numerals->items[i]);
        }
    }
}
