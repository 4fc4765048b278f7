/* Places, failures and remarks in the decoded text of a file. */
#include "input/source_text.h"

#include "base/buffer.h"
#include "base/text.h"
#include "caveats/saving.h"
#include "input/limits.h"

#include <string.h>

enum {
    PROGRESS_STEP = 4 * MEBIBYTE
};

static bool is_continuation_byte(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static const char *in_original(const SourceText *text, const char *at) {
    const char *original = text->original->start;
    size_t left = (size_t)(at - text->start);
    for (size_t i = 0; i < text->edits->count; i++) {
        const Edit *edit = &text->edits->items[i];
        size_t kept = (size_t)(edit->start - original);
        if (left < kept + strlen(edit->with)) {
            return original + (left < kept ? left : kept);
        }
        left -= kept + strlen(edit->with);
        original = edit->start + edit->size;
    }
    return original + left;
}

Bytes source_text_edited(const SourceText *text, const EditList *edits) {
    Buffer edited = buffer_new(text->arena);
    const char *kept = text->start;
    for (size_t i = 0; i < edits->count; i++) {
        const Edit *edit = &edits->items[i];
        buffer_add(&edited, kept, (size_t)(edit->start - kept));
        buffer_add_text(&edited, edit->with);
        kept = edit->start + edit->size;
    }
    buffer_add(&edited, kept, (size_t)(text->end - kept));
    return buffer_bytes(&edited);
}

Place source_text_place(const SourceText *text, const char *at) {
    if (text->original) {
        at = in_original(text, at);
        text = text->original;
    }
    Place place = {.file = text->input->name, .line = 1, .column = 1};
    place.offset = (size_t)(at - text->start);
    for (const char *cursor = text->start; cursor < at; cursor++) {
        bool is_lone_return = *cursor == '\r' && (cursor + 1 == text->end || cursor[1] != '\n');
        if (*cursor == '\n' || is_lone_return) {
            place.line++;
            place.column = 1;
        } else if (!is_continuation_byte(*cursor)) {
            place.column++;
        }
    }
    return place;
}

static Place place_or_file(const SourceText *text, const char *at) {
    return at ? source_text_place(text, at) : (Place){.file = text->input->name};
}

_Noreturn void source_text_fail(const SourceText *text, const char *at, const char *format, ...) {
    Buffer cause = buffer_new(text->arena);
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&cause, format, arguments);
    va_end(arguments);
    context_fail_at(arena_context(text->arena), INQUEST_ERROR_INPUT, place_or_file(text, at), "%s",
                    buffer_text(&cause));
}

_Noreturn void source_text_refuse(const SourceText *text, const char *at, const char *name,
                                  size_t most, const char *unit) {
    limit_refuse(text->arena, place_or_file(text, at), name, most, unit);
}

void source_text_check_length(const SourceText *text, const char *start, const char *end) {
    if (end - start > LIMIT_TEXT_LENGTH) {
        source_text_refuse(text, start, "text length", LIMIT_TEXT_LENGTH / MEBIBYTE, "MiB");
    }
}

void source_text_remark(const SourceText *text, InputRemark remark) {
    LIST_PUSH(text->arena, &text->input->remarks, remark);
}

void source_text_remark_cut_off(const SourceText *text, const char *at) {
    const char *line = text_format(text->arena, "%zu", source_text_place(text, at).line);
    source_text_remark(
        text,
        (InputRemark){&CAVEAT_RECORD_CUT_OFF, text_format(text->arena, "/line/%s", line), {line}});
}

void source_text_progress(SourceText *text, const char *at) {
    if (at < text->next_progress) {
        return;
    }
    text->next_progress = text->end - at > PROGRESS_STEP ? at + PROGRESS_STEP : text->end;
    if (text->end - text->start > PROGRESS_STEP) {
        context_progress(arena_context(text->arena), "parsing", (size_t)(at - text->start),
                         (size_t)(text->end - text->start));
    }
}
