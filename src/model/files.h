/* A request's files: the names that reports give them, and the task that their roles ask for. */
#ifndef MODEL_FILES_H
#define MODEL_FILES_H

#include "model/options.h"

/* Data files lose the folders that they all share; the others keep only their base name. The list
 * is in the order of the roles, and within one as given. */
FileList files_named_for_reports(Arena *arena, const inquest_request *request,
                                 const char **shared_folders);

/* Fails on roles that do not go together. */
Task files_task(Arena *arena, const FileList *files);

/* The name of the write-up as it was given, or NULL. */
const char *files_write_up_path(Arena *arena, const inquest_request *request);

#endif
