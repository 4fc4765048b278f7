/* Two studies that differ in one setting: their ratio, and their distributions overlaid. */
#include "base/text.h"
#include "report/runs/block.h"

static const Value *ratio_of(const Contrast *contrast, const char *stat) {
    return group_find(contrast->ratios, "ttft_ratio", stat);
}

static void write_ratio(Composer *composer, Node *parent, const Contrast *contrast) {
    prose(composer, parent, "{text} has {value} the median TTFT of {text}",
          pool_study(contrast->other), ratio_of(contrast, "p50"), pool_study(contrast->base));
}

static void explain(Composer *composer, Node *section, const Contrast *contrast) {
    const Population *base = contrast->base->first;
    const Population *other = contrast->other->first;
    Node *paragraph = compose_paragraph(composer, section);
    prose(composer, paragraph,
          "Both ran on {text}, at the same load. Their recorded settings differ in the {text}: "
          "{text} against {text}.",
          population_fact(base, FIELD_HARDWARE)->value,
          text_spaced(composer->arena, contrast->field),
          population_fact(other, contrast->field)->value,
          population_fact(base, contrast->field)->value);
    prose(composer, paragraph, " The p95 is {value} as high.", ratio_of(contrast, "p95"));
    if (interval_is_known(ratio_of(contrast, "p50")->interval)) {
        prose(composer, paragraph,
              " From the spread between runs alone, the 95 % intervals are {interval} for the "
              "median and {interval} for the "
              "p95.",
              ratio_of(contrast, "p50"), ratio_of(contrast, "p95"));
    }
}

void contrast_write(Composer *composer, Node *finding, const Finding *record) {
    const Contrast *contrast = record->subject;
    const char *hardware = population_fact(contrast->base->first, FIELD_HARDWARE)->value;
    prose(composer, finding, "On {text}, the study ", hardware);
    write_ratio(composer, finding, contrast);
    prose(composer, finding, ", and {value} its p95.", ratio_of(contrast, "p95"));
    if (contrast->confound) {
        prose(composer, finding, " Their lengths differ too.");
    }
}

void contrast_compose(Composer *composer, const Contrast *contrast) {
    Block pair = {.composer = composer, .title = ""};
    LIST_PUSH(composer->arena, &pair.pools, contrast->base);
    LIST_PUSH(composer->arena, &pair.pools, contrast->other);
    Node *section = block_section(&pair, contrast->field);
    prose(composer, section->first, "The study ");
    write_ratio(composer, section->first, contrast);
    explain(composer, section, contrast);
    latency_add_distributions(&pair, section, &METRIC_TTFT);
    latency_add_table(&pair, section, &METRIC_TTFT);
    throughput_add_table(&pair, section);
}
