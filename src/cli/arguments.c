/* Parses the words after a command's name. */
#include "cli/arguments.h"

#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/help.h"
#include "cli/memory.h"

#include <glob.h>
#include <string.h>

enum {
    LIKE_PREFIX_LENGTH = 3
};

typedef struct {
    Arguments arguments;
    char **words;
    inquest_role role; /* of the next bare path */
} Parser;

void arguments_fail(const Arguments *arguments, const char *problem) {
    const Command *command = arguments->command;
    console_fail("%s\nUsage: inquest %s\nSee 'inquest %s --help'.", problem, command->usage,
                 command->name);
}

void arguments_add_option(Arguments *arguments, inquest_option option) {
    arguments->options = memory_grow(arguments->options, arguments->option_count, sizeof option);
    arguments->options[arguments->option_count++] = option;
}

static void add_operand(Arguments *arguments, const char *path, inquest_role role) {
    arguments->operands =
        memory_grow(arguments->operands, arguments->operand_count, sizeof(Operand));
    arguments->operands[arguments->operand_count++] = (Operand){path, role};
}

static void add_output(Arguments *arguments, const char *path) {
    arguments->outputs = memory_grow(arguments->outputs, arguments->output_count, sizeof path);
    arguments->outputs[arguments->output_count++] = path;
}

static bool is_option(const char *word) {
    return word[0] == '-' && word[1] != '\0';
}

static bool spells(const char *spelling, const Flag *flag) {
    return spelling[1] == '-' ? strcmp(spelling + 2, flag->name) == 0 : spelling[1] == flag->letter;
}

static const char *advice_for(const Command *command, const char *spelling) {
    const char *name = spelling + strspn(spelling, "-");
    const char *advice = "";
    for (const Flag *flag = FLAGS; flag->name; flag++) {
        if (spells(spelling, flag)) {
            return memory_format(" for '%s'", command->name);
        }
        if (!*advice && (flag->commands & command->bit) &&
            strncmp(name, flag->name, LIKE_PREFIX_LENGTH) == 0) {
            advice = memory_format("; did you mean --%s?", flag->name);
        }
    }
    return advice;
}

static const Flag *find_flag(const Arguments *arguments, const char *spelling) {
    for (const Flag *flag = FLAGS; flag->name; flag++) {
        if ((flag->commands & arguments->command->bit) && spells(spelling, flag)) {
            return flag;
        }
    }
    const char *advice = advice_for(arguments->command, spelling);
    arguments_fail(arguments, memory_format("there is no option %s%s", spelling, advice));
}

/* `attached` is a value in the option's own word, or NULL. */
static const char *take_value(Parser *parser, const Flag *flag, const char *attached) {
    const char *value = attached;
    /* Free text may start with a dash; "--" at its start means that the value was forgotten. */
    if (!value && *parser->words && strncmp(*parser->words, "--", 2) != 0 &&
        (flag->kind == FLAG_OPTION || !is_option(*parser->words))) {
        value = *parser->words++;
    }
    if (!value || (!*value && flag->kind != FLAG_OPTION)) {
        arguments_fail(&parser->arguments, memory_format("--%s needs %s", flag->name, flag->value));
    }
    return value;
}

static void apply_value(Parser *parser, const Flag *flag, const char *value) {
    Arguments *arguments = &parser->arguments;
    switch (flag->kind) {
    case FLAG_OUTPUT:
        add_output(arguments, value);
        break;
    case FLAG_FORMAT:
        arguments->format = value;
        break;
    case FLAG_PATHS:
        parser->role = flag->role;
        add_operand(arguments, value, flag->role);
        break;
    case FLAG_PATH:
        add_operand(arguments, value, flag->role);
        break;
    case FLAG_OPTION:
        arguments_add_option(arguments, (inquest_option){flag->name, value});
        break;
    }
}

/* The word is "--name", "--name=value", "-o" or "-ovalue". */
static void parse_option(Parser *parser, const char *word) {
    bool is_long = word[1] == '-';
    size_t length = is_long ? strcspn(word, "=") : 2;
    const char *attached = word[length] ? word + length + is_long : NULL;
    const Flag *flag = find_flag(&parser->arguments, memory_format("%.*s", (int)length, word));
    parser->role = INQUEST_ROLE_INPUT;
    if (flag->value) {
        apply_value(parser, flag, take_value(parser, flag, attached));
    } else if (attached) {
        arguments_fail(&parser->arguments, memory_format("--%s takes no value", flag->name));
    } else {
        arguments_add_option(&parser->arguments, flag->option);
    }
}

/* These two are honoured whatever else is wrong with the line. */
static void find_help_and_version(Arguments *arguments, char **words) {
    for (; *words && strcmp(*words, "--") != 0; words++) {
        arguments->wants_help |= help_is_asked_by(*words);
        arguments->wants_version |= help_version_is_asked_by(*words);
    }
}

/* Set-ups that name their files need not be told them twice. */
static void add_paths_of_setups(Arguments *arguments) {
    for (size_t i = 0; i < arguments->option_count; i++) {
        const char *equals = strchr(arguments->options[i].value, '=');
        glob_t found;
        if (strcmp(arguments->options[i].name, "setup") != 0 || !equals ||
            glob(equals + 1, GLOB_NOCHECK, NULL, &found) != 0) {
            continue;
        }
        for (size_t k = 0; k < found.gl_pathc; k++) {
            add_operand(arguments, memory_format("%s", found.gl_pathv[k]), INQUEST_ROLE_INPUT);
        }
        globfree(&found);
    }
}

Arguments arguments_parse(const Command *command, char **words) {
    Parser parser = {.arguments.command = command, .words = words, .role = INQUEST_ROLE_INPUT};
    find_help_and_version(&parser.arguments, words);
    if (parser.arguments.wants_help || parser.arguments.wants_version) {
        return parser.arguments;
    }
    bool options_ended = false;
    while (*parser.words) {
        const char *word = *parser.words++;
        if (options_ended || !is_option(word)) {
            add_operand(&parser.arguments, word, parser.role);
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else {
            parse_option(&parser, word);
        }
    }
    if (command->bit & (FOR_REPORT | FOR_CHECK | FOR_HISTORY) &&
        arguments_count_role(&parser.arguments, INQUEST_ROLE_INPUT) == 0) {
        add_paths_of_setups(&parser.arguments);
    }
    return parser.arguments;
}

size_t arguments_count_role(const Arguments *arguments, inquest_role role) {
    size_t count = 0;
    for (size_t i = 0; i < arguments->operand_count; i++) {
        count += arguments->operands[i].role == role;
    }
    return count;
}

bool arguments_has_option(const Arguments *arguments, const char *name) {
    for (size_t i = 0; i < arguments->option_count; i++) {
        if (strcmp(arguments->options[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}
