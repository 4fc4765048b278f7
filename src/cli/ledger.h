/*
 * The record that `site` keeps of the files it wrote, so that it touches no others.
 *
 * After a line with the format's name, each line is a file's FNV-1a hash in hexadecimal, a space
 * and its name. The hash notices edits; it is no defence against forgery.
 */
#ifndef CLI_LEDGER_H
#define CLI_LEDGER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *name; /* relative to the site's folder */
    uint64_t hash;
} LedgerEntry;

typedef struct {
    const char *folder;
    LedgerEntry *entries;
    size_t count;
} Ledger;

/* Empty when the folder has none. */
Ledger ledger_read(const char *folder);

void ledger_add(Ledger *ledger, const char *name, const void *bytes, size_t size);

/* Sorts the entries and stages the file. */
void ledger_write(Ledger *ledger);

/* For a ledger that was read or written. NULL when the name is not listed. */
const LedgerEntry *ledger_find(const Ledger *ledger, const char *name);

/* Whether the file is listed, and is still as it was written. */
bool ledger_owns(const Ledger *ledger, const char *name);

#endif
