/* The style sheet: the built-in one, and a publisher's laid over it. */
#include "render/render.h"

#include "base/embedded.h"
#include "base/text.h"

#include <string.h>

static const char *built_in(const char *name) {
    return (const char *)embedded_find(name).data;
}

/* "<\/" means the same in CSS, and cannot end the style element. */
static void write_contained(Buffer *out, const char *style) {
    for (const char *end = strstr(style, "</"); end; end = strstr(style, "</")) {
        buffer_add(out, style, (size_t)(end - style));
        buffer_add_text(out, "<\\/");
        style = end + strlen("</");
    }
    buffer_add_text(out, style);
}

/* The guard's important rules outrank all that follow, because theirs is the earliest layer that
 * has any; and a layer without a name cannot be opened again. */
void html_render_style(Buffer *out, const Document *document) {
    const char *standard = built_in("templates/style.css");
    if (!document->style || text_equal(document->style, standard)) {
        buffer_add_text(out, standard);
        return;
    }
    buffer_format(out, "@layer {\n%s}\n", standard);
    buffer_format(out, "@layer {\n%s}\n", built_in("templates/fixed/guard.css"));
    write_contained(out, document->style);
    buffer_add_char(out, '\n');
}
