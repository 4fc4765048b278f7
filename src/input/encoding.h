/* From a file's bytes to UTF-8. */
#ifndef INPUT_ENCODING_H
#define INPUT_ENCODING_H

#include "input/source_text.h"

/* Points `text` at valid UTF-8 without a byte-order mark: at the bytes themselves, where they are
 * that already. Fails on data that is not text. */
void encoding_decode(SourceText *text, Bytes bytes);

#endif
