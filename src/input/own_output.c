/* How each of inquest's outputs is named and how it starts. */
#include "input/own_output.h"

#include "base/text.h"

#include <string.h>

enum {
    MOST_BYTES_SEARCHED = 64 * 1024
};

typedef struct Signature {
    const char *extension;
    const char *opening;     /* in lower case, without white space or a byte-order mark */
    const char *headings[2]; /* whole lines, for the outputs that open with the user's title */
} Signature;

/* Both must fit: an error page saved as run.json is a broken input, not a document. */
static const Signature SIGNATURES[] = {
    {".pdf", .opening = "%pdf-"},
    {".html", .opening = "<!doctypehtml"},
    {".svg", .opening = "<svg"},
    {".json", .opening = "{\"schema\":\"inquest.report/"},
    {".json", .opening = "{\"schema\":\"inquest.privacy/"},
    {".txt", .opening = "textthatgoesout,"},
    {".csv", .opening = "id,group,metric,stat,value,unit,n,"},
    {".js", .opening = "//addssearchandsortingtoasite'sindex"},
    {".md", .opening = "#", .headings = {"## Findings", "## Identity and limits"}},
    {".txt", .opening = "", .headings = {"Findings", "Identity and limits"}},
};

static bool starts_with(Bytes contents, const char *opening) {
    for (size_t i = 0; i < contents.size && *opening; i++) {
        bool is_visible = contents.data[i] > ' ' && contents.data[i] <= '~';
        if (is_visible && ascii_lower((char)contents.data[i]) != *opening++) {
            return false;
        }
    }
    return *opening == '\0';
}

static bool has_line(Bytes contents, const char *line) {
    size_t size = strlen(line);
    for (size_t at = 1; at + size < contents.size; at++) {
        unsigned char after = contents.data[at + size];
        if (contents.data[at - 1] == '\n' && (after == '\n' || after == '\r') &&
            memcmp(contents.data + at, line, size) == 0) {
            return true;
        }
    }
    return false;
}

static bool fits(const Signature *signature, Bytes contents) {
    for (size_t i = 0; i < COUNT_OF(signature->headings); i++) {
        if (signature->headings[i] && !has_line(contents, signature->headings[i])) {
            return false;
        }
    }
    return starts_with(contents, signature->opening);
}

bool own_output_matches(const char *name, Bytes contents) {
    contents.size = contents.size < MOST_BYTES_SEARCHED ? contents.size : MOST_BYTES_SEARCHED;
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < COUNT_OF(SIGNATURES); i++) {
        if (text_equal_any_case(extension, SIGNATURES[i].extension) &&
            fits(&SIGNATURES[i], contents)) {
            return true;
        }
    }
    return false;
}
