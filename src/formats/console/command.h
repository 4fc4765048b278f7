/* The command lines and `Namespace(...)` lines that stand round blocks. */
#ifndef FORMATS_CONSOLE_COMMAND_H
#define FORMATS_CONSOLE_COMMAND_H

#include "formats/console/block.h"

#define SERVER_COMMANDS                                                                            \
    "vllm serve |sglang.launch_server|sglang serve |entrypoints.openai.api_server|trtllm-serve "

/* Whether a line is what Python printed of a client's options. */
bool command_is_namespace(const char *line);

/* Gives each block the options of its own command and of its server's. */
void commands_assign(Block *blocks, size_t count);

/* Records them as settings, unless the run's own figures show that they are another run's. */
void command_apply(const Block *block, Recap *recap);

/* The options of the command that starts on a line, and that may go on in the lines before `end`.
 */
EntryList command_options(const Block *block, size_t index, size_t end);

/* The first of those with one of the names; its text is NULL if there is none. */
Entry options_find_entry(EntryList options, const char *names);

#endif
