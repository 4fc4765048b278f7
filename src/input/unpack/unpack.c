/* From an archive's entries to the files of the folder that it stands for. */
#include "input/unpack/packing.h"

#include "base/sort.h"
#include "base/text.h"
#include "input/own_output.h"

bool unpack_is_archive(Arena *arena, Bytes bytes) {
    return zip_is_archive(arena, bytes) || tar_is_archive(arena, bytes);
}

/* A folder's name ends at its slash, which so sorts before every other character. */
static int rank_in_path(char character) {
    return character == '/' ? 1 : 2 * (unsigned char)character;
}

static int compare_paths(const void *a, const void *b) {
    const char *left = ((const Member *)a)->name;
    const char *right = ((const Member *)b)->name;
    while (*left != '\0' && *left == *right) {
        left++;
        right++;
    }
    return rank_in_path(*left) - rank_in_path(*right);
}

/* A file that was added to the archive again replaces the earlier one. */
static void keep_inputs(MemberList *members) {
    size_t kept = 0;
    for (size_t i = 0; i < members->count; i++) {
        Member member = members->items[i];
        const char *next = i + 1 < members->count ? members->items[i + 1].name : NULL;
        if (!text_equal(member.name, next) && !own_output_matches(member.name, member.bytes)) {
            members->items[kept++] = member;
        }
    }
    members->count = kept;
}

MemberList unpack_archive(Arena *arena, Member archive, Usage *usage) {
    Packing packing = {
        .arena = arena, .name = archive.name, .bytes = archive.bytes, .usage = usage};
    if (zip_is_archive(arena, archive.bytes)) {
        zip_read(&packing);
    } else {
        tar_read(&packing);
    }
    sort_stable(arena, packing.members.items, packing.members.count, sizeof(Member), compare_paths);
    keep_inputs(&packing.members);
    if (packing.members.count == 0) {
        packing_fail(&packing, "the archive holds no file to read");
    }
    return packing.members;
}
