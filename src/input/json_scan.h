/* The one pass over a JSON file's text. */
#ifndef INPUT_JSON_SCAN_H
#define INPUT_JSON_SCAN_H

#include "input/source_text.h"

/* Whether the text is meant as JSON, sound or not. */
bool json_scan_recognises(const SourceText *text);

/* Fills the documents of text->input. */
void json_scan(SourceText *text);

#endif
