/* The commands. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/arguments.h"

struct Command {
    const char *name;
    const char *usage;
    const char *summary;
    const char *description;
    unsigned bit; /* its FOR_ constant; 0 when it takes no option */
    Status (*run)(Arguments *arguments);
};

/* Ends with a row whose name is NULL. */
extern const Command COMMANDS[];

Status command_report(Arguments *arguments);
Status command_check(Arguments *arguments);
Status command_compare(Arguments *arguments);
Status command_history(Arguments *arguments);
Status command_calibrate(Arguments *arguments);
Status command_verify(Arguments *arguments);
Status command_site(Arguments *arguments);
Status command_formats(Arguments *arguments);
Status command_templates(Arguments *arguments);

#endif
