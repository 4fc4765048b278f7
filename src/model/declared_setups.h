/* The "setup" option: NAME=PATH, where the path is a file, a folder or a pattern. */
#ifndef MODEL_DECLARED_SETUPS_H
#define MODEL_DECLARED_SETUPS_H

#include "model/options.h"

/* Finds the files of each, once they have their names, and fails if there is none. Where two take a
 * file, the later one has it. */
void declared_setups_settle(Arena *arena, Options *options);

/* For a file as reports name it. NULL when it is given no set-up. */
const char *declared_setup_of(const Options *options, const char *name);

#endif
