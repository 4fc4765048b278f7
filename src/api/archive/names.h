/* Names for attachments. */
#ifndef API_ARCHIVE_NAMES_H
#define API_ARCHIVE_NAMES_H

#include "base/map.h"

/* A name like `name` that any system can save in one folder: it has no path, is not hidden, and
 * differs from those in `taken` by more than letter case. It is entered there. */
const char *attachment_name(Arena *arena, Map *taken, const char *name);

#endif
