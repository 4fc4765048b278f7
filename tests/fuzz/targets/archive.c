/* Zip and tar archives, as far as the audit of what they hold. */
#include "../fuzz.h"

void fuzz_archive(Bytes bytes) {
    inquest_file file = {.name = "results.zip", .bytes = bytes.data, .size = bytes.size};
    fuzz_render(&(inquest_request){.files = &file, .file_count = 1}, "audit");
}
