/* Rankings and capacities. */
#include "render/json/parts.h"

#include <math.h>

static void write_ranking(JsonWriter *json, const Ranking *ranking) {
    json_begin_record(json);
    json_write_labels(json, ranking->labels);
    json_write_text(json, "metric", ranking->metric->key);
    json_write_text(json, "stat", ranking->stat);
    json_begin_array(json, "order");
    for (size_t i = 0; i < ranking->entrants.count; i++) {
        json_write_text(json, NULL, ranking->entrants.items[i].pool->setup->id);
    }
    json_end_array(json);
    json_begin_array(json, "values");
    for (size_t i = 0; i < ranking->entrants.count; i++) {
        json_write_text(json, NULL, ranking->entrants.items[i].value->id);
    }
    json_end_array(json);
    if (ranking->decision == DECISION_NO_REPEATS) {
        json_write_null(json, "decided");
    } else {
        json_write_flag(json, "decided", ranking->decision == DECISION_BACKED);
    }
    json_write_flag(json, "close", ranking->is_close);
    json_write_text(json, "winner",
                    ranking->has_winner ? ranking->entrants.items[0].pool->setup->id : NULL);
    json_begin_object(json, "barred");
    for (size_t i = 0; i < ranking->entrants.count; i++) {
        const Entrant *entrant = &ranking->entrants.items[i];
        if (entrant->bar) {
            json_write_text(json, entrant->pool->setup->id, entrant->bar);
        }
    }
    json_end_object(json);
    json_end_object(json);
}

static void write_load(JsonWriter *json, const Capacity *capacity) {
    const Cell *cell = capacity->level ? capacity->level->cell : NULL;
    const char *axis = capacity->ladder->load;
    axis = axis || !cell || cell->load.count == 0 ? axis : cell->load.items[0].name;
    double load = cell && axis ? cell_load(cell, axis) : NAN;
    if (isinf(load)) {
        json_write_text(json, "load", "inf");
    } else {
        json_write_number(json, "load", load);
    }
    json_write_text(json, "load_name", axis);
}

static void write_capacity(JsonWriter *json, const Capacity *capacity) {
    static const Metric *const FIGURES[] = {&METRIC_OUTPUT_THROUGHPUT, &METRIC_REQUEST_THROUGHPUT,
                                            &METRIC_COST};
    const Pool *level = capacity->level;
    json_begin_record(json);
    json_write_text(json, "setup", capacity->ladder->setup->id);
    json_write_labels(json, level ? level->labels : capacity->ladder->workload->labels);
    write_load(json, capacity);
    TextList ids = {0};
    for (size_t i = 0; i < COUNT_OF(FIGURES); i++) {
        const Value *value = level ? pool_value(level, FIGURES[i], "value") : NULL;
        json_write_number(json, FIGURES[i]->key, value_number(value));
        if (value) {
            LIST_PUSH(json->out->arena, &ids, value->id);
        }
    }
    json_write_text(json, "limited_by", capacity->limited_by);
    json_write_texts(json, "values", &ids);
    json_end_object(json);
}

void json_write_answers(JsonWriter *json, const Analysis *analysis) {
    const Answers *answers = analysis->answers;
    json_begin_array(json, "rankings");
    for (size_t i = 0; answers && i < answers->rankings.count; i++) {
        write_ranking(json, answers->rankings.items[i]);
    }
    json_end_array(json);
    json_begin_array(json, "capacity");
    for (size_t i = 0; answers && analysis->objectives && i < answers->capacities.count; i++) {
        write_capacity(json, answers->capacities.items[i]);
    }
    json_end_array(json);
}
