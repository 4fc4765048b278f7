/* Notes: which are marked where, and where each is given in full. */
#ifndef REPORT_NOTES_H
#define REPORT_NOTES_H

#include "report/compose.h"

/* More marks than this in one place are noise. The notes below still give them all. */
enum {
    MAX_MARKS = 3
};

typedef struct NoteUse {
    DocumentNote note;
    const Caveat *caveat;
    bool is_general; /* every value carries it, so a mark on each number would say nothing */
    bool is_cited;
    bool is_given;
    const Node *last_seen_in; /* for visiting each note once */
} NoteUse;

void notes_prepare(Composer *composer);

NoteUse *notes_use_of(const Composer *composer, const Caveat *caveat);

/* One for each note, the gravest first: the order in which marks are chosen. */
CaveatList notes_by_gravity(Arena *arena, const CaveatList *caveats);

/* The same, of those that a block cites. */
CaveatList notes_of_block(const Composer *composer, const Node *block);

/* Whether numbers get this note's number as a mark. */
bool note_is_marked(const NoteUse *use);

void notes_add_mark(Composer *composer, Node *parent, const NoteUse *use);

/* Adds the dagger, if the value is weak. */
void notes_add_weak_mark(Composer *composer, Node *parent, const Value *value);

/* Marks each block of the finished tree, and gives each note in full after its first use. In a
 * whole report, the archive's notes and the serious ones are given even if nothing cites them. */
void notes_place(Composer *composer, Node *root, bool is_whole);

#endif
