/* A log beside a result file prints that file's run again, rounded. */
#include "base/number.h"
#include "base/text.h"
#include "caveats/grouping.h"
#include "formats/console/console.h"
#include "formats/harness/settle.h"

#include <math.h>

#define COARSEST_ROUNDING 0.051 /* ms: seconds with four decimals */

/* A run's rate to two decimals, which is what most tools print. NULL without one. */
static const char *rate_key(Arena *arena, const Population *run) {
    const Reading *rate = population_reading(run, METRIC_OUTPUT_THROUGHPUT.key, "value");
    rate = rate ? rate : population_reading(run, "token_rate", "mean");
    rate = rate ? rate : population_reading(run, "total_throughput", "value");
    return rate
               ? text_format(arena, "%d %s", run->source->role, number_fixed(arena, rate->value, 2))
               : NULL;
}

static bool differ_in_labels(const Population *a, const Population *b) {
    for (size_t i = 0; i < a->labels.count; i++) {
        const Label *other = labels_find(b->labels, a->labels.items[i].name);
        if (other && !text_equal(other->text, a->labels.items[i].text)) {
            return true;
        }
    }
    return false;
}

/* Lengths and totals are the same in every repeat, so they show nothing. */
static bool is_print_of(const Population *printed, const Population *saved) {
    size_t same = 0;
    size_t different = 0;
    for (size_t i = 0; i < printed->readings.count; i++) {
        const Reading *own = &printed->readings.items[i];
        const Reading *other = population_reading(saved, own->metric->key, own->stat);
        if (other && own->metric->better != BETTER_NEITHER) {
            bool is_same = fabs(own->value - other->value) <= COARSEST_ROUNDING;
            same += is_same;
            different += !is_same;
        }
    }
    return same >= 2 && same >= 2 * different && !differ_in_labels(printed, saved);
}

static void link_printed(Model *model, Arena *scratch, Map *by_rate, bool are_printed) {
    for (size_t i = 0; i < model->populations.count; i++) {
        Population *run = model->populations.items[i];
        bool is_printed = run->source->format == &FORMAT_CONSOLE.about;
        const char *key = run->kind == POPULATION_RUN && is_printed == are_printed
                              ? rate_key(scratch, run)
                              : NULL;
        Population *kept = key ? map_get(by_rate, key) : NULL;
        if (key && !kept) {
            map_put(scratch, by_rate, key, run);
        }
        /* Among printed runs alone, two figures may well agree by chance. */
        bool is_telling = kept && (kept->source->format != run->source->format ||
                                   population_reading(run, METRIC_TTFT.key, "mean"));
        if (is_printed && is_telling && !run->records && is_print_of(run, kept)) {
            run->records = kept->records ? kept->records : kept;
            model_add_caveat(model, run->records->source, run->records,
                             (Caveat){.type = &CAVEAT_SAME_RUN,
                                      .arguments = {run->source->name},
                                      .metrics = METRIC_REQUESTS.key});
        }
    }
}

void settle_printed_copies(Model *model) {
    Arena *scratch = arena_child(model->arena);
    Map by_rate = {0};
    link_printed(model, scratch, &by_rate, false);
    link_printed(model, scratch, &by_rate, true);
    arena_release(scratch);
}
