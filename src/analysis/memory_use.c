/* A server's peak memory against its limit. */
#include "analysis/memory_use.h"

#include "analysis/derive.h"
#include "metrics/trace.h"

static const double BYTES_PER_GIB = 1024.0 * 1024.0 * 1024.0;

static const Metric LIMIT_GIB = {
    .key = "memory_limit_gib", .title = "memory limit", .unit = "GiB", .is_count = true};
static const Metric PEAK_GIB = {.key = "memory_peak_gib", .title = "peak memory", .unit = "GiB"};
static const Metric EXCESS = {
    .key = "memory_over_limit",
    .title = "peak over the limit",
    .unit = "bytes",
    .is_count = true,
    .is_signed = true,
};
static const Metric LIMIT_HITS = {
    .key = "limit_hits",
    .title = "limit hits",
    .unit = "",
    .definition = "How often memory use reached the limit between the two samples: a count of "
                  "events, not a size.",
    .is_count = true,
};

MemoryUse memory_use_of(Analysis *analysis, Population *population) {
    Group *group = group_of(analysis, population->labels, population);
    MemoryUse use = {.source = population->source};
    use.limit = derive_from_reading(analysis, group, population, &METRIC_MEMORY_LIMIT);
    use.peak = derive_from_reading(analysis, group, population, &METRIC_MEMORY_PEAK);
    use.hits_before = derive_from_reading(analysis, group, population, &METRIC_LIMIT_HITS_BEFORE);
    use.hits_after = derive_from_reading(analysis, group, population, &METRIC_LIMIT_HITS_AFTER);
    use.oom_events = derive_from_reading(analysis, group, population, &METRIC_OOM_EVENTS);
    double limit = value_number(use.limit);
    double peak = value_number(use.peak);
    use.limit_gib = derive_value(analysis, group, &LIMIT_GIB, limit / BYTES_PER_GIB, "bytes / 2^30",
                                 use.limit, NULL);
    use.peak_gib = derive_value(analysis, group, &PEAK_GIB, peak / BYTES_PER_GIB, "bytes / 2^30",
                                use.peak, NULL);
    use.excess =
        derive_value(analysis, group, &EXCESS, peak - limit, "peak - limit", use.peak, use.limit);
    use.hits = derive_value(analysis, group, &LIMIT_HITS,
                            value_number(use.hits_after) - value_number(use.hits_before),
                            "after - before", use.hits_after, use.hits_before);
    return use;
}
