/* Which lines of console text go out: results, the headings above them, and commands' options.
 * A log may hold anything, so all else is withheld. The tools' readers see only what is left. */
#ifndef FORMATS_CONSOLE_CLEAN_H
#define FORMATS_CONSOLE_CLEAN_H

#include "formats/console/block.h"
#include "input/private/screen.h"

typedef struct Findings {
    const Transcript *text;
    const Block *blocks;
    size_t block_count;
    const char *commands; /* what any tool's or server's command line holds, with "|" between */
    const Tool *typed;    /* whose tables people made, so that a column may hold anything */
} Findings;

TextList lines_clean(Screen *screen, Findings findings);

#endif
