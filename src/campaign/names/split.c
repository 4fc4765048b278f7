/* A name as parts: words, numbers, and numbers with a word attached. */
#include "base/date.h"
#include "base/text.h"
#include "campaign/names/name.h"
#include "input/decimal.h"

#include <math.h>
#include <string.h>

#define DIGITS "0123456789"
#define HEX DIGITS "abcdef"
#define LETTERS "abcdefghijklmnopqrstuvwxyz"
#define EXTENSIONS "json jsonl ndjson csv tsv txt log out md gz cleaned"

enum {
    KILO = 1024,
    UUID_SIZE = 36,
    MOST_PARTS = 64
};

Cue cue_of_word(const char *word) {
    static const char *const WORDS[] = {
        [CUE_REPEAT] = "run runs trial trials rep reps repeat repeats repetition r seed iter "
                       "iteration round attempt try take pass rerun retry copy job jobid slurm id "
                       "pid stage",
        [CUE_CONCURRENCY] = "c con conc concur concurrent concurrency users user u clients streams",
        [CUE_RATE] = "qps rps rate rr",
        [CUE_AMOUNT] = "n np prompts requests req reqs d depth",
        [CUE_INPUT] = "in i isl input il prompt",
        [CUE_OUTPUT] = "out o osl output ol gen",
        [CUE_SETTING] =
            "batch bs seqs len size threads t workers instances shards v ver version "
            "config cfg conf variant setup system option plan arm group model exp "
            "experiment spec draft mtp steps tokens k chunk block page cache level mode "
            "bits bit ctx layers ngl fa machine host server",
        [CUE_HARDWARE] = "tp dp pp ep parallel gpu gpus x node nodes replica replicas cards rtx",
    };
    for (Cue cue = CUE_REPEAT; cue <= CUE_HARDWARE; cue++) {
        if (text_is_one_of(word, WORDS[cue])) {
            return cue;
        }
    }
    return CUE_NONE;
}

bool word_is_engine(const char *word) {
    return text_is_one_of(word, "vllm sglang sgl tgi trt trtllm tensorrt triton lmdeploy ollama "
                                "llamacpp dynamo nim");
}

static size_t number_size(const char *text) {
    size_t size = strspn(text, DIGITS);
    bool has_fraction = size > 0 && text[size] == '.' && ascii_is_digit(text[size + 1]);
    return has_fraction ? size + 1 + strspn(text + size + 1, DIGITS) : size;
}

/* "c64", "64", "10qps" and "4k" hold a number. "w4a16" and "0.6.3" are words. */
static void read_number(Arena *arena, Part *part) {
    const char *text = part->text;
    size_t before = strspn(text, LETTERS);
    size_t size = number_size(text + before);
    const char *suffix = text + before + size;
    if (before == 1 && text[1] == '\0') {
        part->shape = "@";
        part->number = *text - 'a' + 1;
        part->is_bare = true;
    }
    Decimal decimal;
    const char *digits = text + before;
    while (digits[0] == '0' && ascii_is_digit(digits[1])) {
        digits++;
    }
    if (size == 0 || suffix[strspn(suffix, LETTERS)] != '\0' ||
        decimal_scan(digits, suffix, &decimal) != suffix) {
        return;
    }
    bool is_kilo = text_equal(suffix, "k");
    const char *prefix = text_copy_size(arena, text, before);
    part->number = decimal.value * (is_kilo ? KILO : 1);
    part->shape = text_format(arena, "%s#%s", prefix, is_kilo ? "" : suffix);
    part->is_bare = text_equal(part->shape, "#");
    part->cue = cue_of_word(before > 0 || is_kilo ? prefix : suffix);
}

static void add_part(Arena *arena, Name *name, const char *start, size_t size, size_t component) {
    Part part = {.start = start, .component = component, .number = NAN};
    part.text = text_lower(arena, text_copy_size(arena, start, size));
    part.shape = part.text;
    read_number(arena, &part);
    LIST_PUSH(arena, &name->parts, part);
}

/* Of "in1024" in "in1024out128". 0 unless the text begins with a known word and a number. */
static size_t piece_size(Arena *arena, const char *text) {
    size_t before = strspn(text, LETTERS);
    size_t size = before + number_size(text + before);
    bool is_known = before == 0 || cue_of_word(text_copy_size(arena, text, before)) != CUE_NONE;
    return size > before && is_known ? size + (text[size] == 'k') : 0;
}

