/* A write-up as the solver sees it: numbers, each with its unit, its precision, the words round it
 * and its neighbours. */
#ifndef ANALYSIS_WRITE_UP_POST_H
#define ANALYSIS_WRITE_UP_POST_H

#include "analysis/write_up/gist.h"
#include "analysis/write_up/units.h"
#include "input/numeral.h"
#include "markdown/markdown.h"

/* The offset of a byte that is no running text, such as code. */
#define NOT_PROSE UINT32_MAX

/* The text of one paragraph, heading or cell. */
typedef struct Passage {
    const MarkdownNode *block;
    const char *text;
    const uint32_t *offsets; /* in the file, of each byte */
    size_t size;
} Passage;

/* One way to read a number's digits. */
typedef struct Amount {
    double value;
    double step; /* a unit of its last digit */
    int decimals;
    double multiplier; /* 1,000 for "11.2K" */
} Amount;

/* The words that bear on a number, nearest first. */
typedef enum Scope {
    SCOPE_CLAUSE,   /* in a table of numbers, also the labels of its row and column */
    SCOPE_SENTENCE, /* likewise */
    SCOPE_LEAD,     /* the sentence that leads into its list or table */
    SCOPE_HEADING,  /* those of all the sections that it lies in */
    SCOPE_COUNT
} Scope;

enum {
    MOST_CELL_NUMERALS = 6
};

typedef struct Numeral Numeral;
typedef LIST(Numeral *) NumeralList;

struct Numeral {
    size_t index; /* among the post's */
    const Passage *passage;
    size_t start; /* in the passage, with its sign and its unit */
    size_t end;
    size_t digits_end;
    Amount amounts[2]; /* "1,234" and "4K" can be read in two ways */
    size_t amount_count;
    const TextUnit *unit; /* its own, its partner's or its header's; may be NULL */
    bool is_signed;
    bool is_hedged; /* "about 200" */
    bool is_bound;  /* its cell or a label says "<" or "target" */
    bool is_spread; /* it follows "±" */
    bool is_paired; /* with the one before: "a/b", "a ± b", "a to b" */
    bool is_cell;   /* its table cell holds little but numbers */
    const Gist *scopes[SCOPE_COUNT];
    const Gist *said;      /* its sentence, up to the end of its clause; of a cell, its labels */
    const Gist *row_label; /* NULL outside a table */
    const Gist *header;
    const NumeralList *clause; /* these hold the numeral itself too */
    const NumeralList *across; /* its row, or its sentence */
    const NumeralList *down;   /* its column, or its list; may be NULL */
    size_t row;                /* in a table: the header is row 0 */
    size_t column;
    size_t slot; /* among its cell's numbers */
};

typedef struct PostTable {
    NumeralList cells; /* those with is_cell, row by row */
    size_t row_count;
    size_t column_count;
} PostTable;

typedef struct Post {
    const Markdown *markdown;
    NumeralList numerals; /* in the order of the text */
    LIST(PostTable) tables;
    const char *plain_text;
} Post;

/* Fails past the limit on a write-up's numbers. */
Post post_read(Arena *arena, const Markdown *markdown);

const Passage *passage_of(Arena *arena, const MarkdownNode *block);

/* The decimal marks that the passage's numbers show. */
DecimalMark passage_marks(const Passage *passage);

/* Its numbers, without their scopes and neighbours. `marks` are those of the whole text. */
NumeralList passage_numerals(Arena *arena, const Passage *passage, DecimalMark marks);

/* Whether the digits from `start` to `end` belong to a name, a version, a date or an address. */
bool passage_has_name_at(const Passage *passage, size_t start, size_t end, bool has_unit);

/* Whether a header says that the digits under it are versions, dates or the like. */
bool header_is_of_names(const char *header);

/* Sets the clause, the sentence and `across` of a passage's numerals. Returns the gist of its last
 * sentence. */
const Gist *passage_read_sentences(Arena *arena, const Passage *passage, NumeralList numerals);

#endif
