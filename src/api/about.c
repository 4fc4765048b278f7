/* What the library can tell without a report. */
#include "api/handle.h"
#include "base/embedded.h"
#include "base/text.h"
#include "formats/format.h"
#include "input/limits.h"
#include "input/own_output.h"
#include "model/options.h"
#include "render/terminal.h"

#include <string.h>

const char *inquest_version(void) {
    return INQUEST_VERSION;
}

const inquest_format *inquest_format_at(size_t index) {
    return format_at(index) ? &format_at(index)->about : NULL;
}

bool inquest_templates(inquest_emit_fn emit, void *user) {
    static const char *const PATHS[] = {"templates/report.md", "templates/style.css"};
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        Bytes text = embedded_find(PATHS[i]);
        if (!emit(user, text_base_name(PATHS[i]), text.data, text.size)) {
            return false;
        }
    }
    return true;
}

void inquest_sha256(const void *bytes, size_t size, char hex[65]) {
    Sha256 hash = sha256_of(file_bytes(&(inquest_file){.bytes = bytes, .size = size}));
    memcpy(hex, hash.hex, sizeof hash.hex);
}

bool inquest_spell_out(const void *bytes, size_t size, inquest_write_fn write, void *user) {
    return terminal_write_lines(file_bytes(&(inquest_file){.bytes = bytes, .size = size}), write,
                                user);
}

bool inquest_is_own_output(const char *name, const void *bytes, size_t size) {
    return own_output_matches(name, (Bytes){bytes, size});
}

typedef struct SizedFile {
    const char *name;
    double size;
} SizedFile;

static void check_size(Arena *scratch, void *data) {
    const SizedFile *file = data;
    if (file->size > LIMIT_FILE_SIZE) {
        context_fail_at(arena_context(scratch), INQUEST_ERROR_LIMIT, (Place){.file = file->name},
                        "the file is past the limit on file size, %d MiB",
                        LIMIT_FILE_SIZE / MEBIBYTE);
    }
}

inquest_status inquest_check_size(const char *name, double size, inquest_error *error) {
    SizedFile file = {name, size};
    return api_run((Context){0}, check_size, &file, error);
}

const char *inquest_role_name(inquest_role role) {
    return role_name(role);
}
