/* How each of inquest's outputs starts. */
#include "cli/own_output.h"

#include <ctype.h>

/* Without white space, and in lower case. */
static const char *const OPENINGS[] = {
    "%pdf-",
    "<!doctypehtml",
    "<svg",
    "{\"schema\":\"inquest.report/",
};

static bool starts_with(Contents contents, const char *opening) {
    for (size_t i = 0; i < contents.size && *opening; i++) {
        unsigned char byte = (unsigned char)contents.bytes[i];
        if (!isspace(byte) && tolower(byte) != *opening++) {
            return false;
        }
    }
    return *opening == '\0';
}

bool own_output_matches(Contents contents) {
    for (size_t i = 0; i < sizeof OPENINGS / sizeof *OPENINGS; i++) {
        if (starts_with(contents, OPENINGS[i])) {
            return true;
        }
    }
    return false;
}
