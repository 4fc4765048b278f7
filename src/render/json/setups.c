/* The set-ups, and what told them apart. */
#include "render/json/parts.h"

static void write_sources(JsonWriter *json, const Setup *setup) {
    Arena *scratch = arena_child(json->out->arena);
    Group all = {.source = setup->runs.items[0]->population->source};
    for (size_t i = 0; i < setup->runs.count; i++) {
        LIST_PUSH(scratch, &all.populations, setup->runs.items[i]->population);
    }
    json_write_group_sources(json, &all);
    arena_release(scratch);
}

void json_write_setups(JsonWriter *json, const Campaign *campaign) {
    json_begin_array(json, "setups");
    for (size_t i = 0; i < campaign->setups.count; i++) {
        const Setup *setup = campaign->setups.items[i];
        json_begin_record(json);
        json_write_text(json, "id", setup->id);
        json_write_text(json, "name", setup->name);
        json_write_text(json, "system", setup->system);
        json_write_labels_as(json, "labels", setup->labels);
        json_write_texts(json, "told_by", &setup->told_by);
        write_sources(json, setup);
        json_write_flag(json, "hidden", setup->is_hidden);
        json_end_object(json);
    }
    json_end_array(json);
}
