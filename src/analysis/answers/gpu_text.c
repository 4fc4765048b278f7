/* The number of GPUs in a name of hardware, a set-up or a file. */
#include "analysis/answers/steps.h"
#include "base/text.h"

#include <string.h>

#define TIMES "\u00d7"
#define JOINTS " _-"

enum {
    MOST_GPUS = 72,
    MOST_DIGITS = 2
};

static bool is_in_word(char character) {
    return ascii_is_letter(character) || ascii_is_digit(character) || character == '.';
}

static size_t joint_size(const char *text) {
    return *text != '\0' && strchr(JOINTS, *text);
}

static size_t times_size(const char *text) {
    return text_starts_with(text, TIMES) ? strlen(TIMES) : ascii_lower(*text) == 'x';
}

/* 0 unless a small whole number begins the text. */
static double count_at(const char *text, size_t *size) {
    *size = strspn(text, "0123456789");
    double count = 0;
    for (size_t i = 0; i < *size && *size <= MOST_DIGITS; i++) {
        count = 10 * count + (text[i] - '0');
    }
    return count <= MOST_GPUS ? count : 0;
}

/* "4xL40S", "2x", "8 GPUs"; not the "8x7B" of a model, nor the "1x128" of a batch. */
static GpuMention count_first(const char *text) {
    size_t size = 0;
    double count = count_at(text, &size);
    const char *after = text + size + joint_size(text + size);
    size_t times = times_size(after);
    bool names_gpus = ascii_lower(after[0]) == 'g' && ascii_lower(after[1]) == 'p' &&
                      ascii_lower(after[2]) == 'u';
    size_t digits = times > 0 ? strspn(after + times, "0123456789") : 0;
    bool is_times = times > 0 && (digits == 0 || digits == 4) && !text_starts_with(after, "xl");
    if (count == 0 || !(names_gpus || is_times)) {
        return (GpuMention){0};
    }
    return (GpuMention){.count = count, .size = (size_t)(after - text) + times};
}

/* "x1", "x_2", and the end of "H100x8". */
static GpuMention times_first(const char *text) {
    size_t times = times_size(text);
    const char *digits = text + times + (times > 0 ? joint_size(text + times) : 0);
    size_t size = 0;
    double count = times > 0 ? count_at(digits, &size) : 0;
    bool runs_on = count > 0 && is_in_word(digits[size]) &&
                   !(digits[size] == '.' && !ascii_is_digit(digits[size + 1]));
    return count > 0 && !runs_on
               ? (GpuMention){.count = count, .size = (size_t)(digits - text) + size}
               : (GpuMention){0};
}

GpuMention gpus_in_text(const char *text) {
    for (size_t at = 0; text && text[at] != '\0'; at++) {
        bool starts_word = at == 0 || !is_in_word(text[at - 1]);
        bool ends_card = at > 0 && ascii_is_digit(text[at - 1]) && ascii_is_digit(text[at + 1]);
        GpuMention mention = starts_word ? count_first(text + at) : (GpuMention){0};
        if (mention.count == 0 && (starts_word || ends_card)) {
            mention = times_first(text + at);
        }
        if (mention.count > 0) {
            mention.start = at;
            return mention;
        }
    }
    return (GpuMention){0};
}
