/* The short summary for a terminal. */
#ifndef RENDER_SUMMARY_PARTS_H
#define RENDER_SUMMARY_PARTS_H

#include "base/buffer.h"
#include "base/map.h"
#include "document/document.h"

typedef struct Screen {
    Buffer *out;
    size_t width; /* in characters; SIZE_MAX leaves lines whole, so that they can be searched */
    Map marked;   /* the ids of the notes that have been marked */
} Screen;

/* The inline nodes below, with their marks, fit for a terminal. */
const char *screen_text(Screen *screen, const Node *parent);

/* Wraps the text after `lead`, which further lines are indented by. */
void screen_write(const Screen *screen, const char *lead, const char *text);

/* As a grid, without the last columns if they do not fit. */
void screen_write_table(Screen *screen, const Node *table);

#endif
