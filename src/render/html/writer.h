/* What the parts of the HTML renderer share. docs/outputs.md lists the classes and attributes. */
#ifndef RENDER_HTML_WRITER_H
#define RENDER_HTML_WRITER_H

#include "base/buffer.h"
#include "document/document.h"
#include "font/font.h"

typedef struct HtmlWriter {
    Buffer *out;
    const char *id_prefix;
    const Fonts *fonts;
} HtmlWriter;

/* A space and an attribute that names an element: `lead` ("#" or ""), the prefix and the id.
 * Writes nothing if the id is NULL. */
void html_write_reference(const HtmlWriter *html, const char *attribute, const char *lead,
                          const char *id);

/* `text` between two pieces of trusted markup. Writes nothing if the text is blank. */
void html_write_wrapped(Buffer *out, const char *open, const char *text, const char *close);

void html_write_inlines(const HtmlWriter *html, const Node *parent);
void html_write_block(const HtmlWriter *html, const Node *node);
void html_write_table(const HtmlWriter *html, const Node *table);
void html_write_figure(const HtmlWriter *html, const Node *figure);

void html_write_masthead(Buffer *out, const Document *document);

/* What a site's page has beyond a report's. Either may be NULL. */
typedef struct PageExtras {
    const char *style;
    const char *script; /* the name of a file beside the page */
} PageExtras;

/* A page up to its <main>, and the rest. */
void html_begin_page(Buffer *out, const Document *document, PageExtras extras);
void html_end_page(Buffer *out);

#endif
