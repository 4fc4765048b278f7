/* The pools that are described together, and what is found of them. */
#include "analysis/answers.h"
#include "analysis/runs/steps.h"

#include <math.h>

enum {
    MOST_SWEEPS = 50, /* further ones are described with the rest */
    MOST_WORKLOADS = 4
};

/* Losing more than this share of the requests comes before all else. */
static const double ALARMING_LOSS = 0.05;

static void add_bundle(Arena *arena, Runs *runs, Bundle bundle) {
    if (bundle.pools.count == 1 && *bundle.title == '\0') {
        bundle.title = bundle.pools.items[0]->title;
    }
    if (bundle.pools.count > 0) {
        LIST_PUSH(arena, &runs->bundles, arena_copy(arena, &bundle, 1, sizeof bundle));
    }
}

/* Set-ups that were each tried on a few workloads are set side by side within each of those. */
static void add_the_rest(const Analysis *analysis, Runs *runs, PoolList rest) {
    Arena *arena = analysis->arena;
    size_t count = analysis->campaign->workloads.count;
    if (count < 2 || count > MOST_WORKLOADS || rest.count < 2 * count) {
        add_bundle(arena, runs, (Bundle){.title = "", .pools = rest});
        return;
    }
    for (size_t k = 0; k < count; k++) {
        Bundle bundle = {.title = analysis->campaign->workloads.items[k]->name};
        for (size_t i = 0; i < rest.count; i++) {
            if (rest.items[i]->cell->workload->index == k) {
                LIST_PUSH(arena, &bundle.pools, rest.items[i]);
            }
        }
        add_bundle(arena, runs, bundle);
    }
}

void bundles_find(Analysis *analysis, Runs *runs) {
    Arena *arena = analysis->arena;
    bool *is_taken = ARENA_ARRAY(arena, bool, runs->pools.count);
    for (size_t i = 0; i < runs->sweeps.count && i < MOST_SWEEPS; i++) {
        const Sweep *sweep = runs->sweeps.items[i];
        bool needs_title = runs->sweeps.count > 1 ||
                           runs->pools.count > sweep->levels.count + 2 * runs->contrasts.count;
        add_bundle(arena, runs, (Bundle){needs_title ? sweep->title : "", sweep->levels, sweep});
        for (size_t k = 0; k < sweep->levels.count; k++) {
            is_taken[sweep->levels.items[k]->index] = true;
        }
    }
    for (size_t i = 0; i < runs->contrasts.count; i++) {
        is_taken[runs->contrasts.items[i].base->index] = true;
        is_taken[runs->contrasts.items[i].other->index] = true;
    }
    PoolList rest = {0};
    for (size_t i = 0; i < runs->pools.count; i++) {
        if (!is_taken[i]) {
            LIST_PUSH(arena, &rest, runs->pools.items[i]);
        }
    }
    add_the_rest(analysis, runs, rest);
}

static double total(const Runs *runs, const char *stat) {
    return value_number(group_find(runs->totals, METRIC_REQUESTS.key, stat));
}

/* Repetitions of a loop without a server are not requests: nothing in them can fail. */
static bool serves_requests(const Runs *runs) {
    const Metric *rate = pools_rate_metric(&runs->pools);
    return !rate || metric_is(rate, &METRIC_OUTPUT_THROUGHPUT) ||
           metric_is(rate, &METRIC_REQUEST_THROUGHPUT);
}

/* Beside a ranking, which allows for them, losses are the second thing to know. */
static void find_losses(Analysis *analysis, const Runs *runs, bool is_ranked) {
    double usable = total(runs, "ok") - fmax(total(runs, "empty"), 0);
    double lost = fmax(total(runs, "failed"), 0) + fmax(total(runs, "incomplete"), 0) +
                  fmax(total(runs, "empty"), 0);
    if (usable == 0 || lost > 0) {
        bool is_alarming = usable == 0 || lost > ALARMING_LOSS * (usable + lost);
        finding_add(analysis, "requests-lost", is_alarming && !is_ranked ? RANK_ALARM : RANK_LEAD,
                    runs);
    } else if (serves_requests(runs)) {
        finding_add(analysis, "requests", RANK_SUPPORT, runs);
    }
}

static const char *throughput_code(const Sweep *sweep) {
    if (sweep && sweep->plateau) {
        return sweep_collapse(sweep) ? "throughput-collapse" : "throughput-plateau";
    }
    return "throughput";
}

static void find_in_bundle(Analysis *analysis, const Bundle *bundle, Rank rank, bool is_only) {
    size_t lead = pools_next_latency(&bundle->pools, 0);
    if (latency_at(lead)) {
        finding_add(analysis, "latency", rank, bundle);
    }
    if (pools_rate_metric(&bundle->pools)) {
        finding_add(analysis, throughput_code(bundle->sweep), rank, bundle);
    }
    if (is_only && latency_at(lead) && latency_at(pools_next_latency(&bundle->pools, lead + 1))) {
        finding_add(analysis, "other-latencies", RANK_MAIN, bundle);
    }
}

static void find_in_bundles(Analysis *analysis, const Runs *runs, bool of_sweeps) {
    for (size_t i = 0; i < runs->bundles.count; i++) {
        const Bundle *bundle = runs->bundles.items[i];
        bool leads = of_sweeps ? i == 0 : runs->sweeps.count + runs->contrasts.count == 0;
        if ((bundle->sweep != NULL) == of_sweeps) {
            find_in_bundle(analysis, bundle, leads ? RANK_LEAD : RANK_MAIN,
                           bundle->pools.count == runs->pools.count);
        }
    }
}

void runs_find(Analysis *analysis) {
    const Runs *runs = analysis->runs;
    if (!runs || analysis->options->task != TASK_REPORT) {
        return;
    }
    bool is_ranked = analysis->answers && analysis->answers->lead;
    find_losses(analysis, runs, is_ranked);
    for (size_t i = 0; is_ranked && i < runs->bundles.count; i++) {
        const Bundle *bundle = runs->bundles.items[i];
        if (bundle->sweep && bundle->sweep->rate) {
            finding_add(analysis, throughput_code(bundle->sweep), RANK_DETAIL, bundle);
        }
    }
    if (is_ranked) {
        return;
    }
    find_in_bundles(analysis, runs, true);
    for (size_t i = 0; i < runs->contrasts.count; i++) {
        finding_add(analysis, "contrast", i == 0 ? RANK_MAIN : RANK_SUPPORT,
                    &runs->contrasts.items[i]);
    }
    find_in_bundles(analysis, runs, false);
}
