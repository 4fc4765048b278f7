/* The whole path, from one or two files to an output. A record separator parts the files, and the
 * input's size picks the task and the format. */
#include "../fuzz.h"

#include <string.h>

enum {
    RECORD_SEPARATOR = 0x1E
};

static const char *const FORMATS[] = {"html", "json", "md", "csv", "text", "audit", "pdf"};

static const inquest_role PAIRS[][2] = {{INQUEST_ROLE_INPUT, INQUEST_ROLE_INPUT},
                                        {INQUEST_ROLE_BASE, INQUEST_ROLE_CANDIDATE},
                                        {INQUEST_ROLE_REAL, INQUEST_ROLE_SIM},
                                        {INQUEST_ROLE_INPUT, INQUEST_ROLE_META}};

static const inquest_option OPTIONS[] = {
    {"slo", "ttft_ms <= 100 + input_tokens / 8"}, {"slo", "tpot_ms < 40"}, {"unit", "s"}};

static void split(inquest_file files[2], const unsigned char *separator) {
    size_t size = files[0].size;
    const inquest_role *roles = PAIRS[size % COUNT_OF(PAIRS)];
    files[0].size = (size_t)(separator - (const unsigned char *)files[0].bytes);
    files[0].role = roles[0];
    files[1] = (inquest_file){.name = "second",
                              .bytes = separator + 1,
                              .size = size - files[0].size - 1,
                              .role = roles[1]};
}

void fuzz_report(Bytes bytes) {
    inquest_file files[2] = {{.name = "first", .bytes = bytes.data, .size = bytes.size}};
    const unsigned char *separator =
        bytes.size > 0 ? memchr(bytes.data, RECORD_SEPARATOR, bytes.size) : NULL;
    if (separator) {
        split(files, separator);
    }
    inquest_request request = {.files = files,
                               .file_count = separator ? 2 : 1,
                               .options = OPTIONS,
                               .option_count = bytes.size % 3 == 0 ? COUNT_OF(OPTIONS) : 0};
    const char *format = FORMATS[bytes.size % COUNT_OF(FORMATS)];
    bool is_canary = files[0].role == INQUEST_ROLE_REAL && strcmp(format, "audit") == 0;
    fuzz_render(&request, is_canary ? "canary" : format);
}
