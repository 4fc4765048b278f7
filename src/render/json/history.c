/* A history's changes, strays and series. */
#include "render/json/parts.h"

static void write_day(JsonWriter *json, Arena *arena, const char *key, const Moment *moment) {
    json_write_text(json, key, moment ? date_day_text(arena, moment->date) : NULL);
}

static void write_series_name(JsonWriter *json, const Track *track) {
    json_write_labels(json, track->line->repeats->labels);
    json_write_text(json, "setup", track->line->repeats->setup->id);
    json_write_text(json, "metric", track->metric->key);
    json_write_text(json, "stat", track->stat);
}

static void write_mark(JsonWriter *json, Arena *arena, const char *key, const Line *line,
                       const Mark *mark) {
    json_begin_object(json, key);
    write_day(json, arena, "date", line->nights.items[mark->night].moment);
    json_write_text(json, "field", mark->name);
    json_write_text(json, "from", mark->from);
    json_write_text(json, "to", mark->to);
    json_end_object(json);
}

static void write_shift(JsonWriter *json, Arena *arena, const Shift *shift, const char *verdict) {
    json_begin_record(json);
    write_series_name(json, shift->track);
    write_day(json, arena, "date", shift->moment);
    json_write_text(json, "commit", shift->moment->commit);
    write_day(json, arena, "previous_date", shift->previous);
    json_write_text(json, "previous_commit", shift->previous ? shift->previous->commit : NULL);
    json_write_number(json, "before", shift->before->number);
    json_write_number(json, "after", shift->after->number);
    json_write_number(json, "change_percent", shift->change->number);
    json_write_interval(json, shift->change->interval);
    json_write_text(json, "verdict", verdict ? verdict : ruling_name(shift->ruling));
    if (!verdict) {
        json_write_flag(json, "gradual", shift->is_gradual);
        json_write_flag(json, "recovered", shift->undone);
        write_day(json, arena, "recovered_on", shift->undone);
    }
    if (shift->mark) {
        write_mark(json, arena, "coincides_with", shift->track->line, shift->mark);
    }
    json_write_text(json, "value", shift->size->id);
    json_write_caveat_ids(json, &shift->size->caveats);
    json_end_object(json);
}

static void write_events(JsonWriter *json, Arena *arena, const char *key, EventList events,
                         const char *verdict) {
    json_begin_array(json, key);
    for (size_t i = 0; i < events.count; i++) {
        for (size_t k = 0; k < events.items[i]->shifts.count; k++) {
            write_shift(json, arena, events.items[i]->shifts.items[k], verdict);
        }
    }
    json_end_array(json);
}

static void write_track(JsonWriter *json, Arena *arena, const Track *track) {
    const Line *line = track->line;
    json_begin_record(json);
    write_series_name(json, track);
    json_begin_array(json, "levels");
    for (size_t i = 0; i < track->levels.count; i++) {
        const Period *level = &track->levels.items[i];
        json_begin_object(json, NULL);
        write_day(json, arena, "from", point_moment(track, level->first));
        write_day(json, arena, "to", point_moment(track, level->last));
        json_write_number(json, "level", level->value->number);
        json_write_text(json, "value", level->value->id);
        json_end_object(json);
    }
    json_end_array(json);
    json_begin_array(json, "marks");
    if (line->predecessor) {
        write_mark(json, arena, NULL, line, &line->succession);
    }
    for (size_t i = 0; i < line->marks.count; i++) {
        write_mark(json, arena, NULL, line, &line->marks.items[i]);
    }
    json_end_array(json);
    json_begin_array(json, "points");
    for (size_t i = 0; i < track->points.count; i++) {
        json_begin_object(json, NULL);
        write_day(json, arena, "date", point_moment(track, i));
        json_write_text(json, "commit", point_moment(track, i)->commit);
        json_write_number(json, "number", track->points.items[i].number);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
}

void json_write_history_gates(JsonWriter *json, const History *history) {
    for (size_t i = 0; history && i < history->gates.count; i++) {
        const HistoryGate *gate = &history->gates.items[i];
        json_write_gate(json, &gate->rule, gate->worst ? gate->worst->size : NULL);
    }
}

void json_write_history(JsonWriter *json, Arena *arena, const History *found) {
    const History history = found ? *found : (History){0};
    write_events(json, arena, "changes", history.events, NULL);
    if (!found) {
        return;
    }
    write_events(json, arena, "unconfirmed", history.unconfirmed, "unconfirmed");
    write_events(json, arena, "outliers", history.outliers, "outlier");
    json_begin_array(json, "series");
    for (size_t i = 0; i < history.tracks.count; i++) {
        write_track(json, arena, history.tracks.items[i]);
    }
    json_end_array(json);
    json_begin_array(json, "undated");
    for (size_t i = 0; i < history.undated.count; i++) {
        const Population *run = history.undated.items[i]->population;
        json_begin_record(json);
        json_write_source_index(json, "source", run->source);
        json_write_text(json, "name", run->source->name);
        json_write_text(json, "pointer", run->pointer);
        json_end_object(json);
    }
    json_end_array(json);
}
