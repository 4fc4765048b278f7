/* What a text looks like, wherever it stands. */
#include "input/private/shapes.h"

#include "base/date.h"
#include "base/text.h"
#include "input/numeral.h"
#include "input/words.h"

#include <string.h>

enum {
    LONGEST_PLAIN = 48,
    LONGEST_PARAMETERS = 400,
    MOST_IDEOGRAPHS = 12, /* these scripts have no spaces to count words by */
    LEAST_RANDOM_SIZE = 8,
    LEAST_ONE_CASE_SIZE = 14,
    LEAST_SUSPECT_PIECES = 6,
    LEAST_LONG_HEX = 32,
    MOST_PLAIN_DIGITS = 6,
    LONGEST_ABBREVIATION = 4,
    LONGEST_NAME = 160,
    MOST_NAME_WORDS = 14,
    MOST_ASKING_WORDS = 2
};

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"
#define UNITS "ns us µs ms s sec min h k m b kb mb gb tb kib mib gib x w rps qps tps tokens tok"

/* A text made of these and of small numbers gives nothing away, wherever it stands. */
#define COMMON_WORDS                                                                               \
    "true false yes no t f y n wahr falsch vrai faux on off none null nil auto default enabled "   \
    "disabled required low medium high ok success successful succeeded complete completed done "   \
    "finished pass passed stop length eos error errored fail failed failure timeout cancelled "    \
    "canceled aborted rejected dropped incomplete pending running queued skipped unknown total "   \
    "mean average avg median min max std p fp bf nvfp mxfp int float bfloat awq gptq inf "         \
    "ttft tpot itl e el latency throughput time to first token inter per input output request "    \
    "requests "                                                                                    \
    "process gamma distribution valid invalid prefill decode warmup profiling concurrency "        \
    "constant poisson random " UNITS
/* Pieces of names such as "tp2pp2isl1024osl128", which alternate as a key does. */
#define ABBREVIATIONS                                                                              \
    "tp pp dp ep isl osl in out bs mtp conc qps run seed fp bf int gpu kv rtx sxm mi gb"
#define API_PATHS                                                                                  \
    "v1 v1/completions v1/chat/completions v1/embeddings v1/models v1/responses "                  \
    "v1/audio/transcriptions v1/audio/translations generate generate_stream health metrics"

typedef enum CharacterClass {
    CLASS_OTHER = 0,
    CLASS_DIGIT = 1,
    CLASS_LOWER = 2,
    CLASS_UPPER = 4
} CharacterClass;

static CharacterClass class_of(char character) {
    if (ascii_is_letter(character)) {
        return ascii_lower(character) == character ? CLASS_LOWER : CLASS_UPPER;
    }
    return ascii_is_digit(character) ? CLASS_DIGIT : CLASS_OTHER;
}

bool shape_is_count_or_date(const char *text) {
    size_t size = strlen(text);
    Decimal number;
    return size <= LONGEST_PLAIN &&
           (numeral_parse(text, size, MARK_UNKNOWN, &number) != NUMERAL_TEXT ||
            date_parse(text, size, DATE_ORDER_UNKNOWN).kind != DATE_NONE);
}

/* Long runs of digits, and groups of them, also spell telephone and card numbers. */
static bool is_common_words(const char *lower) {
    static const char BETWEEN[] = " .,:+-_%$~<>=()[]{}/±×µ";
    for (const char *at = lower + strspn(lower, BETWEEN); *at != '\0'; at += strspn(at, BETWEEN)) {
        size_t digits = strspn(at, DIGITS);
        size_t letters = strspn(at, "abcdefghijklmnopqrstuvwxyz");
        char word[LONGEST_PLAIN + 1] = "";
        memcpy(word, at, letters);
        bool is_fraction = at > lower && at[-1] == '.';
        if (digits > 0 ? digits > MOST_PLAIN_DIGITS && !is_fraction
                       : !text_is_one_of(word, COMMON_WORDS)) {
            return false;
        }
        at += digits + letters;
    }
    return lower[strspn(lower, DIGITS " +-()")] != '\0' || strlen(lower) <= MOST_PLAIN_DIGITS;
}

bool shape_is_plain(const char *text) {
    size_t size = strlen(text);
    if (size > LONGEST_PLAIN) {
        return text_is_blank(text);
    }
    char lower[LONGEST_PLAIN + 1];
    for (size_t i = 0; i <= size; i++) {
        lower[i] = ascii_lower(text[i]);
    }
    return is_common_words(lower) || shape_is_count_or_date(text);
}

bool shape_is_hash(const char *text, size_t least) {
    text += text_starts_with(text, "sha256:") ? strlen("sha256:") : 0;
    size_t size = strspn(text, HEX_DIGITS);
    return size >= least && text[size] == '\0';
}

bool shape_is_api_path(const char *text) {
    return text_is_one_of(text + (*text == '/'), API_PATHS);
}

/* "Avg. latency" and "A vs. B" are no sentences. `letters` is how many come just before. */
static bool ends_sentence(const char *at, size_t letters, size_t words) {
    bool is_last = at[1] == '\0' && words > 1;
    bool is_stop = *at == '.' && (is_last || (at[1] == ' ' && letters > LONGEST_ABBREVIATION));
    return is_stop || *at == '?' || *at == '!' || text_starts_with(at, "。") ||
           text_starts_with(at, "？") || text_starts_with(at, "，");
}

