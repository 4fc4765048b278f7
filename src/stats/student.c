/* Student's t distribution, through the regularised incomplete beta function. */
#include "stats/student.h"

#include "stats/portable_math.h"

#include <float.h>
#include <math.h>

static const double HALF_LOG_TWO_PI = 0.91893853320467274178;
static const double STIRLING_FROM = 20; /* from here, four terms reach double precision */
static const double CONVERGED = 1e-9;   /* the next step would be this squared */
static const double TINY = 1e-300;

enum {
    MAX_FRACTION_TERMS = 1000,
    MAX_NEWTON_STEPS = 200
};

static double log_gamma(double x) {
    double shifted_by = 1;
    while (x < STIRLING_FROM) {
        shifted_by *= x;
        x += 1;
    }
    double r = 1 / (x * x);
    double series = (1.0 / 12 - r * (1.0 / 360 - r * (1.0 / 1260 - r / 1680))) / x;
    return (x - 0.5) * portable_log(x) - x + HALF_LOG_TWO_PI + series - portable_log(shifted_by);
}

static double log_beta(double a, double b) {
    return log_gamma(a) + log_gamma(b) - log_gamma(a + b);
}

static double away_from_zero(double x) {
    return fabs(x) < TINY ? TINY : x;
}

/* The n-th numerator of the incomplete beta function's continued fraction. */
static double fraction_numerator(double a, double b, double x, int n) {
    double m = floor(n / 2.0);
    if (n % 2 == 0) {
        return m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m));
    }
    return -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1));
}

/* Lentz's method. It converges quickly for x below the distribution's mean. */
static double beta_below_mean(double a, double b, double x, double one_less_x) {
    double fraction = 1;
    double c = 1;
    double d = 0;
    for (int n = 1; n <= MAX_FRACTION_TERMS; n++) {
        double numerator = fraction_numerator(a, b, x, n);
        d = 1 / away_from_zero(1 + numerator * d);
        c = away_from_zero(1 + numerator / c);
        fraction *= c * d;
        if (fabs(c * d - 1) <= DBL_EPSILON) {
            break;
        }
    }
    double log_front = a * portable_log(x) + b * portable_log(one_less_x) - log_beta(a, b);
    return portable_exp(log_front) / (a * fraction);
}

double student_two_sided_p(double t, double degrees) {
    double square = t * t;
    if (isnan(square) || !(degrees > 0)) {
        return NAN;
    }
    double x = degrees / (degrees + square);
    if (x == 0) {
        return 0;
    }
    double one_less_x = square / (degrees + square);
    if (one_less_x == 0) {
        return 1;
    }
    double a = degrees / 2;
    if (x < (a + 1) / (a + 2.5)) {
        return beta_below_mean(a, 0.5, x, one_less_x);
    }
    return 1 - beta_below_mean(0.5, a, one_less_x, x);
}

/* Newton's method from zero. The tail is convex, so each step falls short and none overshoots. */
double student_critical(double alpha, double degrees) {
    if (!(alpha > 0 && alpha < 1 && degrees > 0)) {
        return NAN;
    }
    double log_peak = -log_beta(degrees / 2, 0.5) - portable_log(degrees) / 2;
    double t = 0;
    for (int i = 0; i < MAX_NEWTON_STEPS; i++) {
        double density =
            portable_exp(log_peak - (degrees + 1) / 2 * portable_log(1 + t * t / degrees));
        double step = (student_two_sided_p(t, degrees) - alpha) / (2 * density);
        t += step;
        if (!(step > CONVERGED * t)) {
            break;
        }
    }
    return t;
}
