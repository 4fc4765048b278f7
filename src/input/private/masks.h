/* Showing a part of a text: each function gives the same pointer when it withholds nothing. */
#ifndef INPUT_PRIVATE_MASKS_H
#define INPUT_PRIVATE_MASKS_H

#include "base/buffer.h"
#include "base/list.h"
#include "input/private/stand_in.h"

typedef struct Masker {
    Arena *arena;
    TextList secrets; /* the file's own credentials, which it may repeat anywhere */
} Masker;

/* A text in which spans are being replaced, from left to right. */
typedef struct Masking {
    Masker *masker;
    const char *text;
    const char *kept; /* all before it is in `out` */
    Buffer out;
} Masking;

Masking masking_begin(Masker *masker, const char *text);
void masking_replace(Masking *masking, const char *start, size_t size, const char *with);
void masking_withhold(Masking *masking, const char *start, size_t size, Telling telling);
const char *masking_end(Masking *masking);

/* The stand-in for the whole text, unless it is one. */
const char *mask_whole(Masker *masker, const char *text, Telling telling);

typedef enum Links {
    LINKS_TO_HOSTS, /* an address gives its scheme and host */
    LINKS_WHOLE,    /* and its path too, if it has no user, no query and nothing random */
    LINKS_AS_TEXT,  /* it loses only its credentials and the values in its query */
    LINKS_OF_AUTHOR /* and not even those values, or what is merely random, as a link's id is */
} Links;

/* Without credentials: "--api-key X", "Bearer X", a key of a known or random shape. */
const char *mask_credentials(Masker *masker, const char *text, Links links);

/* Keeps a credential, so that it is masked wherever else the file repeats it. */
void masker_remember(Masker *masker, const char *secret);

/* The scheme and host of an address, which may lack a scheme. NULL if there is no more to it. */
const char *mask_address(Masker *masker, const char *address, size_t size);

/* The programs and flags that are known, with their values. `before` is the argument before the
 * text, where a command is a list; else NULL. */
const char *mask_command(Masker *masker, const char *text, const char *before);

/* The name of "NAME=value". */
const char *mask_assignment(Masker *masker, const char *text);

#endif
