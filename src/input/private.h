/* The one policy on an input's text: it is shown only from places that are meant for readers.
 * All else is replaced by a stand-in before any reader sees it, so it can reach no output.
 * docs/publishing.md states the rules. */
#ifndef INPUT_PRIVATE_H
#define INPUT_PRIVATE_H

#include "base/map.h"
#include "input/input.h"

/* In a cleaned copy's name, before its extension. */
#define CLEANED_MARK ".cleaned"

/* ---- Stand-ins: "[withheld 12 characters]", "[withheld 12 characters #0a1b2c3d]" ---- */

/* Whether a text is nothing but a stand-in. */
bool private_is_withheld(const char *text);

/* Whether a text holds a stand-in with a digest, by which two withheld texts can be told apart. */
bool private_has_digest(const char *text);

/* The status code and class that stand for a withheld error: "HTTP 429: rate limit". NULL for an
 * error that is shown as it was written. */
const char *private_error_class(Arena *arena, const char *error);

/* One reason from an error's type and its message, either of which may be NULL or say nothing. */
const char *reason_of_two(Arena *arena, const char *type, const char *message);

/* A file's name or address, without the credentials in it. */
const char *private_file_name(Arena *arena, const char *name);

/* Notes or a write-up without the credentials in it. The data is NULL if it holds none. */
Bytes private_authors_text(Arena *arena, const char *name, Bytes bytes);

/* Whether a text, or the one that it stands for, is far too long for reading, as base64 audio is.
 */
bool text_is_huge(const char *text, size_t size);

/* ---- Screening a file ---- */

/* What a request's files have shown so far. A label under an unknown key goes out only if it
 * differs from another under that key, which may be in a later file. */
typedef struct LabelLedger {
    Arena *arena;
    Map labels;     /* by key */
    Map kinds;      /* by key: a cache */
    Map released;   /* the values of "show" that met a place */
    bool has_erred; /* a label was withheld that has since proved telling */
} LabelLedger;

typedef enum Strictness {
    SCREEN_STRICTLY,
    SCREEN_LENIENTLY, /* withholds only what is known to be private */
    SCREEN_NOTHING    /* for a cleaned copy, whose stand-ins are only listed */
} Strictness;

typedef struct Screen Screen;

/* Gives each line of console text as it may be shown: only its readers know a result from chatter.
 */
typedef TextList (*TextCleaner)(Screen *screen, const Transcript *text);

typedef struct Screening {
    LabelLedger *ledger;
    Strictness strictness;
    TextList released;      /* the values of the options "show", */
    TextList columns;       /* "column" */
    TextList group_by;      /* and "group-by" */
    bool lists_texts;       /* fills TextUse.texts */
    TextCleaner clean_text; /* for console text, and JSON whose strings hold some; else NULL */
} Screening;

/* What became of the texts at one place. */
typedef struct TextUse {
    const char *place; /* a pointer with "*" for any index, or a column's name */
    const char *kind;  /* "identity", "content" and so on */
    bool is_releasable;
    size_t withheld_count; /* wholly or in part */
    size_t withheld_characters;
    size_t shown_count; /* wholly or in part; numbers, dates and words of the trade do not count */
    TextList texts;     /* the first different ones that are shown */
    bool has_more_texts;
} TextUse;

enum {
    MOST_LISTED_TEXTS = 100
};

typedef struct Screened {
    const Input *input; /* for the readers */
    LIST(const TextUse *) uses;
    bool may_need_cleaning;
    Screen *screen;
} Screened;

/* Replaces the text that may not be shown. Everything lives in the input's arena. */
const Screened *input_screen(Input *input, Screening screening);

/* Enters the file's labels in the ledger, once it is known that the file will be used. */
void screened_keep_labels(const Screened *screened);

/* The file as the readers saw it, in UTF-8, with every line where it was. The data is NULL if the
 * file itself holds no more than that. */
Bytes screened_copy(const Screened *screened);

#endif
