/* A fallback font: reading its tables, and cutting it down for a PDF. */
#include "../fuzz.h"

void fuzz_font(Bytes bytes) {
    /* Characters that the built-in font lacks. */
    static const inquest_option TITLE = {"title", "延迟 é ☃ 😀"};
    const inquest_file files[] = {
        fuzz_sound_table(INQUEST_ROLE_INPUT),
        {.name = "font.ttf", .bytes = bytes.data, .size = bytes.size, .role = INQUEST_ROLE_FONT}};
    inquest_request request = {
        .files = files, .file_count = COUNT_OF(files), .options = &TITLE, .option_count = 1};
    fuzz_render(&request, "pdf");
}
