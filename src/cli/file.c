/* Reads whole files, and tells files apart by device and inode. */
#define _XOPEN_SOURCE 700
#define _DEFAULT_SOURCE

#include "cli/file.h"

#include "cli/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <search.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    MIN_MAPPED_BYTES = 1 << 20,
    MIN_LARGE_BYTES = 4 << 20,
    MOST_LARGE_FILES = 256,
    FIRST_STREAM_BYTES = 1 << 16
};

/* The library's own limit on a file; reading stops past it, so an endless stream ends too. */
#define MAX_STREAM_BYTES ((size_t)1 << 30)

/* The large files that are mapped. The first few are enough to bound the memory. */
static Contents large_files[MOST_LARGE_FILES];

static void replace_large_file(const void *old, Contents contents) {
    for (size_t i = 0; i < MOST_LARGE_FILES; i++) {
        if (large_files[i].bytes == old) {
            large_files[i] = contents;
            return;
        }
    }
}

void file_return_pages(double share) {
#ifdef MADV_DONTNEED
    for (size_t i = 0; i < MOST_LARGE_FILES; i++) {
        if (large_files[i].bytes) {
            size_t size = (size_t)(share * (double)large_files[i].size);
            madvise((void *)large_files[i].bytes, size, MADV_DONTNEED);
        }
    }
#else
    (void)share;
#endif
}

static bool map_file(int descriptor, off_t size, Contents *contents) {
#ifdef __EMSCRIPTEN__
    /* There a mapping is a copy, made in one more step than a plain read. */
    size = 0;
#endif
    if (size < MIN_MAPPED_BYTES || (uintmax_t)size > SIZE_MAX) {
        return false;
    }
    void *bytes = mmap(NULL, (size_t)size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    *contents = (Contents){bytes, (size_t)size, true};
    if (bytes != MAP_FAILED && size >= MIN_LARGE_BYTES) {
        replace_large_file(NULL, *contents);
    }
    return bytes != MAP_FAILED;
}

static char *grow_or_free(char *bytes, size_t size) {
    char *grown = realloc(bytes, size);
    if (!grown) {
        free(bytes);
    }
    return grown;
}

/* Without the memory it fails like any read, so that the file is named and others may go on. */
static bool read_stream(int descriptor, size_t capacity, Contents *contents) {
    char *bytes = malloc(capacity);
    size_t size = 0;
    while (bytes && size <= MAX_STREAM_BYTES) {
        if (size == capacity) {
            capacity = capacity > MAX_STREAM_BYTES / 2 ? MAX_STREAM_BYTES + 1 : 2 * capacity;
            bytes = grow_or_free(bytes, capacity);
            continue;
        }
        ssize_t count = read(descriptor, bytes + size, capacity - size);
        if (count == 0) {
            break;
        }
        if (count < 0 && errno != EINTR && errno != EAGAIN) {
            free(bytes);
            return false;
        }
        size += count > 0 ? (size_t)count : 0;
    }
    *contents = (Contents){bytes, size, false};
    return bytes != NULL;
}

bool file_read_descriptor(int descriptor, Contents *contents) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) {
        return false;
    }
    if (!S_ISREG(status.st_mode) || lseek(descriptor, 0, SEEK_CUR) != 0) {
        return read_stream(descriptor, FIRST_STREAM_BYTES, contents);
    }
    bool is_too_large = (uintmax_t)status.st_size > MAX_STREAM_BYTES;
    size_t size = is_too_large ? MAX_STREAM_BYTES : (size_t)status.st_size;
    return map_file(descriptor, status.st_size, contents) ||
           read_stream(descriptor, size + 1, contents);
}

bool file_read(const char *path, Contents *contents) {
    int descriptor = open(path, O_RDONLY);
    if (descriptor < 0) {
        return false;
    }
    bool is_read = file_read_descriptor(descriptor, contents);
    int cause = errno;
    close(descriptor);
    errno = cause;
    return is_read;
}

void file_release(Contents contents) {
    if (contents.is_mapped) {
        replace_large_file(contents.bytes, (Contents){0});
        munmap((void *)contents.bytes, contents.size);
    } else {
        free((void *)contents.bytes);
    }
}

bool file_equals(const char *path, const void *bytes, size_t size) {
    Contents contents;
    if (!file_read(path, &contents)) {
        return false;
    }
    bool is_equal = contents.size == size && (!size || memcmp(contents.bytes, bytes, size) == 0);
    file_release(contents);
    return is_equal;
}

typedef struct {
    uintmax_t device;
    uintmax_t inode;
} FileId;

static int compare_ids(const void *left, const void *right) {
    return memcmp(left, right, sizeof(FileId));
}

bool file_set_has(const FileSet *set, const struct stat *file) {
    FileId id = {file->st_dev, file->st_ino};
    return tfind(&id, &set->root, compare_ids) != NULL;
}

bool file_set_add(FileSet *set, const struct stat *file) {
    if (file_set_has(set, file)) {
        return false;
    }
    FileId *id = memory_allocate(sizeof *id);
    *id = (FileId){file->st_dev, file->st_ino};
    if (!tsearch(id, &set->root, compare_ids)) {
        console_fail("out of memory");
    }
    return true;
}
