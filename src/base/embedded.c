/* Looks up the files built into the program. */
#include "base/embedded.h"

#include <string.h>

#include "base/embedded_files.h"

Bytes embedded_find(const char *name) {
    for (size_t i = 0; i < embedded_file_count; i++) {
        if (strcmp(embedded_files[i].name, name) == 0) {
            return embedded_files[i].bytes;
        }
    }
    return (Bytes){NULL, 0};
}

size_t embedded_count(void) {
    return embedded_file_count;
}

const char *embedded_name(size_t index) {
    return embedded_files[index].name;
}
