/* The facts and load labels of a run, from the forms in which harnesses write them. */
#include "formats/harness/identity.h"

#include "base/date.h"
#include "base/number.h"
#include "base/text.h"
#include "input/decimal.h"

#include <math.h>
#include <string.h>

#define MAX_FACT_SIZE 200

void identity_add(Reader *reader, Population *run, const char *field, FactKind kind,
                  const char *value, const Json *node) {
    if (!value) {
        return;
    }
    Fact fact = {.field = field,
                 .value = text_shortened(reader->scratch, value, MAX_FACT_SIZE),
                 .pointer = node ? json_pointer(reader->scratch, node) : NULL,
                 .kind = kind};
    model_add_fact(reader->model, reader->source, run, fact);
}

void identity_add_setting(Reader *reader, Population *run, Setting setting, const char *value,
                          const Json *node) {
    size_t before = run->facts.count;
    identity_add(reader, run, text_base_name(setting.path), setting.kind, value, node);
    if (run->facts.count > before) {
        run->facts.items[before].is_usual = setting.usual && text_is_one_of(value, setting.usual);
    }
}

/* A load is a number even in quotes, where "1.0" of the system may be a version. */
static const char *setting_text(Arena *arena, const Json *node, FactKind kind) {
    const char *text = json_scalar_text(arena, node);
    if (!text || (json_type(node) != JSON_NUMBER && kind != FACT_LOAD)) {
        return text;
    }
    Decimal decimal;
    return decimal_read(text, &decimal) ? number_exact(arena, decimal.value) : text;
}

void identity_add_settings(Reader *reader, Population *run, const Json *object,
                           const Setting *settings, size_t count) {
    for (size_t i = 0; i < count; i++) {
        JsonType type = json_type(json_peek(object, settings[i].path));
        if (type == JSON_ARRAY || type == JSON_OBJECT) {
            continue;
        }
        const Json *node = json_get(object, settings[i].path);
        const char *value = setting_text(reader->scratch, node, settings[i].kind);
        identity_add_setting(reader, run, settings[i], value, node);
    }
}

const char *identity_date(Arena *arena, const char *text) {
    if (!text || (date_starts_with_day(text) && text[DATE_DAY_LENGTH] != 'T')) {
        return text;
    }
    DateMatch match = date_parse(text, strlen(text), DATE_ORDER_UNKNOWN);
    return match.kind == DATE_FOUND ? date_text(arena, match.date) : text;
}

void identity_add_date(Reader *reader, Population *run, const Json *node) {
    Date date;
    bool is_count = json_is_number(node) && date_from_number(json_number(node), &date);
    const char *text = is_count ? date_text(reader->scratch, date)
                                : identity_date(reader->scratch, json_string(node));
    identity_add(reader, run, FIELD_DATE, FACT_INCIDENTAL, text, node);
}

void identity_infer_engine_from(Reader *reader, Population *run, const char *name,
                                const char *pointer) {
    static const char *const ENGINES[][2] = {{"vllm", "vLLM"},        {"sglang", "SGLang"},
                                             {"tgi", "TGI"},          {"lmdeploy", "LMDeploy"},
                                             {"trt", "TensorRT-LLM"}, {"tensorrt", "TensorRT-LLM"}};
    for (size_t i = 0; name && i < COUNT_OF(ENGINES); i++) {
        if (text_starts_with(name, ENGINES[i][0])) {
            model_add_fact(reader->model, reader->source, run,
                           (Fact){.field = FIELD_ENGINE,
                                  .value = ENGINES[i][1],
                                  .pointer = pointer,
                                  .origin = FACT_INFERRED});
        }
    }
}

void identity_infer_engine(Reader *reader, Population *run, const Json *backend) {
    if (backend) {
        identity_infer_engine_from(reader, run, json_string(backend),
                                   json_pointer(reader->scratch, backend));
    }
}

void identity_set_load(Reader *reader, Population *run, const char *name, double load) {
    run->labels = isinf(load) ? labels_with_text(reader->arena, run->labels, name, "inf")
                              : labels_with_number(reader->arena, run->labels, name, load);
}
