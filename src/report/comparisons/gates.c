/* Whether the candidate passes the --fail-on gates. */
#include "base/text.h"
#include "report/comparisons/parts.h"

static void write_outcome(Composer *composer, Node *parent, size_t failed, size_t total) {
    if (total == 1) {
        prose(composer, parent, failed > 0 ? "The gate fails" : "The gate passes");
    } else if (failed == 0) {
        prose(composer, parent, "All {count} gates pass", total);
    } else {
        prose(composer, parent, "{count} of {count} gates {text}", failed, total,
              failed == 1 ? "fails" : "fail");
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

static void add_finding(Composer *composer, const Comparisons *comparisons) {
    const Gate *gravest = &comparisons->gates.items[0];
    for (size_t i = 1; i < comparisons->gates.count; i++) {
        const Gate *gate = &comparisons->gates.items[i];
        gravest = gate->result > gravest->result ? gate : gravest;
    }
    Node *finding = compose_finding(composer, RANK_LEAD);
    write_outcome(composer, finding, composer->analysis->gates_failed, comparisons->gates.count);
    if (gravest->result == GATE_UNCHECKABLE) {
        prose(composer, finding, ": {code} cannot be checked, since {text}", gravest->text,
              why(gravest));
    } else if (gravest->result != GATE_PASSED) {
        prose(composer, finding, ". For {code}, ", gravest->text);
        comparison_compose_change(composer, finding, gravest->decider);
        prose(composer, finding, ", which is {text}", why(gravest));
    }
    prose(composer, finding, ".");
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
        compose_verdict(composer, table_cell(table), gate_fails(gate) ? "fails" : "passes",
                        gate_fails(gate) ? MOOD_BAD : MOOD_GOOD);
        table_text(table, why(gate));
    }
    table_end(table);
}

void gates_compose(Composer *composer, const Comparisons *comparisons) {
    if (comparisons->gates.count == 0) {
        return;
    }
    add_finding(composer, comparisons);
    Node *section = compose_section(composer, "gates");
    write_outcome(composer, section->first, composer->analysis->gates_failed,
                  comparisons->gates.count);
    add_table(composer, section, comparisons);
}
