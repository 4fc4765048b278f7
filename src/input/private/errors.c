/* Errors in our own words. */
#include "input/private/errors.h"

#include "base/text.h"
#include "input/private.h"
#include "input/private/stand_in.h"

#include <string.h>

enum {
    MOST_SIGNS = 9,
    LONGEST_SEARCHED = 2000,
    CODE_DIGITS = 3
};

#define OTHER_CLASS "other error"

/* The first that fits counts. A class's name is a sign of it too. */
static const struct {
    const char *name;
    const char *codes;
    const char *signs[MOST_SIGNS];
} CLASSES[] = {
    {"cancelled", "499", {"cancel", "abort"}},
    {"timeout", "408 504", {"timed out", "time-out", "deadline"}},
    {"rate limit", "429", {"ratelimit", "rate_limit", "too many requests", "quota", "throttl"}},
    {"not authorised",
     "401 403",
     {"unauthori", "forbidden", "api key", "api_key", "authenticat", "permission"}},
    {"input too long",
     "413",
     {"too long", "too large", "context length", "context_length", "context window",
      "max_model_len", "longer than"}},
    {"out of memory", "", {"outofmemory", " oom"}},
    {"server unavailable", "503 529", {"unavailable", "overload", "queue is full"}},
    {"connection error",
     "",
     {"connect", "broken pipe", "brokenpipe", "reset by peer", "payloaderror", "chunked", "socket",
      "econn"}},
    {"empty or short reply",
     "",
     {"too few tokens", "empty", "without visible content", "never received", "no content",
      "no tokens", "no output"}},
    {"unreadable reply", "", {"jsondecode", "expecting value", "invalidinferenceresult"}},
    {"not found", "404", {"notfound", "does not exist"}},
    {"bad request", "400 422", {"badrequest", "invalid_request", "unprocessable"}},
    {"server error", "500 501 502", {"servererror", "bad gateway", "internal error"}},
    {OTHER_CLASS, "", {NULL}},
};

static bool is_traceback(const char *error) {
    return strstr(error, "Traceback (most recent call last)") != NULL;
}

/* The line that says what went wrong: a traceback's last, or else the first. */
static const char *telling_line(Arena *arena, const char *error) {
    const char *text = text_trimmed(arena, error);
    const char *last_break = strrchr(text, '\n');
    if (last_break && is_traceback(text)) {
        text = last_break + 1;
    }
    return text_copy_size(arena, text, strcspn(text, "\r\n"));
}

/* A number counts as a status code only where it leads, or follows a word that says so. */
static bool is_code_at(const char *text, const char *at) {
    static const char *const LEADS[] = {"http", "http/1.1", "http/2",   "status",
                                        "code", "error",    "exception"};
    if ((*at != '4' && *at != '5') || strspn(at, "0123456789") != CODE_DIGITS ||
        ascii_is_letter(at[CODE_DIGITS])) {
        return false;
    }
    while (at > text && strchr(" :=\"'([_", at[-1])) {
        at--;
    }
    for (size_t i = 0; i < COUNT_OF(LEADS); i++) {
        size_t size = strlen(LEADS[i]);
        if ((size_t)(at - text) >= size && text_starts_with(at - size, LEADS[i])) {
            return true;
        }
    }
    return at == text;
}

static const char *code_in(Arena *arena, const char *lower) {
    for (const char *at = lower; *at != '\0'; at++) {
        if (is_code_at(lower, at)) {
            return text_copy_size(arena, at, CODE_DIGITS);
        }
    }
    return NULL;
}

static bool shows_sign(const char *lower, size_t index) {
    bool is_shown = strstr(lower, CLASSES[index].name) != NULL;
    for (size_t i = 0; i < MOST_SIGNS && CLASSES[index].signs[i]; i++) {
        is_shown = is_shown || strstr(lower, CLASSES[index].signs[i]);
    }
    return is_shown;
}

static const char *class_of(const char *lower, const char *code) {
    for (size_t i = 0; i < COUNT_OF(CLASSES); i++) {
        if (shows_sign(lower, i) || (code && text_is_one_of(code, CLASSES[i].codes))) {
            return CLASSES[i].name;
        }
    }
    return OTHER_CLASS;
}

const char *error_class(Arena *arena, const char *error) {
    /* A traceback's other lines are source code, which may mention anything. */
    const char *told = is_traceback(error) ? telling_line(arena, error) : error;
    const char *lower = text_lower(arena, text_shortened(arena, told, LONGEST_SEARCHED));
    const char *code = code_in(arena, lower);
    const char *name = class_of(lower, code);
    /* A client's library has codes of its own, for connections that gave none. */
    return code && !text_equal(name, "connection error")
               ? text_format(arena, "HTTP %s: %s", code, name)
               : name;
}

static size_t own_word_size(const char *at) {
    for (size_t i = 0; i < COUNT_OF(CLASSES); i++) {
        if (text_starts_with(at, CLASSES[i].name)) {
            return strlen(CLASSES[i].name);
        }
    }
    if (text_starts_with(at, "HTTP ") &&
        strspn(at + strlen("HTTP "), "0123456789") == CODE_DIGITS) {
        return strlen("HTTP ") + CODE_DIGITS;
    }
    return strspn(at, " :");
}

bool error_is_in_our_words(const char *error) {
    const char *at = error;
    for (size_t size = own_word_size(at); size > 0; size = own_word_size(at)) {
        at += size;
    }
    return at[stand_in_size(at)] == '\0';
}

bool error_is_none(const char *error) {
    static const char *const WORDS[] = {"none", "null", "nil", "false",   "true",
                                        "no",   "yes",  "ok",  "na",      "n/a",
                                        "nan",  "-",    "[]",  "success", "{}"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (text_equal_any_case(error, WORDS[i])) {
            return true;
        }
    }
    return false;
}

const char *private_error_class(Arena *arena, const char *error) {
    const char *stand_in = stand_in_find(error);
    if (!stand_in || !error_is_in_our_words(error)) {
        return NULL;
    }
    const char *name =
        text_trimmed(arena, text_copy_size(arena, error, (size_t)(stand_in - error)));
    return *name != '\0' ? name : OTHER_CLASS;
}

const char *reason_of_two(Arena *arena, const char *type, const char *message) {
    if (!type || !message) {
        return type ? type : message;
    }
    if (text_equal(message, OTHER_CLASS) || text_ends_with(type, message)) {
        return type;
    }
    bool adds_nothing = text_equal(type, OTHER_CLASS) || text_starts_with(message, type);
    return adds_nothing ? message : text_format(arena, "%s: %s", type, message);
}
