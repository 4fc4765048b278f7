/* Lays out the help from the tables of commands and flags. */
#include "cli/help.h"

#include "cli/flags.h"
#include "cli/memory.h"

#include <stdio.h>
#include <string.h>

enum {
    LINE_WIDTH = 79,
    MARGIN = 2,
    COMMAND_INDENT = 14,
    OPTION_INDENT = 26
};

bool help_is_asked_by(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

bool help_version_is_asked_by(const char *word) {
    return strcmp(word, "--version") == 0 || strcmp(word, "-V") == 0;
}

/* The cursor is at column `indent` already. */
static void print_wrapped(const char *text, size_t indent) {
    size_t column = indent;
    while (*text) {
        size_t length = strcspn(text, " ");
        if (column > indent && column + 1 + length > LINE_WIDTH) {
            printf("\n%*s", (int)indent, "");
            column = indent;
        }
        column += (size_t)printf("%s%.*s", column > indent ? " " : "", (int)length, text);
        text += length + strspn(text + length, " ");
    }
    putchar('\n');
}

void help_print_entry(const char *term, const char *text, size_t indent) {
    printf("%*s%-*s", MARGIN, "", (int)indent - MARGIN, term);
    if (MARGIN + strlen(term) >= indent) {
        printf("\n%*s", (int)indent, "");
    }
    print_wrapped(text, indent);
}

void help_print_overview(void) {
    puts("Usage: inquest COMMAND [OPTION]... [FILE]...\n\n"
         "Audited reports from the files that LLM-serving benchmarks leave behind.\n\n"
         "Commands:");
    for (const Command *command = COMMANDS; command->name; command++) {
        help_print_entry(command->name, command->summary, COMMAND_INDENT);
    }
    puts("\nExamples:\n"
         "  inquest report result.json\n"
         "  inquest report runs/ -o report.html -o report.pdf\n"
         "  inquest compare --base before/ --candidate after/ -o change.md\n\n"
         "Exit status: 0 done; 1 a contradiction or a failed gate; 2 bad usage or input.\n"
         "See 'inquest COMMAND --help' for a command's options.");
}

static void print_flag(const Flag *flag) {
    const char *short_form = flag->letter ? memory_format("-%c, ", flag->letter) : "";
    const char *value = flag->value ? flag->value : "";
    help_print_entry(memory_format("%s--%s %s", short_form, flag->name, value), flag->help,
                     OPTION_INDENT);
}

void help_print_command(const Command *command) {
    printf("Usage: inquest %s\n\n", command->usage);
    print_wrapped(command->description, 0);
    puts("\nOptions:");
    for (const Flag *flag = FLAGS; flag->name; flag++) {
        if (flag->commands & command->bit) {
            print_flag(flag);
        }
    }
    help_print_entry("-h, --help", "Show this help.", OPTION_INDENT);
    help_print_entry("-V, --version", "Show the version.", OPTION_INDENT);
}

void help_print_version(void) {
    printf("inquest %s\n", inquest_version());
}
