/* The files that the command line names, read into a request for the library. */
#ifndef CLI_INPUTS_H
#define CLI_INPUTS_H

#include "cli/arguments.h"
#include "cli/file.h"

enum {
    ROLE_COUNT = INQUEST_ROLE_WRITE_UP + 1
};

/* All zero is empty. */
typedef struct {
    inquest_file *files;
    size_t count;
    size_t repeat_count;      /* of what was found in a folder after it had been read */
    bool has_folder;          /* whether some data file was found in a folder */
    FileSet named;            /* the files that were named one by one */
    FileSet seen[ROLE_COUNT]; /* a file counts once in each role, however it is reached */
    FileSet left_out;
    bool has_read_stdin;
} Inputs;

/* Makes the search for data in folders pass over a file or a folder, if it exists. */
void inputs_leave_out(Inputs *inputs, const char *path);

/* Reads every operand, and protects each file from being replaced by an output. */
void inputs_read(Inputs *inputs, const Arguments *arguments);

bool inputs_was_named(const Inputs *inputs, const char *name);

/* Borrows from both arguments. */
inquest_request inputs_request(const Inputs *inputs, const Arguments *arguments);

#endif
