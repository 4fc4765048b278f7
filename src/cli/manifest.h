/*
 * The record that `site` keeps of the files it wrote, so that it touches no others.
 *
 * After a line with the format's name, each line is a file's FNV-1a hash in hexadecimal, a space
 * and its name. The hash notices edits; it is no defence against forgery.
 */
#ifndef CLI_MANIFEST_H
#define CLI_MANIFEST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *name; /* relative to the site's folder */
    uint64_t hash;
} ManifestEntry;

typedef struct {
    const char *folder;
    ManifestEntry *entries;
    size_t count;
} Manifest;

/* Empty when the folder has none. */
Manifest manifest_read(const char *folder);

void manifest_add(Manifest *manifest, const char *name, const void *bytes, size_t size);

/* Sorts the entries and stages the file. */
void manifest_write(Manifest *manifest);

/* For a manifest that was read or written. NULL when the name is not listed. */
const ManifestEntry *manifest_find(const Manifest *manifest, const char *name);

/* Whether the file is listed, and is still as it was written. */
bool manifest_owns(const Manifest *manifest, const char *name);

#endif
