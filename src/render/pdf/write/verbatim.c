/* PDF's syntax for the few kinds of value that tags and links hold. */
#include "render/pdf/write/verbatim.h"

#include "base/number.h"

#include <string.h>

enum {
    DECIMALS = 1
};

Verbatim *verbatim_new(PdfFile *file, const char *start) {
    Verbatim *object = ARENA_NEW(file->arena, Verbatim);
    object->header.obj_class = HPDF_OCLASS_UNKNOWN;
    object->text = buffer_new(file->arena);
    buffer_add_text(&object->text, start);
    pdf_give_number(file, object);
    return object;
}

const Buffer *verbatim_text(const void *object) {
    bool is_verbatim = ((const HPDF_Obj_Header *)object)->obj_class == HPDF_OCLASS_UNKNOWN;
    return is_verbatim ? &((const Verbatim *)object)->text : NULL;
}

void verbatim_add_word(Verbatim *object, const char *before, const char *word) {
    buffer_add_text(&object->text, before);
    buffer_add_text(&object->text, word);
}

void verbatim_add_count(Verbatim *object, const char *before, size_t count) {
    buffer_add_text(&object->text, before);
    pdf_write_count(&object->text, count);
}

void verbatim_add_reference(Verbatim *object, const char *before, const void *target) {
    verbatim_add_count(object, before, pdf_number_of(target));
    buffer_add_text(&object->text, "0 R ");
}

void verbatim_add_text(Verbatim *object, const char *before, const char *text) {
    Buffer *out = &object->text;
    text = pdf_shortened(out->arena, text);
    buffer_add_text(out, before);
    if (!pdf_is_plain_text(text)) {
        pdf_write_wide_text(out, text);
        return;
    }
    buffer_add_char(out, '(');
    while (*text) {
        size_t plain = strcspn(text, "()\\");
        buffer_add(out, text, plain);
        text += plain;
        if (*text) {
            buffer_add_char(out, '\\');
            buffer_add_char(out, *text++);
        }
    }
    buffer_add_char(out, ')');
}

void verbatim_add_corners(Verbatim *object, const char *before, const double corners[4]) {
    verbatim_add_word(object, before, "[");
    for (size_t i = 0; i < 4; i++) {
        number_write_short(&object->text, corners[i], DECIMALS);
        buffer_add_char(&object->text, i < 3 ? ' ' : ']');
    }
}
