/* Picks the command and runs it. */
#define _XOPEN_SOURCE 700

#include "cli/commands.h"
#include "cli/help.h"
#include "cli/output.h"

#include <string.h>
#include <unistd.h>

static const Command *find_command(const char *name) {
    for (const Command *command = COMMANDS; command->name; command++) {
        if (strcmp(command->name, name) == 0) {
            return command;
        }
    }
    if (access(name, F_OK) == 0) {
        console_fail("a command must come first; try 'inquest report %s'", name);
    }
    console_fail("there is no command '%s'; 'inquest --help' lists them", name);
}

static Status run_command(const Command *command, char **words) {
    Arguments arguments = arguments_parse(command, words);
    if (arguments.wants_help) {
        help_print_command(command);
    } else if (arguments.wants_version) {
        help_print_version();
    } else {
        return command->run(&arguments);
    }
    return STATUS_DONE;
}

static Status run(char **words) {
    if (!words[0]) {
        console_fail("a command is needed, as in 'inquest report FILE'\nSee 'inquest --help'.");
    }
    bool is_help = strcmp(words[0], "help") == 0;
    if (is_help && words[1] && words[1][0] != '-') {
        help_print_command(find_command(words[1]));
    } else if (is_help || help_is_asked_by(words[0])) {
        help_print_overview();
    } else if (help_version_is_asked_by(words[0])) {
        help_print_version();
    } else {
        return run_command(find_command(words[0]), words + 1);
    }
    return STATUS_DONE;
}

int main(int argc, char **argv) {
    output_start();
    Status status = run(argc > 0 ? argv + 1 : argv);
    output_commit();
    return (int)status;
}
