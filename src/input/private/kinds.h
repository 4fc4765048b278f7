/* What a key, a column's name or a flag says of the text under it. */
#ifndef INPUT_PRIVATE_KINDS_H
#define INPUT_PRIVATE_KINDS_H

#include <stdbool.h>

typedef enum TextKind {
    /* These may be shown, each in its own shape. */
    TEXT_UNKNOWN,    /* only as a short label that tells rows or set-ups apart */
    TEXT_CAVEAT,     /* any words, and so is all below it */
    TEXT_CONCLUSION, /* any words, and so is what has no other meaning below it */
    TEXT_STATEMENT,  /* any words: a title, a method */
    TEXT_IDENTITY,   /* one line: a model, an engine, hardware, a workload */
    TEXT_SETTING,    /* a few words */
    TEXT_REFERENCE,  /* one word: an id, a path, a hash */
    TEXT_STATUS,     /* of a request: a few words, or else an error */
    /* Of these, a part is shown. */
    TEXT_ADDRESS,
    TEXT_COMMAND,
    TEXT_ERROR,
    TEXT_VARIABLES, /* an environment, or HTTP headers */
    /* These are withheld. */
    TEXT_CONTENT,          /* a prompt, a reply, a person: but for counts, dates and hashes */
    TEXT_KEY_LIKE,         /* "groq_key", but also "first_token": but for counts and dates */
    TEXT_TOKEN_IDS,        /* a prompt or a reply as a list of numbers */
    TEXT_VARIABLE,         /* even digits */
    TEXT_SECRET_OR_CAVEAT, /* but for a sentence */
    TEXT_SECRET            /* even digits, and even when asked for */
} TextKind;

/* Where a text stands, as far as that bears on what it is. */
typedef struct TextPlace {
    const char *key; /* the nearest above it; "" at the top */
    TextKind kind;
    unsigned depth;  /* in keys */
    bool is_in_row;  /* somewhere within a list or a table */
    bool is_in_list; /* right in one, without a key of its own */
    bool is_in_content;
} TextPlace;

/* What a name means wherever it stands. */
TextKind kind_of_name(const char *name);

/* `own` is the kind of the key alone. */
TextPlace place_of_member(const TextPlace *object, const char *key, TextKind own);
TextPlace place_of_item(const TextPlace *list);

/* Whether a name is that of a credential: "api_key", "Authorization", "DATABRICKS_TOKEN". */
bool name_is_secret(const char *name);

/* Whether an environment variable bears on speed, as VLLM_ATTENTION_BACKEND does. */
bool name_tunes_engine(const char *name);

/* Whether content under this name is what was sent, and so may be a setting. */
bool name_is_input(const char *name);

/* Whether a row with such a field describes a run, and not one request. */
bool name_is_of_whole_run(const char *name);

/* As in the list of what goes out. */
const char *kind_name(TextKind kind);

static inline bool kind_is_withheld(TextKind kind) {
    return kind >= TEXT_CONTENT;
}

#endif
