/* A table's cells, shaped and measured, and the parts in which they fit the page. */
#ifndef RENDER_PDF_LAYOUT_GRID_H
#define RENDER_PDF_LAYOUT_GRID_H

#include "render/pdf/layout/columns.h"
#include "render/pdf/layout/galley.h"

typedef struct Grid {
    size_t row_count;
    size_t column_count;
    const Node **nodes; /* row by row, like the glyphs */
    Glyphs *glyphs;
    Column *columns;
    double size;       /* of its type */
    bool lifts_labels; /* each row's first cell has lines of its own, above the others */
} Grid;

/* The columns that are set together. */
typedef struct Part {
    Column *columns;
    size_t count;
    double width;
} Part;

/* In the setting's type, or smaller if that makes it fit. */
Grid grid_fitted(Galley *galley, Setting setting, const Node *table);

/* The first column, and as many from `next` on as fit. */
Part grid_part(Arena *arena, const Grid *grid, size_t next, double measure);

#endif
