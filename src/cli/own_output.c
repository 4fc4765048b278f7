/* How each of inquest's outputs is named and how it starts. */
#include "cli/own_output.h"

#include "cli/path.h"

#include <ctype.h>

typedef struct {
    const char *extension;
    const char *opening; /* in lower case, without white space or a byte-order mark */
} Signature;

/* Both must fit: an error page saved as run.json is a broken input, not a document. */
static const Signature SIGNATURES[] = {
    {".pdf", "%pdf-"},
    {".html", "<!doctypehtml"},
    {".svg", "<svg"},
    {".json", "{\"schema\":\"inquest.report/"},
    {".csv", "id,group,metric,stat,value,unit,n,"},
};

static bool starts_with(Contents contents, const char *opening) {
    for (size_t i = 0; i < contents.size && *opening; i++) {
        unsigned char byte = (unsigned char)contents.bytes[i];
        if (isgraph(byte) && tolower(byte) != *opening++) {
            return false;
        }
    }
    return *opening == '\0';
}

bool own_output_matches(const char *path, Contents contents) {
    for (size_t i = 0; i < sizeof SIGNATURES / sizeof *SIGNATURES; i++) {
        if (path_has_extension(path, SIGNATURES[i].extension) &&
            starts_with(contents, SIGNATURES[i].opening)) {
            return true;
        }
    }
    return false;
}
