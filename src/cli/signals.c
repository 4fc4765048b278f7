/* Runs the clean-up on a fatal signal, then lets the signal take its course. */
#define _XOPEN_SOURCE 700

#include "cli/signals.h"

#include "cli/console.h"

#include <signal.h>
#include <unistd.h>

static const int FATAL_SIGNALS[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU};

static void (*cleaner)(void);
static sigset_t caught;

static void on_fatal_signal(int number) {
    cleaner();
    signal(number, SIG_DFL);
    raise(number);
}

/* What touching a mapped file does once another process has cut it short. */
static void on_bus_error(int number) {
    static const char MESSAGE[] = "inquest: an input file was cut short while it was being read\n";
    (void)number;
    cleaner();
    (void)!write(STDERR_FILENO, MESSAGE, sizeof MESSAGE - 1);
    _exit(STATUS_BAD_INPUT);
}

void signals_catch(void (*clean_up)(void)) {
    cleaner = clean_up;
    sigemptyset(&caught);
    for (size_t i = 0; i < sizeof FATAL_SIGNALS / sizeof *FATAL_SIGNALS; i++) {
        struct sigaction action = {0};
        sigaction(FATAL_SIGNALS[i], NULL, &action);
        /* A signal that the parent ignores, as nohup does, stays ignored. */
        if (action.sa_handler != SIG_IGN) {
            sigaddset(&caught, FATAL_SIGNALS[i]);
            action.sa_handler = on_fatal_signal;
            sigaction(FATAL_SIGNALS[i], &action, NULL);
        }
    }
    signal(SIGBUS, on_bus_error);
    /* A limit on file size then fails the write, as a full disk does. */
    signal(SIGXFSZ, SIG_IGN);
}

void signals_hold(void) {
    sigprocmask(SIG_BLOCK, &caught, NULL);
}

void signals_release(void) {
    sigprocmask(SIG_UNBLOCK, &caught, NULL);
}
