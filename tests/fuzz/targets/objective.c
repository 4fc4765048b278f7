/* The texts of options: the first line is an objective, the second a gate. */
#include "../fuzz.h"

#include "base/text.h"

#include <string.h>

static void compare(Arena *arena, Bytes bytes) {
    char *objective = text_copy_size(arena, bytes.size ? (const char *)bytes.data : "", bytes.size);
    char *line_end = strchr(objective, '\n');
    inquest_option options[] = {{"slo", objective}, {"fail-on", NULL}};
    if (line_end) {
        *line_end = '\0';
        options[1].value = line_end + 1;
    }
    const inquest_file files[] = {fuzz_sound_table(INQUEST_ROLE_BASE),
                                  fuzz_sound_table(INQUEST_ROLE_CANDIDATE)};
    inquest_request request = {.files = files,
                               .file_count = COUNT_OF(files),
                               .options = options,
                               .option_count = line_end ? 2 : 1};
    fuzz_render(&request, "text");
}

void fuzz_objective(Bytes bytes) {
    fuzz_in_arena(compare, bytes);
}
