/* Blanks out comments, and the lines of a log that shared a file with JSON. */
#include "input/json_mend.h"

#include "base/number.h"
#include "base/text.h"
#include "caveats/saving.h"

#include <string.h>

enum {
    LONGEST_PREAMBLE = 64 * 1024,
    PEEKED_SIZE = 120
};

typedef struct Mender {
    char *start;
    char *end;
    size_t depth;
    size_t documents;
    size_t line;
    size_t log_size;
    size_t log_lines;
    size_t first_log_line;
    bool has_comments;
    char *comma; /* the last thing that was not white space, if it was a comma */
} Mender;

static char *line_end(char *at, char *end) {
    char *found = memchr(at, '\n', (size_t)(end - at));
    return found ? found : end;
}

static char *blank(Mender *mender, char *at, const char *stop) {
    for (; at < stop; at++) {
        mender->line += *at == '\n';
        *at = *at == '\n' ? '\n' : ' ';
    }
    return at;
}

/* `at` is the first thing on its line. Outside a document any text before the first is a log's.
 * Later, a line must look like one: a damaged record is not to pass for it. */
static bool is_log_line(const Mender *mender, const char *at, const char *stop) {
    char line[PEEKED_SIZE] = "";
    memcpy(line, at, (size_t)(stop - at) < sizeof line ? (size_t)(stop - at) : sizeof line - 1);
    bool has_prefix = log_prefix_skip(line) != line;
    if (strchr("{}]\",", *line) ||
        (*line == '[' && (mender->depth > 0 || !has_prefix || strchr("{[\" ", line[1])))) {
        return false;
    }
    size_t name = strcspn(line, " :\"{}");
    return mender->documents == 0 || has_prefix ||
           (ascii_is_letter(*line) && text_starts_with(line + name, ": "));
}

/* NULL unless a comment starts there. */
static char *comment_end(char *at, char *end) {
    if (*at == '#' || (end - at > 1 && at[0] == '/' && at[1] == '/')) {
        return line_end(at, end);
    }
    if (end - at < 2 || at[0] != '/' || at[1] != '*') {
        return NULL;
    }
    at += strlen("/*");
    while (end - at > 1 && !(at[0] == '*' && at[1] == '/')) {
        at++;
    }
    return end - at > 1 ? at + strlen("*/") : end;
}

static char *skip_token(Mender *mender, char *at) {
    if ((*at == '}' || *at == ']') && mender->comma && mender->has_comments) {
        *mender->comma = ' '; /* what a last member that was commented out leaves behind */
    }
    mender->comma = *at == ',' ? at : NULL;
    mender->documents += mender->depth == 0 && (*at == '{' || *at == '[');
    mender->depth += *at == '{' || *at == '[';
    mender->depth -= mender->depth > 0 && (*at == '}' || *at == ']');
    if (*at++ != '"') {
        return at;
    }
    while (at < mender->end && *at != '"' && *at != '\n') {
        at += *at == '\\' && mender->end - at > 1 ? 2 : 1;
    }
    return at + (at < mender->end && *at == '"');
}

static void mend(Mender *mender) {
    bool starts_line = true;
    for (char *at = mender->start; at < mender->end;) {
        if (ascii_is_space(*at)) {
            mender->line += *at == '\n';
            starts_line = starts_line || *at == '\n';
            at++;
            continue;
        }
        char *stop = comment_end(at, mender->end);
        mender->has_comments = mender->has_comments || stop;
        if (!stop && starts_line && is_log_line(mender, at, line_end(at, mender->end))) {
            stop = line_end(at, mender->end);
            mender->log_size += (size_t)(stop - at);
            mender->first_log_line =
                mender->log_lines++ == 0 ? mender->line : mender->first_log_line;
        }
        starts_line = false;
        at = stop ? blank(mender, at, stop) : skip_token(mender, at);
    }
}

static bool opens_document_early(const SourceText *text) {
    bool starts_line = true;
    for (const char *at = text->start; at < text->end && at - text->start < LONGEST_PREAMBLE;
         at++) {
        if (starts_line && (*at == '{' || *at == '[')) {
            return true;
        }
        starts_line = *at == '\n' || (*at == '/' && at > text->start && at[-1] == '*') ||
                      (starts_line && ascii_is_space(*at));
    }
    return false;
}

static void remark_log(const SourceText *text, const Mender *mender) {
    Arena *arena = text->arena;
    const char *more =
        mender->log_lines > 1
            ? text_format(arena, " and %s more", number_count(arena, mender->log_lines - 1))
            : "";
    source_text_remark(text,
                       (InputRemark){&CAVEAT_LOG_LINES,
                                     text_format(arena, "/line/%zu", mender->first_log_line),
                                     {text_format(arena, "%zu%s", mender->first_log_line, more)}});
}

bool json_mend(SourceText *text) {
    if (!opens_document_early(text)) {
        return false;
    }
    size_t size = (size_t)(text->end - text->start);
    Mender mender = {.start = arena_copy(text->arena, text->start, size, 1), .line = 1};
    mender.end = mender.start + size;
    mend(&mender);
    if (mender.documents == 0 || 2 * mender.log_size > size ||
        (mender.log_lines == 0 && !mender.has_comments)) {
        return false;
    }
    text->start = mender.start;
    text->end = mender.end;
    text->next_progress = NULL;
    if (mender.log_lines > 0) {
        remark_log(text, &mender);
    }
    return true;
}
