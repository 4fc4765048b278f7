/* libharu's objects, with its memory and its errors tied to an arena. */
#include "render/pdf/write/file.h"

#include "base/big_endian.h"
#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"

enum {
    LONGEST_TEXT = 16000, /* bytes of UTF-8 that fit PDF/A's 32,767 when doubled in UTF-16 */
    BYTE_ORDER_MARK = 0xFEFF,
    FIRST_SUPPLEMENTARY = 0x10000,
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATE_BITS = 10,
    LEAST_LIST_GROWTH = 4
};

/* libharu's allocation hook takes no user pointer, so each thread says here where its memory is. */
static _Thread_local Arena *current_arena;

static void *allocate(HPDF_UINT size) {
    return arena_alloc_raw(current_arena, size, 1);
}

static void leave_to_arena(void *block) {
    (void)block;
}

static void restore_arena(void *previous) {
    current_arena = previous;
}

_Noreturn static void fail(Arena *arena, HPDF_STATUS status) {
    if (status == HPDF_ARRAY_COUNT_ERR || status == HPDF_XREF_COUNT_ERR) {
        context_fail(arena_context(arena), INQUEST_ERROR_LIMIT, "the report is too long for a PDF");
    }
    context_fail(arena_context(arena), INQUEST_ERROR_INTERNAL, "libharu failed with error 0x%04lX",
                 (unsigned long)status);
}

static void on_error(HPDF_STATUS status, HPDF_STATUS detail, void *arena) {
    (void)detail;
    fail(arena, status);
}

PdfFile *pdf_file_new(Arena *arena) {
    arena_defer(arena, restore_arena, current_arena);
    current_arena = arena;
    PdfFile *file = ARENA_NEW(arena, PdfFile);
    file->arena = arena;
    file->deflater = deflater_new(arena);
    file->doc = HPDF_NewEx(on_error, allocate, leave_to_arena, 0, arena);
    if (!file->doc) {
        fail(arena, HPDF_INVALID_DOCUMENT);
    }
    return file;
}

void pdf_check(const PdfFile *file) {
    if (file->doc->error.error_no != HPDF_OK) {
        fail(file->arena, file->doc->error.error_no);
    }
}

static void *checked(const PdfFile *file, void *object) {
    pdf_check(file);
    return object;
}

/* libharu's lists grow by a fixed step, which would make long ones quadratic. */
static void grow_by_doubling(HPDF_List list) {
    list->items_per_block = list->count + LEAST_LIST_GROWTH;
}

size_t pdf_next_number(const PdfFile *file) {
    return file->doc->xref->entries->count;
}

void pdf_give_number(PdfFile *file, void *object) {
    grow_by_doubling(file->doc->xref->entries);
    HPDF_Xref_Add(file->doc->xref, object);
    pdf_check(file);
}

size_t pdf_number_of(const void *object) {
    return ((const HPDF_Obj_Header *)object)->obj_id & ~(HPDF_UINT32)HPDF_OTYPE_INDIRECT;
}

HPDF_Dict pdf_new_object(PdfFile *file, const char *type) {
    HPDF_Dict dict = pdf_dict(file);
    pdf_give_number(file, dict);
    if (type) {
        pdf_set_name(file, dict, "Type", type);
    }
    return dict;
}

/* The data bypasses libharu's streams, which copy it and compress it outside the arena. */
void pdf_set_plain_data(PdfFile *file, HPDF_Dict stream, Bytes data) {
    stream->stream = NULL;
    stream->attr = arena_copy(file->arena, &data, 1, sizeof data);
    pdf_set_integer(file, stream, "Length", (long)data.size);
}

void pdf_set_data(PdfFile *file, HPDF_Dict stream, Bytes data) {
    pdf_set_plain_data(file, stream, deflater_compress(file->deflater, data));
    pdf_set_name(file, stream, "Filter", "FlateDecode");
}

HPDF_Dict pdf_new_stream(PdfFile *file, Bytes data) {
    HPDF_Dict stream = pdf_new_object(file, NULL);
    pdf_set_data(file, stream, data);
    return stream;
}

const Bytes *pdf_stream_data(const void *object) {
    bool is_plain_dict = ((const HPDF_Obj_Header *)object)->obj_class == HPDF_OCLASS_DICT;
    return is_plain_dict ? ((const HPDF_Dict_Rec *)object)->attr : NULL;
}

HPDF_Dict pdf_dict(PdfFile *file) {
    HPDF_Dict dict = checked(file, HPDF_Dict_New(file->doc->mmgr));
    grow_by_doubling(dict->list);
    return dict;
}

