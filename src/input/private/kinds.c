/* The names that are known. A text under any other is withheld unless it is a telling label, so
 * the lists of what is private only keep short texts from passing as labels. */
#include "input/private/kinds.h"

#include "base/text.h"
#include "input/words.h"

#include <string.h>

#define SECRET_WORDS                                                                               \
    "password passwords passwd passphrase pwd secret secrets authorization credential "            \
    "credentials cookie cookies apikey apitoken accesstoken bearer jwt pw dsn"
#define KEY_OWNERS                                                                                 \
    "api access auth private license licence subscription session ssh openai anthropic azure aws " \
    "hf wandb ngc"
#define TOKEN_OWNERS KEY_OWNERS " refresh id github gitlab hub huggingface oauth security user bot"
#define CONTENT_WORDS                                                                              \
    "prompt prompts response responses output outputs completion completions answer answers "      \
    "reply replies question questions conversation conversations transcript choices text texts "   \
    "content contents message messages msg instruction instructions input inputs request query "   \
    "queries body payload generated generation generations prediction predictions utterance "      \
    "history turns chat dialog dialogue reasoning document documents stdout log logs persona"
#define EXCERPT_WORDS "preview excerpt snippet sample samples head tail prefix str raw json args"
#define CAVEAT_WORDS                                                                               \
    "caveat caveats limit limits limitation limitations warning warnings note notes footnote "     \
    "interpretation"
#define ENGINE_WORDS                                                                               \
    "vllm sglang sgl trtllm tllm nccl torch pytorch flashinfer triton ggml llama lmcache omp"
#define PERSON_WORDS "user username owner customer client account tenant email mail session"
#define ERROR_WORDS "error errors err errs exception exceptions traceback stderr failure failures"
#define ERROR_PARTS                                                                                \
    "message messages msg text type reason reasons detail details body description summary code "  \
    "cause name class info str"
#define IDENTITY_WORDS                                                                             \
    "model models checkpoint checkpoints tokenizer revision engine backend backends framework "    \
    "runtime hardware hw gpu gpus cpu accelerator device devices workload dataset version alias "  \
    "topology topologies product repo weights"
#define IDENTITY_PARTS "id name names path file filename type info"
#define REFERENCE_WORDS                                                                            \
    "id ids uuid sha sha256 hash digest commit path paths file files filename dir directory "      \
    "folder root manifest fixture artifact artifacts image schema data processor"
#define SETTING_WORDS                                                                              \
    "name names label labels tag tags scenario test metric metrics statistic stat header unit "    \
    "units type types kind class mode format role phase stage side run trial experiment suite "    \
    "config configuration variant setup profile strategy policy method algorithm scheduler "       \
    "sampler pattern distribution protocol source precision dtype quant quantization "             \
    "quantisation variable class module collator finalizer preprocessors mapper aggregation "      \
    "queuing processing defaults kv cache arch architecture platform os driver cuda interconnect " \
    "impl "                                                                                        \
    "compiler parser layout level effort thinking decoding speculation spec attention kernel "     \
    "offloading mask overrides branch region zone instance provider cluster date time timestamp "  \
    "at utc frequency size len length tokens count num seqs batch rate concurrency qps rps "       \
    "duration seed ratio fraction utilization mean stddev std timeout port temperature tp pp dp "  \
    "ep parallel isl osl threads layers eos streaming stream burstiness percentiles ms"

/* Texts that readers quote, by the last word of their object's key. */
static const struct {
    const char *object;
    const char *keys;
} METHODS[] = {
    {"method", "ttft percentiles throughput workload"},
    {"methodology", "ttft time_to_first_output mean_inter_token_latency generation decode "
                    "effective_prefill clock"},
    {"reuse", "timing"},
    {"", "pairing quality_gate_reason"},
};

/* By a name's last word. */
static const struct {
    const char *words;
    TextKind kind;
} ENDINGS[] = {
    {"conclusion conclusions verdict decision recommendation recommendations", TEXT_CONCLUSION},
    {"title summary", TEXT_STATEMENT},
    {"status state outcome", TEXT_STATUS},
    {"url urls uri endpoint endpoints target host hostname address api base proxy", TEXT_ADDRESS},
    {"command commands cmd cmdline argv args arguments flags", TEXT_COMMAND},
    {"env envs environ environment headers", TEXT_VARIABLES},
    {IDENTITY_WORDS, TEXT_IDENTITY},
    {REFERENCE_WORDS, TEXT_REFERENCE},
    {SETTING_WORDS, TEXT_SETTING},
};

static bool ends_in(const Words *words, const char *before, const char *last) {
    return text_is_one_of(words_from_end(words, 0), last) &&
           (!before || text_is_one_of(words_from_end(words, 1), before));
}

