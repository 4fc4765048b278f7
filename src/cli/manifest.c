/* Reads and writes a site's manifest. */
#define _XOPEN_SOURCE 700

#include "cli/manifest.h"

#include "cli/file.h"
#include "cli/memory.h"
#include "cli/output.h"
#include "cli/path.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define FILE_NAME ".inquest-site"
#define FIRST_LINE "inquest.site-files/v1"
#define FNV_OFFSET UINT64_C(0xcbf29ce484222325)
#define FNV_PRIME UINT64_C(0x100000001b3)

static uint64_t hash_of(const void *bytes, size_t size) {
    uint64_t hash = FNV_OFFSET;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * FNV_PRIME;
    }
    return hash;
}

static int compare_entries(const void *left, const void *right) {
    return strcmp(((const ManifestEntry *)left)->name, ((const ManifestEntry *)right)->name);
}

static void sort_entries(Manifest *manifest) {
    if (manifest->count > 0) {
        qsort(manifest->entries, manifest->count, sizeof(ManifestEntry), compare_entries);
    }
}

static void add_entry(Manifest *manifest, ManifestEntry entry) {
    manifest->entries = memory_grow(manifest->entries, manifest->count, sizeof entry);
    manifest->entries[manifest->count++] = entry;
}

static void parse(Manifest *manifest, char *text, const char *path) {
    const char *line = strtok(text, "\r\n");
    if (!line || strcmp(line, FIRST_LINE) != 0) {
        console_fail("%s:1: expected '" FIRST_LINE "'; choose another folder for the site", path);
    }
    while ((line = strtok(NULL, "\r\n"))) {
        char *end;
        uint64_t hash = strtoull(line, &end, 16);
        if (*end == ' ' && path_stays_inside(end + 1)) {
            add_entry(manifest, (ManifestEntry){end + 1, hash});
        }
    }
}

Manifest manifest_read(const char *folder) {
    Manifest manifest = {.folder = folder};
    const char *path = path_join(folder, FILE_NAME);
    Contents contents;
    if (file_read(path, &contents)) {
        parse(&manifest, memory_format("%.*s", (int)contents.size, contents.bytes), path);
        sort_entries(&manifest);
        file_release(contents);
    } else if (errno != ENOENT) {
        console_fail_on(path, "read");
    }
    return manifest;
}

void manifest_add(Manifest *manifest, const char *name, const void *bytes, size_t size) {
    add_entry(manifest, (ManifestEntry){memory_format("%s", name), hash_of(bytes, size)});
}

void manifest_write(Manifest *manifest) {
    sort_entries(manifest);
    Output output = output_open(path_join(manifest->folder, FILE_NAME));
    fputs(FIRST_LINE "\n", output.stream);
    for (size_t i = 0; i < manifest->count; i++) {
        ManifestEntry entry = manifest->entries[i];
        fprintf(output.stream, "%016" PRIx64 " %s\n", entry.hash, entry.name);
    }
    output_close(output);
}

const ManifestEntry *manifest_find(const Manifest *manifest, const char *name) {
    ManifestEntry key = {.name = name};
    if (manifest->count == 0) {
        return NULL;
    }
    return bsearch(&key, manifest->entries, manifest->count, sizeof key, compare_entries);
}

bool manifest_owns(const Manifest *manifest, const char *name) {
    const ManifestEntry *entry = manifest_find(manifest, name);
    const char *path = path_join(manifest->folder, name);
    struct stat status;
    Contents contents;
    if (!entry || lstat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        !file_read(path, &contents)) {
        return false;
    }
    bool is_unchanged = hash_of(contents.bytes, contents.size) == entry->hash;
    file_release(contents);
    return is_unchanged;
}
