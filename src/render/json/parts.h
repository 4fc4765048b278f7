/* The parts of the JSON report. */
#ifndef RENDER_JSON_PARTS_H
#define RENDER_JSON_PARTS_H

#include "analysis/answers.h"
#include "analysis/comparisons.h"
#include "analysis/diagnoses.h"
#include "analysis/history.h"
#include "analysis/objectives.h"
#include "analysis/write_up.h"
#include "render/json_writer.h"

/* An object on a line of its own, so that the output suits grep and diff. */
void json_begin_record(JsonWriter *json);

void json_write_source_index(JsonWriter *json, const char *key, const Source *source);
void json_write_labels(JsonWriter *json, Labels labels);
void json_write_labels_as(JsonWriter *json, const char *key, Labels labels);
void json_write_group_sources(JsonWriter *json, const Group *group);
void json_write_interval(JsonWriter *json, Interval interval);
void json_write_caveat_ids(JsonWriter *json, const CaveatList *caveats);

void json_write_setups(JsonWriter *json, const Campaign *campaign);
void json_write_answers(JsonWriter *json, const Analysis *analysis);
void json_write_findings(JsonWriter *json, const Analysis *analysis);

/* Given NULL, these write their members empty. */
void json_write_comparisons(JsonWriter *json, const Comparisons *comparisons,
                            const History *history);
void json_write_diagnoses(JsonWriter *json, const Diagnoses *diagnoses);
void json_write_objectives(JsonWriter *json, const Objectives *objectives);
void json_write_quotes(JsonWriter *json, const WriteUp *write_up);

void json_write_gate(JsonWriter *json, const Gate *gate, const Value *decider);
void json_write_history_gates(JsonWriter *json, const History *history);
void json_write_history(JsonWriter *json, Arena *arena, const History *found);

#endif
