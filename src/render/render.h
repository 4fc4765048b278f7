/* The outputs. Each appends to `out` and takes scratch memory from that buffer's arena. */
#ifndef RENDER_RENDER_H
#define RENDER_RENDER_H

#include "analysis/analysis.h"
#include "base/buffer.h"
#include "document/document.h"

/* These walk the document. */
void html_render_page(Buffer *out, const Document *document, const inquest_view *view);
void html_render_fragment(Buffer *out, const Document *document, const inquest_view *view);
void html_render_style(Buffer *out, const Document *document); /* the CSS that both need */

/* A paragraph as one <span>, with its notes as a tooltip in place of marks. */
void html_render_phrase(Buffer *out, const Node *paragraph);

void markdown_render(Buffer *out, const Document *document);

/* The same without figures and appendices, to paste into a pull request. */
void markdown_render_comment(Buffer *out, const Document *document);
void summary_render(Buffer *out, const Document *document, const inquest_view *view);

/* These serialise the analysis. */
void json_render(Buffer *out, const Analysis *analysis);
void csv_render(Buffer *out, const Analysis *analysis);
void checks_render(Buffer *out, const Analysis *analysis);

#endif
