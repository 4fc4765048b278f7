/* What may be shown of one text, given what is known of its place. */
#ifndef INPUT_PRIVATE_POLICY_H
#define INPUT_PRIVATE_POLICY_H

#include "input/private/kinds.h"
#include "input/private/masks.h"

typedef struct Standing {
    TextKind kind;
    const char *key;
    const char *before; /* the item before it in a list; may be NULL */
    bool is_of_request; /* in a list or a row that describes no whole run */
    bool is_released;   /* by the user */
    bool is_lenient;    /* see Strictness */
    bool is_telling;    /* labels differ under its key */
} Standing;

/* The text as it may be shown: the same pointer if that is all of it. */
const char *policy_apply(Masker *masker, const char *text, const Standing *standing);

/* A key or a column's name as it may be shown. */
const char *policy_name(Masker *masker, const char *name);

/* Whether the text may be shown under an unknown key, should it tell anything apart. */
bool policy_is_label(const char *text);

#endif
