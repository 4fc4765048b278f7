/* The title, status, conclusion and identity of JSON of no known format, by their usual keys. */
#include "base/date.h"
#include "base/text.h"
#include "caveats/quotations.h"
#include "formats/general/general.h"
#include "input/private.h"

#include <string.h>

enum {
    LONGEST_FACT = 300,
    MOST_JOINED = 8
};

/* Where files keep their set-up, if not at the top. */
#define HOLDERS                                                                                    \
    "identity metadata meta config configuration setup environment env system runtime server "     \
    "run args info"
#define ENGINES "vllm sglang tensorrt_llm trtllm tgi llama_cpp ollama lmdeploy"

/* Paths, best first. */
static const struct {
    const char *field;
    const char *paths;
} FIELDS[] = {
    {FIELD_MODEL, "model model_id model_name model/repo model/id model/name checkpoint model_path "
                  "models checkpoints"},
    {FIELD_REVISION, "model_revision model/revision revision"},
    {FIELD_ENGINE, "engine engine_name engine/name backend framework runtime runtime/name"},
    {FIELD_ENGINE_VERSION, "engine_version engine/version engine_revision engine/revision "
                           "engine_commit backend_version"},
    {FIELD_HARDWARE, "hardware hardware/product hardware/gpu hardware/name gpu gpu_name gpu_model "
                     "gpu_type gpu/name gpus accelerator"},
    {FIELD_DATE, "date observed_date run_date observed_at measured_at captured_at started_at "
                 "started_utc start_time timestamp generated_at created_at"},
    {FIELD_WORKLOAD, "workload workload/name dataset dataset_name dataset/name source/dataset"},
};

static const struct {
    const char *key;
    Caveat caveat;
} VERDICTS[] = {
    {"status", {.type = &QUOTE_STATUS}},         {"verdict", {.type = &QUOTE_VERDICT}},
    {"conclusion", {.type = &QUOTE_CONCLUSION}}, {"conclusions", {.type = &QUOTE_CONCLUSION}},
    {"decision", {.type = &QUOTE_DECISION}},     {"summary", {.type = &QUOTE_SUMMARY}},
};

/* Takes the first of some space-separated words. NULL when none is left. */
static const char *take_word(Arena *arena, const char **words) {
    size_t size = strcspn(*words, " ");
    const char *word = size > 0 ? text_copy_size(arena, *words, size) : NULL;
    *words += size + ((*words)[size] == ' ');
    return word;
}

static bool is_words(const Json *node) {
    return !text_is_blank(json_string(node)) && !json_is_huge(node) &&
           !private_is_withheld(json_string(node));
}

static bool holds_only_words(const Json *node) {
    for (size_t i = 0; !json_is_number_array(node) && i < json_count(node); i++) {
        if (!is_words(json_peek_at(node, i))) {
            return false;
        }
    }
    return json_count(node) > 0 && !json_is_number_array(node);
}

/* A text, or the few texts under a plural key such as "models". Otherwise NULL. */
static const char *fact_text(Arena *arena, const Json *node) {
    if (is_words(node)) {
        return json_string(node);
    }
    if (!holds_only_words(node) || !text_ends_with(json_key(node), "s") ||
        json_count(node) > MOST_JOINED) {
        return NULL;
    }
    TextList texts = {0};
    for (size_t i = 0; i < json_count(node); i++) {
        text_list_add_once(arena, &texts, json_string(json_peek_at(node, i)));
    }
    return text_list_join(arena, &texts, " and ");
}

/* "gpu": "0" is an index, and a "timestamp" need not be a date. */
static bool suits(const char *field, const Json *node, const char *text) {
    if (text_equal(field, FIELD_DATE)) {
        return date_starts_with_day(text);
    }
    return !json_is_number(node) || text_is_one_of(field, FIELD_REVISION " " FIELD_ENGINE_VERSION);
}

