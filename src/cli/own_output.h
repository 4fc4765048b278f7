/* Recognises documents, so that a report written into a folder is not its next input. */
#ifndef CLI_OWN_OUTPUT_H
#define CLI_OWN_OUTPUT_H

#include "cli/file.h"

/* Whether the file is named and starts as one of inquest's outputs. */
bool own_output_matches(const char *path, Contents contents);

#endif
