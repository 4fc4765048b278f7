/* JSON with comments in it, or with the lines of a log round it. */
#ifndef INPUT_JSON_MEND_H
#define INPUT_JSON_MEND_H

#include "input/source_text.h"

/* Gives the text a copy of itself in which those are spaces, so that every place stays the same.
 * False if it has none, or if what is left is not the greater part. */
bool json_mend(SourceText *text);

#endif
