/* Whether a number's digits are those of a figure, and how much that says. */
#include "analysis/write_up/match.h"
#include "stats/portable_math.h"

#include <math.h>

#define SLACK 1e-6          /* of a step: for the error of converting units */
#define ROUNDED_TWICE 0.556 /* 207.47 to 207.5 to 208 */
#define HEDGE_REACH 0.25
#define COARSEST_SHARE 0.1

enum {
    LEAST_BITS = 3,
    MAGNITUDE_BITS = 2,
    MOST_BITS = 20
};

bool closeness_supports(Closeness closeness) {
    return closeness >= CLOSENESS_COARSE;
}

/* The place of its last digit that is not a zero before the decimal mark. */
static double coarse_step(const Amount *amount) {
    double step = amount->step;
    while (amount->decimals <= 0 && amount->value != 0 && fmod(amount->value, step * 10) == 0) {
        step *= 10;
    }
    return step;
}

/* Two digits always count, unless it is hedged. A small count is exact. */
static double coarse_reach(const Numeral *numeral, const Amount *amount, double figure) {
    static const double EXACT_BELOW = 1000;
    double size = fabs(amount->value);
    double step = coarse_step(amount);
    if (numeral->is_hedged) {
        return fmin(step / 2, size * COARSEST_SHARE);
    }
    if (figure == floor(figure) && size < EXACT_BELOW) {
        return 0;
    }
    return size < step * 10 ? step / 20 : step / 2;
}

static Closeness closeness_to(const Numeral *numeral, const Amount *amount, double figure) {
    double distance = fabs(figure - amount->value);
    double steps = distance / amount->step;
    if (steps <= 0.5 + SLACK) {
        return CLOSENESS_ROUNDED;
    }
    if (steps < 1 - SLACK && amount->value != 0 && figure / amount->value > 1) {
        return CLOSENESS_CUT;
    }
    if (distance <= coarse_reach(numeral, amount, figure)) {
        return CLOSENESS_COARSE;
    }
    bool is_excused = numeral->is_hedged && distance <= HEDGE_REACH * fabs(figure);
    return steps <= ROUNDED_TWICE || is_excused ? CLOSENESS_NEAR : CLOSENESS_FAR;
}

Closeness closeness_of(const Numeral *numeral, double figure) {
    Closeness best = CLOSENESS_FAR;
    for (size_t i = 0; i < numeral->amount_count; i++) {
        Closeness closeness =
            closeness_to(numeral, &numeral->amounts[i], numeral->is_signed ? figure : fabs(figure));
        best = closeness > best ? closeness : best;
    }
    return best;
}

/* A figure too small for the digits reads as 0 in any larger unit, which says nothing. */
static bool vanishes(const Numeral *numeral, const Datum *datum, double scale) {
    return numeral->amounts[0].value == 0 && datum->number != 0 && (!numeral->unit || scale < 1);
}

static double distance_of(const Numeral *numeral, double figure) {
    double ratio = fabs(figure / numeral->amounts[0].value);
    return ratio < 1 ? 1 / ratio : ratio;
}

Match match_of(const Numeral *numeral, const Datum *datum) {
    Scales scales = unit_scales(datum->measure->unit, numeral->unit);
    Match best = {.datum = datum};
    for (size_t i = 0; i < scales.count; i++) {
        Match match = {datum, scales.items[i],
                       closeness_of(numeral, datum->number * scales.items[i])};
        if (vanishes(numeral, datum, match.scale) && match.closeness > CLOSENESS_NEAR) {
            match.closeness = CLOSENESS_NEAR;
        }
        bool is_nearer = match.closeness == best.closeness &&
                         distance_of(numeral, datum->number * match.scale) <
                             distance_of(numeral, datum->number * best.scale);
        best = i == 0 || match.closeness > best.closeness || is_nearer ? match : best;
    }
    return best;
}

static size_t first_at_least(const DatumList *data, double magnitude) {
    size_t low = 0;
    size_t high = data->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (fabs(data->items[middle]->number) < magnitude) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

typedef struct Search {
    Arena *arena;
    const Numeral *numeral;
    MatchList matches;
    size_t most;
} Search;

static void search_shelf(Search *search, const Shelf *shelf, const Amount *amount, double scale) {
    const Numeral *numeral = search->numeral;
    double size = fabs(amount->value);
    double reach = fmax(amount->step, coarse_reach(numeral, amount, 0.5));
    double highest = size == 0 && !numeral->unit ? 0 : (size + reach) / scale;
    for (size_t i = first_at_least(&shelf->data, (size - reach) / scale);
         i < shelf->data.count && search->matches.count <= search->most; i++) {
        const Datum *datum = shelf->data.items[i];
        if (fabs(datum->number) > highest) {
            return;
        }
        Match match = {datum, scale, closeness_of(numeral, datum->number * scale)};
        if (closeness_supports(match.closeness) && !vanishes(numeral, datum, scale)) {
            LIST_PUSH(search->arena, &search->matches, match);
        }
    }
}

MatchList matches_of(Arena *arena, const Evidence *evidence, const Numeral *numeral, size_t most) {
    Search search = {arena, numeral, {0}, most};
    for (size_t i = 0; i < evidence->shelves.count; i++) {
        const Shelf *shelf = &evidence->shelves.items[i];
        Scales scales = unit_scales(shelf->unit, numeral->unit);
        for (size_t k = 0; k < scales.count * numeral->amount_count; k++) {
            if (k == 0 || numeral->amounts[0].value != 0) {
                search_shelf(&search, shelf, &numeral->amounts[k / scales.count],
                             scales.items[k % scales.count]);
            }
        }
    }
    return search.matches.count > most ? (MatchList){0} : search.matches;
}

double bits_to_choose(double count) {
    static const double LOG_OF_TWO = 0.6931471805599453;
    return count > 1 ? portable_log(count) / LOG_OF_TWO : 0;
}

double numeral_bits(const Numeral *numeral, Closeness closeness) {
    const Amount *amount = &numeral->amounts[0];
    int exponent;
    bool is_power_of_two = amount->decimals == 0 && frexp(amount->value, &exponent) == 0.5;
    double steps = is_power_of_two ? 4 : fabs(amount->value) / coarse_step(amount);
    double bits = fmin(fmax(bits_to_choose(steps) + MAGNITUDE_BITS, LEAST_BITS), MOST_BITS);
    return bits - (closeness == CLOSENESS_ROUNDED ? 0 : 1);
}

double match_preference(const Match *match) {
    static const double BY_STANDING[] = {0.06, 0.04, 0.02, 0};
    const Datum *datum = match->datum;
    return BY_STANDING[datum->standing] + (datum->value ? 0.03 : 0) -
           (datum->subject->is_part ? 0.1 : 0) -
           (datum->standing == STANDING_OTHER_WAY && datum->remark ? 0.2 : 0);
}

bool numeral_is_limit(const Numeral *numeral) {
    static const double MOST_STEPS = 25;
    const Amount *amount = &numeral->amounts[0];
    return numeral->scopes[SCOPE_CLAUSE]->is_bound && unit_is_speed(numeral->unit) &&
           fabs(amount->value) / coarse_step(amount) <= MOST_STEPS;
}
