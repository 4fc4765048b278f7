/* Verdicts on claims and on cited hashes. */
#include "analysis/audit.h"

#include "analysis/evaluate.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>

/* Two honest computations of one statistic differ by less than this, whatever their order. */
static const double LEAST_TOLERANCE = 1e-9;
static const double UNIT_SLIP = 1000;

/* "Equal at this precision": the stated number's rounding interval meets the estimate's. */
static bool agrees(const Claim *claim, Estimate estimate) {
    bool is_count = claim->rounding == 0 && estimate.low == estimate.high &&
                    claim->tolerance == 0 && estimate.low == floor(estimate.low);
    double tolerance = is_count ? 0 : fmax(claim->tolerance, LEAST_TOLERANCE);
    double slack = claim->rounding + tolerance * fabs(claim->stated);
    return !estimate.missing && claim->stated + slack >= estimate.low &&
           claim->stated - slack <= estimate.high;
}

static bool agrees_as(Arena *arena, const Claim *claim, Variant variant) {
    return agrees(claim, term_evaluate(arena, claim->term, variant));
}

static bool is_unit_slip(const Claim *claim, Estimate estimate, double factor) {
    estimate.low *= factor;
    estimate.high *= factor;
    return claim->stated != 0 && !estimate.is_range && agrees(claim, estimate);
}

static const char *likely_cause(Arena *arena, const Claim *claim, Estimate estimate) {
    if (claim->likely_cause) {
        return claim->likely_cause;
    }
    if (agrees_as(arena, claim, VARIANT_NEAREST_RANK)) {
        return "It matches nearest rank, which is not this source’s rule.";
    }
    if (agrees_as(arena, claim, VARIANT_LINEAR)) {
        return "It matches linear interpolation, which is not this source’s rule.";
    }
    if (agrees_as(arena, claim, VARIANT_OTHER_DEVIATION)) {
        return "It matches a deviation with the other divisor, n or n − 1.";
    }
    if (is_unit_slip(claim, estimate, UNIT_SLIP) || is_unit_slip(claim, estimate, 1 / UNIT_SLIP)) {
        return "It is a thousand times off, as if in another unit.";
    }
    return NULL;
}

static bool is_decisive(const Claim *claim, Estimate estimate) {
    bool crosses = (claim->stated >= claim->threshold) != (estimate.value >= claim->threshold);
    return claim->decides && (claim->is_flag || estimate.is_range || crosses);
}

static const char *consequence(Arena *arena, const Claim *claim, Estimate estimate) {
    if (!claim->decides) {
        return "No pass or fail in the file turns on it.";
    }
    bool turns = is_decisive(claim, estimate);
    return text_format(arena, turns ? "A pass or fail turns on it: %s." : "It does not change %s.",
                       claim->decides);
}

static const char *range_phrase(Arena *arena, Estimate estimate) {
    const char *low = number_setting(arena, estimate.low);
    const char *high = number_setting(arena, estimate.high);
    if (isinf(estimate.high)) {
        return text_format(arena, "at least %s", low);
    }
    if (isinf(estimate.low)) {
        return text_format(arena, "at most %s", high);
    }
    return text_format(arena, "between %s and %s", low, high);
}

static const char *contradiction_detail(Arena *arena, const Claim *claim, Estimate estimate) {
    Buffer detail = buffer_new(arena);
    if (claim->stated < 0 && estimate.is_range && estimate.low >= 0) {
        buffer_add_text(&detail, "A time, a count or a rate cannot be negative. ");
    } else if (estimate.is_range && estimate.low > estimate.high) {
        buffer_add_text(&detail, "The figures on either side of it are out of order. ");
    } else if (estimate.is_range) {
        buffer_format(&detail, "It must be %s. ", range_phrase(arena, estimate));
    }
    const char *cause = likely_cause(arena, claim, estimate);
    if (cause) {
        buffer_format(&detail, "%s ", cause);
    }
    buffer_add_text(&detail, consequence(arena, claim, estimate));
    return buffer_text(&detail);
}

/* The estimate by the source's own method, or by another reading that the source allows. */
static Estimate best_estimate(Arena *arena, const Claim *claim, const char **detail) {
    Estimate own = term_evaluate(arena, claim->term, VARIANT_OWN);
    const struct {
        bool is_allowed;
        Variant variant;
        const char *detail;
    } others[] = {
        {own.is_weighted, VARIANT_RANK_BELOW, NULL},
        {own.is_weighted, VARIANT_RANK_ABOVE, NULL},
        {own.has_open_rule, VARIANT_NEAREST_RANK, "No rule is stated; it matches nearest rank."},
    };
    for (size_t i = 0; i < COUNT_OF(others) && !agrees(claim, own); i++) {
        if (others[i].is_allowed && agrees_as(arena, claim, others[i].variant)) {
            *detail = others[i].detail;
            return term_evaluate(arena, claim->term, others[i].variant);
        }
    }
    return own;
}

