/* What private text is: credentials, prompts and model output. The parsers replace it before any
 * reader sees it, so that it can reach no output. */
#ifndef INPUT_PRIVATE_H
#define INPUT_PRIVATE_H

#include "base/list.h"

#define PRIVATE_TEXT "[private text]"

/* What a key or a column's name says of the text under it. */
typedef enum Privacy {
    PRIVACY_UNKNOWN,
    PRIVACY_LABEL,        /* an id, a unit, a path: harmless even inside a response */
    PRIVACY_REMARK,       /* a caveat or an error: its "text" is not the model's */
    PRIVACY_IF_PROSE,     /* "request", "input": a text of several words right there is private */
    PRIVACY_IF_NO_REMARK, /* "text", "content", "messages" */
    PRIVACY_CONTENT,      /* "prompt", "response": all text below it */
    PRIVACY_SECRET        /* "api_key": any string below it, digits too */
} Privacy;

Privacy private_class_of(const char *name);

/* Whether a text under such a name is private. Counts and hashes are not. */
bool private_covers(Privacy privacy, const char *text, size_t size);

/* The text with each credential inside it replaced: "--api-key X", "Bearer X", a password in a
 * URL, and any of the `secrets`. It is the same pointer when there is none. */
const char *private_mask(Arena *arena, const char *text, const TextList *secrets);

/* Keeps a credential, so that it is masked wherever else the file repeats it. */
void private_remember(Arena *arena, TextList *secrets, const char *secret);

/* Whether a text is a number or a few plain words: no prose, address or likeness of a key. */
bool private_is_label(const char *text);

/* Whether a text is nothing but the words that stand for a withheld one. */
bool private_is_withheld(const char *text);

/* Whether a text is far too long to be meant for reading, as base64 audio is. */
bool text_is_huge(const char *text, size_t size);

#endif
