/* How each set-up fares against the objectives. */
#include "render/json/parts.h"

static void write_miss(JsonWriter *json, const Slo *slo, const MissedRequest *miss) {
    json_begin_record(json);
    json_write_source_index(json, "source", miss->run->source);
    json_write_text(json, "place", missed_request_place(json->out->arena, miss));
    json_begin_array(json, "broke");
    for (size_t i = 0; i < slo->objectives.count; i++) {
        if (judgement_broke(miss->judgement, i)) {
            json_write_text(json, NULL, slo->objectives.items[i].text);
        }
    }
    json_end_array(json);
    json_end_object(json);
}

static void write_bound(JsonWriter *json, const BoundResult *result) {
    json_begin_record(json);
    json_write_text(json, "objective", result->bound->text);
    json_write_flag(json, "met", result->is_met);
    json_write_text(json, "reason",
                    result->is_lost ? "too many requests were lost" : result->obstacle);
    json_write_text(json, "value", result->value ? result->value->id : NULL);
    json_end_object(json);
}

static void write_attainment(JsonWriter *json, const Slo *slo, const Attainment *attainment) {
    const Value *rate = attainment->rate;
    json_begin_object(json, NULL);
    json_write_labels(json, attainment->pool->labels);
    json_write_flag(json, "met", attainment->is_met);
    json_write_text(json, "reason", attainment->obstacle);
    json_write_number(json, "requests", value_number(attainment->judged));
    json_write_number(json, "passed", value_number(attainment->passed));
    json_write_number(json, "pass_rate", value_number(rate));
    json_write_interval(json, rate ? rate->interval : interval_none());
    json_write_number(json, "margin", value_number(attainment->margin));
    json_write_number(json, "goodput", value_number(attainment->goodput));
    json_write_caveat_ids(json, rate ? &rate->caveats : &(CaveatList){0});
    json_write_text(json, "setup", attainment->pool->setup->id);
    json_write_text(json, "proved_by",
                    attainment->proven_rate ? attainment->proven_rate->id : NULL);
    json_begin_array(json, "statistics");
    for (size_t i = 0; i < attainment->bounds.count; i++) {
        write_bound(json, &attainment->bounds.items[i]);
    }
    json_end_array(json);
    json_begin_array(json, "misses");
    for (size_t i = 0; i < attainment->misses.count; i++) {
        write_miss(json, slo, &attainment->misses.items[i]);
    }
    json_end_array(json);
    json_end_object(json);
}

void json_write_objectives(JsonWriter *json, const Objectives *objectives) {
    json_begin_array(json, "objectives");
    for (size_t i = 0; objectives && i < objectives->attainments.count; i++) {
        write_attainment(json, &objectives->slo, objectives->attainments.items[i]);
    }
    json_end_array(json);
}
