/* Finds objects by reading the file from start to end, where a later one replaces an earlier one.
 * That ignores the cross-reference table, so a file that was edited or saved again can be read. */
#include "render/pdf/read/objects.h"

#include "base/big_endian.h"
#include "base/text.h"
#include "input/limits.h"
#include "render/pdf/flate.h"

#include <stdio.h>
#include <string.h>

#define ENCRYPTED "the PDF is encrypted, and inquest's never are"

enum {
    HEADER_WINDOW = 1024, /* readers look this far for "%PDF-" */
    KEY_SIZE = 24,
    SCANS_PER_BYTE = 64,
    LARGEST_PACK = 64 * MEBIBYTE
};

typedef struct Object {
    Bytes value;
    Bytes data; /* of a stream, as stored */
} Object;

_Noreturn void objects_fail(const PdfObjects *objects, const char *format, ...) {
    Buffer cause = buffer_new(objects->arena);
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&cause, format, arguments);
    va_end(arguments);
    context_fail_at(arena_context(objects->arena), INQUEST_ERROR_INPUT,
                    (Place){.file = objects->name}, "%s", buffer_text(&cause));
}

_Noreturn static void fail_at(const PdfObjects *objects, Bytes place, const char *cause) {
    objects_fail(objects, "the PDF is damaged or cut off at byte %zu: %s",
                 (size_t)(place.data - objects->bytes.data), cause);
}

/* The offset of the word, or the size of the bytes. */
static size_t find(Bytes bytes, const char *word) {
    size_t length = strlen(word);
    for (size_t at = 0; at + length <= bytes.size; at++) {
        if (bytes.data[at] == (unsigned char)word[0] &&
            memcmp(bytes.data + at, word, length) == 0) {
            return at;
        }
    }
    return bytes.size;
}

static Bytes after(Bytes bytes, size_t offset) {
    return bytes_slice(bytes, offset, bytes.size - offset);
}

static const Object *object_at(const PdfObjects *objects, Bytes reference) {
    size_t number = 0;
    if (!syntax_reference(reference, &number)) {
        return NULL;
    }
    char key[KEY_SIZE];
    snprintf(key, sizeof key, "%zu", number);
    return map_get(&objects->by_number, key);
}

static void add_object(PdfObjects *objects, size_t number, Object object) {
    map_put(objects->arena, &objects->by_number, text_format(objects->arena, "%zu", number),
            arena_copy(objects->arena, &object, 1, sizeof object));
}

/* Bounds the work that references to one large object, or in a circle, can cause. */
static void charge(PdfObjects *objects, size_t size) {
    if (size >= objects->readable) {
        objects_fail(objects, "the PDF is damaged: its objects refer to each other without end");
    }
    objects->readable -= size + 1;
}

Bytes objects_resolve(PdfObjects *objects, Bytes value) {
    size_t number = 0;
    if (syntax_reference(value, &number)) {
        const Object *object = object_at(objects, value);
        value = object ? object->value : (Bytes){0};
    }
    charge(objects, value.size);
    return value;
}

Bytes objects_member(PdfObjects *objects, Bytes dictionary, const char *key) {
    return syntax_member(objects_resolve(objects, dictionary), key);
}

static Bytes decode(PdfObjects *objects, const Object *stream, const char *what, size_t limit) {
    charge(objects, stream->value.size + stream->data.size);
    Bytes filter = syntax_member(stream->value, "Filter");
    if (!filter.data) {
        return stream->data;
    }
    Bytes filters = syntax_items(filter);
    if (!syntax_is(filters.data ? syntax_next_token(&filters) : filter, "/FlateDecode")) {
        objects_fail(objects, "%s is stored in an encoding that inquest never writes", what);
    }
    Buffer out = buffer_new(objects->arena);
    limit = limit < objects->expandable ? limit : objects->expandable;
    InflateResult result = flate_expand(&out, stream->data, limit);
    if (result == INFLATE_TOO_LARGE) {
        context_fail_at(arena_context(objects->arena), INQUEST_ERROR_LIMIT,
                        (Place){.file = objects->name}, "%s expands past the limit of %zu bytes",
                        what, limit);
    }
    if (result == INFLATE_DAMAGED) {
        objects_fail(objects, "the PDF is damaged: %s cannot be decompressed", what);
    }
    objects->expandable -= out.size;
    return (Bytes){(const unsigned char *)buffer_text(&out), out.size};
}

Bytes objects_stream(PdfObjects *objects, Bytes reference, const char *what, size_t limit) {
    const Object *object = object_at(objects, reference);
    return object && object->data.data ? decode(objects, object, what, limit) : (Bytes){0};
}

