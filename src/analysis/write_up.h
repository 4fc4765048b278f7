/* A write-up held against the results: each number that it quotes, traced to a figure or not. */
#ifndef ANALYSIS_WRITE_UP_H
#define ANALYSIS_WRITE_UP_H

#include "analysis/analysis.h"
#include "markdown/markdown.h"

typedef enum QuoteVerdict {
    QUOTE_UNTRACED,
    QUOTE_SUPPORTED,
    QUOTE_CONTRADICTED,
    QUOTE_VERDICT_COUNT
} QuoteVerdict;

typedef struct Quote {
    size_t index;
    const char *text; /* with the unit, if that follows it */
    size_t offset;    /* of its first byte in the file's text, and of its last */
    size_t last_offset;
    size_t line;
    size_t column; /* in characters */
    QuoteVerdict verdict;
    const char *why; /* a sentence */
    /* The rest is NULL or NAN for one that is untraced. */
    const char *figure;        /* what it stands for: "p99 TTFT" */
    const char *run;           /* whose that is: "summary/a.json" */
    double expected;           /* that figure, in the unit of the text */
    const char *expected_text; /* the same, as the text would have it */
    const char *remark;        /* "cut off, not rounded"; may be NULL */
    const Value *value;        /* NULL also when the report has no value for the figure */
    const Source *source;
    const char *pointer;
} Quote;

typedef LIST(const Quote *) QuoteList;

/* A grave caveat on quoted numbers, which the write-up does not give. */
typedef struct Omission {
    const Caveat *caveat;
    QuoteList quotes;
} Omission;

typedef struct WriteUp {
    const Markdown *markdown;
    const char *path; /* as it was given, for messages that an editor follows */
    QuoteList quotes; /* in the order of the text */
    size_t counts[QUOTE_VERDICT_COUNT];
    const Quote *worst;         /* the contradicted one that is furthest off; may be NULL */
    LIST(Omission *) omissions; /* gravest first */
} WriteUp;

void write_up_analyse(Analysis *analysis);

const char *quote_verdict_name(QuoteVerdict verdict);

/* "line 4", or "lines 4, 7 and 3 more". */
const char *omission_lines(Arena *arena, const Omission *omission, size_t most);

#endif
