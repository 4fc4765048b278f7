/* Writes messages and progress to standard error. */
#define _XOPEN_SOURCE 700

#include "cli/console.h"

#include "inquest.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    MAX_MESSAGE_BYTES = 8192,
    FIRST_DRAW_MS = 250,
    REDRAW_MS = 100
};

#define ERASE_LINE "\r\033[K"

static struct {
    bool has_started;
    bool is_wanted;
    bool is_shown;
    long long next_draw_ms;
} progress;

static bool write_to_stderr(void *user, const void *bytes, size_t size) {
    (void)user;
    return fwrite(bytes, 1, size, stderr) == size;
}

__attribute__((format(printf, 1, 0))) static void print(const char *format, va_list arguments) {
    char message[MAX_MESSAGE_BYTES];
    vsnprintf(message, sizeof message, format, arguments);
    console_clear_progress();
    char line[sizeof message + sizeof "inquest: \n"];
    snprintf(line, sizeof line, "inquest: %s\n", message);
    /* File names and quoted input must not be able to steer the terminal. */
    inquest_spell_out(line, strlen(line), write_to_stderr, NULL);
}

void console_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print(format, arguments);
    va_end(arguments);
}

void console_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print(format, arguments);
    va_end(arguments);
    exit(STATUS_BAD_INPUT);
}

void console_fail_on(const char *path, const char *action) {
    console_fail("%s: cannot %s: %s", path, action, strerror(errno));
}

static long long milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

static void start_progress(void) {
    const char *terminal = getenv("TERM");
    progress.has_started = true;
    progress.is_wanted = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
    progress.next_draw_ms = progress.is_wanted ? milliseconds() + FIRST_DRAW_MS : 0;
}

bool console_progress(void *user, const char *stage, size_t done, size_t total) {
    (void)user;
    if (!progress.has_started) {
        start_progress();
    }
    if (progress.is_wanted && milliseconds() >= progress.next_draw_ms) {
        fprintf(stderr, ERASE_LINE "inquest: %.50s", stage);
        if (total > 0) {
            fprintf(stderr, " %d%%", (int)(100.0 * (double)done / (double)total));
        }
        fflush(stderr);
        progress.is_shown = true;
        progress.next_draw_ms = milliseconds() + REDRAW_MS;
    }
    return true;
}

void console_clear_progress(void) {
    if (progress.is_shown) {
        fputs(ERASE_LINE, stderr);
        fflush(stderr);
        progress.is_shown = false;
    }
}
