/* Results as tools print them, anywhere in a text. */
#ifndef FORMATS_CONSOLE_CONSOLE_H
#define FORMATS_CONSOLE_CONSOLE_H

#include "formats/format.h"

/* The text that is not JSON, and the JSON whose strings hold such text. */
extern const Format FORMAT_CONSOLE;

/* A TextTest. */
bool console_holds_results(Arena *arena, const Transcript *text);

/* Whether it is a page of prose whose only results are tables that someone typed. */
bool console_is_write_up(const Input *input);

/* A TextCleaner. */
TextList console_clean(Screen *screen, const Transcript *text);

#endif
