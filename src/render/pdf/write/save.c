/* Saves libharu's objects, with the many small ones in compressed object streams. HPDF_SaveToStream
 * predates those, and would spend 100 bytes on the tag of each table cell. */
#include "render/pdf/write/verbatim.h"

#include "base/big_endian.h"
#include "base/sha256.h"

enum {
    OBJECTS_PER_PACK = 1000,
    ID_LENGTH = 32, /* in hexadecimal digits */
    FREE_GENERATION = 65535
};

/* The types of a cross-reference stream's entries. */
typedef enum Storage {
    STORAGE_FREE,
    STORAGE_PLAIN,
    STORAGE_PACKED
} Storage;

typedef struct Saver {
    PdfFile *file;
    Buffer *out;
    size_t origin;      /* of the file in `out` */
    HPDF_Stream writer; /* appends to the buffer in its `attr` */
    Buffer entries;
    HPDF_Dict pack; /* the object stream being filled; NULL if there is none */
    size_t pack_number;
    size_t pack_count;
    Buffer pack_index;
    Buffer pack_body;
} Saver;

static HPDF_STATUS append(HPDF_Stream stream, const HPDF_BYTE *bytes, HPDF_UINT size) {
    buffer_add(stream->attr, bytes, size);
    return HPDF_OK;
}

static void write_value(Saver *saver, Buffer *to, void *object) {
    const Buffer *text = verbatim_text(object);
    if (text) {
        buffer_add(to, text->data, text->size);
    } else {
        saver->writer->attr = to;
        HPDF_Obj_WriteValue(object, saver->writer, NULL);
        pdf_check(saver->file);
    }
    buffer_add_char(to, '\n');
}

static void add_entry(Saver *saver, Storage storage, size_t place, size_t index) {
    buffer_add_char(&saver->entries, (char)storage);
    buffer_add_32(&saver->entries, place);
    buffer_add_16(&saver->entries, index);
}

static size_t position(const Saver *saver) {
    size_t offset = saver->out->size - saver->origin;
    if (offset > INT32_MAX) {
        context_fail(arena_context(saver->file->arena), INQUEST_ERROR_LIMIT,
                     "the PDF would pass 2 GiB: leave the sources out with --no-attach");
    }
    return offset;
}

static void write_stream_data(Buffer *out, Bytes data) {
    buffer_add_text(out, "stream\n");
    buffer_add(out, data.data, data.size);
    buffer_add_text(out, "\nendstream\n");
}

static void write_plain(Saver *saver, size_t number, void *object) {
    add_entry(saver, STORAGE_PLAIN, position(saver), 0);
    buffer_format(saver->out, "%zu 0 obj\n", number);
    write_value(saver, saver->out, object);
    const Bytes *data = pdf_stream_data(object);
    if (data) {
        write_stream_data(saver->out, *data);
    }
    buffer_add_text(saver->out, "endobj\n");
}

static void close_pack(Saver *saver) {
    if (!saver->pack) {
        return;
    }
    pdf_set_integer(saver->file, saver->pack, "N", (long)saver->pack_count);
    pdf_set_integer(saver->file, saver->pack, "First", (long)saver->pack_index.size);
    buffer_add(&saver->pack_index, saver->pack_body.data, saver->pack_body.size);
    pdf_set_data(saver->file, saver->pack, buffer_bytes(&saver->pack_index));
    buffer_truncate(&saver->pack_index, 0);
    buffer_truncate(&saver->pack_body, 0);
    saver->pack = NULL;
    saver->pack_count = 0;
}

/* A pack is a new last object, so it is complete by the time that it is written itself. */
static void write_packed(Saver *saver, size_t number, void *object) {
    if (!saver->pack) {
        saver->pack_number = pdf_next_number(saver->file);
        saver->pack = pdf_new_object(saver->file, "ObjStm");
    }
    add_entry(saver, STORAGE_PACKED, saver->pack_number, saver->pack_count);
    pdf_write_count(&saver->pack_index, number);
    pdf_write_count(&saver->pack_index, saver->pack_body.size);
    write_value(saver, &saver->pack_body, object);
    saver->pack_count++;
    if (saver->pack_count == OBJECTS_PER_PACK || number + 1 == saver->file->packed_to) {
        close_pack(saver);
    }
}

/* The file's identifier is the hash of all that comes before it. */
static void write_cross_references(Saver *saver) {
    PdfFile *file = saver->file;
    size_t start = position(saver);
    size_t number = pdf_next_number(file);
    Sha256 id = sha256_of(bytes_slice(buffer_bytes(saver->out), saver->origin, start));
    add_entry(saver, STORAGE_PLAIN, start, 0);
    Bytes data = deflater_compress(file->deflater, buffer_bytes(&saver->entries));
    buffer_format(saver->out,
                  "%zu 0 obj\n<<\n/Type /XRef\n/W [1 4 2]\n/Size %zu\n/Root %zu 0 R\n"
                  "/Info %zu 0 R\n/ID [<%.*s> <%.*s>]\n/Length %zu\n/Filter /FlateDecode\n>>\n",
                  number, number + 1, pdf_number_of(file->doc->catalog),
                  pdf_number_of(file->doc->info), ID_LENGTH, id.hex, ID_LENGTH, id.hex, data.size);
    write_stream_data(saver->out, data);
    buffer_format(saver->out, "endobj\nstartxref\n%zu\n%%%%EOF\n", start);
}

void pdf_save(PdfFile *file, Buffer *out) {
    Saver saver = {.file = file, .out = out, .origin = out->size};
    saver.writer = HPDF_CallbackWriter_New(file->doc->mmgr, append, NULL);
    saver.entries = buffer_new(file->arena);
    saver.pack_index = buffer_new(file->arena);
    saver.pack_body = buffer_new(file->arena);
    /* The bytes above 127 tell programs that the file is not text. */
    buffer_add_text(out, "%PDF-1.7\n%\xE2\xE3\xCF\xD3\n");
    add_entry(&saver, STORAGE_FREE, 0, FREE_GENERATION);
    for (size_t number = 1; number < pdf_next_number(file); number++) {
        void *object = HPDF_Xref_GetEntry(file->doc->xref, (HPDF_UINT)number)->obj;
        if (number >= file->packed_from && number < file->packed_to) {
            write_packed(&saver, number, object);
        } else {
            write_plain(&saver, number, object);
        }
    }
    write_cross_references(&saver);
}
