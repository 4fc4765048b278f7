/* Console text: its lines, tables, commands and blocks, as far as the JSON report. */
#include "../fuzz.h"

void fuzz_console(Bytes bytes) {
    inquest_file file = {.name = "log", .bytes = bytes.data, .size = bytes.size};
    fuzz_render(&(inquest_request){.files = &file, .file_count = 1}, "json");
}
