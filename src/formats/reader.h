/* From JSON nodes to the model: what most readers need. Where `population` is NULL, the whole
 * source is meant. An absent node adds nothing. */
#ifndef FORMATS_READER_H
#define FORMATS_READER_H

#include "formats/format.h"

Population *reader_add_population(Reader *reader, PopulationKind kind, const Json *node);

void reader_add_fact(Reader *reader, Population *population, const char *field, FactKind kind,
                     const Json *node);

/* The title, model, hardware and the like, where an object gives them as text under those names. */
void reader_add_heading(Reader *reader, const Json *object);

/* Quotes a string, or each string of an array, word for word. `caveat` gives the type
 * and metrics. */
void reader_quote(Reader *reader, Population *population, const Json *node, Caveat caveat);

/* A caveat in inquest's own voice. */
void reader_warn(Reader *reader, Population *population, Caveat caveat);

/* The stated figure, times `scale` to bring it to the metric's unit. */
void reader_add_reading(Reader *reader, Population *population, const Metric *metric,
                        const char *stat, const Json *node, double scale);

/* An aligned series from one member of each object in `rows`. NULL if no row has it. */
Series *reader_add_column(Reader *reader, Population *population, const Metric *metric,
                          const Json *rows, const char *path, double scale);

/* A cited SHA-256. `name` may be NULL. */
void reader_cite(Reader *reader, const char *name, const Json *node);

/* A member as a term, as precise as it was written, or a term that says it is missing. */
const Term *reader_term(Reader *reader, const Json *object, const char *path);

/* The same for a number that is exact, such as a count or a setting; true and false are 1 and 0. */
const Term *reader_exact_term(Reader *reader, const Json *object, const char *path);

/* Each declares that the node should equal the term, and returns the claim so that the caller may
 * add a tolerance or a cause. For an absent or non-finite node, the claim is a discarded one. */
Claim *reader_claim(Reader *reader, const Json *node, const Term *term, const char *rule);
Claim *reader_claim_count(Reader *reader, const Json *node, const Term *term, const char *rule);
Claim *reader_claim_flag(Reader *reader, const Json *node, const Term *term, const char *rule);

#endif