static Check check_claim(Arena *arena, const Claim *claim) {
    Check check = {.source = claim->source,
                   .pointer = claim->pointer,
                   .stated = claim->stated,
                   .is_flag = claim->is_flag,
                   .rule = claim->rule,
                   .verdict = VERDICT_UNCHECKABLE};
    Estimate estimate = best_estimate(arena, claim, &check.detail);
    check.recomputed = estimate.is_range || !isfinite(estimate.value) ? NAN : estimate.value;
    if (estimate.missing) {
        check.detail = text_format(arena, "Needs %s.", estimate.missing);
    } else if (!agrees(claim, estimate)) {
        check.verdict = VERDICT_CONTRADICTED;
        check.is_decisive = is_decisive(claim, estimate);
        check.detail = contradiction_detail(arena, claim, estimate);
    } else if (estimate.is_range) {
        check.detail = "Needs the raw samples. Its order and range hold.";
    } else {
        check.verdict = estimate.from_samples ? VERDICT_RECOMPUTED : VERDICT_CONSISTENT;
    }
    return check;
}

typedef struct SourceIndex {
    Map by_hash;
    Map by_base_name;
} SourceIndex;

static void index_source(Arena *arena, SourceIndex *index, Source *source) {
    map_put(arena, &index->by_hash, source->sha256.hex, source);
    map_put(arena, &index->by_base_name, text_base_name(source->name), source);
}

static SourceIndex index_sources(const Model *model) {
    SourceIndex index = {0};
    for (size_t i = 0; i < model->sources.count; i++) {
        index_source(model->arena, &index, model->sources.items[i]);
    }
    for (size_t i = 0; i < model->hashed.count; i++) {
        index_source(model->arena, &index, model->hashed.items[i].source);
    }
    return index;
}

/* Of t1/result.csv and t2/result.csv, the one that is given does not contradict the other. */
static const Source *find_by_name(const SourceIndex *index, const Source *source,
                                  const char *name) {
    const Source *found = map_get(&index->by_base_name, text_base_name(name));
    for (size_t i = 0; found && i < source->citations.count; i++) {
        if (citation_is_met_by(&source->citations.items[i], found->name, found->sha256.hex)) {
            return NULL;
        }
    }
    return found;
}

static Check check_citation(Arena *arena, const SourceIndex *index, const Source *source,
                            const Citation *citation) {
    Check check = {.source = source,
                   .pointer = citation->pointer,
                   .stated = NAN,
                   .recomputed = NAN,
                   .stated_hash = citation->sha256,
                   .cited_name = citation->name,
                   .rule = "SHA-256 of the cited file",
                   .verdict = VERDICT_RECOMPUTED};
    check.cited = map_get(&index->by_hash, text_lower(arena, citation->sha256));
    if (!check.cited && citation->name) {
        check.cited = find_by_name(index, source, citation->name);
        check.verdict = VERDICT_CONTRADICTED;
        check.detail = "The file of that name has other bytes than the one that was cited.";
    }
    if (!check.cited || check.cited == source) {
        check.cited = NULL;
        check.verdict = VERDICT_UNCHECKABLE;
        check.detail = "Needs the cited file, which was not given.";
        return check;
    }
    check.recomputed_hash = check.cited->sha256.hex;
    return check;
}

static void record(Arena *arena, Audit *audit, Check result) {
    Check *check = arena_copy(arena, &result, 1, sizeof result);
    check->pointer = check->pointer ? check->pointer : "";
    LIST_PUSH(arena, &audit->checks, check);
    audit->counts[check->verdict]++;
    const Check *earlier = audit_find(audit, check->source, check->pointer);
    if (!earlier || earlier->verdict == VERDICT_UNCHECKABLE ||
        check->verdict == VERDICT_CONTRADICTED) {
        map_put(arena, &audit->by_pointer[check->source->index], check->pointer, check);
    }
}

Audit audit_run(const Model *model) {
    Arena *arena = model->arena;
    Audit audit = {.by_pointer = ARENA_ARRAY(arena, Map, model->sources.count)};
    for (size_t i = 0; i < model->claims.count; i++) {
        record(arena, &audit, check_claim(arena, model->claims.items[i]));
    }
    SourceIndex index = index_sources(model);
    for (size_t i = 0; i < model->sources.count; i++) {
        const Source *source = model->sources.items[i];
        for (size_t k = 0; k < source->citations.count; k++) {
            const Citation *citation = &source->citations.items[k];
            record(arena, &audit, check_citation(arena, &index, source, citation));
        }
    }
    return audit;
}

const Check *audit_find(const Audit *audit, const Source *source, const char *pointer) {
    return pointer ? map_get(&audit->by_pointer[source->index], pointer) : NULL;
}

const char *verdict_name(Verdict verdict) {
    static const char *const NAMES[] = {[VERDICT_CONTRADICTED] = "contradicted",
                                        [VERDICT_UNCHECKABLE] = "uncheckable",
                                        [VERDICT_RECOMPUTED] = "recomputed",
                                        [VERDICT_CONSISTENT] = "consistent"};
    return NAMES[verdict];
}
