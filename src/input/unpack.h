/* The files in a zip, tar or tar.gz archive, taken out in memory. */
#ifndef INPUT_UNPACK_H
#define INPUT_UNPACK_H

#include "base/bytes.h"
#include "base/list.h"

#include <stdint.h>

typedef struct Member {
    const char *name; /* the archive's name, "/" and the path inside it */
    Bytes bytes;      /* may borrow from the archive's */
} Member;

typedef LIST(Member) MemberList;

/* What an archive has used of the limits, together with those within it. */
typedef struct Usage {
    const char *outermost; /* its name */
    size_t entries;
    uint64_t bytes;
} Usage;

/* A workbook is a zip file too, but no folder of files. */
bool unpack_is_archive(Arena *arena, Bytes bytes);

/* The files that a walk of the unpacked folder would find, in its order: no hidden files, links or
 * outputs of inquest. Fails on an archive that is damaged, empty or past a limit. */
MemberList unpack_archive(Arena *arena, Member archive, Usage *usage);

#endif
