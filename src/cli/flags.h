/* The table of options, from which both the parser and the help are driven. */
#ifndef CLI_FLAGS_H
#define CLI_FLAGS_H

#include "inquest.h"

/* The commands that take an option, as a set of bits. */
enum {
    FOR_REPORT = 1 << 0,
    FOR_CHECK = 1 << 1,
    FOR_COMPARE = 1 << 2,
    FOR_CALIBRATE = 1 << 3,
    FOR_SITE = 1 << 4,
    FOR_TEMPLATES = 1 << 5,
    FOR_HISTORY = 1 << 6
};

typedef enum {
    FLAG_OUTPUT,
    FLAG_FORMAT,
    FLAG_PATH,  /* one path, in the flag's role */
    FLAG_PATHS, /* all paths up to the next option, in the flag's role */
    FLAG_OPTION /* handed to the library */
} FlagKind;

typedef struct {
    const char *name;
    const char *value; /* the value's name in the help; NULL for a switch */
    const char *help;
    unsigned commands;
    FlagKind kind;
    char letter;           /* the short form, or 0 */
    inquest_role role;     /* FLAG_PATH and FLAG_PATHS */
    inquest_option option; /* what a switch stands for */
} Flag;

/* Ends with a row whose name is NULL. */
extern const Flag FLAGS[];

#endif
