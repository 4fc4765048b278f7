/* What the readers of zip and tar share. */
#ifndef INPUT_UNPACK_PACKING_H
#define INPUT_UNPACK_PACKING_H

#include "input/unpack.h"

/* One archive, while it is read. */
typedef struct Packing {
    Arena *arena;
    const char *name;
    Bytes bytes;
    Usage *usage;
    MemberList members;
} Packing;

_Noreturn void packing_fail(const Packing *packing, const char *format, ...) PRINTF_LIKE(2, 3);

/* Counts an entry of any kind against the limits. Call it before the entry is unpacked. */
void packing_count(const Packing *packing, uint64_t size);

/* Counts bytes that belong to no entry. */
void packing_count_bytes(const Packing *packing, uint64_t size);

/* The member's name for a path as archivers write it. NULL for a hidden file. */
const char *packing_member_name(const Packing *packing, const char *path);

bool zip_is_archive(Arena *arena, Bytes bytes);
void zip_read(Packing *packing);

/* Plain, or compressed with gzip. */
bool tar_is_archive(Arena *arena, Bytes bytes);
void tar_read(Packing *packing);

#endif