static void add_word(Arena *arena, Name *name, const char *start, size_t size, size_t component) {
    const char *word = text_lower(arena, text_copy_size(arena, start, size));
    size_t covered = 0;
    while (covered < size && piece_size(arena, word + covered) > 0) {
        covered += piece_size(arena, word + covered);
    }
    if (covered < size || strspn(word, HEX) == size) {
        add_part(arena, name, start, size, component);
        return;
    }
    for (size_t at = 0; at < size; at += piece_size(arena, word + at)) {
        add_part(arena, name, start + at, piece_size(arena, word + at), component);
    }
}

static size_t word_size(const char *text) {
    size_t size = 0;
    while (ascii_is_letter(text[size]) || ascii_is_digit(text[size]) ||
           (unsigned char)text[size] >= 0x80 ||
           (text[size] == '.' && size > 0 && ascii_is_digit(text[size - 1]) &&
            ascii_is_digit(text[size + 1]))) {
        size++;
    }
    return size;
}

static bool begins_uuid(const char *text) {
    static const size_t GROUPS[] = {8, 4, 4, 4, 12};
    for (size_t i = 0; i < COUNT_OF(GROUPS); i++) {
        if (strspn(text, HEX "ABCDEF") != GROUPS[i] || (i < 4 && text[GROUPS[i]] != '-')) {
            return false;
        }
        text += GROUPS[i] + (i < 4);
    }
    return true;
}

/* A copy with spaces for dates and UUIDs, whose pieces would pass for numbers of their own. */
static char *without_moments(Arena *arena, const char *text) {
    char *copy = text_copy_size(arena, text, strlen(text));
    for (char *at = copy; *at != '\0'; at++) {
        if (begins_uuid(at)) {
            memset(at, ' ', UUID_SIZE);
        }
    }
    for (DateMatch date = date_find(copy, DATE_DAY_FIRST); date.kind != DATE_NONE && date.size > 0;
         date = date_find(copy, DATE_DAY_FIRST)) {
        memset(copy + date.start, ' ', date.size);
    }
    return copy;
}

static void cut_extensions(Arena *arena, char *path) {
    for (char *dot = strrchr(path, '.'); dot; dot = strrchr(path, '.')) {
        if (!text_is_one_of(text_lower(arena, dot + 1), EXTENSIONS)) {
            return;
        }
        *dot = '\0';
    }
}

static bool lends_cue(const Part *word, const Part *number) {
    return word->component == number->component &&
           strspn(word->text, LETTERS) == strlen(word->text) && cue_of_word(word->text) != CUE_NONE;
}

/* "tp_4" and "4-gpus". A word that has a number of its own after it is that one's. */
static void find_cues(Name *name) {
    Part *parts = name->parts.items;
    for (size_t i = 0; i < name->parts.count; i++) {
        bool is_last_word = i + 2 >= name->parts.count || !text_equal(parts[i + 2].shape, "#");
        bool is_letter = text_equal(parts[i].shape, "@");
        if (!parts[i].is_bare) {
            continue;
        }
        if (i > 0 && lends_cue(&parts[i - 1], &parts[i])) {
            parts[i].cue_word = &parts[i - 1];
        } else if (!is_letter && i + 1 < name->parts.count && is_last_word &&
                   lends_cue(&parts[i + 1], &parts[i])) {
            parts[i].cue_word = &parts[i + 1];
        }
        parts[i].cue = parts[i].cue_word ? cue_of_word(parts[i].cue_word->text) : CUE_NONE;
    }
}

/* What is past the most parts stays one, and counts. */
Name name_split(Arena *arena, const char *text, bool is_path) {
    Name name = {0};
    char *rest = without_moments(arena, text);
    if (is_path) {
        cut_extensions(arena, rest);
    }
    size_t component = 0;
    while (*rest != '\0') {
        size_t size = name.parts.count < MOST_PARTS ? word_size(rest) : strlen(rest);
        if (size > 0) {
            add_word(arena, &name, rest, size, component);
        }
        component += *rest == '/';
        rest += size > 0 ? size : 1;
    }
    find_cues(&name);
    return name;
}