/* An object stream lists its objects' numbers and offsets, and then has the objects in order. */
static void unpack(PdfObjects *objects, const Object *pack) {
    Bytes data = decode(objects, pack, "an object stream", LARGEST_PACK);
    size_t first = 0;
    syntax_integer(syntax_member(pack->value, "First"), &first);
    Bytes index = bytes_slice(data, 0, first);
    Bytes body = after(data, first);
    objects->readable += (uint64_t)data.size * SCANS_PER_BYTE;
    size_t number = 0;
    while (syntax_integer(syntax_next_token(&index), &number)) {
        syntax_next_token(&index);
        Bytes value = syntax_next_value(&body);
        if (!value.data) {
            fail_at(objects, pack->value, "an object stream lacks some of its objects");
        }
        add_object(objects, number, (Object){.value = value});
    }
}

static bool ends_stream(Bytes rest) {
    const size_t window = sizeof "\r\nendstream" - 1;
    return find(bytes_slice(rest, 0, window), "endstream") < window && rest.size >= window;
}

/* `rest` follows the keyword. A stated length that is wrong or indirect gives way to a search. */
static Bytes take_stream_data(const PdfObjects *objects, Bytes dictionary, Bytes *rest) {
    *rest = after(*rest, rest->size > 0 && rest->data[0] == '\r');
    *rest = after(*rest, rest->size > 0 && rest->data[0] == '\n');
    Bytes length = syntax_member(dictionary, "Length");
    size_t size = 0;
    if (!syntax_integer(length, &size) || !ends_stream(after(*rest, size))) {
        size = find(*rest, "endstream");
    }
    if (size == rest->size) {
        fail_at(objects, dictionary, "a stream does not end");
    }
    Bytes data = bytes_slice(*rest, 0, size);
    *rest = after(*rest, size);
    return data;
}

static void read_trailer(PdfObjects *objects, Bytes dictionary) {
    Bytes root = syntax_member(dictionary, "Root");
    objects->root = root.data ? root : objects->root;
    if (syntax_member(dictionary, "Encrypt").data) {
        objects_fail(objects, ENCRYPTED);
    }
}

/* `rest` follows the keyword "obj". */
static void read_object(PdfObjects *objects, size_t number, Bytes *rest) {
    Bytes start = *rest;
    Object object = {.value = syntax_next_value(rest)};
    if (!object.value.data) {
        fail_at(objects, start, "an object does not end");
    }
    if (syntax_is(syntax_next_token(rest), "stream")) {
        object.data = take_stream_data(objects, object.value, rest);
    }
    add_object(objects, number, object);
    Bytes type = syntax_member(object.value, "Type");
    if (syntax_is(type, "/XRef")) {
        read_trailer(objects, object.value);
    } else if (syntax_is(type, "/ObjStm") && object.data.data) {
        unpack(objects, &object);
    }
}

static void scan(void *data) {
    PdfObjects *objects = data;
    Bytes rest = objects->bytes;
    Bytes earlier[2] = {0};
    for (Bytes token = syntax_next_token(&rest); token.data; token = syntax_next_token(&rest)) {
        size_t number = 0;
        if (syntax_is(token, "obj") && syntax_integer(earlier[0], &number)) {
            read_object(objects, number, &rest);
        } else if (syntax_is(token, "trailer")) {
            read_trailer(objects, syntax_next_value(&rest));
        }
        earlier[0] = earlier[1];
        earlier[1] = token;
    }
}

static void check_frame(const PdfObjects *objects) {
    Bytes bytes = objects->bytes;
    Bytes start = bytes_slice(bytes, 0, bytes.size < HEADER_WINDOW ? bytes.size : HEADER_WINDOW);
    if (bytes.size == 0) {
        objects_fail(objects, "expected a PDF, but the file is empty");
    }
    if (find(start, "%PDF-") == start.size) {
        objects_fail(objects, "not a PDF: it does not begin with %%PDF-");
    }
    if (find(bytes, "%%EOF") == bytes.size) {
        objects_fail(objects, "the PDF is cut off: it stops after %zu bytes, without %%%%EOF",
                     bytes.size);
    }
}

PdfObjects *objects_read(Arena *arena, const char *name, Bytes bytes) {
    PdfObjects *objects = ARENA_NEW(arena, PdfObjects);
    *objects = (PdfObjects){.arena = arena, .name = name, .bytes = bytes};
    objects->expandable = INT32_MAX;
    objects->readable = (uint64_t)bytes.size * SCANS_PER_BYTE;
    check_frame(objects);
    /* An encrypted stream of objects looks damaged, and comes before the trailer that says why. */
    Context *context = arena_context(arena);
    if (!context_try(context, scan, objects)) {
        if (context_failed_on_input(context) && find(bytes, "/Encrypt ") < bytes.size) {
            objects_fail(objects, ENCRYPTED);
        }
        context_rethrow(context);
    }
    if (!objects_resolve(objects, objects->root).data) {
        objects_fail(objects, "the PDF is damaged or cut off: it has no catalogue");
    }
    return objects;
}