static bool is_in_capitals(const char *name) {
    return *name != '\0' && name[strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")] == '\0';
}

/* "time_to_first_token" and its like. */
static bool names_measure(const Words *words) {
    return words_include(words, "time first per latency to");
}

static bool words_are_secret(const Words *words, const char *name) {
    if (ends_in(words, NULL, "path file env type mode method source ms count")) {
        return false;
    }
    for (size_t i = 1; i < words->count; i++) {
        const char *word = words->items[i];
        const char *owner = words->items[i - 1];
        if ((text_is_one_of(word, "key keys") && text_is_one_of(owner, KEY_OWNERS)) ||
            (text_equal(word, "token") && text_is_one_of(owner, TOKEN_OWNERS))) {
            return true;
        }
    }
    bool is_variable = words->count > 1 && is_in_capitals(name) && !names_measure(words);
    return words_include(words, SECRET_WORDS) || ends_in(words, NULL, "auth") ||
           ends_in(words, "db database redis smtp", "pass") ||
           ends_in(words, "connection conn", "string str") ||
           (words->count == 1 && ends_in(words, NULL, "token")) ||
           (is_variable && ends_in(words, NULL, "key token pat"));
}

bool name_is_secret(const char *name) {
    Words words = words_of(name);
    return words_are_secret(&words, name);
}

/* TEXT_UNKNOWN unless the name says that its text is private. */
static TextKind private_kind(const Words *words) {
    if (ends_in(words, "token input output prompt", "ids")) {
        return TEXT_TOKEN_IDS;
    }
    if (names_measure(words)) {
        return TEXT_UNKNOWN;
    }
    if (words->count > 1 && ends_in(words, NULL, "key keys token")) {
        return TEXT_KEY_LIKE;
    }
    bool is_content = ends_in(words, NULL, CONTENT_WORDS " template signature sig") ||
                      ends_in(words, CONTENT_WORDS, EXCERPT_WORDS " data");
    bool is_person = ends_in(words, NULL, PERSON_WORDS) || ends_in(words, PERSON_WORDS, "id name");
    return is_content || is_person ? TEXT_CONTENT : TEXT_UNKNOWN;
}

static TextKind known_kind(const Words *words) {
    if (ends_in(words, IDENTITY_WORDS, IDENTITY_PARTS)) {
        return TEXT_IDENTITY;
    }
    if (ends_in(words, "finish stop", "reason reasons") || ends_in(words, "status http", "code")) {
        return TEXT_STATUS;
    }
    if (ends_in(words, "env environment", "vars variables overrides")) {
        return TEXT_VARIABLES;
    }
    if (ends_in(words, "command cmd", "line")) {
        return TEXT_COMMAND;
    }
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        if (ends_in(words, NULL, ENDINGS[i].words)) {
            return ENDINGS[i].kind;
        }
    }
    bool leads_as_setting = text_is_one_of(words->items[0], "max min num n type enable disable");
    return leads_as_setting || ends_in(words, "top", "k p") ? TEXT_SETTING : TEXT_UNKNOWN;
}

TextKind kind_of_name(const char *name) {
    Words words = words_of(name);
    if (name_caveat_word(words_from_end(&words, 0))) {
        return TEXT_CAVEAT;
    }
    if (words_are_secret(&words, name)) {
        return TEXT_SECRET;
    }
    if (ends_in(&words, NULL, ERROR_WORDS) || ends_in(&words, ERROR_WORDS, ERROR_PARTS) ||
        ends_in(&words, "stack", "trace")) {
        return TEXT_ERROR;
    }
    /* "warning_text" is a caveat, and "notebook_output" is none. */
    TextKind kind = private_kind(&words);
    if (name_caveat_word(name) && (kind == TEXT_UNKNOWN || words_include(&words, CAVEAT_WORDS))) {
        return TEXT_CAVEAT;
    }
    return kind != TEXT_UNKNOWN ? kind : known_kind(&words);
}

static bool is_method(const TextPlace *object, const char *key) {
    Words words = words_of(object->key);
    bool is_top = object->depth == 0 && !object->is_in_row;
    for (size_t i = 0; i < COUNT_OF(METHODS); i++) {
        bool is_there =
            *METHODS[i].object ? text_equal(words_from_end(&words, 0), METHODS[i].object) : is_top;
        if (is_there && text_is_one_of(key, METHODS[i].keys)) {
            return true;
        }
    }
    return text_equal(object->key, "definition") && text_ends_with(key, "_ms");
}

/* A block named "environment" may also describe the machine, under keys in lower case. */
static TextKind kind_of_variable(const TextPlace *block, const char *key, TextKind own) {
    if (block->is_in_list && text_is_one_of(key, "name key")) {
        return TEXT_REFERENCE;
    }
    bool describes =
        own == TEXT_IDENTITY || own == TEXT_CAVEAT ||
        (text_equal(block->key, "environment") && !block->is_in_list && own != TEXT_UNKNOWN);
    bool is_header = text_contains_any_case(block->key, "headers");
    return describes && !is_header && !is_in_capitals(key) ? own : TEXT_VARIABLE;
}

static TextKind kind_in_error(const char *key, TextKind own) {
    Words words = words_of(key);
    if (ends_in(&words, NULL, ERROR_PARTS)) {
        return TEXT_ERROR;
    }
    return own == TEXT_UNKNOWN ? TEXT_CONTENT : own;
}

