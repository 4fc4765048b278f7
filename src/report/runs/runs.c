/* The report on benchmark runs: sweeps, then contrasts, then the set-ups that belong to neither. A
 * campaign has its own sections, and these only at full detail. */
#include "base/text.h"
#include "report/runs/block.h"
#include "report/topics.h"

static void compose_block(Block block) {
    size_t limit = compose_row_limit(block.composer);
    block.pools.count = block.sweep || block.pools.count < limit ? block.pools.count : limit;
    for (size_t i = 0; latency_at(i); i++) {
        latency_compose(&block, latency_at(i));
    }
    throughput_compose(&block);
    if (block_is_whole(&block)) {
        scatters_compose(&block);
    }
    repeats_compose(&block);
    leftovers_compose(&block);
}

static const char *subject_of(Arena *arena, const Campaign *campaign, const Runs *runs) {
    const Population *first = runs->pools.items[0]->first;
    const Fact *model = population_fact(first, FIELD_MODEL);
    for (size_t i = 1; model && i < runs->pools.count; i++) {
        const Fact *other = population_fact(runs->pools.items[i]->first, FIELD_MODEL);
        model = other && text_equal(other->value, model->value) ? model : NULL;
    }
    const char *kind = runs->totals->populations.count > 1 ? "Benchmark runs" : "Benchmark run";
    if (runs->is_campaign && campaign->setups.count > 1) {
        kind = text_format(arena, "%s%zu set-ups", model ? "" : "Benchmark runs of ",
                           campaign->setups.count);
    } else if (runs->sweeps.count > 0) {
        kind =
            text_format(arena, "%s sweep",
                        text_capitalised(arena, text_spaced(arena, runs->sweeps.items[0]->load)));
    }
    return model ? text_format(arena, "%s of %s", kind, text_shortened(arena, model->value, 100))
                 : kind;
}

static void compose_bundles(Composer *composer, const Runs *runs, bool of_sweeps) {
    for (size_t i = 0; i < runs->bundles.count; i++) {
        if ((runs->bundles.items[i]->sweep != NULL) == of_sweeps) {
            compose_block(block_of(composer, runs->bundles.items[i]));
        }
    }
}

void runs_compose(Composer *composer) {
    const Runs *runs = composer->analysis->runs;
    if (!runs) {
        return;
    }
    compose_subject(composer, subject_of(composer->arena, composer->analysis->campaign, runs));
    requests_compose(composer, runs);
    if (composer->analysis->options->task != TASK_REPORT ||
        (runs->is_campaign && composer->detail < DETAIL_FULL)) {
        return;
    }
    compose_bundles(composer, runs, true);
    for (size_t i = 0; i < runs->contrasts.count; i++) {
        contrast_compose(composer, &runs->contrasts.items[i]);
    }
    compose_bundles(composer, runs, false);
}
