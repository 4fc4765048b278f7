/* Notes: which are marked where, and where each is given in full. */
#ifndef REPORT_NOTES_H
#define REPORT_NOTES_H

#include "report/compose.h"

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

/* A copy in the order of the notes' numbers, in which marks are written. */
CaveatList notes_in_order(Arena *arena, const CaveatList *caveats);

/* Whether numbers get this note's number as a mark. */
bool note_is_marked(const NoteUse *use);

void notes_add_mark(Composer *composer, Node *parent, const NoteUse *use);

/* Adds the dagger, if the value is weak. */
void notes_add_weak_mark(Composer *composer, Node *parent, const Value *value);

/* Marks each block of the finished tree, and gives each note in full after its first use. In a
 * whole report, even the notes that nothing cites are given. */
void notes_place(Composer *composer, Node *root, bool is_whole);

#endif
