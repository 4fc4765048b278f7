/* The report on a comparison: what differs, the verdict, and the evidence for it. */
#include "base/text.h"
#include "report/comparisons/parts.h"
#include "report/topics.h"

const char *comparison_name(Arena *arena, const Comparison *comparison) {
    const char *name = statistic_title(arena, comparison->metric, comparison->stat);
    const char *level = comparison->pair->title;
    return *level != '\0' ? text_format(arena, "%s at %s", name, level) : name;
}

void comparison_compose_change(Composer *composer, Node *parent, const Comparison *comparison) {
    const Value *shift = comparison_shift(comparison);
    prose(composer, parent, "{text} goes from {value} to {value}",
          comparison_name(composer->arena, comparison), comparison->base, comparison->candidate);
    if (value_is_known(shift) && interval_is_known(shift->interval)) {
        prose(composer, parent, " ({value}; 95\u00a0% interval {interval})", shift, shift);
    } else if (value_is_known(shift)) {
        prose(composer, parent, " ({value})", shift);
    }
}

void comparisons_compose(Composer *composer) {
    const Comparisons *comparisons = composer->analysis->comparisons;
    if (!comparisons) {
        return;
    }
    compose_subject(composer, "Candidate against base");
    differences_compose(composer, comparisons);
    gates_compose(composer, comparisons);
    changes_compose(composer, comparisons);
    overlays_compose(composer, comparisons);
}
