/* The files built into the program: "templates/<file>", "fonts/regular.ttf", "fonts/bold.ttf",
 * "fonts/italic.ttf" and "color/srgb.icc". */
#ifndef INQUEST_BASE_EMBEDDED_H
#define INQUEST_BASE_EMBEDDED_H

#include <stddef.h>

#include "base/bytes.h"

/* The data is NULL when there is no such file. Otherwise it is static, and a NUL follows it. */
Bytes embedded_find(const char *name);

size_t embedded_count(void);

/* `index` is below embedded_count(). */
const char *embedded_name(size_t index);

#endif