HPDF_Array pdf_array(PdfFile *file) {
    return checked(file, HPDF_Array_New(file->doc->mmgr));
}

void *pdf_name(PdfFile *file, const char *name) {
    return checked(file, HPDF_Name_New(file->doc->mmgr, name));
}

void *pdf_integer(PdfFile *file, long value) {
    return checked(file, HPDF_Number_New(file->doc->mmgr, (HPDF_INT32)value));
}

void *pdf_true(PdfFile *file) {
    return checked(file, HPDF_Boolean_New(file->doc->mmgr, HPDF_TRUE));
}

/* Returns how many of the two units are used. */
static size_t to_utf16(uint32_t codepoint, uint32_t units[2]) {
    if (codepoint < FIRST_SUPPLEMENTARY) {
        units[0] = codepoint;
        return 1;
    }
    units[0] = HIGH_SURROGATE + ((codepoint - FIRST_SUPPLEMENTARY) >> SURROGATE_BITS);
    units[1] = LOW_SURROGATE + (codepoint & ((1 << SURROGATE_BITS) - 1));
    return 2;
}

void pdf_write_utf16(Buffer *out, uint32_t codepoint) {
    uint32_t units[2];
    for (size_t i = 0, count = to_utf16(codepoint, units); i < count; i++) {
        for (int shift = 12; shift >= 0; shift -= 4) {
            buffer_add_char(out, "0123456789ABCDEF"[units[i] >> shift & 0xF]);
        }
    }
}

void pdf_write_wide_text(Buffer *out, const char *text) {
    buffer_add_text(out, "<FEFF");
    for (uint32_t codepoint = utf8_next(&text); codepoint; codepoint = utf8_next(&text)) {
        pdf_write_utf16(out, codepoint);
    }
    buffer_add_char(out, '>');
}

void pdf_write_count(Buffer *out, size_t count) {
    number_write_short(out, (double)count, 0);
    buffer_add_char(out, ' ');
}

const char *pdf_shortened(Arena *arena, const char *text) {
    return text_shortened(arena, text, LONGEST_TEXT);
}

bool pdf_is_plain_text(const char *text) {
    while (*text >= ' ' && *text <= '~') {
        text++;
    }
    return *text == '\0';
}

void *pdf_text(PdfFile *file, const char *text) {
    text = pdf_shortened(file->arena, text);
    if (pdf_is_plain_text(text)) {
        return checked(file, HPDF_String_New(file->doc->mmgr, text, NULL));
    }
    Buffer wide = buffer_new(file->arena);
    buffer_add_16(&wide, BYTE_ORDER_MARK);
    for (uint32_t codepoint = utf8_next(&text); codepoint; codepoint = utf8_next(&text)) {
        uint32_t units[2];
        for (size_t i = 0, count = to_utf16(codepoint, units); i < count; i++) {
            buffer_add_16(&wide, units[i]);
        }
    }
    return checked(file,
                   HPDF_Binary_New(file->doc->mmgr, (HPDF_BYTE *)wide.data, (HPDF_UINT)wide.size));
}

void pdf_set(PdfFile *file, HPDF_Dict dict, const char *key, void *value) {
    HPDF_Dict_Add(dict, key, value);
    pdf_check(file);
}

/* HPDF_Array_Add stops at 32,767 items, a limit that PDF/A has dropped since its first part. */
void pdf_push(PdfFile *file, HPDF_Array array, void *value) {
    if (((const HPDF_Obj_Header *)value)->obj_id & HPDF_OTYPE_INDIRECT) {
        value = HPDF_Proxy_New(file->doc->mmgr, value);
    }
    grow_by_doubling(array->list);
    HPDF_List_Add(array->list, value);
    pdf_check(file);
}

void pdf_set_name(PdfFile *file, HPDF_Dict dict, const char *key, const char *name) {
    pdf_set(file, dict, key, pdf_name(file, name));
}

void pdf_set_integer(PdfFile *file, HPDF_Dict dict, const char *key, long value) {
    pdf_set(file, dict, key, pdf_integer(file, value));
}

void pdf_set_text(PdfFile *file, HPDF_Dict dict, const char *key, const char *text) {
    pdf_set(file, dict, key, pdf_text(file, text));
}

HPDF_Dict pdf_add_dict(PdfFile *file, HPDF_Dict dict, const char *key) {
    HPDF_Dict member = pdf_dict(file);
    pdf_set(file, dict, key, member);
    return member;
}

HPDF_Array pdf_add_array(PdfFile *file, HPDF_Dict dict, const char *key) {
    HPDF_Array member = pdf_array(file);
    pdf_set(file, dict, key, member);
    return member;
}
