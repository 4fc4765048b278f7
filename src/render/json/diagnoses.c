/* The traps that were looked for, and the diagnoses. */
#include "render/json/parts.h"

static void write_value_ids(JsonWriter *json, const char *key, const ValueList *values) {
    json_begin_array(json, key);
    for (size_t i = 0; i < values->count; i++) {
        json_write_text(json, NULL, values->items[i]->id);
    }
    json_end_array(json);
}

static void write_diagnosis(JsonWriter *json, const Diagnosis *diagnosis) {
    json_begin_record(json);
    json_write_text(json, "code", trap_code(diagnosis->trap));
    json_write_source_index(json, "source", diagnosis->run->source);
    json_write_labels(json, diagnosis->pool ? diagnosis->pool->labels : diagnosis->run->labels);
    json_write_count(json, "runs", diagnosis->run_count);
    json_write_text(json, "text", diagnosis->caveat->text);
    json_write_text(json, "caveat", diagnosis->caveat->id);
    write_value_ids(json, "evidence", &diagnosis->evidence);
    write_value_ids(json, "spoils", &diagnosis->spoiled);
    json_write_text(json, "remedy", caveat_remedy(diagnosis->caveat));
    json_write_text(json, "flag", diagnosis->flag);
    json_end_object(json);
}

static void write_trap(JsonWriter *json, const Diagnoses *diagnoses, Trap trap) {
    const size_t *runs = diagnoses->runs[trap];
    json_begin_record(json);
    json_write_text(json, "trap", trap_code(trap));
    json_write_count(json, "found", runs[SIGHTING_FOUND]);
    json_write_count(json, "clear", runs[SIGHTING_CLEAR]);
    json_write_count(json, "cannot_tell", runs[SIGHTING_CANNOT_TELL]);
    json_write_count(json, "not_applicable", runs[SIGHTING_NOT_APPLICABLE]);
    json_write_flag(json, "gate", diagnoses->is_gate[trap]);
    json_end_object(json);
}

void json_write_diagnoses(JsonWriter *json, const Diagnoses *diagnoses) {
    json_begin_array(json, "diagnoses");
    for (Trap trap = 0; diagnoses && trap < TRAP_COUNT; trap++) {
        for (size_t i = 0; i < diagnoses->found[trap].count; i++) {
            write_diagnosis(json, diagnoses->found[trap].items[i]);
        }
    }
    json_end_array(json);
    json_begin_array(json, "traps");
    for (Trap trap = 0; diagnoses && trap < TRAP_COUNT; trap++) {
        write_trap(json, diagnoses, trap);
    }
    json_end_array(json);
}
