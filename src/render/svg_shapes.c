/* A drawing's shapes as SVG elements. Neighbours of one style share a group, or a single path. */
#include "render/svg_shapes.h"

#include "base/number.h"
#include "render/xml.h"

#include <math.h>

void svg_write_length(Buffer *out, const char *name, double value) {
    buffer_format(out, " %s=\"", name);
    number_write_short(out, value, 1);
    buffer_add_char(out, '"');
}

void svg_write_colour(Buffer *out, const char *name, Ink ink) {
    if (ink == INK_NONE) {
        buffer_format(out, " %s=\"none\"", name);
    } else {
        buffer_format(out, " %s=\"#%06x\"", name, (unsigned)ink_rgb(ink));
    }
}

static void write_class(Buffer *out, char role, Ink ink) {
    static const char LETTERS[] = {
        [INK_PAPER] = 'p', [INK_TEXT] = 't', [INK_MUTED] = 'm', [INK_GRID] = 'g'};
    if (ink >= INK_TINT) {
        buffer_format(out, "%cl%d", role, (int)(ink - INK_TINT));
    } else if (ink >= INK_TONE) {
        buffer_format(out, "%c%d", role, (int)(ink - INK_TONE));
    } else if (ink != INK_NONE) {
        buffer_format(out, "%c%c", role, LETTERS[ink]);
    }
}

static void write_classes(Buffer *out, const Shape *shape) {
    buffer_add_text(out, " class=\"");
    write_class(out, 'f', shape->fill);
    buffer_add_text(out, shape->fill != INK_NONE && shape->stroke != INK_NONE ? " " : "");
    write_class(out, 's', shape->stroke);
    buffer_add_char(out, '"');
}

static void write_stroke(Buffer *out, const Shape *shape) {
    svg_write_colour(out, "stroke", shape->stroke);
    if (round(shape->stroke_width * 10) != 10) {
        svg_write_length(out, "stroke-width", shape->stroke_width);
    }
    if (shape->dash[0] > 0) {
        buffer_add_text(out, " stroke-dasharray=\"");
        number_write_short(out, shape->dash[0], 1);
        buffer_add_char(out, ' ');
        number_write_short(out, shape->dash[1], 1);
        buffer_add_char(out, '"');
    }
}

static bool is_plain_line(const Shape *shape) {
    return shape->kind == SHAPE_PATH && shape->fill == INK_NONE && !shape->datum;
}

static void write_style(Buffer *out, const Shape *shape, bool has_classes) {
    static const char *const ANCHORS[] = {[ANCHOR_MIDDLE] = "middle", [ANCHOR_END] = "end"};
    bool is_painted = shape->fill != INK_NONE || shape->stroke != INK_NONE;
    if (has_classes && is_painted) {
        write_classes(out, shape);
    }
    svg_write_colour(out, "fill", shape->fill);
    if (shape->stroke != INK_NONE) {
        write_stroke(out, shape);
    }
    xml_write_attribute(out, "text-anchor", ANCHORS[shape->anchor]);
    xml_write_attribute(out, "font-weight", shape->face == FONT_BOLD ? "bold" : NULL);
    xml_write_attribute(out, "font-style", shape->face == FONT_ITALIC ? "italic" : NULL);
    xml_write_attribute(out, "pointer-events", is_painted ? NULL : "all");
}

static bool have_one_style(const Shape *a, const Shape *b) {
    return a->fill == b->fill && a->stroke == b->stroke && a->stroke_width == b->stroke_width &&
           a->dash[0] == b->dash[0] && a->dash[1] == b->dash[1] && a->anchor == b->anchor &&
           a->face == b->face && is_plain_line(a) == is_plain_line(b);
}

static Point in_tenths(Point point) {
    return (Point){round(point.x * 10), round(point.y * 10)};
}

static void write_command(Buffer *out, char command, double tenths) {
    buffer_add_char(out, command);
    number_write_short(out, tenths / 10, 1);
}

