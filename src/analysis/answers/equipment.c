/* How many GPUs each set-up has, and what one costs. */
#include "analysis/answers/steps.h"
#include "base/text.h"
#include "input/decimal.h"

#include <math.h>
#include <string.h>

const Metric METRIC_GPUS = {.key = "gpus", .title = "GPUs", .unit = "", .is_count = true};
static const Metric METRIC_PRICE = {
    .key = "gpu_price", .title = "price of a GPU for an hour", .unit = "dollars"};

/* A number, and where it came from. */
typedef struct Told {
    double number;
    const char *name; /* of the set-ups that an option means; NULL for all */
    const char *formula;
} Told;

typedef LIST(Told) ToldList;

static ToldList parse_option(const Analysis *analysis, const char *option, const TextList *values) {
    Arena *arena = analysis->arena;
    bool is_count = text_equal(option, "gpus");
    ToldList list = {0};
    for (size_t i = 0; i < values->count; i++) {
        const char *value = values->items[i];
        const char *equals = strrchr(value, '=');
        const char *digits = text_trimmed(arena, equals ? equals + 1 : value);
        digits += *digits == '$';
        const char *end = digits + strlen(digits);
        Decimal number;
        if (decimal_scan(digits, end, &number) != end || !(number.value > 0) ||
            !isfinite(number.value) || (is_count && !number.is_integer)) {
            context_fail(arena_context(arena), INQUEST_ERROR_USAGE, "--%s: expected %s, not \"%s\"",
                         option,
                         is_count ? "COUNT or NAME=COUNT, such as 2"
                                  : "DOLLARS or NAME=DOLLARS, such as h100=2.49",
                         value);
        }
        Told told = {number.value, NULL, text_format(arena, "--%s", option)};
        if (equals) {
            told.name = text_trimmed(arena, text_copy_size(arena, value, (size_t)(equals - value)));
            campaign_require_name(arena, analysis->campaign, option, told.name);
        }
        LIST_PUSH(arena, &list, told);
    }
    return list;
}

/* The one whose name fits best, and of equals the last. */
static Told told_by_option(const ToldList *list, const Setup *setup) {
    Told best = {0};
    size_t most = 0;
    for (size_t i = 0; i < list->count; i++) {
        size_t fit = list->items[i].name ? setup_fit(setup, list->items[i].name) : 0;
        if ((fit > 0 || !list->items[i].name) && fit >= most) {
            best = list->items[i];
            most = fit;
        }
    }
    return best;
}

static Told told_by_factor(Arena *arena, const Run *run, const char *name) {
    const Factor *factor = run_factor(run, name);
    if (!factor || !(factor->number > 0) || isinf(factor->number)) {
        return (Told){0};
    }
    return (Told){factor->number, NULL, origin_remark(arena, factor->key, factor->origin)};
}

static double size_of(const Run *run, const char *name, const char *other_name) {
    const Factor *factor = run_factor(run, name);
    factor = factor ? factor : run_factor(run, other_name);
    return factor ? factor->number : NAN;
}

/* With attention in parallel, SGLang's replicas share the GPUs of one tensor group. */
static Told told_by_parallel_sizes(const Run *run) {
    bool shares = text_equal(run_text(run, "enable_dp_attention"), "true");
    double count = size_of(run, "tensor_parallel", "tp_size") *
                   fmax(size_of(run, "pipeline_parallel", "pp_size"), 1) *
                   (shares ? 1 : fmax(size_of(run, "data_parallel", "dp_size"), 1));
    return count >= 1 && isfinite(count)
               ? (Told){count, NULL, "tensor × pipeline × data parallel sizes"}
               : (Told){0};
}

static Told told_by_text(Arena *arena, const Setup *setup, const char **kind) {
    const Run *run = setup->runs.items[0];
    const char *texts[] = {run_text(run, FIELD_HARDWARE), setup->label,
                           run->population->source->name};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        GpuMention mention = gpus_in_text(texts[i]);
        if (mention.count > 0) {
            const char *rest = text_format(arena, "%.*s %s", (int)mention.start, texts[i],
                                           texts[i] + mention.start + mention.size);
            *kind = text_slug(arena, rest);
            return (Told){mention.count, NULL,
                          text_format(arena, "from the name “%s”", text_base_name(texts[i]))};
        }
    }
    return (Told){0};
}

/* A count for all set-ups gives way to what one of them says of itself. */
static Told count_gpus(Arena *arena, const Setup *setup, Told option, const char **kind) {
    const Run *run = setup->runs.items[0];
    *kind = run_text(run, FIELD_HARDWARE);
    Told tellers[] = {option.name ? option : (Told){0},
                      told_by_factor(arena, run, "declared_" FIELD_GPU_COUNT),
                      told_by_factor(arena, run, FIELD_GPU_COUNT),
                      told_by_text(arena, setup, kind),
                      told_by_parallel_sizes(run),
                      option};
    size_t first = 0;
    while (first + 1 < COUNT_OF(tellers) && !tellers[first].formula) {
        first++;
    }
    return tellers[first];
}

static const Value *add_told(Analysis *analysis, const Setup *setup, const Metric *metric,
                             Told told) {
    if (!told.formula) {
        return NULL;
    }
    Labels labels = {0};
    if (analysis->campaign->setups.count > 1) {
        labels = labels_with_text(analysis->arena, labels, FACTOR_DECLARED_NAME, setup->id);
    }
    Group *group = group_of(analysis, labels, setup->runs.items[0]->population);
    return group_add(analysis, group, metric, "value", told.number, NAN, told.formula);
}

static bool is_asked_for(const Analysis *analysis, const Setup *setup) {
    const Options *options = analysis->options;
    return analysis->runs && !setup->is_hidden &&
           (analysis->runs->is_campaign || options->prices.count + options->gpus.count > 0 ||
            options->axes || run_factor(setup->runs.items[0], FIELD_PRICE));
}

const Equipment *equipment_find(Analysis *analysis) {
    Arena *arena = analysis->arena;
    const Campaign *campaign = analysis->campaign;
    ToldList prices = parse_option(analysis, "price", &analysis->options->prices);
    ToldList counts = parse_option(analysis, "gpus", &analysis->options->gpus);
    Equipment *all = ARENA_ARRAY(arena, Equipment, campaign->setups.count);
    for (size_t i = 0; i < campaign->setups.count; i++) {
        const Setup *setup = campaign->setups.items[i];
        if (!is_asked_for(analysis, setup)) {
            continue;
        }
        Told price = told_by_option(&prices, setup);
        Told declared = told_by_factor(arena, setup->runs.items[0], FIELD_PRICE);
        price = price.name || !declared.formula ? price : declared;
        all[i].gpus =
            add_told(analysis, setup, &METRIC_GPUS,
                     count_gpus(arena, setup, told_by_option(&counts, setup), &all[i].kind));
        all[i].price = add_told(analysis, setup, &METRIC_PRICE, price);
    }
    return all;
}
