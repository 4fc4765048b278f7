/* Reads and writes a site's ledger. */
#define _XOPEN_SOURCE 700

#include "cli/ledger.h"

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
    return strcmp(((const LedgerEntry *)left)->name, ((const LedgerEntry *)right)->name);
}

static void sort_entries(Ledger *ledger) {
    if (ledger->count > 0) {
        qsort(ledger->entries, ledger->count, sizeof(LedgerEntry), compare_entries);
    }
}

static void add_entry(Ledger *ledger, LedgerEntry entry) {
    ledger->entries = memory_grow(ledger->entries, ledger->count, sizeof entry);
    ledger->entries[ledger->count++] = entry;
}

static void parse(Ledger *ledger, char *text, const char *path) {
    const char *line = strtok(text, "\r\n");
    if (!line || strcmp(line, FIRST_LINE) != 0) {
        console_fail("%s:1: expected '" FIRST_LINE "'; choose another folder for the site", path);
    }
    while ((line = strtok(NULL, "\r\n"))) {
        char *end;
        uint64_t hash = strtoull(line, &end, 16);
        if (*end == ' ' && path_stays_inside(end + 1)) {
            add_entry(ledger, (LedgerEntry){end + 1, hash});
        }
    }
}

Ledger ledger_read(const char *folder) {
    Ledger ledger = {.folder = folder};
    const char *path = path_join(folder, FILE_NAME);
    Contents contents;
    if (file_read(path, &contents)) {
        parse(&ledger, memory_format("%.*s", (int)contents.size, contents.bytes), path);
        sort_entries(&ledger);
        file_release(contents);
    } else if (errno != ENOENT) {
        console_fail_on(path, "read");
    }
    return ledger;
}

void ledger_add(Ledger *ledger, const char *name, const void *bytes, size_t size) {
    add_entry(ledger, (LedgerEntry){memory_format("%s", name), hash_of(bytes, size)});
}

void ledger_write(Ledger *ledger) {
    sort_entries(ledger);
    Output output = output_open(path_join(ledger->folder, FILE_NAME));
    fputs(FIRST_LINE "\n", output.stream);
    for (size_t i = 0; i < ledger->count; i++) {
        LedgerEntry entry = ledger->entries[i];
        fprintf(output.stream, "%016" PRIx64 " %s\n", entry.hash, entry.name);
    }
    output_close(output);
}

const LedgerEntry *ledger_find(const Ledger *ledger, const char *name) {
    LedgerEntry key = {.name = name};
    if (ledger->count == 0) {
        return NULL;
    }
    return bsearch(&key, ledger->entries, ledger->count, sizeof key, compare_entries);
}

bool ledger_owns(const Ledger *ledger, const char *name) {
    const LedgerEntry *entry = ledger_find(ledger, name);
    const char *path = path_join(ledger->folder, name);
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
