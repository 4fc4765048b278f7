/* Escaping for XML and HTML. A control character that XML forbids becomes its picture (U+2400 and
 * on), and anything else that it forbids becomes U+FFFD, so nothing vanishes. */
#ifndef RENDER_XML_H
#define RENDER_XML_H

#include "base/buffer.h"

/* Character data. */
void xml_write_text(Buffer *out, const char *text);

/* The inside of a double-quoted attribute. */
void xml_write_value(Buffer *out, const char *text);

/* A space, then name="value". Writes nothing if the value is NULL. The name is trusted. */
void xml_write_attribute(Buffer *out, const char *name, const char *value);

#endif
