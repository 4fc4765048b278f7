/* Whether the candidate passes the --fail-on gates. */
#include "base/text.h"
#include "report/comparisons/parts.h"

static void write_outcome(Composer *composer, Node *parent, const Comparisons *comparisons) {
    size_t failed = composer->analysis->gates_failed;
    size_t total = comparisons->gates.count;
    size_t open = 0;
    for (size_t i = 0; i < total; i++) {
        open += comparisons->gates.items[i].result == GATE_WITHIN_NOISE;
    }
    if (total == 1 && open == 1) {
        prose(composer, parent,
              failed > 0 ? "The gate is inconclusive, and so fails" : "The gate is inconclusive");
    } else if (total == 1) {
        prose(composer, parent, failed > 0 ? "The gate fails" : "The gate passes");
    } else if (failed > 0) {
        prose(composer, parent, "{count} of {count} gates {text}", failed, total,
              failed == 1 ? "fails" : "fail");
    } else if (open > 0) {
        prose(composer, parent, "{count} of {count} gates {text} inconclusive", open, total,
              open == 1 ? "is" : "are");
    } else {
        prose(composer, parent, "All {count} gates pass", total);
    }
}

static const char *why(const Gate *gate) {
    switch (gate->result) {
    case GATE_WITHIN_NOISE:
        return "past the threshold, but within the drift between runs";
    case GATE_UNCHECKABLE:
        return gate->decider->reason;
    case GATE_EXCEEDED:
        return "past the threshold";
    default:
        return "within the threshold";
    }
}

void gates_write(Composer *composer, Node *finding, const Finding *record) {
    const Comparisons *comparisons = record->subject;
    const Gate *gravest = &comparisons->gates.items[0];
    for (size_t i = 1; i < comparisons->gates.count; i++) {
        const Gate *gate = &comparisons->gates.items[i];
        gravest = gate->result > gravest->result ? gate : gravest;
    }
    write_outcome(composer, finding, comparisons);
    if (gravest->result == GATE_UNCHECKABLE) {
        prose(composer, finding, ": {code} cannot be checked, since {text}", gravest->text,
              why(gravest));
    } else if (gravest->result != GATE_PASSED) {
        prose(composer, finding, ". For {code}, ", gravest->text);
        comparison_compose_change(composer, finding, gravest->decider);
        prose(composer, finding, ", which is {text}", why(gravest));
    }
    prose(composer, finding, ".");
    if (gravest->runs_needed) {
        prose(composer, finding, " About {value} a side would tell.", gravest->runs_needed);
    }
}

static void add_table(Composer *composer, Node *section, const Comparisons *comparisons) {
    Table *table = table_begin(composer, section, "gates",
                               "Each gate, with the figure that fares worst in it.");
    static const char *const TITLES[] = {"Gate", "Figure", "Change", "Result", "Why"};
    for (size_t i = 0; i < COUNT_OF(TITLES); i++) {
        table_column(table, TITLES[i]);
    }
    for (size_t i = 0; i < comparisons->gates.count; i++) {
        const Gate *gate = &comparisons->gates.items[i];
        prose(composer, table_cell(table), "{code}", gate->text);
        table_text(table, comparison_name(composer->arena, gate->decider));
        table_value(table, comparison_shift(gate->decider));
        bool is_open = gate->result == GATE_WITHIN_NOISE;
        const char *word = is_open ? "inconclusive" : (gate->fails ? "fails" : "passes");
        compose_verdict(composer, table_cell(table), word,
                        gate->fails ? MOOD_BAD : (is_open ? MOOD_NEUTRAL : MOOD_GOOD));
        table_text(table, why(gate));
    }
    table_end(table);
}

void gates_compose(Composer *composer, const Comparisons *comparisons) {
    if (comparisons->gates.count == 0) {
        return;
    }
    Node *section = compose_section(composer, "gates");
    write_outcome(composer, section->first, comparisons);
    add_table(composer, section, comparisons);
}
