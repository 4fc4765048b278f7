/* A comparison's figures, headline, differences and gates. */
#include "render/json/parts.h"

static void write_comparison(JsonWriter *json, const Comparison *comparison) {
    json_begin_record(json);
    json_write_labels(json, comparison->pair->group->labels);
    json_write_text(json, "metric", comparison->metric->key);
    json_write_text(json, "stat", comparison->stat);
    json_write_number(json, "base", value_number(comparison->base));
    json_write_number(json, "candidate", value_number(comparison->candidate));
    json_write_number(json, "change_percent", comparison->change->number);
    json_write_interval(json, comparison->change->interval);
    json_write_text(json, "verdict", ruling_name(comparison->ruling));
    json_write_text(json, "reason", comparison->reason);
    json_write_number(json, "p_value", comparison->p_value);
    json_write_number(json, "adjusted_p_value", comparison->adjusted_p_value);
    json_write_text(json, "value", comparison->change->id);
    json_write_caveat_ids(json, &comparison->change->caveats);
    json_end_object(json);
}

static void write_difference(JsonWriter *json, const Difference *difference) {
    json_begin_record(json);
    json_write_text(json, "field", difference->name);
    json_write_text(json, "base", difference->base);
    json_write_text(json, "candidate", difference->candidate);
    json_end_object(json);
}

void json_write_gate(JsonWriter *json, const Gate *gate, const Value *decider) {
    json_begin_record(json);
    json_write_text(json, "gate", gate->text);
    json_write_text(json, "result", gate_result_name(gate->result));
    json_write_flag(json, "failed", gate->fails);
    json_write_flag(json, "inconclusive", gate->result == GATE_WITHIN_NOISE);
    json_write_number(json, "runs_needed", value_number(gate->runs_needed));
    json_write_text(json, "value", decider ? decider->id : NULL);
    json_end_object(json);
}

void json_write_comparisons(JsonWriter *json, const Comparisons *comparisons,
                            const History *history) {
    json_begin_array(json, "comparisons");
    for (size_t i = 0; comparisons && i < comparisons->all.count; i++) {
        write_comparison(json, comparisons->all.items[i]);
    }
    json_end_array(json);
    json_write_text(json, "headline", comparisons ? ruling_name(comparisons->headline) : NULL);
    json_begin_array(json, "differences");
    for (size_t i = 0; comparisons && i < comparisons->differences.count; i++) {
        write_difference(json, &comparisons->differences.items[i]);
    }
    json_end_array(json);
    json_begin_array(json, "gates");
    for (size_t i = 0; comparisons && i < comparisons->gates.count; i++) {
        const Gate *gate = &comparisons->gates.items[i];
        json_write_gate(json, gate, comparison_shift(gate->decider));
    }
    json_write_history_gates(json, history);
    json_end_array(json);
}
