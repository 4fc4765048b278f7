/* The tree that HTML, PDF, Markdown and text all walk. Its text is plain: never markup. */
#ifndef DOCUMENT_DOCUMENT_H
#define DOCUMENT_DOCUMENT_H

#include "chart/spec.h"

typedef enum NodeKind {
    /* Blocks that hold blocks. */
    NODE_ROOT,
    NODE_SECTION, /* id, role. It opens with its heading, and may hold sections. */
    NODE_LIST,    /* of NODE_ITEM; is_ordered, number (the first item's) */
    NODE_ITEM,
    NODE_QUOTE, /* someone else's words, exactly; text: whose ("Status, in the archive's words") or
                   NULL */
    NODE_COMMENTARY, /* the author's notes, to be set apart; text: its label */
    NODE_FACTS,      /* NODE_TERM and NODE_DEFINITION in turn: short ones, fit for a compact grid */
    NODE_NOTES,      /* of NODE_NOTE: the caveats of what stands above */
    NODE_TABLE,      /* id, number, credit; a NODE_CAPTION, then NODE_ROWs, the first of headers */
    NODE_ROW,        /* of NODE_CELL, as many in every row; id, if a link leads to it */
    NODE_FIGURE,     /* id, number, credit, figure; a NODE_CAPTION */
    /* Blocks that hold inline nodes. */
    NODE_HEADING,   /* level: 2 to 6, and never a level skipped. The title is the document's. */
    NODE_PARAGRAPH, /* is_small for an aside */
    NODE_TERM,
    NODE_DEFINITION,
    NODE_NOTE,    /* note, id. Renderers put its number before it; never split across pages. */
    NODE_CAPTION, /* it begins with its own "Table 2." */
    NODE_CELL,    /* is_header (of its column in the first row, else of its row), is_numeric */
    /* Blocks without children. */
    NODE_CODE_BLOCK, /* text */
    NODE_RULE,
    /* Inline nodes with children. */
    NODE_EMPHASIS,
    NODE_STRONG,
    NODE_LINK,      /* target: "#id" of a node, or an http, https or mailto URL */
    NODE_QUOTATION, /* the archive's words; the quotation marks are in the text */
    /* Inline nodes without: each has `text`, which is all that a plain renderer needs. */
    NODE_TEXT,    /* may hold line feeds, and very long words */
    NODE_CODE,    /* a pointer, a hash, a file name */
    NODE_VALUE,   /* a number; target: its value's id; sort_key */
    NODE_MISSING, /* a dash, or "not recorded"; target: the reason */
    NODE_VERDICT, /* "contradicted", "better"; mood; target: a tooltip, or NULL */
    NODE_MARK,    /* a raised note number, or "†" for a weak value; note. Never starts a line.
                   * Renderers put a raised comma between marks that follow each other. */
    NODE_BREAK
} NodeKind;

typedef enum SectionRole {
    SECTION_PLAIN,
    SECTION_FINDINGS, /* with SECTION_IDENTITY, it must fit the first screen and page */
    SECTION_IDENTITY,
    SECTION_RESULT,
    SECTION_APPENDIX /* a long list: folded in HTML, at the end of a PDF */
} SectionRole;

/* At which detail a section of the results, or a block in one, is shown. */
typedef enum Showing {
    SHOWN_IN_STANDARD,
    SHOWN_IN_FULL,
    SHOWN_IN_BRIEF /* a paragraph; or a figure or table that bids to be the one that is shown */
} Showing;

typedef enum Mood {
    MOOD_NEUTRAL,
    MOOD_GOOD,
    MOOD_BAD
} Mood;

typedef struct DocumentNote {
    size_t number;
    const char *label;
    const char *text;
    bool is_quoted; /* the archive's words, not inquest's */
    const char *id; /* of the NODE_NOTE that gives it in full */
} DocumentNote;

typedef LIST(const DocumentNote *) DocumentNoteList;

/* What a table or figure takes with it when it is copied or saved alone. */
typedef struct Credit {
    const char *sources;   /* "run.json (SHA-256 1a2b3c4d5e6f)" */
    TextList source_names; /* the first few, of which that line is made */
    DocumentNoteList notes;
} Credit;

typedef struct Figure {
    const ChartSpec *chart;
    const char *alternative; /* states the finding */
    const char *file_name;   /* of its SVG beside the Markdown */
} Figure;

typedef struct Node Node;

struct Node {
    NodeKind kind;
    Node *parent;
    Node *first;
    Node *last;
    Node *next;
    const char *text;
    const char *id; /* unique; lower-case letters, digits, "-" and "_" */
    const char *target;
    size_t number;
    int level;
    SectionRole role;
    Showing showing;
    Mood mood;
    bool is_ordered;
    bool is_small;
    bool is_header;
    bool is_numeric;
    double sort_key;
    const DocumentNote *note;
    const Figure *figure;
    Credit *credit;
};

typedef struct Document {
    const char *title;
    const char *subtitle;   /* the sources and their formats, in a line */
    const char *author;     /* may be NULL */
    const char *date;       /* ISO 8601: YYYY-MM-DD, perhaps with a time; may be NULL */
    const char *short_hash; /* of the source, or of the sources' hashes */
    const char *style;      /* the CSS */
    size_t page_budget;     /* worth smaller type; 0 for none */
    Node *root;
} Document;

/* A new last child of `parent`, which may be NULL. */
Node *node_add(Arena *arena, Node *parent, NodeKind kind);

/* The same, with its text borrowed. */
Node *node_add_leaf(Arena *arena, Node *parent, NodeKind kind, const char *text);
Node *node_add_text(Arena *arena, Node *parent, const char *text);

/* Makes a node that has no parent the last child of `parent`. */
void node_append(Node *parent, Node *child);

/* Makes a node that has no parent the next sibling of `before`. */
void node_insert_after(Node *before, Node *node);

/* Empties the node. Returns its first child, still linked to the next, for node_append. */
Node *node_take_children(Node *parent);

/* Moves all the children of `from` to the end of `to`. */
void node_move_children(Node *to, Node *from);

/* The node after this one in document order, within `root`. NULL at the end. */
Node *node_following(const Node *node, const Node *root);

/* Whether it is a section that opens a report: the findings or the identity. NULL is not. */
bool node_is_opening(const Node *node);

/* Whether the node, or one that holds it, is of this kind. */
bool node_is_within(const Node *node, NodeKind kind);

size_t node_count_children(const Node *node);
bool node_is_inline(const Node *node);

/* The text of the inline nodes below, without note marks. */
const char *node_plain_text(Arena *arena, const Node *node);

/* The first node with this id, or NULL. */
Node *node_find(const Node *root, const char *id);

#endif
