/* What loggers, containers, CI and mail put before each line. */
#include "base/text.h"
#include "input/private/stand_in.h"
#include "input/transcript.h"

#include <string.h>

enum {
    LONGEST_TAG = 100
};

#define DIGITS "0123456789"

static size_t span_before(const char *text, const char *stops) {
    size_t size = 0;
    while (size < LONGEST_TAG && text[size] != '\0' && !strchr(stops, text[size])) {
        size++;
    }
    return size;
}

/* "14:59:00", "2025-07-11T08:17:39.123Z", or the day before such a time. */
static size_t time_size(const char *text) {
    size_t size = strspn(text, DIGITS "-:/.,TZ+");
    if (!ascii_is_digit(*text) || text[size] != ' ') {
        return text[size] == '\0' && ascii_is_digit(*text) && strchr(text, 'T') ? size : 0;
    }
    const char *next = text + size + 1;
    bool has_time = memchr(text, ':', size - 1) != NULL;
    bool leads_time = ascii_is_digit(*next) && next[strspn(next, DIGITS)] == ':';
    return has_time || leads_time ? size : 0;
}

static size_t level_size(const char *text) {
    static const char *const LEVELS[] = {"INFO", "WARNING", "WARN", "DEBUG", "ERROR", "NOTICE"};
    for (size_t i = 0; i < COUNT_OF(LEVELS); i++) {
        size_t size = strlen(LEVELS[i]);
        if (text_starts_with(text, LEVELS[i]) && !ascii_is_letter(text[size])) {
            return size + (text[size] == ':');
        }
    }
    return 0;
}

/* "[07/11/2025-08:17:39]", "[I]" or "(worker pid=7)", but not the "[TTFT]" that names a figure. */
static size_t tag_size(const char *text) {
    if ((*text != '[' && *text != '(') || stand_in_size(text) > 0) {
        return 0;
    }
    size_t size = span_before(text, *text == '[' ? "]" : ")");
    if (text[size] != ']' && text[size] != ')') {
        return 0;
    }
    bool is_tag = span_before(text, *text == '[' ? DIGITS "-/:." : "=") < size;
    bool is_level = size == strlen("[I") || level_size(text + 1) > 0;
    return is_tag || (is_level && *text == '[') ? size + 1 + (text[size + 1] == ':') : 0;
}

/* Compose writes "service-1  | ". */
static size_t service_size(const char *text) {
    size_t size = span_before(text, " |");
    size_t bar = size + strspn(text + size, " ");
    bool is_numbered = size > 2 && ascii_is_letter(*text) && ascii_is_digit(text[size - 1]) &&
                       strchr("-_", text[size - 2]);
    return is_numbered && bar > size && text[bar] == '|' ? bar + 1 : 0;
}

/* Python's "bench - INFO - ". */
static size_t logger_size(const char *text) {
    size_t size = span_before(text, " ");
    bool is_logger =
        text_starts_with(text + size, " - ") && level_size(text + size + strlen(" - ")) > 0;
    return is_logger ? size : 0;
}

/* Slurm and MPI write the rank: "0: ". */
static size_t rank_size(const char *text) {
    size_t size = strspn(text, DIGITS);
    return size > 0 && text[size] == ':' && (text[size + 1] == ' ' || text[size + 1] == '\0')
               ? size + 1
               : 0;
}

/* GitHub's logs put a job and a step before a time with seven decimals. */
static const char *after_job(const char *line) {
    enum {
        DECIMALS = 7
    };
    size_t reach = span_before(line, "");
    for (const char *point = line; point < line + reach; point++) {
        if (*point == '.' && strspn(point + 1, DIGITS) == DECIMALS && point[DECIMALS + 1] == 'Z') {
            return point + DECIMALS + strlen(".Z");
        }
    }
    return line;
}

const char *log_prefix_skip(const char *line) {
    static size_t (*const PARTS[])(const char *) = {time_size,    level_size,  tag_size,
                                                    service_size, logger_size, rank_size};
    line = after_job(line);
    for (bool is_first = true;; is_first = false) {
        line += strspn(line, " >");
        size_t size = !is_first && (text_starts_with(line, "- ") || text_equal(line, "-"));
        for (size_t i = 0; size == 0 && i < COUNT_OF(PARTS); i++) {
            size = PARTS[i](line);
        }
        if (size == 0) {
            return line;
        }
        line += size;
    }
}
