/* A drawing's shapes as SVG elements. */
#ifndef RENDER_SVG_SHAPES_H
#define RENDER_SVG_SHAPES_H

#include "base/buffer.h"
#include "chart/drawing.h"

/* Text takes its font's family and size from the parent element. With classes, each fill has "f"
 * and each stroke "s", followed by the ink: p, t, m, g, a tone's digit, or l and a tint's. */
void svg_write_shapes(Buffer *out, Arena *scratch, const Drawing *drawing, bool has_classes);

/* Each writes a space, then the attribute. */
void svg_write_length(Buffer *out, const char *name, double value);
void svg_write_colour(Buffer *out, const char *name, Ink ink);

#endif
