/* Members that several kinds of record have. */
#include "render/json/parts.h"
#include "render/provenance.h"

#include <math.h>

void json_begin_record(JsonWriter *json) {
    buffer_pass_on(json->out);
    json_begin_object(json, NULL);
    json_keep_on_line(json);
}

void json_write_source_index(JsonWriter *json, const char *key, const Source *source) {
    json_write_number(json, key, source ? (double)source->index : NAN);
}

void json_write_labels(JsonWriter *json, Labels labels) {
    json_write_labels_as(json, "group", labels);
}

void json_write_labels_as(JsonWriter *json, const char *key, Labels labels) {
    json_begin_object(json, key);
    for (size_t i = 0; i < labels.count; i++) {
        const Label *label = &labels.items[i];
        if (isfinite(label->number)) {
            json_write_number(json, label->name, label->number);
        } else {
            json_write_text(json, label->name, label->text);
        }
    }
    json_end_object(json);
}

void json_write_interval(JsonWriter *json, Interval interval) {
    if (!isfinite(interval.low) || !isfinite(interval.high)) {
        json_write_null(json, "interval");
        return;
    }
    json_begin_array(json, "interval");
    json_write_number(json, NULL, interval.low);
    json_write_number(json, NULL, interval.high);
    json_end_array(json);
}

void json_write_caveat_ids(JsonWriter *json, const CaveatList *caveats) {
    json_begin_array(json, "caveats");
    for (size_t i = 0; i < caveats->count; i++) {
        json_write_text(json, NULL, caveats->items[i]->id);
    }
    json_end_array(json);
}

void json_write_group_sources(JsonWriter *json, const Group *group) {
    Arena *scratch = arena_child(json->out->arena);
    SourceList sources = provenance_sources(scratch, group);
    json_begin_array(json, "sources");
    for (size_t i = 0; i < sources.count; i++) {
        json_write_source_index(json, NULL, sources.items[i]);
    }
    json_end_array(json);
    arena_release(scratch);
}
