/* Files that are given by mistake. Each function fails on one, and says what it is. */
#ifndef INPUT_MISTAKEN_H
#define INPUT_MISTAKEN_H

#include "input/source_text.h"

/* A PDF, a workbook or an image, by its first bytes. */
void mistaken_refuse_binary_format(const SourceText *text, Bytes bytes);

/* Other binary data, by the control characters near its start. */
void mistaken_refuse_controls(const SourceText *text, Bytes bytes);

/* A web page or the like, by the decoded text from `first` on. */
void mistaken_refuse_markup(const SourceText *text, const char *first);

#endif