/* A row's "summary" may be a model's, and a reply's "model" is whatever the server sent. */
static TextKind kind_among_requests(const TextPlace *object, const char *key, TextKind own) {
    if (own == TEXT_STATEMENT) {
        return text_contains_any_case(key, "title") ? TEXT_SETTING : TEXT_UNKNOWN;
    }
    if (object->is_in_content && own == TEXT_IDENTITY) {
        return TEXT_SETTING;
    }
    return object->is_in_content && own == TEXT_UNKNOWN ? TEXT_CONTENT : own;
}

static TextKind kind_of_member(const TextPlace *object, const char *key, TextKind own) {
    /* Under "caveats", "auth" is the topic of one. */
    if (object->kind == TEXT_CAVEAT) {
        return own == TEXT_SECRET ? TEXT_SECRET_OR_CAVEAT : TEXT_CAVEAT;
    }
    if (own == TEXT_SECRET || (own == TEXT_CAVEAT && object->kind != TEXT_VARIABLES)) {
        return own;
    }
    switch (object->kind) {
    case TEXT_SECRET_OR_CAVEAT:
    case TEXT_VARIABLE:
    case TEXT_SECRET:
        return object->kind;
    case TEXT_VARIABLES:
        return kind_of_variable(object, key, own);
    case TEXT_ERROR:
        return kind_in_error(key, own);
    case TEXT_CONCLUSION:
        return own < TEXT_ADDRESS ? TEXT_CONCLUSION : own;
    default:
        break;
    }
    /* Their keys are names of files or arms. */
    if (own == TEXT_UNKNOWN && !object->is_in_content &&
        (text_ends_with(object->key, "artifacts") || text_ends_with(object->key, "sha256") ||
         text_is_one_of(object->key, "checkpoints hashes versions"))) {
        return TEXT_REFERENCE;
    }
    if (!object->is_in_content && is_method(object, key)) {
        return TEXT_STATEMENT;
    }
    if (object->is_in_row || object->is_in_content) {
        return kind_among_requests(object, key, own);
    }
    bool is_verdict = own == TEXT_STATUS && !text_contains_any_case(key, "reason");
    return is_verdict ? TEXT_STATEMENT : own;
}

TextPlace place_of_member(const TextPlace *object, const char *key, TextKind own) {
    TextPlace place = {.key = key, .depth = object->depth + 1, .is_in_row = object->is_in_row};
    place.kind = kind_of_member(object, key, own);
    place.is_in_content = object->is_in_content || place.kind == TEXT_CONTENT;
    return place;
}

TextPlace place_of_item(const TextPlace *list) {
    TextPlace place = *list;
    place.is_in_row = true;
    place.is_in_list = true;
    /* The items of a "dataset" may be its prompts. */
    if (place.kind == TEXT_IDENTITY && text_is_one_of(list->key, "dataset workload")) {
        place.kind = TEXT_REFERENCE;
    }
    return place;
}

bool name_tunes_engine(const char *name) {
    Words words = words_of(name);
    bool varies = words_include(
        &words, "host ip port addr url dir path root id rank key token file log logging");
    return text_is_one_of(words.items[0], ENGINE_WORDS) && words.count > 1 && !varies &&
           !words_are_secret(&words, name);
}

bool name_is_of_whole_run(const char *name) {
    return text_contains_any_case(name, "throughput") ||
           text_contains_any_case(name, "concurrency") || text_contains_any_case(name, "mean") ||
           text_contains_any_case(name, "p99") || text_contains_any_case(name, "p50") ||
           text_contains_any_case(name, "p95");
}

const char *kind_name(TextKind kind) {
    static const char *const NAMES[] = {[TEXT_UNKNOWN] = "unknown",
                                        [TEXT_CAVEAT] = "caveat",
                                        [TEXT_CONCLUSION] = "conclusion",
                                        [TEXT_STATEMENT] = "statement",
                                        [TEXT_IDENTITY] = "identity",
                                        [TEXT_SETTING] = "setting",
                                        [TEXT_REFERENCE] = "reference",
                                        [TEXT_STATUS] = "status",
                                        [TEXT_ADDRESS] = "address",
                                        [TEXT_COMMAND] = "command",
                                        [TEXT_ERROR] = "error",
                                        [TEXT_VARIABLES] = "variable",
                                        [TEXT_CONTENT] = "content",
                                        [TEXT_KEY_LIKE] = "credential",
                                        [TEXT_TOKEN_IDS] = "content",
                                        [TEXT_VARIABLE] = "variable",
                                        [TEXT_SECRET_OR_CAVEAT] = "caveat",
                                        [TEXT_SECRET] = "credential"};
    return NAMES[kind];
}

bool name_is_input(const char *name) {
    Words words = words_of(name);
    return !words_include(&words, PERSON_WORDS
                          " response responses output outputs completion completions answer "
                          "answers reply replies generated generation generations prediction "
                          "predictions choices reasoning stdout log logs") ||
           words_include(&words, "template system");
}