/* Steps are between rounded points, so that rounding does not add up along the path. */
static void write_path_data(Buffer *out, const Shape *path) {
    Point pen = in_tenths(path->points[0]);
    write_command(out, 'M', pen.x);
    write_command(out, ' ', pen.y);
    for (size_t i = 1; i < path->point_count; i++) {
        Point next = in_tenths(path->points[i]);
        if (next.x != pen.x && next.y != pen.y) {
            write_command(out, 'l', next.x - pen.x);
            write_command(out, ' ', next.y - pen.y);
        } else if (next.x != pen.x) {
            write_command(out, 'h', next.x - pen.x);
        } else if (next.y != pen.y) {
            write_command(out, 'v', next.y - pen.y);
        }
        pen = next;
    }
    buffer_add_text(out, path->is_closed ? "z" : "");
}

static void write_paths(Buffer *out, const Shape *paths, size_t count) {
    buffer_add_text(out, " d=\"");
    for (size_t i = 0; i < count; i++) {
        write_path_data(out, &paths[i]);
    }
    buffer_add_char(out, '"');
}

static void write_geometry(Buffer *out, const Shape *shape) {
    if (shape->kind == SHAPE_PATH) {
        write_paths(out, shape, 1);
        return;
    }
    bool is_circle = shape->kind == SHAPE_CIRCLE;
    svg_write_length(out, is_circle ? "cx" : "x", shape->at.x);
    svg_write_length(out, is_circle ? "cy" : "y", shape->at.y);
    if (is_circle) {
        svg_write_length(out, "r", shape->radius);
    } else if (shape->kind == SHAPE_RECTANGLE) {
        Point from = in_tenths(shape->at);
        Point to = in_tenths((Point){shape->at.x + shape->width, shape->at.y + shape->height});
        svg_write_length(out, "width", (to.x - from.x) / 10);
        svg_write_length(out, "height", (to.y - from.y) / 10);
    }
}

static void write_element(Buffer *out, const Shape *shape, const char *style) {
    static const char *const NAMES[] = {[SHAPE_RECTANGLE] = "rect",
                                        [SHAPE_CIRCLE] = "circle",
                                        [SHAPE_PATH] = "path",
                                        [SHAPE_TEXT] = "text"};
    const char *tip = shape->datum ? shape->datum->tip : NULL;
    buffer_format(out, "<%s%s", NAMES[shape->kind], style);
    write_geometry(out, shape);
    xml_write_attribute(out, "data-value", shape->datum ? shape->datum->value_id : NULL);
    if (shape->kind == SHAPE_TEXT) {
        buffer_add_char(out, '>');
        xml_write_text(out, shape->text);
        buffer_add_text(out, "</text>");
    } else if (tip) {
        buffer_add_text(out, "><title>");
        xml_write_text(out, tip);
        buffer_format(out, "</title></%s>", NAMES[shape->kind]);
    } else {
        buffer_add_text(out, "/>");
    }
}

static void write_run(Buffer *out, const Shape *shapes, size_t count, const char *style) {
    if (is_plain_line(shapes)) {
        /* Hatching and whiskers must not hide the tip of the mark below them. */
        buffer_format(out, "<path%s pointer-events=\"none\"", style);
        write_paths(out, shapes, count);
        buffer_add_text(out, "/>");
    } else if (count == 1) {
        write_element(out, shapes, style);
    } else {
        buffer_format(out, "<g%s>", style);
        for (size_t i = 0; i < count; i++) {
            write_element(out, &shapes[i], "");
        }
        buffer_add_text(out, "</g>");
    }
}

void svg_write_shapes(Buffer *out, Arena *scratch, const Drawing *drawing, bool has_classes) {
    const Shape *shapes = drawing->shapes.items;
    Buffer style = buffer_new(scratch);
    for (size_t first = 0, end = 0; first < drawing->shapes.count; first = end) {
        while (end < drawing->shapes.count && have_one_style(&shapes[first], &shapes[end])) {
            end++;
        }
        buffer_truncate(&style, 0);
        write_style(&style, &shapes[first], has_classes);
        write_run(out, &shapes[first], end - first, buffer_text(&style));
    }
}
