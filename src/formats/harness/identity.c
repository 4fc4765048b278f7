/* The facts and load labels of a run, from the forms in which harnesses write them. */
#include "formats/harness/identity.h"

#include "base/date.h"
#include "base/number.h"
#include "base/sha256.h"
#include "base/text.h"
#include "formats/harness/run.h"
#include "input/private.h"
#include "input/words.h"

#include <math.h>
#include <string.h>

#define MAX_FACT_SIZE 200
#define MAX_WORD_SIZE 16
#define DIGEST_DIGITS 8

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

void identity_add_settings(Reader *reader, Population *run, const Json *object,
                           const Setting *settings, size_t count) {
    for (size_t i = 0; i < count; i++) {
        JsonType type = json_type(json_peek(object, settings[i].path));
        if (type == JSON_ARRAY || type == JSON_OBJECT) {
            continue;
        }
        const Json *node = json_get(object, settings[i].path);
        const char *value = type == JSON_NUMBER ? number_exact(reader->scratch, json_number(node))
                                                : json_scalar_text(reader->scratch, node);
        if (value && !(settings[i].usual && text_is_one_of(value, settings[i].usual))) {
            identity_add(reader, run, text_base_name(settings[i].path), settings[i].kind, value,
                         node);
        }
    }
}

void identity_add_metadata(Reader *reader, Population *run, const Json *root) {
    static const struct {
        const char *field;
        const char *keys;
        FactKind kind;
    } CHOSEN[] = {
        {FIELD_REVISION, "revision model_revision", FACT_SYSTEM},
        {FIELD_ENGINE, "engine framework", FACT_SYSTEM},
        {FIELD_ENGINE_VERSION, "engine_version vllm_version", FACT_SYSTEM},
        {FIELD_HARDWARE, "hardware gpu gpu_type gpu_name accelerator device hw", FACT_SYSTEM},
        {FIELD_WORKLOAD, "workload dataset dataset_name", FACT_WORKLOAD},
        {"gpu_count", "gpu_count num_gpus gpus", FACT_SYSTEM},
        {"tensor_parallel", "tp tp_size tensor_parallel tensor_parallel_size", FACT_SYSTEM},
        {"pipeline_parallel", "pp pp_size pipeline_parallel_size", FACT_SYSTEM},
        {"data_parallel", "dp dp_size data_parallel_size", FACT_SYSTEM},
        {"quantization", "quantization quant precision dtype", FACT_SYSTEM},
        {"configuration", "config configuration variant setup", FACT_SYSTEM},
        {"label", "label", FACT_SYSTEM},
        {"input_length", "input_len random_input_len isl", FACT_WORKLOAD},
        {"output_length", "output_len random_output_len osl", FACT_WORKLOAD},
    };
    for (size_t i = 0; i < COUNT_OF(CHOSEN); i++) {
        const Json *node = record_first(root, CHOSEN[i].keys);
        if (json_type(node) == JSON_STRING || json_type(node) == JSON_NUMBER) {
            reader_add_fact(reader, run, CHOSEN[i].field, CHOSEN[i].kind, node);
        }
    }
}

/* Whether the member could set one set-up apart from another, rather than one repeat. */
static bool is_unchosen_setting(const Json *member) {
    static const char INCIDENTAL[] =
        "run runs repeat rep repetition trial iteration iter attempt round index seed id uuid job "
        "date time timestamp start end note notes comment ms throughput tokens rate concurrency "
        "qps";
    JsonType type = json_type(member);
    Words words = words_of(json_key(member));
    bool is_scalar = type == JSON_STRING || type == JSON_NUMBER || type == JSON_BOOLEAN;
    return is_scalar && !json_was_read(member) && !text_equal(json_string(member), PRIVATE_TEXT) &&
           !text_is_one_of(words_from_end(&words, 0), INCIDENTAL) &&
           !words_include(&words, "run repeat trial") && !name_caveat_word(json_key(member));
}

/* A number, a flag or a short word, under a key that names no machine or person. */
static bool is_harmless(const char *key, const char *value) {
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    Words words = words_of(key);
    size_t size = strlen(value);
    bool is_plain = strspn(value, PLAIN) == size || strspn(value, "0123456789.") == size;
    return is_plain && size <= MAX_WORD_SIZE &&
           !words_include(&words, "host hostname node machine server ip url endpoint user owner");
}

void identity_add_unchosen(Reader *reader, Population *run, const Json *object, const char *after,
                           const char *before) {
    Arena *arena = reader->scratch;
    TextList names = {0};
    Buffer values = buffer_new(arena);
    bool is_inside = false;
    for (size_t i = 0; i < json_count(object); i++) {
        const Json *member = json_peek_at(object, i);
        const char *key = json_key(member);
        if (text_equal(key, before)) {
            break;
        }
        if (is_inside && is_unchosen_setting(member)) {
            const char *value = json_scalar_text(arena, member);
            if (is_harmless(key, value)) {
                identity_add(reader, run, text_slug(arena, key), FACT_SYSTEM, value, member);
            } else {
                LIST_PUSH(arena, &names, key);
                buffer_format(&values, "%s=%s\n", key, value);
            }
        }
        is_inside = is_inside || text_equal(key, after);
    }
    if (names.count > 0) {
        Sha256 digest = sha256_of(buffer_bytes(&values));
        const char *text = text_format(arena, "digest %.*s of %s", DIGEST_DIGITS, digest.hex,
                                       text_list_join(arena, &names, " and "));
        identity_add(reader, run, "other_settings", FACT_SYSTEM, text, NULL);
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

void identity_infer_engine(Reader *reader, Population *run, const Json *backend) {
    static const char *const ENGINES[][2] = {{"vllm", "vLLM"},        {"sglang", "SGLang"},
                                             {"tgi", "TGI"},          {"lmdeploy", "LMDeploy"},
                                             {"trt", "TensorRT-LLM"}, {"tensorrt", "TensorRT-LLM"}};
    const char *name = json_string(backend);
    for (size_t i = 0; name && i < COUNT_OF(ENGINES); i++) {
        if (text_starts_with(name, ENGINES[i][0])) {
            model_add_fact(reader->model, reader->source, run,
                           (Fact){.field = FIELD_ENGINE,
                                  .value = ENGINES[i][1],
                                  .pointer = json_pointer(reader->scratch, backend),
                                  .origin = FACT_INFERRED});
        }
    }
}

const char *identity_lengths(Arena *arena, double input, double output) {
    const char *inputs = number_fixed(arena, input, 0);
    const char *outputs = number_fixed(arena, output, 0);
    if (input > 0 && output > 0) {
        return text_format(arena, "%s input and %s output tokens", inputs, outputs);
    }
    if (input > 0) {
        return text_format(arena, "%s input tokens", inputs);
    }
    return output > 0 ? text_format(arena, "%s output tokens", outputs) : NULL;
}

void identity_set_load(Reader *reader, Population *run, const char *name, double load) {
    run->labels = isinf(load) ? labels_with_text(reader->arena, run->labels, name, "inf")
                              : labels_with_number(reader->arena, run->labels, name, load);
}
