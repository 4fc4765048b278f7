/* Putting the analysis's findings into words. */
#ifndef REPORT_WORDING_H
#define REPORT_WORDING_H

#include "report/compose.h"

/* `write` fills the paragraph with a plain sentence or two that hold the numbers. If it leaves it
 * empty, the finding is not worth stating. */
typedef struct Wording {
    const char *code; /* or several, with spaces between */
    void (*write)(Composer *composer, Node *sentence, const Finding *finding);
} Wording;

/* By rank, then in the order of the topics, then as the analysis found them. */
FindingList findings_in_order(Arena *arena, const Analysis *analysis);

/* A paragraph without a parent, which carries all of the finding's caveats. */
Node *finding_word(Composer *composer, const Finding *finding);

/* A finding as programs get it. */
typedef struct Statement {
    const Finding *finding;
    const char *text;
    TextList value_ids; /* those that it rests on, and those that it prints */
    CaveatList caveats; /* its own and theirs, one for each note */
} Statement;

Statement finding_state(Composer *composer, const Finding *finding);

#endif
