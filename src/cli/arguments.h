/* A parsed command line. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli/console.h"
#include "inquest.h"

typedef struct Command Command;

typedef struct {
    const char *path;
    inquest_role role;
} Operand;

typedef struct {
    const Command *command;
    Operand *operands;
    size_t operand_count;
    const char **outputs;
    size_t output_count;
    inquest_option *options;
    size_t option_count;
    const char *format; /* NULL when not given */
    bool wants_help;
    bool wants_version;
} Arguments;

/* `words` are those after the command's name, and end with NULL. */
Arguments arguments_parse(const Command *command, char **words);

size_t arguments_count_role(const Arguments *arguments, inquest_role role);

bool arguments_has_option(const Arguments *arguments, const char *name);

void arguments_add_option(Arguments *arguments, inquest_option option);

/* Fails with the problem and the command's usage. */
_Noreturn void arguments_fail(const Arguments *arguments, const char *problem);

#endif
