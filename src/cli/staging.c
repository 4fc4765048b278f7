/* Keeps the list of pending changes, which a signal handler must be able to walk at any time. */
#define _DEFAULT_SOURCE

#include "cli/staging.h"

#include "cli/memory.h"
#include "cli/path.h"
#include "cli/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FILE_MODE = 0666,
    FOLDER_MODE = 0777
};

typedef enum {
    CHANGE_WRITE,
    CHANGE_MAKE_FOLDER,
    CHANGE_REMOVE
} ChangeKind;

typedef struct Change {
    ChangeKind kind;
    const char *path;
    const char *temporary; /* CHANGE_WRITE */
    const char *root;      /* CHANGE_REMOVE */
    struct Change *earlier;
} Change;

static Change *volatile latest;

/* Holds the signals. The caller makes the change and then calls `record`. */
static Change *begin(Change change) {
    Change *copy = memory_allocate(sizeof *copy);
    *copy = change;
    signals_hold();
    return copy;
}

static void record(Change *change, bool is_made) {
    int cause = errno;
    if (is_made) {
        change->earlier = latest;
        latest = change;
    }
    signals_release();
    errno = cause;
}

int staging_create(const char *path) {
    static unsigned serial;
    int descriptor;
    do {
        char *name = memory_format(".inquest-%ld-%u.tmp", (long)getpid(), serial++);
        Change *change =
            begin((Change){CHANGE_WRITE, path, .temporary = path_join(path_parent(path), name)});
        descriptor = open(change->temporary, O_WRONLY | O_CREAT | O_EXCL, FILE_MODE);
        record(change, descriptor >= 0);
    } while (descriptor < 0 && errno == EEXIST);
    return descriptor;
}

void staging_make_folder(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0) {
        if (!S_ISDIR(status.st_mode)) {
            console_fail("%s: expected a folder, found a file", path);
        }
        return;
    }
    const char *parent = path_parent(path);
    if (strcmp(parent, path) != 0) {
        staging_make_folder(parent);
    }
    Change *change = begin((Change){CHANGE_MAKE_FOLDER, .path = path});
    bool is_made = mkdir(path, FOLDER_MODE) == 0;
    record(change, is_made);
    if (!is_made && errno != EEXIST) {
        console_fail_on(path, "make the folder");
    }
}

static bool is_still_at(int descriptor, const char *path) {
    struct stat held;
    struct stat named;
    return fstat(descriptor, &held) == 0 && stat(path, &named) == 0 && held.st_ino == named.st_ino;
}

/* The lock is on the folder itself, so it leaves no file behind and ends with the process. Where a
 * file system has no locks, the work goes on without one. */
void staging_claim_folder(const char *path) {
    for (;;) {
        staging_make_folder(path);
        int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (descriptor < 0) {
            return;
        }
        if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
            console_note("%s: another run is writing this site; waiting for it", path);
            flock(descriptor, LOCK_EX);
        }
        /* A run that failed has removed the folder that it made. */
        if (is_still_at(descriptor, path)) {
            return;
        }
        close(descriptor);
    }
}

void staging_remove(const char *path, const char *root) {
    record(begin((Change){CHANGE_REMOVE, path, .root = root}), true);
}

static void remove_with_empty_folders(const char *path, const char *root) {
    if (unlink(path) != 0) {
        return;
    }
    const char *folder = path_parent(path);
    while (strlen(folder) > strlen(root) && rmdir(folder) == 0) {
        folder = path_parent(folder);
    }
}

void staging_commit(void) {
    signals_hold();
    for (; latest; latest = latest->earlier) {
        if (latest->kind == CHANGE_WRITE && rename(latest->temporary, latest->path) != 0) {
            console_fail_on(latest->path, "write");
        }
        if (latest->kind == CHANGE_REMOVE) {
            remove_with_empty_folders(latest->path, latest->root);
        }
    }
    signals_release();
}

void staging_discard(void) {
    for (; latest; latest = latest->earlier) {
        if (latest->kind == CHANGE_WRITE) {
            unlink(latest->temporary);
        } else if (latest->kind == CHANGE_MAKE_FOLDER) {
            rmdir(latest->path);
        }
    }
}
