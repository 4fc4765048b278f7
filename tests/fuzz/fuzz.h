/* The fuzz targets, and what they share. A target aborts when a promise is broken. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include "base/arena.h"
#include "base/bytes.h"

void fuzz_archive(Bytes bytes);
void fuzz_console(Bytes bytes);
void fuzz_csv(Bytes bytes);
void fuzz_encoding(Bytes bytes);
void fuzz_font(Bytes bytes);
void fuzz_json(Bytes bytes);
void fuzz_objective(Bytes bytes);
void fuzz_pdf(Bytes bytes);
void fuzz_report(Bytes bytes);
void fuzz_template(Bytes bytes);

void fuzz_require(bool holds, const char *promise);
void fuzz_require_utf8(const char *text, size_t size);

/* A refusal must blame the input or the options, and say why. */
void fuzz_require_refusal(const inquest_error *error);

/* Runs `work` in an arena of its own. It may refuse the bytes. */
void fuzz_in_arena(void (*work)(Arena *arena, Bytes bytes), Bytes bytes);

/* Loads the request and, unless it is refused, renders it in the format. */
void fuzz_render(const inquest_request *request, const char *format);

/* A small sound input, for targets that fuzz something else. */
inquest_file fuzz_sound_table(inquest_role role);

#endif
