/* All the caveats of a report, each once, with one note for those that say the same. */
#ifndef MODEL_CAVEAT_BOOK_H
#define MODEL_CAVEAT_BOOK_H

#include "base/map.h"
#include "model/caveat.h"

typedef struct CaveatBook {
    Arena *arena;
    LIST(Caveat *) all;
    Map by_place; /* by source, pointer, metrics and text */
    Map notes;    /* by author and text */
} CaveatBook;

/* No value carries it until one is bound to it. Asked for twice with the same source, pointer and
 * text, it is the same one. */
const Caveat *caveat_book_add(CaveatBook *book, const Source *source, Caveat caveat);

/* One of another book, to stand only beside the numbers that are given it. */
const Caveat *caveat_book_copy(CaveatBook *book, const Source *source, const Caveat *other);

/* Keeps the first `count`. */
void caveat_book_truncate(CaveatBook *book, size_t count);

/* A book that starts with the same caveats, and adds none to the original. */
CaveatBook caveat_book_continued(const CaveatBook *book);

#endif
