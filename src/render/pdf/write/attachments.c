/* Embedded files, associated with the document as PDF/A-3 asks. */
#include "base/sort.h"
#include "render/pdf/write/parts.h"

#include <string.h>

typedef struct Entry {
    const char *name;
    HPDF_Dict specification;
} Entry;

typedef LIST(Entry) Entries;

/* A name tree is in the order of its keys as they are stored. */
static int compare_entries(const void *a, const void *b) {
    const char *first = ((const Entry *)a)->name;
    const char *second = ((const Entry *)b)->name;
    int by_encoding = pdf_is_plain_text(second) - pdf_is_plain_text(first);
    return by_encoding != 0 ? by_encoding : strcmp(first, second);
}

static HPDF_Dict specify(PdfFile *file, const Attachment *attachment, HPDF_Dict stream) {
    pdf_set_name(file, stream, "Type", "EmbeddedFile");
    pdf_set_name(file, stream, "Subtype", attachment->media_type);
    HPDF_Dict parameters = pdf_add_dict(file, stream, "Params");
    pdf_set_integer(file, parameters, "Size", (long)attachment->bytes.size);

    HPDF_Dict specification = pdf_new_object(file, "Filespec");
    pdf_set_text(file, specification, "F", attachment->name);
    pdf_set_text(file, specification, "UF", attachment->name);
    pdf_set_text(file, specification, "Desc", attachment->description);
    pdf_set_name(file, specification, "AFRelationship", attachment->relationship);
    HPDF_Dict streams = pdf_add_dict(file, specification, "EF");
    pdf_set(file, streams, "F", stream);
    pdf_set(file, streams, "UF", stream);
    return specification;
}

static void list_entries(PdfFile *file, Entries *entries) {
    sort_stable(file->arena, entries->items, entries->count, sizeof(Entry), compare_entries);
    HPDF_Array associated = pdf_add_array(file, file->doc->catalog, "AF");
    HPDF_Dict trees = pdf_add_dict(file, file->doc->catalog, "Names");
    HPDF_Array names = pdf_add_array(file, pdf_add_dict(file, trees, "EmbeddedFiles"), "Names");
    for (size_t i = 0; i < entries->count; i++) {
        pdf_push(file, names, pdf_text(file, entries->items[i].name));
        pdf_push(file, names, entries->items[i].specification);
        pdf_push(file, associated, entries->items[i].specification);
    }
}

void write_attachments(PdfFile *file, const AttachmentList *attachments, HPDF_Dict record) {
    Entries entries = {0};
    for (size_t i = 0; i < attachments->count; i++) {
        const Attachment *attachment = &attachments->items[i];
        HPDF_Dict stream = pdf_new_stream(file, attachment->bytes);
        if (attachment->record_key) {
            pdf_set(file, record, attachment->record_key, stream);
        }
        if (attachment->name) {
            Entry entry = {attachment->name, specify(file, attachment, stream)};
            LIST_PUSH(file->arena, &entries, entry);
        }
    }
    if (entries.count > 0) {
        list_entries(file, &entries);
    }
}
