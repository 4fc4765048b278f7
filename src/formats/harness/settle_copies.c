/* One run may be given twice: with and without its requests, or saved again in another way. It must
 * not pass for two repeats that agree. */
#include "formats/harness/settle.h"

#include "base/number.h"
#include "base/text.h"
#include "caveats/grouping.h"

#include <math.h>
#include <string.h>

static const char *fact_text(const Population *run, const char *field) {
    const Fact *fact = population_fact(run, field);
    return fact ? fact->value : "";
}

/* What two files of one run have alike. A synthetic series of runs may have it too. */
static const char *run_key(Arena *arena, const Population *run) {
    return text_format(arena, "%s %d %s %s\n%s\n%s\n%s", run->source->format->id, run->source->role,
                       number_exact(arena, run->duration), labels_key(arena, run->labels),
                       fact_text(run, FIELD_MODEL), fact_text(run, FIELD_DATE),
                       fact_text(run, "run_id"));
}

static bool have_same_requests(const Population *a, const Population *b) {
    const Series *one = population_series(a, METRIC_TTFT.key);
    const Series *other = population_series(b, METRIC_TTFT.key);
    return one && other && one->count == other->count &&
           memcmp(one->values, other->values, one->count * sizeof *one->values) == 0;
}

/* Most, and not all, since the audit is there to find one that was altered. */
static bool state_same_latencies(const Population *a, const Population *b) {
    size_t same = 0;
    size_t different = 0;
    for (size_t i = 0; i < a->readings.count; i++) {
        const Reading *own = &a->readings.items[i];
        const Reading *other = population_reading(b, own->metric->key, own->stat);
        if (other && own->metric->better == BETTER_LOWER) {
            same += own->value == other->value;
            different += own->value != other->value;
        }
    }
    return same >= 2 && same >= 3 * different;
}

static bool is_same_run(const Population *a, const Population *b) {
    return a->row_count > 0 && b->row_count > 0 ? have_same_requests(a, b)
                                                : state_same_latencies(a, b);
}

/* Release 1.0 went by the figures alone. */
static bool record_other_things(const Model *model, const Population *a, const Population *b) {
    for (size_t i = 0; i < a->facts.count && !options_replay_1_0(model->options); i++) {
        const Fact *own = population_fact(a, a->facts.items[i].field);
        const Fact *other = population_fact(b, own->field);
        if (other && !text_equal(own->value, other->value)) {
            return true;
        }
    }
    return false;
}

static void link_copy(Model *model, Population *copy, Population *kept) {
    copy->records = kept;
    kept->summary = kept->summary ? kept->summary : copy;
    model_add_caveat(model, kept->source, kept,
                     (Caveat){.type = &CAVEAT_SAME_RUN,
                              .arguments = {copy->source->name},
                              .metrics = METRIC_REQUESTS.key});
}

static void link_copies(Model *model, Arena *scratch, Map *by_key, bool with_rows) {
    for (size_t i = 0; i < model->populations.count; i++) {
        Population *run = model->populations.items[i];
        if (run->kind != POPULATION_RUN || run->is_half || !(run->duration > 0) ||
            (run->row_count > 0) != with_rows) {
            continue;
        }
        const char *key = run_key(scratch, run);
        Population *kept = map_get(by_key, key);
        if (!kept) {
            map_put(scratch, by_key, key, run);
        } else if (!text_equal(kept->source->sha256.hex, run->source->sha256.hex) &&
                   is_same_run(kept, run) && !record_other_things(model, kept, run)) {
            link_copy(model, run, kept);
        }
    }
}

void settle_copies(Model *model) {
    Arena *scratch = arena_child(model->arena);
    Map by_key = {0};
    link_copies(model, scratch, &by_key, true);
    link_copies(model, scratch, &by_key, false);
    arena_release(scratch);
}

static const char *claim_key(Arena *arena, const Source *source, const char *run,
                             const char *rest) {
    return text_format(arena, "%zu %s%s", source->index, run ? run : "", rest);
}

static void borrow_terms(Model *model, Arena *scratch, const Map *claims, const Population *copy) {
    const Population *kept = copy->records;
    const char *prefix = text_format(scratch, "%s/", copy->pointer ? copy->pointer : "");
    for (size_t i = 0; i < model->claims.count; i++) {
        Claim *claim = model->claims.items[i];
        if (claim->source != copy->source || !text_starts_with(claim->pointer, prefix)) {
            continue;
        }
        const char *rest = claim->pointer + strlen(prefix) - 1;
        const Claim *twin = map_get(claims, claim_key(scratch, kept->source, kept->pointer, rest));
        if (twin) {
            claim->term = twin->term;
            claim->rule = twin->rule;
            claim->tolerance = twin->tolerance;
            claim->rounding = fmax(claim->rounding, twin->rounding);
        }
    }
}

void settle_claims_of_copies(Model *model) {
    Arena *scratch = arena_child(model->arena);
    Map claims = {0};
    for (size_t i = 0; i < model->populations.count; i++) {
        const Population *copy = model->populations.items[i];
        if (!copy->records || copy->is_half || copy->row_count > 0) {
            continue;
        }
        for (size_t k = claims.count > 0 ? 0 : model->claims.count; k > 0; k--) {
            Claim *claim = model->claims.items[k - 1];
            map_put(scratch, &claims, claim_key(scratch, claim->source, claim->pointer, ""), claim);
        }
        borrow_terms(model, scratch, &claims, copy);
    }
    arena_release(scratch);
}
