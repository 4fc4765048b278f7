/* Lends the library a second thread. */
#ifndef CLI_OVERLAP_H
#define CLI_OVERLAP_H

/* An inquest_overlap_fn. */
void overlap_on_thread(void *user, void (*work)(void *data), void (*aside)(void *data), void *data);

#endif
