/* What a label says of the figure beside it. */
#include "formats/recap/meaning.h"

#include "base/number.h"
#include "base/text.h"
#include "formats/recap/entry.h"

#include <string.h>

static const Phrasing SHARED[] = {
    {QUANTITY_TTFT, "ttft timetofirsttoken timetofirsttokenttft firsttokenlatency ttftlatency", 0},
    {QUANTITY_TPOT, "tpot timeperoutputtoken timeperoutputtokentpot tpotlatency", 0},
    {QUANTITY_ITL, "itl intertokenlatency intertokenlatencyitl interchunklatency", 0},
    {QUANTITY_E2E,
     "e2e e2el e2elatency endtoend endtoendlatency requestlatency latency e2erequestlatency", 0},
    {QUANTITY_INPUT_LENGTH,
     "inputlen inputlength inputtokens inputtokensperrequest inputsequencelength isl prompttokens",
     0},
    {QUANTITY_OUTPUT_LENGTH,
     "outputlen outputlength outputtokens outputtokensperrequest outputsequencelength osl "
     "completiontokens",
     0},
    {QUANTITY_DURATION, "duration benchmarkduration testduration elapsed elapsedtime walltime", 0},
    {QUANTITY_OK,
     "completed successful succeeded successes successfulrequests successrequests succeedrequests "
     "completedrequests requestscompleted requestsok",
     0},
    {QUANTITY_FAILED, "failed failures errors failedrequests requestsfailed errorrequests", 0},
    {QUANTITY_SENT, "numprompts prompts requests numrequests numberofrequests totalrequests", 0},
    {QUANTITY_INPUT_TOTAL, "totalinputtokens totalprompttokens", 0},
    {QUANTITY_OUTPUT_TOTAL, "totaloutputtokens totalgeneratedtokens totalcompletiontokens", 0},
    {QUANTITY_REQUEST_RATE, "requestthroughput reqthroughput achievedqps actualqps", 0},
    {QUANTITY_REQUEST_RATE, "- throughput achieved actual", true},
    {QUANTITY_GOODPUT, "requestgoodput goodput", 0},
    {QUANTITY_OUTPUT_RATE,
     "outputthroughput outputtokenthroughput outputtokensthroughput outputtput outthroughput "
     "generationthroughput genthroughput totaloutputthroughput",
     0},
    {QUANTITY_OUTPUT_RATE, "output out outputtoken outputtokens", true},
    {QUANTITY_INPUT_RATE, "inputthroughput inputtokenthroughput inputtput", 0},
    {QUANTITY_INPUT_RATE, "input", true},
    {QUANTITY_TOTAL_RATE, "totalthroughput totaltokenthroughput totaltput", 0},
    {QUANTITY_TOTAL_RATE, "total totaltoken totaltokens", true},
    {QUANTITY_TOKEN_RATE, "tokenthroughput", 0},
    {QUANTITY_TOKEN_RATE, "- throughput tput", true},
    {QUANTITY_OUTPUT_PER_GPU, "outputthroughputpergpu outputtputpergpu pergpuoutputthroughput", 0},
    {QUANTITY_TOTAL_PER_GPU, "totalthroughputpergpu totaltputpergpu", 0},
    {QUANTITY_BARE_RATE, "throughput tput", 0},
    {0},
};

bool quantity_is_per_request(Quantity quantity) {
    return quantity > QUANTITY_NONE && quantity < QUANTITY_DURATION;
}

bool quantity_is_time(Quantity quantity) {
    return (quantity > QUANTITY_NONE && quantity <= QUANTITY_OWN_TIME) ||
           quantity == QUANTITY_DURATION;
}

bool quantity_is_rate(Quantity quantity) {
    return quantity >= QUANTITY_BARE_RATE;
}

static bool unit_suits(const Unit *unit, const Phrasing *phrasing) {
    Quantity quantity = phrasing->quantity;
    if (!unit || quantity == QUANTITY_NONE) {
        return unit || !phrasing->needs_unit;
    }
    if (quantity_is_time(quantity)) {
        return key_unit_is_time(unit);
    }
    bool is_of_requests = quantity == QUANTITY_REQUEST_RATE || quantity == QUANTITY_GOODPUT;
    return quantity > QUANTITY_BARE_RATE &&
           text_equal(unit->symbol, is_of_requests ? "requests/s" : "tokens/s");
}

