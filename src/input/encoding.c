/* From UTF-8, UTF-16, UTF-32 or Windows-1252 to UTF-8. glibc's iconv loads a module for each of
 * these, which a static program cannot count on finding. */
#include "input/encoding.h"

#include "base/buffer.h"
#include "base/utf8.h"
#include "caveats/saving.h"
#include "input/limits.h"
#include "input/mistaken.h"

#include <string.h>

enum {
    SAMPLE_SIZE = 1024,
    END_OF_FILE_MARK = 0x1A, /* as DOS wrote it */
    FIRST_HIGH_SURROGATE = 0xD800,
    FIRST_LOW_SURROGATE = 0xDC00,
    LAST_SURROGATE = 0xDFFF,
    LAST_CODEPOINT = 0x10FFFF
};

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* Windows-1252 from 0x80 to 0x9F. The rest of it is Latin-1. */
static const char WINDOWS_EXTRAS[] = "€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";

typedef struct WideEncoding {
    size_t unit_size;
    bool is_big_endian;
} WideEncoding;

static const WideEncoding WIDE_ENCODINGS[] = {{4, false}, {4, true}, {2, false}, {2, true}};

static uint32_t unit_at(Bytes bytes, size_t index, WideEncoding encoding) {
    const unsigned char *unit = bytes.data + index * encoding.unit_size;
    uint32_t value = 0;
    for (size_t i = 0; i < encoding.unit_size; i++) {
        value = value << 8 | unit[encoding.is_big_endian ? i : encoding.unit_size - 1 - i];
    }
    return value;
}

/* By its byte-order mark, or else by being mostly ASCII when read so. */
static bool is_encoded_as(Bytes bytes, WideEncoding encoding) {
    size_t count = (bytes.size < SAMPLE_SIZE ? bytes.size : SAMPLE_SIZE) / encoding.unit_size;
    size_t ascii_count = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t unit = unit_at(bytes, i, encoding);
        ascii_count += unit > 0 && unit < 0x80;
    }
    return (count > 0 && unit_at(bytes, 0, encoding) == 0xFEFF) || ascii_count * 2 > count;
}

static Bytes decode_wide(Arena *arena, Bytes bytes, WideEncoding encoding) {
    Buffer out = buffer_new(arena);
    size_t count = bytes.size / encoding.unit_size;
    for (size_t i = 0; i < count; i++) {
        uint32_t unit = unit_at(bytes, i, encoding);
        bool is_high = unit >= FIRST_HIGH_SURROGATE && unit < FIRST_LOW_SURROGATE;
        uint32_t next = is_high && i + 1 < count ? unit_at(bytes, i + 1, encoding) : 0;
        if (next >= FIRST_LOW_SURROGATE && next <= LAST_SURROGATE) {
            unit = 0x10000 + ((unit - FIRST_HIGH_SURROGATE) << 10) + (next - FIRST_LOW_SURROGATE);
            i++;
        }
        bool is_surrogate = unit >= FIRST_HIGH_SURROGATE && unit <= LAST_SURROGATE;
        buffer_add_codepoint(&out, is_surrogate || unit > LAST_CODEPOINT ? UTF8_REPLACEMENT : unit);
    }
    return buffer_bytes(&out);
}

static size_t ascii_prefix_size(const unsigned char *bytes, size_t size) {
    uint64_t words[4];
    size_t done = 0;
    for (; size - done >= sizeof words; done += sizeof words) {
        memcpy(words, bytes + done, sizeof words);
        if ((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080) {
            break;
        }
    }
    while (done < size && bytes[done] < 0x80) {
        done++;
    }
    return done;
}

static size_t valid_prefix_size(const unsigned char *bytes, size_t size) {
    size_t done = 0;
    size_t step = 0;
    uint32_t codepoint = 0;
    do {
        done += step;
        done += ascii_prefix_size(bytes + done, size - done);
        step = done < size ? utf8_decode(bytes + done, size - done, &codepoint) : 0;
    } while (step > 0);
    return done;
}

static uint32_t windows_codepoint(unsigned char byte) {
    const char *cursor = WINDOWS_EXTRAS;
    uint32_t codepoint = byte;
    for (unsigned i = 0x80; i <= byte && byte < 0xA0; i++) {
        codepoint = utf8_next(&cursor);
    }
    return codepoint;
}

/* Keeps what is UTF-8, and reads each other byte as Windows-1252. */
static Bytes decode_stray_bytes(const SourceText *text, Bytes bytes) {
    Buffer out = buffer_new(text->arena);
    bool has_utf8 = false;
    for (size_t done = 0; done < bytes.size;) {
        size_t size = valid_prefix_size(bytes.data + done, bytes.size - done);
        has_utf8 = has_utf8 || ascii_prefix_size(bytes.data + done, size) < size;
        buffer_add(&out, bytes.data + done, size);
        done += size;
        if (done < bytes.size) {
            buffer_add_codepoint(&out, windows_codepoint(bytes.data[done++]));
        }
    }
    if (has_utf8) {
        source_text_remark(text, (InputRemark){.type = &CAVEAT_MIXED_ENCODING});
    }
    return buffer_bytes(&out);
}

/* A crash can leave zeros where the end of a file should be. */
static Bytes without_marks(Bytes bytes) {
    size_t mark_size = strlen(BYTE_ORDER_MARK);
    while (bytes.size >= mark_size && memcmp(bytes.data, BYTE_ORDER_MARK, mark_size) == 0) {
        bytes = (Bytes){bytes.data + mark_size, bytes.size - mark_size};
    }
    while (bytes.size > 0 &&
           (bytes.data[bytes.size - 1] == 0 || bytes.data[bytes.size - 1] == END_OF_FILE_MARK)) {
        bytes.size--;
    }
    return bytes;
}

void encoding_decode(SourceText *text, Bytes bytes) {
    for (size_t i = 0; i < COUNT_OF(WIDE_ENCODINGS); i++) {
        if (is_encoded_as(bytes, WIDE_ENCODINGS[i])) {
            bytes = decode_wide(text->arena, bytes, WIDE_ENCODINGS[i]);
            break;
        }
    }
    bytes = without_marks(bytes);
    mistaken_refuse_controls(text, bytes);
    if (valid_prefix_size(bytes.data, bytes.size) < bytes.size) {
        bytes = decode_stray_bytes(text, bytes);
    }
    if (bytes.size > LIMIT_FILE_SIZE) {
        source_text_refuse(text, NULL, "file size", LIMIT_FILE_SIZE / MEBIBYTE, "MiB as UTF-8");
    }
    text->start = (const char *)bytes.data;
    text->end = text->start + bytes.size;
    text->next_progress = text->start;
}