static const Json *find_in(Arena *arena, const Json *object, const char *field, const char *paths) {
    for (const char *path = take_word(arena, &paths); path; path = take_word(arena, &paths)) {
        const Json *node = json_peek(object, path);
        const char *text = fact_text(arena, node);
        if (text && suits(field, node, text)) {
            return node;
        }
    }
    return NULL;
}

static const Json *find(Arena *arena, const Json *root, const char *field, const char *paths) {
    const char *holders = HOLDERS;
    const Json *found = find_in(arena, root, field, paths);
    while (!found && *holders != '\0') {
        const Json *holder = json_peek(root, take_word(arena, &holders));
        found = holder ? find_in(arena, holder, field, paths) : NULL;
    }
    return found;
}

/* Of a list of records, only what they all say. */
static const Json *find_in_all(Arena *arena, const Json *records, const char *field,
                               const char *paths) {
    const Json *first = find_in(arena, json_peek_at(records, 0), field, paths);
    for (size_t i = 1; first && i < json_count(records); i++) {
        const Json *other = json_peek(json_peek_at(records, i), json_key(first));
        if (!other || !is_words(first) || !text_equal(json_string(other), json_string(first))) {
            return NULL;
        }
    }
    return first;
}

static void add_fact(Reader *reader, Fact fact, const Json *node) {
    fact.value = fact.value ? fact.value : fact_text(reader->scratch, node);
    if (strlen(fact.value) <= LONGEST_FACT && json_type(node) == JSON_STRING) {
        json_mark_read(node);
    }
    fact.value = text_shortened(reader->scratch, fact.value, LONGEST_FACT);
    fact.pointer = json_pointer(reader->scratch, node);
    model_add_fact(reader->model, reader->source, NULL, fact);
}

/* "vllm_version" gives a version, and lets the engine be inferred. */
static void infer_engine(Reader *reader, const Json *root) {
    Arena *scratch = reader->scratch;
    const Population whole = {.source = reader->source};
    const char *engines = ENGINES;
    while (*engines != '\0' && !population_fact(&whole, FIELD_ENGINE)) {
        const char *engine = take_word(scratch, &engines);
        const char *paths = text_format(scratch, "%s_version %s_revision", engine, engine);
        const Json *node = find(scratch, root, FIELD_ENGINE_VERSION, paths);
        if (node) {
            add_fact(reader,
                     (Fact){.field = FIELD_ENGINE, .value = engine, .origin = FACT_INFERRED}, node);
            add_fact(reader, (Fact){.field = FIELD_ENGINE_VERSION}, node);
        }
    }
}

static void read_identity(Reader *reader, const Json *root) {
    for (size_t i = 0; i < COUNT_OF(FIELDS) && !json_is_number_array(root); i++) {
        const Json *node = (json_type(root) == JSON_ARRAY ? find_in_all : find)(
            reader->scratch, root, FIELDS[i].field, FIELDS[i].paths);
        if (node) {
            add_fact(reader, (Fact){.field = FIELDS[i].field}, node);
        }
    }
    infer_engine(reader, root);
}

void general_read_headline(General *general, const Json *root) {
    Reader *reader = general->reader;
    const Json *title = find_in(reader->scratch, root, "title", "title name experiment");
    if (title) {
        reader->source->title = text_shortened(reader->arena, json_string(title), LONGEST_FACT);
    }
    if (title && strlen(json_string(title)) <= LONGEST_FACT) {
        json_mark_read(title);
    }
    for (size_t i = 0; i < COUNT_OF(VERDICTS); i++) {
        const Json *node = json_peek(root, VERDICTS[i].key);
        bool is_short_list = json_type(node) == JSON_ARRAY && json_count(node) <= MOST_JOINED;
        if (is_words(node) || (is_short_list && holds_only_words(node))) {
            json_mark_read(node);
            reader_quote(reader, NULL, node, VERDICTS[i].caveat);
        }
    }
    read_identity(reader, root);
}
