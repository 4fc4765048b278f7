/* Logarithm and exponential from basic arithmetic alone. C libraries differ in the last bit of
 * theirs, which would make native and WebAssembly output differ. Accurate to a few ulps. */
#ifndef STATS_PORTABLE_MATH_H
#define STATS_PORTABLE_MATH_H

/* NAN unless x is positive and finite. */
double portable_log(double x);
double portable_exp(double x);

#endif
