/* Work that is the same for every format, round its reader. */
#ifndef FORMATS_PASSES_H
#define FORMATS_PASSES_H

#include "formats/format.h"

/* After each reader, in this order. */

/* Quotes the caveat texts that the reader left, wherever someone added them. */
void strays_quote(Reader *reader);

/* Caveats for what cannot be true: times out of order, a success that has an error. */
void sanity_check(Reader *reader);

/* Fills source->unread and source->private_fields. */
void survey_fields(Reader *reader);

/* The latter alone. */
void survey_withheld(Reader *reader);

/* After all inputs. */

/* Links each summary to the file of records that it sums up. */
void pairing_link(Model *model);

/* Reads the sidecar that is reader->source, and adds what it declares to the other sources. */
void sidecar_read(Reader *reader);

/* ---- Companions: files that lie beside results and are none themselves ---- */

/* What a file that no harness's reader took would be, were there runs beside it. */
SourceUse companion_use(const Reader *reader);

/* The sources with runs, by their folders. */
typedef struct Neighbours {
    Map beside; /* SourceLists */
    Map below;
} Neighbours;

Neighbours neighbours_find(Arena *arena, const Model *model);

/* Reads reader->source for the runs that it belongs to. False if there are none. */
bool companion_read(Reader *reader, const Neighbours *neighbours);

/* Whether the name is that of a log, a read-me or the like. */
bool companion_is_no_result(Arena *arena, const char *name);

#endif
