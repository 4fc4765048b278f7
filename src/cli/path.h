/* Paths as text. Results are allocated. */
#ifndef CLI_PATH_H
#define CLI_PATH_H

#include <stdbool.h>

char *path_join(const char *folder, const char *name);

/* The folder that holds `path`: "." when it names none. */
char *path_parent(const char *path);

/* In any letter case. The extension includes its dot. */
bool path_has_extension(const char *path, const char *extension);

/* Whether a relative name cannot lead out of its folder, as far as its text shows. */
bool path_stays_inside(const char *name);

#endif
