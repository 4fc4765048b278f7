/* Whole files in memory, and sets of files whatever their names. */
#ifndef CLI_FILE_H
#define CLI_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>

typedef struct {
    const char *bytes;
    size_t size;
    bool is_mapped;
} Contents;

/* Both return false with errno set. A large file is mapped, so that it is in memory only once. */
bool file_read(const char *path, Contents *contents);
bool file_read_descriptor(int descriptor, Contents *contents);

void file_release(Contents contents);

/* Lets the system have the pages of the large mapped files back. They are read again if needed. */
void file_return_pages(double share); /* of each, from its start */

/* Whether the file exists and holds just these bytes. */
bool file_equals(const char *path, const void *bytes, size_t size);

/* All zero is empty. Links to one file count as that file. */
typedef struct {
    void *root;
} FileSet;

/* Returns false if it was there already. */
bool file_set_add(FileSet *set, const struct stat *file);
bool file_set_has(const FileSet *set, const struct stat *file);

#endif
