/* Zip archives, read by MiniZip from memory. */
#include "input/unpack/packing.h"

#include "base/text.h"
#include "input/limits.h"

#include <string.h>
#include <unzip.h>

#define FIRST_MEMBER "PK\3\4"
#define END_OF_LIST "PK\5\6" /* all that an empty archive holds */

enum {
    ENCRYPTED_FLAG = 1,
    STORED = 0,
    UNIX_MODE_SHIFT = 16,
    UNIX_TYPE_MASK = 0170000,
    UNIX_LINK = 0120000
};

typedef struct Zip {
    Bytes bytes;
    size_t position;
    unzFile file;
    unz_file_info64 entry; /* the current one */
    char path[LIMIT_PATH_LENGTH + 1];
} Zip;

static void *open_memory(void *zip, const void *name, int mode) {
    (void)name;
    (void)mode;
    return zip;
}

static uLong read_memory(void *user, void *stream, void *out, uLong size) {
    (void)user;
    Zip *zip = stream;
    size_t left = zip->bytes.size - zip->position;
    size_t taken = size < left ? size : left;
    memcpy(out, zip->bytes.data + zip->position, taken);
    zip->position += taken;
    return taken;
}

static ZPOS64_T tell_memory(void *user, void *stream) {
    (void)user;
    return ((const Zip *)stream)->position;
}

static long seek_memory(void *user, void *stream, ZPOS64_T offset, int origin) {
    (void)user;
    Zip *zip = stream;
    size_t from = origin == ZLIB_FILEFUNC_SEEK_CUR ? zip->position : 0;
    from = origin == ZLIB_FILEFUNC_SEEK_END ? zip->bytes.size : from;
    if (offset > zip->bytes.size - from) {
        return -1;
    }
    zip->position = from + (size_t)offset;
    return 0;
}

static int succeed(void *user, void *stream) {
    (void)user;
    (void)stream;
    return 0;
}

static void close_zip(void *file) {
    unzClose(file);
}

/* NULL when the list of members, which ends the file, cannot be found. */
static Zip *open_zip(Arena *arena, Bytes bytes) {
    Zip *zip = ARENA_NEW(arena, Zip);
    zip->bytes = bytes;
    zlib_filefunc64_def memory = {.zopen64_file = open_memory,
                                  .zread_file = read_memory,
                                  .ztell64_file = tell_memory,
                                  .zseek64_file = seek_memory,
                                  .zclose_file = succeed,
                                  .zerror_file = succeed,
                                  .opaque = zip};
    zip->file = unzOpen2_64("", &memory);
    if (!zip->file) {
        return NULL;
    }
    arena_defer(arena, close_zip, zip->file);
    return zip;
}

static bool starts_with(Bytes bytes, const char *signature) {
    return bytes_start_with(bytes, bytes_of_text(signature));
}

/* The files by which Office and OpenDocument mark their own. */
static bool is_office_document(const Zip *zip) {
    const int in_this_case = 1;
    return unzLocateFile(zip->file, "[Content_Types].xml", in_this_case) == UNZ_OK ||
           unzLocateFile(zip->file, "META-INF/manifest.xml", in_this_case) == UNZ_OK;
}

bool zip_is_archive(Arena *arena, Bytes bytes) {
    if (!starts_with(bytes, FIRST_MEMBER) && !starts_with(bytes, END_OF_LIST)) {
        return false;
    }
    Arena *scratch = arena_child(arena);
    const Zip *zip = open_zip(scratch, bytes);
    bool is_archive = !zip || !is_office_document(zip);
    arena_release(scratch);
    return is_archive;
}

typedef void (*VisitFn)(Packing *packing, const Zip *zip);

static void visit_entries(Packing *packing, Zip *zip, VisitFn visit) {
    int status = unzGoToFirstFile(zip->file);
    while (status == UNZ_OK) {
        if (unzGetCurrentFileInfo64(zip->file, &zip->entry, zip->path, LIMIT_PATH_LENGTH, NULL, 0,
                                    NULL, 0) != UNZ_OK) {
            break;
        }
        visit(packing, zip);
        status = unzGoToNextFile(zip->file);
    }
    if (status != UNZ_END_OF_LIST_OF_FILE) {
        packing_fail(packing, "the zip archive's list of members is damaged");
    }
}

static void count_entry(Packing *packing, const Zip *zip) {
    packing_count(packing, zip->entry.uncompressed_size);
}

static bool is_plain_file(const Zip *zip) {
    uLong type = zip->entry.external_fa >> UNIX_MODE_SHIFT & UNIX_TYPE_MASK;
    return type != UNIX_LINK && !text_ends_with(zip->path, "/") && !text_ends_with(zip->path, "\\");
}

static void refuse_unsupported(const Packing *packing, const Zip *zip, const char *path) {
    if (zip->entry.flag & ENCRYPTED_FLAG) {
        packing_fail(packing, "%s is encrypted; unpack the archive with its password", path);
    }
    uLong method = zip->entry.compression_method;
    if (method != STORED && method != Z_DEFLATED) {
        packing_fail(packing,
                     "%s is compressed by zip's method %lu; unpack the archive, or make it with "
                     "Deflate",
                     path, method);
    }
}

static void take_entry(Packing *packing, const Zip *zip) {
    const char *name = is_plain_file(zip) ? packing_member_name(packing, zip->path) : NULL;
    if (!name) {
        return;
    }
    const char *path = name + strlen(packing->name) + 1;
    refuse_unsupported(packing, zip, path);
    context_progress(arena_context(packing->arena), "unpacking", packing->members.count,
                     packing->usage->entries);
    unsigned size = (unsigned)zip->entry.uncompressed_size;
    unsigned char *bytes = arena_alloc_raw(packing->arena, size, 1);
    if (unzOpenCurrentFile(zip->file) != UNZ_OK ||
        unzReadCurrentFile(zip->file, bytes, size) != (int)size ||
        unzCloseCurrentFile(zip->file) != UNZ_OK) {
        packing_fail(packing, "the zip archive is damaged in %s", path);
    }
    LIST_PUSH(packing->arena, &packing->members, (Member){.name = name, .bytes = {bytes, size}});
}

void zip_read(Packing *packing) {
    if (starts_with(packing->bytes, END_OF_LIST)) {
        return;
    }
    Arena *scratch = arena_child(packing->arena);
    Zip *zip = open_zip(scratch, packing->bytes);
    if (!zip) {
        packing_fail(packing, "the zip archive lacks the list of members at its end: it was cut "
                              "off, or is one part of several");
    }
    visit_entries(packing, zip, count_entry);
    visit_entries(packing, zip, take_entry);
    arena_release(scratch);
}
