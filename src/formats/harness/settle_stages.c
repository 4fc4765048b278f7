/* A run's load stages should add up to the overview of all of them. */
#include "formats/harness/settle.h"

#include "base/number.h"
#include "base/text.h"
#include "caveats/grouping.h"

#include <string.h>

bool is_stage_of(const Population *run, const Population *overview) {
    const char *name = run->source->name;
    const char *other = overview->source->name;
    size_t folder_size = (size_t)(text_base_name(name) - name);
    return overview->is_overview && !run->is_overview && run->kind == POPULATION_RUN &&
           run->source->format == overview->source->format &&
           run->source->role == overview->source->role &&
           folder_size == (size_t)(text_base_name(other) - other) &&
           strncmp(name, other, folder_size) == 0;
}

static Caveat mismatch(Arena *arena, Counts stages, Counts all) {
    return (Caveat){
        .type = &CAVEAT_STAGES_DO_NOT_ADD_UP,
        .arguments = {number_fixed(arena, stages.ok, 0), number_fixed(arena, stages.failed, 0),
                      number_fixed(arena, all.ok, 0), number_fixed(arena, all.failed, 0)}};
}

static void check_stages(Model *model, Population *overview) {
    Counts sum = {0};
    size_t count = 0;
    for (size_t i = 0; i < model->populations.count; i++) {
        const Population *run = model->populations.items[i];
        if (is_stage_of(run, overview) && !run->summary) {
            sum.ok += run->counts.ok;
            sum.failed += run->counts.failed;
            count++;
        }
    }
    if (count > 0 && (sum.ok != overview->counts.ok || sum.failed != overview->counts.failed)) {
        model_add_caveat(model, overview->source, overview,
                         mismatch(model->arena, sum, overview->counts));
    }
}

void settle_stages(Model *model) {
    for (size_t i = 0; i < model->populations.count; i++) {
        Population *run = model->populations.items[i];
        if (run->is_overview && !run->records) {
            check_stages(model, run);
        }
    }
}
