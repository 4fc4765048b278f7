/* The table of requests that Vidur writes, and Frontier after it. */
#ifndef FORMATS_HARNESS_SIMULATED_H
#define FORMATS_HARNESS_SIMULATED_H

#include "formats/reader.h"

/* The column that gives TTFT, the one that gives the wait to be scheduled, and the ms in their
 * unit. */
typedef struct SimulatedDialect {
    const char *ttft;
    const char *waiting;
    double scale;
} SimulatedDialect;

/* Reads the first table. A request without an end is incomplete. */
Population *simulated_read(Reader *reader, SimulatedDialect dialect);

/* An aligned series of that table. NULL when it has no such column. */
Series *simulated_add_column(Reader *reader, Population *run, const Metric *metric,
                             const char *name, double scale);

/* Says that nothing was measured, and how the simulator defines its times. */
void simulated_describe(Reader *reader);

#endif
