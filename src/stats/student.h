/* Student's t distribution. */
#ifndef STATS_STUDENT_H
#define STATS_STUDENT_H

/* The chance that |T| exceeds |t|. Degrees of freedom need not be whole. */
double student_two_sided_p(double t, double degrees);

/* The t that |T| exceeds with chance `alpha`: 2.776 for 0.05 and 4 degrees. */
double student_critical(double alpha, double degrees);

#endif
