/* Files saved with gzip. */
#ifndef INPUT_GZIP_H
#define INPUT_GZIP_H

#include "input/source_text.h"

bool gzip_is_compressed(Bytes bytes);

/* Failures and remarks go through `text`. A stream that was cut off gives what it holds. */
Bytes gzip_decompress(const SourceText *text, Bytes bytes);

#endif
