/* The limits on an archive, and its members' names. */
#include "input/unpack/packing.h"

#include "base/buffer.h"
#include "base/text.h"
#include "input/limits.h"

#include <string.h>

_Noreturn void packing_fail(const Packing *packing, const char *format, ...) {
    Buffer cause = buffer_new(packing->arena);
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&cause, format, arguments);
    va_end(arguments);
    context_fail_at(arena_context(packing->arena), INQUEST_ERROR_INPUT,
                    (Place){.file = packing->name}, "%s", buffer_text(&cause));
}

void packing_count_bytes(const Packing *packing, uint64_t size) {
    Usage *usage = packing->usage;
    if (size > LIMIT_ARCHIVE_SIZE - usage->bytes) {
        limit_refuse(packing->arena, (Place){.file = usage->outermost},
                     "the expanded size of an archive", LIMIT_ARCHIVE_SIZE / MEBIBYTE, "MiB");
    }
    usage->bytes += size;
}

void packing_count(const Packing *packing, uint64_t size) {
    if (++packing->usage->entries > LIMIT_ARCHIVE_MEMBERS) {
        limit_refuse(packing->arena, (Place){.file = packing->usage->outermost},
                     "members of an archive", LIMIT_ARCHIVE_MEMBERS, "files and folders");
    }
    packing_count_bytes(packing, size);
}

/* Windows PowerShell writes backslashes. No part may lead out of the archive. */
const char *packing_member_name(const Packing *packing, const char *path) {
    Buffer name = buffer_new(packing->arena);
    buffer_add_text(&name, packing->name);
    size_t root_size = name.size;
    while (*path != '\0') {
        size_t size = strcspn(path, "/\\");
        bool is_step = size <= 2 && strspn(path, ".") >= size;
        if (!is_step && (path[0] == '.' || text_starts_with(path, "__MACOSX/"))) {
            return NULL;
        }
        if (!is_step) {
            buffer_add_char(&name, '/');
            buffer_add(&name, path, size);
        }
        path += size + (path[size] != '\0');
    }
    return name.size > root_size ? text_copy_valid(packing->arena, buffer_text(&name)) : NULL;
}
