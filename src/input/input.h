/* A file's bytes, decoded and parsed as JSON, a table or lines of text. It knows no format. */
#ifndef INPUT_INPUT_H
#define INPUT_INPUT_H

#include "base/bytes.h"
#include "base/list.h"
#include "caveats/type.h"
#include "input/csv.h"
#include "input/json.h"
#include "input/transcript.h"

/* The refusal of a text in which no reader finds results. */
const char *input_why_no_results(const char *name);

/* Something that a reader of the report must be told, such as a last line that was cut off. */
typedef struct InputRemark {
    const CaveatType *type;
    const char *pointer; /* may be NULL */
    const char *arguments[CAVEAT_MOST_ARGUMENTS];
} InputRemark;

typedef struct Input {
    Arena *arena; /* that it lives in */
    const char *name;
    const Json *all_documents;    /* as one array; NULL for delimited text */
    size_t object_count;          /* among the documents */
    const Csv *csv;               /* NULL for JSON */
    const Transcript *transcript; /* NULL unless it is neither */
    const SourceText *text;
    bool is_mended; /* comments or log lines were blanked out of that */
    LIST(InputRemark) remarks;
    size_t decoding_remarks; /* the first of them, which a cleaned copy does not give again */
} Input;

/* Everything lives in `scratch`, and may borrow from `bytes`. Fails on a malformed file.
 * Nothing is withheld yet: see private.h. */
Input *input_parse(Arena *scratch, const char *name, Bytes bytes);

/* The same, but text in which `holds_results` finds some is kept as lines. */
typedef bool (*TextTest)(Arena *arena, const Transcript *transcript);
Input *input_parse_with_text(Arena *scratch, const char *name, Bytes bytes, TextTest holds_results);

/* The same as input_parse, but as release 1.0.0 did: a comment in a table is a row, and what
 * follows gzip data is left over. */
Input *input_parse_as_of_1_0(Arena *scratch, const char *name, Bytes bytes);

/* One, or several for JSON Lines; none for delimited text. */
size_t input_document_count(const Input *input);

/* NULL past the last. */
const Json *input_document(const Input *input, size_t index);

/* The first JSON document; NULL for delimited text. */
const Json *input_root(const Input *input);

/* The remarks on how a file was packed or encoded, as words that a PDF's manifest can keep. */
TextList input_decoding_remarks(Arena *arena, const Input *input);

/* Gives those of its original to a cleaned copy. */
void input_restore_remarks(Input *input, const TextList *remarks);

#endif
