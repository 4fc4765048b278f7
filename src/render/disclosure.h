/* The list of what text goes out with a report, and what is withheld. */
#ifndef RENDER_DISCLOSURE_H
#define RENDER_DISCLOSURE_H

#include "base/buffer.h"
#include "input/private.h"

typedef enum Carriage {
    CARRIED_NOT,
    CARRIED_WHOLE,
    CARRIED_CLEANED
} Carriage;

typedef struct DisclosedFile {
    const char *name;
    const char *role;
    Carriage carriage; /* by the PDF */
} DisclosedFile;

/* One place, over all the files that have it. */
typedef struct DisclosedPlace {
    TextUse use;
    const char *first_file;
    size_t file_count;
} DisclosedPlace;

typedef struct Disclosure {
    LIST(DisclosedFile) files;
    LIST(DisclosedPlace *) places;
    bool attaches_originals;
} Disclosure;

void disclosure_write_text(Buffer *out, const Disclosure *disclosure);
void disclosure_write_json(Buffer *out, const Disclosure *disclosure);

#endif
