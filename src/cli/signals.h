/* Cleaning up when a signal ends the program. */
#ifndef CLI_SIGNALS_H
#define CLI_SIGNALS_H

/* `clean_up` runs in the handler, so it may make only async-signal-safe calls. */
void signals_catch(void (*clean_up)(void));

/* Between these two, the signals wait. */
void signals_hold(void);
void signals_release(void);

#endif
