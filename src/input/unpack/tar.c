/* Tar archives in the ustar, pax and GNU layouts. A compressed one is read as a stream, so that a
 * member's size is known, and can be refused, before the member is unpacked. */
#include "input/unpack/packing.h"

#include "base/text.h"
#include "input/gzip.h"
#include "input/limits.h"

#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_SIZE = 512,
    OCTAL = 8,
    DECIMAL = 10,
    BINARY_NUMBER_FLAG = 0x80
};

typedef struct Header {
    char name[100];
    char mode_and_owner[24];
    char size[12];
    char time[12];
    char checksum[8];
    char type;
    char link[100];
    char magic[6];
    char version_and_device[82];
    char prefix[155];
    char padding[12];
} Header;

_Static_assert(sizeof(Header) == BLOCK_SIZE, "a header is one block");

typedef struct Tar {
    Packing *packing;
    GzipStream *gzip; /* NULL for a plain archive */
    Bytes rest;       /* of a plain archive */
    const char *path; /* of the next entry, where an entry of its own gave it */
} Tar;

/* A size too large for octal is written in binary, and is past any limit. */
static uint64_t number_in(const char *field, size_t size) {
    char digits[sizeof((Header *)0)->size + 1] = {0};
    memcpy(digits, field, size);
    return (unsigned char)field[0] & BINARY_NUMBER_FLAG ? UINT64_MAX
                                                        : strtoull(digits, NULL, OCTAL);
}

static bool is_sound(Header header) {
    uint64_t stated = number_in(header.checksum, sizeof header.checksum);
    memset(header.checksum, ' ', sizeof header.checksum);
    uint64_t sum = 0;
    for (size_t i = 0; i < sizeof header; i++) {
        sum += ((const unsigned char *)&header)[i];
    }
    return sum == stated && memchr(&header, '\0', sizeof header);
}

static bool is_end_mark(const Header *header) {
    static const Header ZEROS;
    return memcmp(header, &ZEROS, sizeof ZEROS) == 0;
}

bool tar_is_archive(Arena *arena, Bytes bytes) {
    Header header = {0};
    if (gzip_is_compressed(bytes)) {
        Arena *scratch = arena_child(arena);
        gzip_read(gzip_open(scratch, bytes), &header, sizeof header);
        arena_release(scratch);
    } else if (bytes.size >= sizeof header) {
        memcpy(&header, bytes.data, sizeof header);
    }
    return is_sound(header);
}

static void refuse_damaged_gzip(const Tar *tar) {
    if (tar->gzip && gzip_damage(tar->gzip)) {
        packing_fail(tar->packing, "the gzip data is damaged: %s", gzip_damage(tar->gzip));
    }
}

static void read_exactly(Tar *tar, void *out, size_t size) {
    size_t got = size <= tar->rest.size ? size : 0;
    if (tar->gzip) {
        got = gzip_read(tar->gzip, out, size);
    } else if (got > 0) {
        memcpy(out, tar->rest.data, got);
        tar->rest = (Bytes){tar->rest.data + got, tar->rest.size - got};
    }
    refuse_damaged_gzip(tar);
    if (got < size) {
        packing_fail(tar->packing, "the tar archive was cut off: files are missing from its end");
    }
}

/* An entry's bytes fill whole blocks. Those of a plain archive are borrowed. */
static Bytes read_contents(Tar *tar, Arena *arena, size_t size) {
    size_t padded = (size + BLOCK_SIZE - 1) / BLOCK_SIZE * BLOCK_SIZE;
    Bytes contents = {tar->rest.data, size};
    if (!tar->gzip && padded <= tar->rest.size) {
        tar->rest = (Bytes){tar->rest.data + padded, tar->rest.size - padded};
        return contents;
    }
    unsigned char *bytes = arena_alloc_raw(arena, padded, 1);
    read_exactly(tar, bytes, padded);
    return (Bytes){bytes, size};
}

static const char *text_in(Arena *arena, const void *field, size_t size) {
    size = size < LIMIT_PATH_LENGTH ? size : LIMIT_PATH_LENGTH;
    const char *end = memchr(field, '\0', size);
    return text_copy_size(arena, field, end ? (size_t)(end - (const char *)field) : size);
}

