/* Logarithm and exponential by range reduction and a series. frexp and ldexp are exact. */
#include "stats/portable_math.h"

#include <math.h>

/* ln 2 in two parts. The first has trailing zero bits, so its multiples are exact. */
static const double LN2_HIGH = 0x1.62e42fee00000p-1;
static const double LN2_LOW = 0x1.a39ef35793c76p-33;
static const double SQRT_HALF = 0.70710678118654752440;
static const double EXP_LIMIT = 746; /* past it, the result is 0 or infinite */

enum {
    LOG_TERMS = 12,
    EXP_TERMS = 16
};

double portable_log(double x) {
    if (!(x > 0) || isinf(x)) {
        return NAN;
    }
    int exponent = 0;
    double fraction = frexp(x, &exponent);
    if (fraction < SQRT_HALF) {
        fraction *= 2;
        exponent--;
    }
    /* ln f = 2 (z + z^3/3 + z^5/5 + ...) */
    double z = (fraction - 1) / (fraction + 1);
    double sum = 0;
    for (int term = LOG_TERMS; term >= 0; term--) {
        sum = sum * z * z + 1.0 / (2 * term + 1);
    }
    return exponent * LN2_HIGH + (2 * z * sum + exponent * LN2_LOW);
}

double portable_exp(double x) {
    if (isnan(x)) {
        return NAN;
    }
    if (fabs(x) > EXP_LIMIT) {
        return x < 0 ? 0 : INFINITY;
    }
    double twos = round(x / (LN2_HIGH + LN2_LOW));
    double rest = (x - twos * LN2_HIGH) - twos * LN2_LOW;
    double sum = 1;
    for (int term = EXP_TERMS; term > 0; term--) {
        sum = 1 + sum * rest / term;
    }
    return ldexp(sum, (int)twos);
}
