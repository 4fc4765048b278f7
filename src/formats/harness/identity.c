/* The facts and load labels of a run, from the forms in which harnesses write them. */
#include "formats/harness/identity.h"

#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

#define MAX_FACT_SIZE 200
#define SECONDS_PER_DAY 86400
#define EPOCH_YEAR 1970
#define EARLIEST_EPOCH_SECONDS 1e9
#define LATEST_EPOCH_SECONDS 1e10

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

static int days_in_month(int year, int month) {
    static const int DAYS[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return DAYS[month - 1] + (month == 2 && is_leap);
}

static const char *date_from_epoch(Arena *arena, int64_t seconds) {
    int day = (int)(seconds / SECONDS_PER_DAY);
    int minute = (int)(seconds % SECONDS_PER_DAY / 60);
    int year = EPOCH_YEAR;
    int month = 1;
    while (day >= days_in_month(year, month)) {
        day -= days_in_month(year, month);
        year += month / 12;
        month = month % 12 + 1;
    }
    return text_format(arena, "%04d-%02d-%02d %02d:%02d UTC", year, month, day + 1, minute / 60,
                       minute % 60);
}

static const char *date_from_text(Arena *arena, const char *text) {
    static const char DIGITS[] = "0123456789";
    if (strspn(text, DIGITS) == 8 && text[8] == '-' && strspn(text + 9, DIGITS) == 6) {
        return text_format(arena, "%.4s-%.2s-%.2s %.2s:%.2s", text, text + 4, text + 6, text + 9,
                           text + 11);
    }
    if (strspn(text, DIGITS) == 4 && strcspn(text, "T") == 10 && strlen(text) >= 19) {
        const char *zone = text + 19 + strspn(text + 19, ".0123456789");
        const char *space = *zone ? " " : "";
        return text_format(arena, "%.10s %.5s%s%s", text, text + 11, space,
                           text_equal(zone, "Z") ? "UTC" : zone);
    }
    return text;
}

void identity_add_date(Reader *reader, Population *run, const Json *node) {
    const char *text = json_string(node);
    const char *date = NULL;
    if (text && (!*text || text[strspn(text, "0123456789.")] != '\0')) {
        date = date_from_text(reader->scratch, text);
    } else if (text || json_type(node) == JSON_NUMBER) {
        double seconds = json_number(node);
        bool is_epoch = seconds >= EARLIEST_EPOCH_SECONDS && seconds < LATEST_EPOCH_SECONDS;
        date = is_epoch ? date_from_epoch(reader->scratch, (int64_t)seconds) : text;
    }
    identity_add(reader, run, FIELD_DATE, FACT_INCIDENTAL, date, node);
}

void identity_infer_engine(Reader *reader, Population *run, const Json *backend) {
    static const char *const ENGINES[][2] = {{"vllm", "vLLM"},
                                             {"sglang", "SGLang"},
                                             {"tgi", "TGI"},
                                             {"lmdeploy", "LMDeploy"},
                                             {"trt", "TensorRT-LLM"},
                                             {"tensorrt", "TensorRT-LLM"}};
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