bool shape_is_label(const char *text, size_t most_words, size_t longest) {
    size_t words = 0;
    size_t ideographs = 0;
    size_t letters = 0;
    for (const char *at = text; *at != '\0'; at++) {
        words += *at != ' ' && (at == text || at[-1] == ' ');
        ideographs += (unsigned char)*at >= 0xE3;
        if ((size_t)(at - text) >= longest || *at == '\n' || *at == '\r' ||
            ends_sentence(at, letters, words)) {
            return false;
        }
        letters = ascii_is_letter(*at) ? letters + 1 : 0;
    }
    bool quotes_words = words > 1 && strchr(text, '"');
    return words <= most_words && ideographs <= MOST_IDEOGRAPHS && !quotes_words;
}

bool shape_is_parameters(const char *text) {
    static const char NAME[] = "abcdefghijklmnopqrstuvwxyz_" DIGITS;
    static const char BETWEEN[] = DIGITS " .,:=-\"'()[]{}";
    for (const char *at = text + strspn(text, BETWEEN); *at != '\0'; at += strspn(at, BETWEEN)) {
        const char *after = at + strspn(at, NAME);
        char next = after[strspn(after, "\"' ")];
        bool is_value = text_starts_with(at, "null") || text_starts_with(at, "true") ||
                        text_starts_with(at, "false") || text_starts_with(at, "Counter(");
        if (!is_value && (after == at || (next != '=' && next != ':'))) {
            return false;
        }
        at = is_value ? at + 1 + strspn(at + 1, NAME) : after;
    }
    return strlen(text) <= LONGEST_PARAMETERS && strpbrk(text, ":=");
}

bool shape_is_random(const char *run, size_t size, size_t least_pieces) {
    unsigned classes = 0;
    size_t pieces = 0;
    CharacterClass before = CLASS_OTHER;
    for (size_t i = 0; i < size; i++) {
        CharacterClass here = class_of(run[i]);
        bool starts_word = before == CLASS_UPPER && here == CLASS_LOWER &&
                           (i < 2 || class_of(run[i - 2]) != CLASS_UPPER);
        pieces += here != before && !starts_word;
        classes |= here;
        before = here;
    }
    /* Random characters of both cases come in pieces of 1.6, and of one case in pieces of 2.5. */
    if ((classes & CLASS_LOWER) && (classes & CLASS_UPPER)) {
        return size >= LEAST_RANDOM_SIZE && pieces >= least_pieces && 2 * size <= 5 * pieces;
    }
    return size >= LEAST_ONE_CASE_SIZE && pieces >= least_pieces && size <= 4 * pieces;
}

static bool is_abbreviations(const char *run, size_t size) {
    size_t known = 0;
    size_t others = 0;
    for (size_t at = 0; at < size; at++) {
        char word[LONGEST_ABBREVIATION + 2] = "";
        for (size_t i = 0; at < size && ascii_is_letter(run[at]); at++) {
            word[i] = ascii_lower(run[at]);
            i += i < LONGEST_ABBREVIATION;
        }
        bool is_known = text_is_one_of(word, ABBREVIATIONS);
        known += is_known;
        others += !is_known && strlen(word) > 1;
    }
    return known > others;
}

bool shape_has_random_run(const char *text, size_t size, size_t least_pieces) {
    for (size_t start = 0, end = 0; start < size; start = ++end) {
        bool is_hex = true;
        for (; end < size && class_of(text[end]) != CLASS_OTHER; end++) {
            is_hex = is_hex && strchr(HEX_DIGITS, text[end]);
        }
        if (!is_hex && shape_is_random(text + start, end - start, least_pieces) &&
            !is_abbreviations(text + start, end - start)) {
            return true;
        }
    }
    return false;
}

static bool is_mail_address(const char *text) {
    const char *sign = strchr(text, '@');
    const char *dot = sign ? strrchr(sign, '.') : NULL;
    return dot && sign > text && sign[-1] != ' ' && ascii_is_letter(dot[1]);
}

bool shape_is_suspect(const char *text) {
    Words words = words_of(text);
    bool says_so = words.count > 1 && words_include(&words, "secret password passwd bearer apikey");
    return says_so || is_mail_address(text) ||
           shape_has_random_run(text, strlen(text), LEAST_SUSPECT_PIECES);
}

bool shape_has_long_hex(const char *text) {
    size_t digits = 0;
    for (; *text != '\0' && digits < LEAST_LONG_HEX; text++) {
        if (*text != '-') {
            digits = strchr(HEX_DIGITS, *text) ? digits + 1 : 0;
        }
    }
    return digits == LEAST_LONG_HEX;
}

bool shape_is_suspect_name(const char *name) {
    return is_mail_address(name) ||
           shape_has_random_run(name, strlen(name), LEAST_SUSPECT_PIECES + 2);
}

bool shape_is_name(const char *name) {
    size_t words = 0;
    size_t size = 0;
    size_t ideographs = 0;
    for (; name[size] != '\0' && size <= LONGEST_NAME; size++) {
        words += !ascii_is_space(name[size]) && (size == 0 || ascii_is_space(name[size - 1]));
        ideographs += (unsigned char)name[size] >= 0xE3;
    }
    bool is_sentence =
        words > MOST_ASKING_WORDS && strchr(".?!", name[size - 1]) && size > LEAST_ONE_CASE_SIZE;
    return size <= LONGEST_NAME && words <= MOST_NAME_WORDS && !is_sentence &&
           ideographs <= 2 * (size_t)MOST_IDEOGRAPHS && !shape_is_suspect_name(name);
}

bool shape_is_figures(const char *text) {
    return ascii_is_digit(text[strspn(text, "+-~<>$")]) && shape_is_plain(text);
}

bool shape_is_prose(const char *text) {
    return !shape_is_label(text, MOST_NAME_WORDS, LONGEST_NAME);
}
