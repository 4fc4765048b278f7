/* Templates, notes and write-ups, through to the renderers that must keep their text as text. */
#include "../fuzz.h"

static void render_with(Bytes bytes, const char *name, inquest_role role) {
    static const char *const FORMATS[] = {"html", "md", "text", "html", "md", "pdf"};
    const inquest_file files[] = {
        fuzz_sound_table(INQUEST_ROLE_INPUT),
        {.name = name, .bytes = bytes.data, .size = bytes.size, .role = role}};
    inquest_request request = {.files = files, .file_count = COUNT_OF(files)};
    fuzz_render(&request, FORMATS[bytes.size % COUNT_OF(FORMATS)]);
}

void fuzz_template(Bytes bytes) {
    render_with(bytes, "report.md", INQUEST_ROLE_TEMPLATE);
    render_with(bytes, "notes.md", INQUEST_ROLE_NOTES);
    render_with(bytes, "write-up.md", INQUEST_ROLE_WRITE_UP);
}
