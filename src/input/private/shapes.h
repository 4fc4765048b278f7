/* What a text looks like, wherever it stands. */
#ifndef INPUT_PRIVATE_SHAPES_H
#define INPUT_PRIVATE_SHAPES_H

#include <stdbool.h>
#include <stddef.h>

/* A number, a word for a missing one, or a date. */
bool shape_is_count_or_date(const char *text);

/* The same, or only small numbers and words of the trade: "fp8", "passed", "Mean TTFT (ms)". */
bool shape_is_plain(const char *text);

/* At least `least` hexadecimal digits and nothing else, but for "sha256:". */
bool shape_is_hash(const char *text, size_t least);

/* A few words on one line, that are no sentence. */
bool shape_is_label(const char *text, size_t most_words, size_t longest);

/* Names with numbers: "prompt_tokens=256,output_tokens=128", or the same as JSON. */
bool shape_is_parameters(const char *text);

/* Whether letters, cases and digits alternate as in a generated key, in at least `least_pieces`
 * pieces. "e2eLatencyP99" has six, but long ones. */
bool shape_is_random(const char *run, size_t size, size_t least_pieces);

/* Whether any run of letters and digits in the text is random, and no hash. */
bool shape_has_random_run(const char *text, size_t size, size_t least_pieces);

/* Whether a short text might be a credential or a mail address. It errs towards yes. */
bool shape_is_suspect(const char *text);

/* Whether it holds a UUID or 32 hexadecimal digits, which only an id or a hash has cause to. */
bool shape_has_long_hex(const char *text);

/* A path that every server has, such as "/v1/completions". */
bool shape_is_api_path(const char *text);

/* Whether a key or a column's name is a mail address or random. */
bool shape_is_suspect_name(const char *name);

/* Whether it can be a key or a column's name, and is no prompt or credential in the place of one.
 */
bool shape_is_name(const char *name);

/* Numbers with signs and a unit: "12.5 %", "120 ± 4 ms". */
bool shape_is_figures(const char *text);

/* A sentence, or more words than any label has. */
bool shape_is_prose(const char *text);

#endif
