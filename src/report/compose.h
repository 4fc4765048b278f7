/*
 * What a topic uses to write its findings and sections.
 *
 * Numbers enter the document only as values, so their caveats follow by themselves: each
 * paragraph, table and figure gets its note marks, and each section ends with its notes.
 */
#ifndef REPORT_COMPOSE_H
#define REPORT_COMPOSE_H

#include "analysis/analysis.h"
#include "document/document.h"

enum {
    SHORT_HASH_LENGTH = 12
};

typedef struct Composer {
    Arena *arena;
    const Analysis *analysis;
    Detail detail;       /* a topic may skip the work for what this would not show */
    const char *subject; /* the title, if no source gives one: the first topic to set it wins */
    Node *findings;      /* their section, once it is made */
    Node *opening;       /* holds sections that come before the results */
    Node *results;
    Node *appendices; /* results that are long lists, until the template asks for them */
    Map ids;
    Map cited_metrics;
    Map tones;             /* of the set-ups, by their system */
    struct NoteUse *notes; /* by number, less one */
} Composer;

Composer *composer_new(Arena *arena, const Analysis *analysis, Detail detail);

void compose_subject(Composer *composer, const char *subject);

/* The most rows that a table of runs or set-ups has at this detail. */
size_t compose_row_limit(const Composer *composer);

/* A section of the results. Its first child is its heading: state the finding there, with prose.
 * The id, a plain word or two, is made unique. */
Node *compose_section(Composer *composer, const char *id);

/* The same, before the results: for what a reader must know first. */
Node *compose_opening_section(Composer *composer, const char *id);

/* A section whose id was reserved for it. `parent` may be NULL. */
Node *compose_fixed_section(Composer *composer, Node *parent, const char *id, const char *heading);

/* "Table" or "Figure". */
const char *captioned_word(NodeKind kind);

/* A table's or figure's node, with its caption begun. It is numbered once the order is known. */
Node *compose_captioned(Composer *composer, Node *section, NodeKind kind, const char *id,
                        const char *caption);

/* A slug of `wanted` that no other node has. */
const char *compose_id(Composer *composer, const char *wanted);

Node *compose_paragraph(Composer *composer, Node *section);

/*
 * Appends a sentence's worth of inline nodes. Each placeholder takes the next argument:
 *
 *   {value}    const Value *   with its unit, to three digits: "13.2 s". NULL: "not recorded".
 *   {precise}  const Value *   the same to four digits: "154.7 ms"
 *   {size}     const Value *   as {value} without the sign, for "13.1 % low"
 *   {bare}     const Value *   without its unit (and so never rescaled)
 *   {range}    two of them     "13.2 to 14.0 s"; one value when both read the same
 *   {interval} const Value *   its interval: "120 to 134 ms"
 *   {count}    size_t          "1,712"
 *   {counted}  size_t, noun    "1 request", "3 requests"
 *   {number}   double          a setting or label, not a result: "48", "0.95"
 *   {text}     const char *    any text, which stays text
 *   {code}     const char *    a pointer, a field or a file name
 *   {quote}    const char *    the archive's words, in quotation marks
 *   {ref}      const Node *    a link to a table or figure, as "Table 2"
 */
void prose(Composer *composer, Node *parent, const char *format, ...);

/* Makes the node carry a value's caveats although it does not show the value. NULL is ignored. */
void compose_cite(Composer *composer, Node *node, const Value *value);

/* Likewise for a source, which the node then names when it is copied alone. */
void compose_cite_source(Composer *composer, Node *node, const Source *source);

/* Likewise for one caveat. */
void compose_cite_caveat(Composer *composer, Node *node, const Caveat *caveat);

void compose_verdict(Composer *composer, Node *parent, const char *word, Mood mood);

/* A value as {value} and {precise} word it, for a chart's labels. */
const char *value_text(Arena *arena, const Value *value, int digits);

/* A number of the metric as a table shows it, without its unit. */
const char *metric_number_text(Arena *arena, const Metric *metric, double number, int decimals);

/* The unit as headers show it; empty when there is none worth showing. */
const char *metric_unit_text(const Metric *metric);

/* "TTFT (ms)": for an axis. */
const char *metric_heading(Arena *arena, const Metric *metric);

/* "median TTFT", "p95 TTFT", "mean TTFT", or the metric's title alone for the stat "value". */
const char *statistic_title(Arena *arena, const Metric *metric, const char *stat);

#endif
