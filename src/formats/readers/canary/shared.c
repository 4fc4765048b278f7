/* Populations, look-ups and terms that every block of a canary needs. */
#include "formats/readers/canary/canary.h"

#include <math.h>
#include <string.h>

enum {
    MAX_KEY_DIGITS = 9
};

Population *canary_population(Canary *canary, Labels labels) {
    Reader *reader = canary->reader;
    const char *key = labels_key(reader->scratch, labels);
    Population *population = map_get(&canary->populations, key);
    if (population) {
        return population;
    }
    population = reader_add_population(reader, POPULATION_TRIAL, canary->root);
    population->labels = labels;
    map_put(reader->scratch, &canary->populations, key, population);
    reader_add_reading(reader, population, &METRIC_REPLAYED, "value",
                       json_get(canary->root, "requests_per_trial"), 1);
    return population;
}

Labels canary_sim(const Canary *canary, Labels scope) {
    return labels_with_text(canary->reader->arena, scope, LABEL_SIDE, SIDE_SIM);
}

Labels canary_pooled(const Canary *canary, Labels scope) {
    return labels_with_text(canary->reader->arena, scope, LABEL_SIDE, SIDE_REAL);
}

Labels canary_trial(const Canary *canary, Labels scope, size_t trial) {
    return labels_with_number(canary->reader->arena, canary_pooled(canary, scope), LABEL_TRIAL,
                              (double)trial + 1);
}

const Json *canary_object(const Json *parent, const char *key) {
    return json_object(json_get(parent, key));
}

const Json *canary_trials(const Json *parent, const char *key) {
    const Json *trials = json_array(json_get(parent, key));
    for (size_t i = 0; i < json_count(trials); i++) {
        json_object(json_at(trials, i));
    }
    return trials;
}

const Term *canary_over_trials(const Canary *canary, TermKind kind, TermList terms) {
    Arena *arena = canary->reader->arena;
    return terms.count > 0 ? term_of_all(arena, kind, terms)
                           : term_missing(arena, "the figures of each real trial");
}

const Term *canary_mean_over_trials(const Canary *canary, TermList terms) {
    return terms.count > 0 ? term_mean(canary->reader->arena, terms)
                           : canary_over_trials(canary, TERM_SUM, terms);
}

double canary_whole(const char *text) {
    size_t digits = strspn(text, "0123456789");
    if (digits == 0 || digits > MAX_KEY_DIGITS || text[digits] != '\0') {
        return NAN;
    }
    double number = 0;
    for (size_t i = 0; i < digits; i++) {
        number = 10 * number + (text[i] - '0');
    }
    return number;
}
