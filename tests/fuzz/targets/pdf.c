/* Reading a PDF back and verifying it. */
#include "../fuzz.h"

#include <string.h>

void fuzz_pdf(Bytes bytes) {
    const inquest_file file = {.name = "report.pdf", .bytes = bytes.data, .size = bytes.size};
    inquest_request request = {.files = &file, .file_count = 1};
    inquest_error error;
    inquest_verification *verification = inquest_verify(&request, &error);
    if (!verification) {
        fuzz_require_refusal(&error);
        return;
    }
    const char *text = inquest_verification_text(verification);
    fuzz_require_utf8(text, strlen(text));
    inquest_verification_free(verification);
}
