/* Joins and splits paths. */
#define _XOPEN_SOURCE 700

#include "cli/path.h"

#include "cli/memory.h"

#include <libgen.h>
#include <string.h>
#include <strings.h>

char *path_join(const char *folder, const char *name) {
    size_t length = strlen(folder);
    bool has_slash = length > 0 && folder[length - 1] == '/';
    return memory_format("%s%s%s", folder, has_slash ? "" : "/", name);
}

char *path_parent(const char *path) {
    return memory_format("%s", dirname(memory_format("%s", path)));
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool path_stays_inside(const char *name) {
    return name[0] && name[0] != '/' && !strstr(memory_format("/%s/", name), "/../");
}
