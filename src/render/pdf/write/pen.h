/* The operators of a page's content stream. Unlike the layout's, a pen's y grows upwards. */
#ifndef RENDER_PDF_WRITE_PEN_H
#define RENDER_PDF_WRITE_PEN_H

#include "base/buffer.h"
#include "render/pdf/layout/galley.h"

#define FONT_RESOURCE_FORMAT "F%zu"

/* It remembers its state, so as not to repeat it. */
typedef struct Pen {
    Buffer out;
    const Typeface *typeface; /* NULL when unknown */
    double font_size;
    uint32_t fill;
    bool knows_fill;
} Pen;

void pen_write(Pen *pen, const double *operands, size_t count, const char *operation);

/* PEN_WRITE(pen, "re", x, y, width, height) */
#define PEN_WRITE(pen, operation, ...)                                                             \
    pen_write((pen), (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__})),     \
              (operation))

void pen_set_fill(Pen *pen, uint32_t colour);
void pen_set_stroke(Pen *pen, uint32_t colour);

/* Call it when the state has been restored, or a page begins. */
void pen_forget(Pen *pen);

/* Glyphs of any styles, from a point on their baseline. */
void pen_show(Pen *pen, const Glyph *glyphs, size_t count, Point start);

/* With its top left corner at `corner`. */
void pen_draw_chart(Pen *pen, const Chart *chart, Point corner, double scale);

#endif
