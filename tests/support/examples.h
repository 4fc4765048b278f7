/* Files of the checkout, for tests that run from its root. */
#ifndef INQUEST_TESTS_EXAMPLES_H
#define INQUEST_TESTS_EXAMPLES_H

#include "model/options.h"

/* Appends the files that match a glob pattern, and returns how many did. */
size_t examples_add(Arena *arena, FileList *files, const char *pattern, inquest_role role);

/* Every example that holds measurements. */
FileList examples_inputs(Arena *arena);

typedef LIST(inquest_request) RequestList;

/* A request of each kind: an investigation with notes, harness results, a comparison with
 * objectives, and a calibration. */
RequestList examples_requests(Arena *arena);

#endif
