/* Changes to the file system that happen together at the end, or not at all. */
#ifndef CLI_STAGING_H
#define CLI_STAGING_H

/* Opens a temporary file that will become `path`. Returns its descriptor, or -1 with errno set. */
int staging_create(const char *path);

/* Makes a folder and its parents; those that were missing go again if the work is discarded. */
void staging_make_folder(const char *path);

/* Makes the folder, and waits until no other process has claimed it. */
void staging_claim_folder(const char *path);

/* Removes a file at the commit, and then its folder if that is empty and is not `root`. */
void staging_remove(const char *path, const char *root);

void staging_commit(void);

/* Async-signal-safe. */
void staging_discard(void);

#endif
