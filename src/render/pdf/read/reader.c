/* Follows the catalogue to the record, the attachments and the pages. */
#include "render/pdf/read/reader.h"

#include "base/text.h"
#include "input/limits.h"
#include "render/pdf/pdf.h"
#include "render/pdf/read/objects.h"

enum {
    DEEPEST_TREE = 32,
    LARGEST_PAGE = 64 * MEBIBYTE,
    LARGEST_RECORD = 512 * MEBIBYTE,
    LARGEST_GROWTH = 16 * MEBIBYTE /* of an altered attachment that is still read and compared */
};

struct PdfReader {
    Arena *arena;
    PdfObjects *objects;
    Map attachments; /* the Bytes of each file specification, by name */
    BytesList pages;
};

typedef void (*VisitFn)(PdfReader *reader, Bytes leaf);

static Bytes items_of(PdfReader *reader, Bytes dictionary, const char *key) {
    Bytes member = objects_member(reader->objects, dictionary, key);
    return syntax_items(objects_resolve(reader->objects, member));
}

/* The page tree and name trees both branch through "Kids". */
static void walk(PdfReader *reader, Bytes node, VisitFn visit, int depth) {
    if (depth > DEEPEST_TREE) {
        objects_fail(reader->objects, "the PDF is damaged: one of its trees has no end");
    }
    Bytes kids = items_of(reader, node, "Kids");
    if (!kids.data) {
        visit(reader, node);
    }
    for (Bytes kid = syntax_next_value(&kids); kid.data; kid = syntax_next_value(&kids)) {
        walk(reader, kid, visit, depth + 1);
    }
}

static void visit_names(PdfReader *reader, Bytes leaf) {
    Bytes items = items_of(reader, leaf, "Names");
    for (Bytes key = syntax_next_value(&items); key.data; key = syntax_next_value(&items)) {
        Bytes specification = syntax_next_value(&items);
        map_put(reader->arena, &reader->attachments, syntax_text(reader->arena, key),
                arena_copy(reader->arena, &specification, 1, sizeof specification));
    }
}

PdfReader *pdf_reader_new(Arena *arena, const char *name, Bytes bytes) {
    PdfReader *reader = ARENA_NEW(arena, PdfReader);
    reader->arena = arena;
    reader->objects = objects_read(arena, name, bytes);
    Bytes trees = objects_member(reader->objects, reader->objects->root, "Names");
    walk(reader, objects_member(reader->objects, trees, "EmbeddedFiles"), visit_names, 0);
    return reader;
}

Bytes pdf_read_record(PdfReader *reader, const char *key) {
    PdfObjects *objects = reader->objects;
    Bytes record = objects_member(objects, objects->root, PDF_RECORD_KEY);
    const char *what = text_format(reader->arena, "its %s", text_lower(reader->arena, key));
    return objects_stream(objects, objects_member(objects, record, key), what, LARGEST_RECORD);
}

Bytes pdf_read_attachment(PdfReader *reader, const char *name, size_t expected_size) {
    const Bytes *specification = map_get(&reader->attachments, name);
    if (!specification) {
        return (Bytes){0};
    }
    PdfObjects *objects = reader->objects;
    Bytes streams = objects_member(objects, *specification, "EF");
    const char *what = text_format(reader->arena, "the attachment %s", name);
    return objects_stream(objects, objects_member(objects, streams, "F"), what,
                          expected_size + LARGEST_GROWTH);
}

/* An editor may have given the page several streams. */
static void visit_page(PdfReader *reader, Bytes page) {
    const char *what = text_format(reader->arena, "page %zu", reader->pages.count + 1);
    Bytes parts = items_of(reader, page, "Contents");
    if (!parts.data) {
        parts = objects_member(reader->objects, page, "Contents");
    }
    Buffer content = buffer_new(reader->arena);
    for (Bytes part = syntax_next_value(&parts); part.data; part = syntax_next_value(&parts)) {
        Bytes data = objects_stream(reader->objects, part, what, LARGEST_PAGE);
        buffer_add(&content, data.data, data.size);
    }
    LIST_PUSH(reader->arena, &reader->pages, buffer_bytes(&content));
}

BytesList pdf_read_pages(PdfReader *reader) {
    reader->pages = (BytesList){0};
    walk(reader, objects_member(reader->objects, reader->objects->root, "Pages"), visit_page, 0);
    return reader->pages;
}
