/* The analysis as JSON. docs/report.schema.json describes it. */
#include "render/render.h"

#include "base/text.h"
#include "render/json/parts.h"
#include "render/provenance.h"

#include <math.h>

static const char SCHEMA[] = "inquest.report/v1";

static const char *const TASK_NAMES[] = {[TASK_REPORT] = "report",
                                         [TASK_COMPARE] = "compare",
                                         [TASK_CALIBRATE] = "calibrate",
                                         [TASK_HISTORY] = "history"};

static const char *const CAVEAT_KIND_NAMES[] = {[CAVEAT_LIMIT] = "limit",
                                                [CAVEAT_IDENTITY] = "identity",
                                                [CAVEAT_STATUS] = "status",
                                                [CAVEAT_CONCLUSION] = "conclusion"};

static const char *given_title(const Analysis *analysis) {
    const Model *model = analysis->model;
    if (!analysis->options->title && model->sources.count == 1) {
        return model->sources.items[0]->title;
    }
    return analysis->options->title;
}

static void write_header(JsonWriter *json, const Analysis *analysis) {
    const Options *options = analysis->options;
    json_write_text(json, "schema", SCHEMA);
    json_begin_object(json, "generator");
    json_keep_on_line(json);
    json_write_text(json, "name", "inquest");
    json_write_text(json, "version", INQUEST_VERSION);
    json_end_object(json);
    json_write_text(json, "task", TASK_NAMES[options->task]);
    json_write_text(json, "title", given_title(analysis));
    json_begin_array(json, "options");
    for (size_t i = 0; i < options->given.count; i++) {
        json_begin_record(json);
        json_write_text(json, "name", options->given.items[i].name);
        json_write_text(json, "value", options->given.items[i].value);
        json_end_object(json);
    }
    json_end_array(json);
}

static void write_outcome(JsonWriter *json, const Analysis *analysis) {
    json_begin_object(json, "outcome");
    json_keep_on_line(json);
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        json_write_count(json, verdict_name(verdict), analysis->audit.counts[verdict]);
    }
    json_write_count(json, "objectives_missed", analysis->objectives_missed);
    json_write_count(json, "gates_failed", analysis->gates_failed);
    json_end_object(json);
}

static void write_citations(JsonWriter *json, const Source *source) {
    json_begin_array(json, "cites");
    for (size_t i = 0; i < source->citations.count; i++) {
        const Citation *citation = &source->citations.items[i];
        json_begin_record(json);
        json_write_text(json, "name", citation->name);
        json_write_text(json, "sha256", citation->sha256);
        json_write_text(json, "pointer", citation->pointer);
        json_end_object(json);
    }
    json_end_array(json);
}

static void write_source(JsonWriter *json, const Source *source) {
    json_begin_object(json, NULL);
    json_write_text(json, "name", source->name);
    json_write_text(json, "sha256", source->sha256.hex);
    json_write_count(json, "bytes", source->size);
    json_write_text(json, "format", source->format->id);
    json_write_text(json, "role", role_name(source->role));
    json_write_text(json, "title", source->title);
    json_begin_object(json, "definitions");
    for (size_t i = 0; i < source->definitions.count; i++) {
        const Definition *definition = &source->definitions.items[i];
        json_write_text(json, definition->metric_key, definition->text);
    }
    json_end_object(json);
    write_citations(json, source);
    json_write_texts(json, "unread", &source->unread);
    json_write_texts(json, "private", &source->private_fields);
    json_end_object(json);
}

static void write_sources(JsonWriter *json, const Model *model) {
    json_begin_array(json, "sources");
    for (size_t i = 0; i < model->sources.count; i++) {
        write_source(json, model->sources.items[i]);
    }
    json_end_array(json);
    json_begin_array(json, "unreadable");
    for (size_t i = 0; i < model->unreadable.count; i++) {
        json_begin_record(json);
        json_write_text(json, "name", model->unreadable.items[i].name);
        json_write_text(json, "message", model->unreadable.items[i].message);
        json_end_object(json);
    }
    json_end_array(json);
}

static void write_fact(JsonWriter *json, const Source *source, Labels labels, const Fact *fact) {
    json_begin_record(json);
    json_write_source_index(json, "source", source);
    json_write_text(json, "field", fact->field);
    json_write_text(json, "value", fact->value);
    json_write_text(json, "origin", fact->value ? origin_name(fact->origin) : NULL);
    json_write_labels(json, labels);
    json_write_text(json, "pointer", fact->pointer);
    if (fact->lender) {
        json_write_source_index(json, "side_file", fact->lender);
    }
    json_end_object(json);
}

static void write_facts(JsonWriter *json, const Source *source, Labels labels,
                        const FactList *facts) {
    for (size_t i = 0; i < facts->count; i++) {
        write_fact(json, source, labels, &facts->items[i]);
    }
}

static bool has_field(const FactList *facts, const char *field) {
    for (size_t i = 0; i < facts->count; i++) {
        if (text_equal(facts->items[i].field, field)) {
            return true;
        }
    }
    return false;
}

/* One null for the source, or where only some of its populations lack the field, one for each. */
static void write_gaps(JsonWriter *json, const Source *source, const char *field) {
    const PopulationList *populations = &source->populations;
    const Fact gap = {.field = field};
    size_t recording = 0;
    for (size_t i = 0; i < populations->count; i++) {
        recording += has_field(&populations->items[i]->facts, field);
    }
    if (recording == 0) {
        write_fact(json, source, (Labels){0}, &gap);
        return;
    }
    for (size_t i = 0; i < populations->count; i++) {
        if (!has_field(&populations->items[i]->facts, field)) {
            write_fact(json, source, populations->items[i]->labels, &gap);
        }
    }
}

