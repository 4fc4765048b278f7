/* The report on benchmark runs: sweeps, then contrasts, then the set-ups that belong to neither. */
#include "base/text.h"
#include "report/runs/block.h"
#include "report/topics.h"

/* Past this many, further sweeps are shown with the other set-ups. */
enum {
    MAX_SWEEPS = 8,
    MAX_WORKLOADS = 4
};

static void compose_block(const Block *block, Rank rank, bool is_only) {
    block_compose_findings(block, rank, is_only);
    for (size_t i = 0; latency_at(i); i++) {
        latency_compose(block, latency_at(i));
    }
    throughput_compose(block);
    scatters_compose(block);
    repeats_compose(block);
    leftovers_compose(block);
}

static const char *subject_of(Arena *arena, const Runs *runs) {
    const Population *first = runs->pools.items[0]->first;
    const Fact *model = population_fact(first, FIELD_MODEL);
    for (size_t i = 1; model && i < runs->pools.count; i++) {
        const Fact *other = population_fact(runs->pools.items[i]->first, FIELD_MODEL);
        model = other && text_equal(other->value, model->value) ? model : NULL;
    }
    const char *kind = runs->totals->populations.count > 1 ? "Benchmark runs" : "Benchmark run";
    if (runs->sweeps.count > 0) {
        kind =
            text_format(arena, "%s sweep",
                        text_capitalised(arena, text_spaced(arena, runs->sweeps.items[0]->load)));
    }
    return model ? text_format(arena, "%s of %s", kind, text_shortened(arena, model->value, 100))
                 : kind;
}

static void mark_shown(Composer *composer, Map *shown, Pool *pool) {
    map_put(composer->arena, shown, labels_key(composer->arena, pool->labels), pool);
}

static Block block_of_the_rest(Composer *composer, const Runs *runs, const Map *shown) {
    Block rest = {.composer = composer, .title = ""};
    for (size_t i = 0; i < runs->pools.count; i++) {
        if (!map_get(shown, labels_key(composer->arena, runs->pools.items[i]->labels))) {
            LIST_PUSH(composer->arena, &rest.pools, runs->pools.items[i]);
        }
    }
    if (rest.pools.count == 1) {
        rest.title = rest.pools.items[0]->title;
    }
    return rest;
}

typedef LIST(Block) BlockList;

static const char *workload_of(const Pool *pool) {
    const Fact *workload = population_fact(pool->first, FIELD_WORKLOAD);
    return workload ? workload->value : "";
}

/* Set-ups that were each tried on a few workloads are set side by side within each of those. */
static BlockList split_by_workload(Block rest) {
    Arena *arena = rest.composer->arena;
    BlockList blocks = {0};
    for (size_t i = 0; i < rest.pools.count && blocks.count <= MAX_WORKLOADS; i++) {
        const char *workload = workload_of(rest.pools.items[i]);
        size_t at = 0;
        while (at < blocks.count && !text_equal(blocks.items[at].title, workload)) {
            at++;
        }
        if (at == blocks.count) {
            LIST_PUSH(arena, &blocks, (Block){.composer = rest.composer, .title = workload});
        }
        LIST_PUSH(arena, &blocks.items[at].pools, rest.pools.items[i]);
    }
    if (blocks.count < 2 || blocks.count > MAX_WORKLOADS || rest.pools.count < 2 * blocks.count) {
        blocks.count = 0;
        LIST_PUSH(arena, &blocks, rest);
    }
    return blocks;
}

static void compose_results(Composer *composer, const Runs *runs) {
    Map shown = {0};
    for (size_t i = 0; i < runs->sweeps.count && i < MAX_SWEEPS; i++) {
        const Sweep *sweep = runs->sweeps.items[i];
        bool needs_title = runs->sweeps.count > 1 ||
                           runs->pools.count > sweep->levels.count + 2 * runs->contrasts.count;
        Block block = {composer, sweep->levels, sweep, needs_title ? sweep->title : ""};
        compose_block(&block, i == 0 ? RANK_LEAD : RANK_MAIN,
                      sweep->levels.count == runs->pools.count);
        for (size_t k = 0; k < sweep->levels.count; k++) {
            mark_shown(composer, &shown, sweep->levels.items[k]);
        }
    }
    for (size_t i = 0; i < runs->contrasts.count; i++) {
        const Contrast *contrast = &runs->contrasts.items[i];
        contrast_compose(composer, contrast, i == 0 ? RANK_MAIN : RANK_SUPPORT);
        mark_shown(composer, &shown, contrast->base);
        mark_shown(composer, &shown, contrast->other);
    }
    Block rest = block_of_the_rest(composer, runs, &shown);
    BlockList blocks = split_by_workload(rest);
    for (size_t i = 0; i < blocks.count && rest.pools.count > 0; i++) {
        compose_block(&blocks.items[i], shown.count == 0 ? RANK_LEAD : RANK_MAIN,
                      shown.count == 0 && blocks.count == 1);
    }
}

void runs_compose(Composer *composer) {
    const Runs *runs = composer->analysis->runs;
    if (!runs) {
        return;
    }
    compose_subject(composer, subject_of(composer->arena, runs));
    requests_compose(composer, runs);
    if (composer->analysis->options->task == TASK_REPORT) {
        compose_results(composer, runs);
    }
}
