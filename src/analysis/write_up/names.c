/* Digits that quote nothing: those of names, versions, dates, references and addresses. */
#include "analysis/write_up/post.h"
#include "analysis/write_up/vocabulary.h"
#include "base/text.h"
#include "input/words.h"

#include <string.h>

enum {
    LONGEST_ADDRESS = 300
};

/* What follows these is no quantity, whether a space, a colon or a cell's edge comes between. */
#define OF_VERSIONS                                                                                \
    "version versie ver v release build commit revision date datum year seed port id cuda rocm "   \
    "cudnn nccl python pytorch torch triton driver ubuntu kernel 版本 日期"
#define OF_SERIES                                                                                  \
    "table figure fig section chapter stage step phase part test experiment run trial round "      \
    "issue pr no note appendix rtx gtx llama gemma gemini qwen phi gpt claude mistral vllm sglang"
#define MONTHS                                                                                     \
    "january february march april may june july august september october november december jan "   \
    "feb mar apr jun jul aug sep sept oct nov dec januari februari maart mei juni juli augustus "  \
    "januar februar märz mai oktober dezember"

typedef struct ShortWord {
    char text[WORD_SIZE]; /* in lower case; empty when there is none, or it is too long */
    size_t start;
} ShortWord;

static ShortWord word_between(const char *text, size_t start, size_t end) {
    ShortWord word = {.start = start};
    for (size_t i = 0; end - start < WORD_SIZE && start + i < end; i++) {
        word.text[i] = ascii_lower(text[start + i]);
    }
    return word;
}

static ShortWord word_before(const char *text, size_t at, const char *gaps) {
    size_t end = at;
    while (end > 0 && at - end < 2 && strchr(gaps, text[end - 1])) {
        end--;
    }
    size_t start = end;
    while (start > 0 && end - start < WORD_SIZE && ascii_is_letter(text[start - 1])) {
        start--;
    }
    return word_between(text, start, end);
}

static ShortWord word_after(const char *text, size_t at) {
    size_t start = at + (text[at] == '.');
    start += text[start] == ' ';
    size_t end = start;
    while (end - start < WORD_SIZE && ascii_is_letter(text[end])) {
        end++;
    }
    return word_between(text, start, end);
}

static bool is_among(const ShortWord *word, const char *words) {
    return word->text[0] != '\0' && text_is_one_of(word->text, words);
}

static bool is_in_address(const char *text, size_t at) {
    for (size_t i = at; i > 0 && at - i < LONGEST_ADDRESS && (signed char)text[i - 1] > ' '; i--) {
        if (text_starts_with(text + i - 1, "://")) {
            return true;
        }
    }
    return false;
}

static bool has_shape(const char *text, const char *shape) {
    for (; *shape != '\0'; shape++, text++) {
        if (*shape == '9' ? !ascii_is_digit(*text) : *text != *shape) {
            return false;
        }
    }
    return !ascii_is_digit(*text);
}

static bool is_in_date(const char *text, size_t at) {
    static const char *const SHAPES[] = {"9999-99-99", "9999/99/99", "99/99/2099", "99-99-2099",
                                         "99.99.2099", "9/99/2099",  "99/9/2099",  "9/9/2099",
                                         "2099-09",    "99:99:99",   "99:99",      "9:99"};
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
        for (size_t back = 0; back <= at && back < strlen(SHAPES[i]); back++) {
            size_t start = at - back;
            if ((start == 0 || !ascii_is_digit(text[start - 1])) &&
                has_shape(text + start, SHAPES[i])) {
                return true;
            }
        }
    }
    return false;
}

/* "December 19, 2023", "19 Dec 2023", "in 2024" and "2024年". */
static bool is_in_worded_date(const char *text, size_t start, size_t end) {
    ShortWord before = word_before(text, start, " .");
    ShortWord after = word_after(text, end);
    bool is_year = has_shape(text + start, "2099") && end - start == strlen("2099");
    if (is_year && start > strlen("19, ") && text_starts_with(text + start - 2, ", ")) {
        size_t day = start - strlen("9, ");
        before = word_before(text, day - ascii_is_digit(text[day - 1]), " .");
    }
    bool has_sign = text_starts_with(text + end, "年") || text_starts_with(text + end, "月") ||
                    text_starts_with(text + end, "日");
    return has_sign || is_among(&before, MONTHS) ||
           (end - start <= 2 && is_among(&after, MONTHS)) ||
           (is_year && is_among(&before, "in since until"));
}

/* "Gemini 1.5": a word with a capital, inside a sentence, that is no term of the field. */
static bool follows_proper_name(const char *text, size_t at) {
    ShortWord word = word_before(text, at, " ");
    size_t size;
    return word.text[0] != '\0' && text[word.start] != word.text[0] && word.start > 1 &&
           ascii_is_letter(text[word.start - 2]) && !sense_at(text + word.start, &size);
}

bool passage_has_name_at(const Passage *passage, size_t start, size_t end, bool has_unit) {
    const char *text = passage->text;
    bool is_reference = start > 0 && (strchr("#^", text[start - 1]) != NULL ||
                                      (text[start - 1] == '[' && text[end] == ']'));
    if (is_reference || is_in_address(text, start) || is_in_date(text, start)) {
        return true;
    }
    if (has_unit) {
        return false;
    }
    ShortWord after_space = word_before(text, start, " ");
    ShortWord after_colon = word_before(text, start, " :=");
    return passage->block->kind == MARKDOWN_HEADING || is_among(&after_colon, OF_VERSIONS) ||
           is_among(&after_space, OF_SERIES) || is_in_worded_date(text, start, end) ||
           follows_proper_name(text, start);
}

bool header_is_of_names(const char *header) {
    Words words = words_of(header);
    return words.count > 0 && text_is_one_of(words_from_end(&words, 0), OF_VERSIONS);
}