/* Its records read "<length> <key>=<value>\n". NULL when none is the path. */
static const char *pax_path(Arena *arena, Arena *scratch, Bytes contents) {
    static const char KEY[] = " path=";
    const char *records = text_copy_size(scratch, (const char *)contents.data, contents.size);
    for (size_t at = 0, length = 0; at < contents.size; at += length) {
        char *key = NULL;
        length = strtoul(records + at, &key, DECIMAL);
        if (length == 0 || length > contents.size - at) {
            break;
        }
        const char *line_end = records + at + length - 1;
        if (text_starts_with(key, KEY) && key + strlen(KEY) < line_end) {
            const char *value = key + strlen(KEY);
            return text_in(arena, value, (size_t)(line_end - value));
        }
    }
    return NULL;
}

/* The GNU layout, whose magic ends in a space, keeps other things where ustar has the prefix. */
static const char *header_path(Arena *arena, const Header *header) {
    const char *name = text_in(arena, header->name, sizeof header->name);
    bool has_prefix = memcmp(header->magic, "ustar", sizeof header->magic) == 0;
    return has_prefix ? text_format(arena, "%s/%s",
                                    text_in(arena, header->prefix, sizeof header->prefix), name)
                      : name;
}

static void pass_over(Tar *tar, size_t size) {
    Arena *scratch = arena_child(tar->packing->arena);
    read_contents(tar, scratch, size);
    arena_release(scratch);
}

static void read_long_path(Tar *tar, char type, size_t size) {
    Arena *arena = tar->packing->arena;
    Arena *scratch = arena_child(arena);
    Bytes contents = read_contents(tar, scratch, size);
    tar->path = type == 'L' ? text_in(arena, contents.data, contents.size)
                            : pax_path(arena, scratch, contents);
    arena_release(scratch);
}

static void read_file(Tar *tar, const Header *header, size_t size) {
    Packing *packing = tar->packing;
    const char *path = tar->path ? tar->path : header_path(packing->arena, header);
    tar->path = NULL;
    bool is_plain_file = strchr("07", header->type) && !text_ends_with(path, "/");
    const char *name = is_plain_file ? packing_member_name(packing, path) : NULL;
    if (name) {
        Member member = {.name = name, .bytes = read_contents(tar, packing->arena, size)};
        LIST_PUSH(packing->arena, &packing->members, member);
    } else {
        pass_over(tar, size);
    }
}

/* An entry that only describes the next one is no member, but there is a limit to those too. */
static void read_entry(Tar *tar, const Header *header) {
    if (!is_sound(*header)) {
        packing_fail(tar->packing, "the tar archive is damaged after %zu of its files",
                     tar->packing->members.count);
    }
    uint64_t size = number_in(header->size, sizeof header->size);
    if (header->type == 'L' || header->type == 'x') {
        packing_count_bytes(tar->packing, size);
        packing_count_bytes(tar->packing, BLOCK_SIZE);
        read_long_path(tar, header->type, (size_t)size);
    } else {
        packing_count(tar->packing, size);
        read_file(tar, header, (size_t)size);
    }
}

/* The checksum of gzip stands behind the blocks of zeros that end the archive. */
static void test_checksum(const Tar *tar) {
    Header block;
    while (gzip_read(tar->gzip, &block, sizeof block) > 0) {
        packing_count_bytes(tar->packing, sizeof block);
    }
    refuse_damaged_gzip(tar);
}

void tar_read(Packing *packing) {
    Arena *scratch = arena_child(packing->arena);
    Tar tar = {.packing = packing, .rest = packing->bytes};
    tar.gzip = gzip_is_compressed(packing->bytes) ? gzip_open(scratch, packing->bytes) : NULL;
    Header header;
    read_exactly(&tar, &header, sizeof header);
    while (!is_end_mark(&header)) {
        read_entry(&tar, &header);
        read_exactly(&tar, &header, sizeof header);
    }
    if (tar.gzip) {
        test_checksum(&tar);
    }
    arena_release(scratch);
}
