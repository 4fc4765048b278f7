/* Files that are given by mistake, and the words that refuse them. */
#include "input/mistaken.h"

#include "base/text.h"

enum {
    SAMPLE_SIZE = 1024,
    ESCAPE = 0x1B
};

typedef struct Signature {
    const char *start; /* in any letter case */
    const char *what;
} Signature;

#define WEB_PAGE "an HTML page, such as a login or error page saved in place of the file"

static const Signature BINARY_SIGNATURES[] = {
    {"%PDF-", "a PDF (`inquest verify` reads the ones that inquest made)"},
    {"PK\3\4", "a workbook (save the sheet as CSV)"},
    {"\xD0\xCF\x11\xE0", "an Office document (save the sheet as CSV)"},
    {"PAR1\x15", "a Parquet file (export it as CSV)"},
    {"\x28\xB5\x2F\xFD", "compressed with zstd (unpack it, or use gzip)"},
    {"\3757zXZ", "compressed with xz (unpack it, or use gzip)"},
    {"BZh91AY", "compressed with bzip2 (unpack it, or use gzip)"},
    {"\x89PNG", "an image"},
    {"\xFF\xD8\xFF", "an image"},
};

static const Signature TEXT_SIGNATURES[] = {
    {"<!doctype html", WEB_PAGE},
    {"<html", WEB_PAGE},
    {"<head", WEB_PAGE},
    {"<body", WEB_PAGE},
    {"<meta", WEB_PAGE},
    {"<script", WEB_PAGE},
    {"<!--", WEB_PAGE},
    {"<?xml", "XML"},
    {"<svg", "an image"},
    {"version https://git-lfs", "a Git LFS pointer (`git lfs pull` fetches the file)"},
};

static bool starts_as(const char *start, size_t size, const char *signature) {
    size_t same = 0;
    while (same < size && signature[same] != '\0' &&
           ascii_lower(start[same]) == ascii_lower(signature[same])) {
        same++;
    }
    return signature[same] == '\0';
}

static void refuse_known(const SourceText *text, const char *start, size_t size,
                         const Signature *signatures, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (starts_as(start, size, signatures[i].start)) {
            source_text_fail(text, NULL, "this is %s; expected JSON, a table or console text",
                             signatures[i].what);
        }
    }
}

void mistaken_refuse_binary_format(const SourceText *text, Bytes bytes) {
    refuse_known(text, (const char *)bytes.data, bytes.size, BINARY_SIGNATURES,
                 COUNT_OF(BINARY_SIGNATURES));
}

void mistaken_refuse_markup(const SourceText *text, const char *first) {
    refuse_known(text, first, (size_t)(text->end - first), TEXT_SIGNATURES,
                 COUNT_OF(TEXT_SIGNATURES));
}

/* A log may have a hole of zeros, where it was rotated, and backspaces from a progress bar. */
static bool is_binary(Bytes bytes) {
    const size_t most_controls = 8;
    size_t controls = 0;
    size_t lines = 0;
    bool has_zero = false;
    for (size_t i = 0; i < bytes.size && i < SAMPLE_SIZE; i++) {
        unsigned char byte = bytes.data[i];
        bool is_repeated_zero = byte == 0 && i > 0 && bytes.data[i - 1] == 0;
        controls +=
            byte < ESCAPE && byte != '\b' && !ascii_is_space((char)byte) && !is_repeated_zero;
        lines += byte == '\n';
        has_zero = has_zero || byte == 0;
    }
    return controls > most_controls || (has_zero && lines <= most_controls);
}

void mistaken_refuse_controls(const SourceText *text, Bytes bytes) {
    if (is_binary(bytes)) {
        source_text_fail(text, NULL, "this is binary data; expected JSON, a table or console text");
    }
}
