/* The help texts, on standard output. The manual page and the completion are made from them. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/commands.h"

bool help_is_asked_by(const char *word);
bool help_version_is_asked_by(const char *word);

void help_print_overview(void);
void help_print_command(const Command *command);
void help_print_version(void);

/* Prints an indented term, and beside it a text wrapped from column `indent`. */
void help_print_entry(const char *term, const char *text, size_t indent);

#endif
