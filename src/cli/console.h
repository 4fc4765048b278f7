/* Standard error: messages, progress and the exit statuses. */
#ifndef CLI_CONSOLE_H
#define CLI_CONSOLE_H

#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE __attribute__((format(printf, 1, 2)))

typedef enum {
    STATUS_DONE = 0,
    STATUS_FOUND_FAULT = 1, /* a contradiction, a missed objective or a failed gate */
    STATUS_BAD_INPUT = 2
} Status;

void console_note(const char *format, ...) PRINTF_LIKE;

/* Exits with STATUS_BAD_INPUT, which discards all staged outputs. */
_Noreturn void console_fail(const char *format, ...) PRINTF_LIKE;

/* Fails with the path, the action (such as "read") and errno's text. */
_Noreturn void console_fail_on(const char *path, const char *action);

/* An inquest_progress_fn. It draws on a terminal only, once the work has proved to be long. */
bool console_progress(void *user, const char *stage, size_t done, size_t total);

void console_clear_progress(void);

#endif
