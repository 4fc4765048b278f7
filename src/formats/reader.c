/* From JSON nodes to the model. */
#include "formats/reader.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

static bool is_absent(const Json *node) {
    return json_type(node) == JSON_NULL;
}

Population *reader_add_population(Reader *reader, PopulationKind kind, const Json *node) {
    const char *pointer = node ? json_pointer(reader->scratch, node) : NULL;
    return model_add_population(reader->model, reader->source, kind, pointer);
}

void reader_add_fact(Reader *reader, Population *population, const char *field, FactKind kind,
                     const Json *node) {
    if (is_absent(node)) {
        return;
    }
    Fact fact = {.field = field, .kind = kind};
    fact.value = json_scalar_text(reader->scratch, node);
    fact.pointer = json_pointer(reader->scratch, node);
    model_add_fact(reader->model, reader->source, population, fact);
}

static void quote_one(Reader *reader, Population *population, const Json *node, Caveat caveat) {
    caveat.text = json_text(node);
    if (!text_is_blank(caveat.text)) {
        caveat.author = AUTHOR_ARCHIVE;
        caveat.pointer = json_pointer(reader->scratch, node);
        model_add_caveat(reader->model, reader->source, population, caveat);
    }
}

void reader_quote(Reader *reader, Population *population, const Json *node, Caveat caveat) {
    if (json_type(node) != JSON_ARRAY) {
        quote_one(reader, population, node, caveat);
        return;
    }
    for (size_t i = 0; i < json_count(node); i++) {
        quote_one(reader, population, json_at(node, i), caveat);
    }
}

void reader_add_heading(Reader *reader, const Json *object) {
    if (json_string(json_peek(object, "title"))) {
        reader->source->title = text_copy(reader->arena, json_text(json_get(object, "title")));
    }
    for (size_t i = 0; identity_field_at(i); i++) {
        const char *field = identity_field_at(i);
        if (json_string(json_peek(object, field))) {
            reader_add_fact(reader, NULL, field, FACT_SYSTEM, json_get(object, field));
        }
    }
}

void reader_warn(Reader *reader, Population *population, Caveat caveat) {
    caveat.author = AUTHOR_INQUEST;
    model_add_caveat(reader->model, reader->source, population, caveat);
}

void reader_add_reading(Reader *reader, Population *population, const Metric *metric,
                        const char *stat, const Json *node, double scale) {
    if (!is_absent(node)) {
        Reading reading = {.metric = metric, .stat = stat, .value = json_number(node) * scale};
        reading.pointer = json_pointer(reader->scratch, node);
        population_add_reading(reader->arena, population, reading);
    }
}

Series *reader_add_column(Reader *reader, Population *population, const Metric *metric,
                          const Json *rows, const char *path, double scale) {
    Series *series = NULL;
    for (size_t row = 0; row < json_count(rows) && row < population->row_count; row++) {
        const Json *cell = json_get(json_object(json_at(rows, row)), path);
        if (cell && !series) {
            series = population_add_series(reader->arena, population, metric);
        }
        if (cell) {
            series->values[row] = json_number(cell) * scale;
        }
    }
    return series;
}

void reader_cite(Reader *reader, const char *name, const Json *node) {
    const char *hash = json_text(node);
    if (!text_is_blank(hash)) {
        hash += text_starts_with(hash, "sha256:") ? strlen("sha256:") : 0;
        Citation citation = {name, hash, json_pointer(reader->scratch, node)};
        model_cite(reader->model, reader->source, citation);
    }
}

static const Term *term_for_absent(Reader *reader, const Json *object, const char *path) {
    const char *place = object ? json_pointer(reader->scratch, object) : "…";
    return term_missing(reader->arena, text_format(reader->scratch, "%s/%s", place, path));
}

const Term *reader_term(Reader *reader, const Json *object, const char *path) {
    const Json *node = json_get(object, path);
    if (isnan(json_number(node))) {
        return term_for_absent(reader, object, path);
    }
    return term_rounded(reader->arena, json_number(node), json_rounding(node));
}

const Term *reader_exact_term(Reader *reader, const Json *object, const char *path) {
    const Json *node = json_get(object, path);
    double value = json_type(node) == JSON_BOOLEAN ? (double)json_boolean(node) : json_number(node);
    return isnan(value) ? term_for_absent(reader, object, path) : term_exact(reader->arena, value);
}

static Claim *declare(Reader *reader, const Json *node, double stated, const Term *term,
                      const char *rule) {
    if (!isfinite(stated)) {
        return ARENA_NEW(reader->scratch, Claim);
    }
    Claim claim = {.source = reader->source, .stated = stated, .term = term, .rule = rule};
    claim.pointer = json_pointer(reader->scratch, node);
    return model_add_claim(reader->model, claim);
}

Claim *reader_claim(Reader *reader, const Json *node, const Term *term, const char *rule) {
    Claim *claim = declare(reader, node, json_number(node), term, rule);
    claim->rounding = claim->term ? json_rounding(node) : 0;
    return claim;
}

Claim *reader_claim_count(Reader *reader, const Json *node, const Term *term, const char *rule) {
    return declare(reader, node, json_number(node), term, rule);
}

Claim *reader_claim_flag(Reader *reader, const Json *node, const Term *term, const char *rule) {
    double stated = is_absent(node) ? NAN : (double)json_boolean(node);
    Claim *claim = declare(reader, node, stated, term, rule);
    claim->is_flag = true;
    return claim;
}