static void write_identity(JsonWriter *json, const Source *source) {
    for (size_t i = 0; i < source->populations.count; i++) {
        const Population *population = source->populations.items[i];
        write_facts(json, source, population->labels, &population->facts);
    }
    write_facts(json, source, (Labels){0}, &source->facts);
    for (size_t i = 0; identity_field_at(i); i++) {
        if (!has_field(&source->facts, identity_field_at(i))) {
            write_gaps(json, source, identity_field_at(i));
        }
    }
}

static void write_value(JsonWriter *json, const Value *value) {
    json_begin_record(json);
    json_write_text(json, "id", value->id);
    json_write_source_index(json, "source", value->group->source);
    json_write_labels(json, value->group->labels);
    json_write_text(json, "metric", value->metric->key);
    json_write_text(json, "stat", value->stat);
    json_write_number(json, "value", value->number);
    json_write_text(json, "unit", value->metric->unit);
    json_write_number(json, "n", value->n);
    json_write_caveat_ids(json, &value->caveats);
    json_write_interval(json, value->interval);
    json_write_flag(json, "weak", value->is_weak);
    json_write_text(json, "missing", value_is_known(value) ? NULL : value->missing);
    json_write_text(json, "formula", value->formula);
    json_write_text(json, "pointer", value->pointer);
    json_write_text(json, "verdict", value->check ? verdict_name(value->check->verdict) : NULL);
    json_write_group_sources(json, value->group);
    if (value->group->setup) {
        json_write_text(json, "setup", value->group->setup->id);
    }
    json_end_object(json);
}

/* Each metric that a value uses, once. */
static void write_metrics(JsonWriter *json, const ValueList *values) {
    Arena *scratch = arena_child(json->out->arena);
    Map seen = {0};
    json_begin_object(json, "metrics");
    for (size_t i = 0; i < values->count; i++) {
        const Metric *metric = values->items[i]->metric;
        if (!map_get(&seen, metric->key)) {
            map_put(scratch, &seen, metric->key, values->items[i]);
            json_begin_object(json, metric->key);
            json_keep_on_line(json);
            json_write_text(json, "title", metric->title);
            json_write_text(json, "definition", metric->definition);
            json_end_object(json);
        }
    }
    json_end_object(json);
    arena_release(scratch);
}

static void write_checked(JsonWriter *json, const char *key, const Check *check, double number,
                          const char *hash) {
    if (check->stated_hash) {
        json_write_text(json, key, hash);
    } else if (check->is_flag && !isnan(number)) {
        json_write_flag(json, key, number != 0);
    } else {
        json_write_number(json, key, number);
    }
}

static void write_check(JsonWriter *json, const Check *check) {
    json_begin_record(json);
    json_write_source_index(json, "source", check->source);
    json_write_text(json, "pointer", check->pointer);
    write_checked(json, "stated", check, check->stated, check->stated_hash);
    write_checked(json, "recomputed", check, check->recomputed, check->recomputed_hash);
    json_write_text(json, "verdict", verdict_name(check->verdict));
    json_write_text(json, "rule", check->rule);
    json_write_text(json, "detail", check->detail);
    if (check->stated_hash) {
        json_write_source_index(json, "cited", check->cited);
    }
    json_end_object(json);
}

static void write_caveat(JsonWriter *json, const Caveat *caveat) {
    bool is_numbered = caveat->note && caveat->note->number > 0;
    json_begin_record(json);
    json_write_text(json, "id", caveat->id);
    json_write_source_index(json, "source", caveat->source);
    json_write_text(json, "author", provenance_author(caveat));
    json_write_text(json, "code", caveat->code);
    json_write_text(json, "pointer", caveat->pointer);
    json_write_text(json, "text", caveat->text);
    json_write_number(json, "note", is_numbered ? (double)caveat->note->number : NAN);
    json_write_text(json, "label", caveat->label);
    json_write_text(json, "kind", CAVEAT_KIND_NAMES[caveat->kind]);
    json_write_text(json, "severity", severity_name(caveat_severity(caveat)));
    json_write_text(json, "remedy", caveat_remedy(caveat));
    json_end_object(json);
}

void json_render(Buffer *out, const Analysis *analysis) {
    const Model *model = analysis->model;
    JsonWriter json = json_writer_new(out);
    json_begin_object(&json, NULL);
    write_header(&json, analysis);
    write_outcome(&json, analysis);
    json_write_findings(&json, analysis);
    write_sources(&json, model);
    json_begin_array(&json, "identity");
    for (size_t i = 0; i < model->sources.count; i++) {
        if (source_has_results(model->sources.items[i])) {
            write_identity(&json, model->sources.items[i]);
        }
    }
    json_end_array(&json);
    json_write_setups(&json, analysis->campaign);
    write_metrics(&json, &analysis->values);
    json_begin_array(&json, "values");
    for (size_t i = 0; i < analysis->values.count; i++) {
        write_value(&json, analysis->values.items[i]);
    }
    json_end_array(&json);
    json_begin_array(&json, "checks");
    for (size_t i = 0; i < analysis->audit.checks.count; i++) {
        write_check(&json, analysis->audit.checks.items[i]);
    }
    json_end_array(&json);
    json_begin_array(&json, "caveats");
    for (size_t i = 0; i < analysis->caveats.all.count; i++) {
        write_caveat(&json, analysis->caveats.all.items[i]);
    }
    json_end_array(&json);
    json_write_answers(&json, analysis);
    json_write_comparisons(&json, analysis->comparisons, analysis->history);
    json_write_history(&json, out->arena, analysis->history);
    json_write_objectives(&json, analysis->objectives);
    json_write_diagnoses(&json, analysis->diagnoses);
    json_write_quotes(&json, analysis->write_up);
    json_end_object(&json);
}