static const Phrasing *find_in(const Phrasing *table, const char *name, const Unit *unit) {
    for (; table && table->names; table++) {
        if (text_is_one_of(name, table->names) && unit_suits(unit, table)) {
            return table;
        }
    }
    return NULL;
}

/* A label may end by saying what it counts: "Input length (tokens)". */
static const Phrasing *find(const Phrasing *own, Words words, const Unit *unit) {
    const Phrasing *found = NULL;
    for (size_t tries = 0; !found && tries < 2; tries++) {
        Phrase phrase = words_join(&words, '\0');
        const char *name = words.count > 0 ? phrase.text : "-";
        found = find_in(own, name, unit);
        found = found ? found : find_in(SHARED, name, unit);
        if (words.count < 2 || !text_is_one_of(words_from_end(&words, 0), "tokens requests")) {
            break;
        }
        words.count--;
    }
    return found;
}

/* "p99", "p99.9", "p999", "99th" or "99.90", which alone needs a word after it. */
static const char *percentile_of(Arena *arena, const char *word, bool is_announced) {
    const char *digits = word + (*word == 'p');
    Decimal percent;
    const char *end = decimal_scan(digits, digits + strlen(digits), &percent);
    if (!end || !(*end == '\0' || text_equal(end, "th")) || (digits == word && !is_announced)) {
        return NULL;
    }
    double value = text_equal(digits, "999") ? 99.9 : percent.value;
    return value >= 0 && value <= 100 ? text_format(arena, "p%s", number_exact(arena, value))
                                      : NULL;
}

/* Finds a statistic among the words, and removes it from them. */
static const char *take_statistic(Arena *arena, Words *words) {
    static const char *const NAMES[][2] = {
        {"mean", "mean avg average"}, {"p50", "median med"},          {"min", "min minimum"},
        {"max", "max maximum"},       {"std", "std stddev stdev sd"},
    };
    for (size_t i = 0; i < words->count; i++) {
        const char *next = i + 1 < words->count ? words->items[i + 1] : "";
        bool is_announced = text_is_one_of(next, "percent percentile pct");
        const char *stat = percentile_of(arena, words->items[i], is_announced);
        for (size_t k = 0; !stat && k < COUNT_OF(NAMES); k++) {
            stat = text_is_one_of(words->items[i], NAMES[k][1]) ? NAMES[k][0] : NULL;
        }
        if (stat) {
            words_remove(words, i, is_announced || text_equal(next, "dev") ? 2 : 1);
            return stat;
        }
    }
    return NULL;
}

const char *meaning_of_statistic(Arena *arena, const char *label) {
    Words words = words_of(label);
    const char *stat = take_statistic(arena, &words);
    return words.count == 0 ? stat : NULL;
}

/* "Request throughput (per sec)" gives a rate without saying of what. */
static void drop_per_second(Words *words) {
    if (words->count > 2 && text_equal(words_from_end(words, 1), "per") &&
        text_is_one_of(words_from_end(words, 0), "s sec second")) {
        words->count -= 2;
    }
}

Meaning meaning_of_label(Arena *arena, const Phrasing *own, const char *label, const Unit *unit) {
    Words words = words_of(label);
    Meaning meaning = {.unit = unit};
    const Phrasing *found = find(own, words, unit);
    if (!found) {
        meaning.stat = take_statistic(arena, &words);
        found = words.count > 0 ? find(own, words, unit) : NULL;
    }
    if (!found) {
        const Unit *named = entry_take_unit(&words);
        meaning.unit = unit ? unit : named;
        if (!named) {
            drop_per_second(&words);
        }
        found = find(own, words, meaning.unit);
    }
    /* "P99 output throughput" is of single requests or seconds, and not of the run. */
    bool is_of_run = !meaning.stat || text_equal(meaning.stat, "mean");
    if (found && (is_of_run || quantity_is_per_request(found->quantity))) {
        meaning.quantity = found->quantity;
    }
    return meaning;
}
