/* One file being screened: its places, and what they have shown. Each kind of input walks its
 * texts twice, first to notice and then to decide. */
#ifndef INPUT_PRIVATE_SCREEN_H
#define INPUT_PRIVATE_SCREEN_H

#include "input/private.h"
#include "input/private/policy.h"
#include "input/source_text.h"

typedef struct Labels Labels;

typedef enum Release {
    RELEASE_NONE,
    RELEASE_SOME, /* by index: ask screen_releases */
    RELEASE_ALL
} Release;

/* A place with "*" for any index: a field of a million rows is one of these. */
typedef struct Spot {
    struct Spot *parent;
    const char *key;       /* as written; NULL for a list's items and the root */
    const char *shown_key; /* the same pointer, unless a part of it is withheld */
    const char *pointer;
    TextPlace place;
    Release release;
    Map members;
    LIST(struct Spot *) in_order;
    struct Spot *item;
    bool describes_run; /* it has a member that only a whole run has */
    Labels *labels;
    const char *first_text; /* rows repeat themselves */
    const char *first_shown;
    TextUse use;
} Spot;

struct Screen {
    Arena *arena;
    Input *input;
    Screening screening;
    Masker masker;
    Map labels; /* by key */
    LIST(Labels *) all_labels;
    LIST(Spot *) spots;
    TextList released; /* as pointers */
    Spot *root;
    bool is_changed;
    EditList edits;
    Bytes copy; /* where the readers are given the cleaned copy itself */
};

/* `rows` is the pointer of a row, with "*" for its index; "" if the file is one object. */
Screen *screen_new(Input *input, Screening screening, const char *rows);

/* `key` must outlive the screen. */
Spot *spot_member(Screen *screen, Spot *object, const char *key);
Spot *spot_item(Screen *screen, Spot *list);

/* A place that has no pointer, under a description. */
Spot *spot_apart(Screen *screen, const char *description, TextKind kind);

/* What a name means wherever it stands. */
TextKind screen_kind_of(Screen *screen, const char *name);

/* Whether the user released the text at this exact pointer. */
bool screen_releases(const Screen *screen, const char *pointer);

/* What the walk knows of one text, beyond its spot. */
typedef struct Sighting {
    const char *text; /* it need not outlive the call */
    TextKind kind;
    const char *before;
    bool is_released;
} Sighting;

void screen_notice(Screen *screen, Spot *spot, Sighting sighting);

/* The text as it may be shown: the same pointer if that is all of it. */
const char *screen_decide(Screen *screen, Spot *spot, Sighting sighting);

/* Takes note of what goes out from a spot, where the walk has decided that itself. */
void screen_record(Screen *screen, Spot *spot, const char *shown);

bool input_has_remark(const Input *input, const CaveatType *type);

/* ---- The kinds of input ---- */

/* Replaces texts in the parsed nodes. */
void json_screen(Screen *screen);
Bytes json_cleaned_copy(const Screen *screen);

/* What replaces a last document that was cut off, which begins at `start`. NULL if none was. */
const char *json_cut_off_rest(const Screen *screen, const char **start);

/* Fills screen->copy, if anything is withheld. */
void csv_screen(Screen *screen);

/* Likewise, for console text. */
void text_screen(Screen *screen);

/* Replaces the strings that hold console text, ahead of json_screen. */
void text_screen_strings(Screen *screen);

#endif
