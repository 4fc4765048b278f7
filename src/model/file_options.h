/* The options that say how to read a table. Each value is for every input or, after "FILE:" or
 * "FOLDER/:", for that file or the files in that folder. */
#ifndef MODEL_FILE_OPTIONS_H
#define MODEL_FILE_OPTIONS_H

#include "model/options.h"

typedef struct FileOptions {
    TextList units;
    TextList columns;
    TextList group_by;
} FileOptions;

/* Moves the values that name a file out of the general lists, once the files have their names. */
void file_options_settle(Arena *arena, Options *options);

/* All that holds for a file, named as reports show it. Its own value for a column or a field
 * replaces its folder's, and that the general one. */
FileOptions file_options_of(Arena *arena, const Options *options, const char *name);

/* The recorded options, restated for a request that has only some of the files, under their names
 * as first given. */
OptionList file_options_restated(Arena *arena, const Options *options, const FileList *files);

#endif
