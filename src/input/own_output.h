/* Tells inquest's earlier outputs from the inputs among which they lie. */
#ifndef INPUT_OWN_OUTPUT_H
#define INPUT_OWN_OUTPUT_H

#include "base/bytes.h"

#include <stdbool.h>

/* Looks at the name's extension, and at no more than the first 64 KiB. */
bool own_output_matches(const char *name, Bytes contents);

#endif
