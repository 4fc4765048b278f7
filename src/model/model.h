/* All that the readers found, in terms that belong to no format. Every function that adds to the
 * model copies the strings that it is given. */
#ifndef MODEL_MODEL_H
#define MODEL_MODEL_H

#include "base/map.h"
#include "base/sha256.h"
#include "model/caveat_book.h"
#include "model/claim.h"
#include "model/options.h"

/* How one source measures a metric. Sources whose texts differ are not compared in it. */
typedef struct Definition {
    const char *metric_key;
    const char *text;
} Definition;

/* A hash that a source gives for some other file. */
typedef struct Citation {
    const char *name; /* the cited file's name or path; NULL when the source gives none */
    const char *sha256;
    const char *pointer;
} Citation;

typedef enum SourceUse {
    SOURCE_RESULTS,
    SOURCE_SIDE_FILE, /* lends identity to the results beside it, if it has any to lend */
    SOURCE_AGGREGATE  /* a harness's statistics over runs that are given themselves */
} SourceUse;

typedef LIST(Source *) SourceList;

struct Source {
    size_t index;
    const char *name;
    inquest_role role;
    Bytes bytes;   /* borrowed from the request */
    Sha256 sha256; /* this and the size are the original's, where the bytes are a cleaned copy */
    size_t size;
    const Original *original; /* NULL unless they are */
    const inquest_format *format;
    SourceUse use;
    SourceList companions; /* the side files and aggregates that belong to its runs */
    const char *title;     /* the archive's own; may be NULL */
    FactList facts;
    CaveatList caveats; /* those that hold for all of its populations */
    PopulationList populations;
    LIST(Definition) definitions;
    LIST(Citation) citations;
    TextList unread;         /* pointers, with "*" for any index; or column names */
    TextList private_fields; /* likewise: where text is withheld */
    bool may_need_cleaning;
};

/* An input that was left out, under "skip-unreadable". */
typedef struct Unreadable {
    const char *name;
    const char *message;
    const inquest_error *error; /* with the name as it was given */
    Source *source;             /* its name, bytes and hash; NULL if it could not be opened */
    bool is_no_result;          /* a log or a read-me, which nobody expects to be read */
} Unreadable;

typedef struct Listing Listing;

typedef struct ModelSize {
    size_t populations;
    size_t claims;
    size_t caveats;
    size_t listings;
} ModelSize;

typedef struct Model {
    Arena *arena;
    const Options *options;
    SourceList sources;
    PopulationList populations;
    LIST(Claim *) claims;
    CaveatBook caveats;       /* those that reading and grouping give */
    LIST(Listing *) listings; /* tables carried over from a file of no known format */
    LIST(Unreadable) unreadable;
    LIST(Unreadable) hashed; /* those that a source cites, such as logs: only their hashes count */
    struct LabelLedger *ledger;
    ModelSize before_last_source;
    /* Parses a source again, as its reader saw it. */
    const struct Input *(*parse_again)(Arena *scratch, const struct Model *model,
                                       const Source *source);
} Model;

Model *model_new(Arena *arena, const Options *options);

/* `file` is one of the options' files. */
Source *model_add_source(Model *model, const inquest_file *file);

/* Fills in its SHA-256. This may run on another thread beside its reader, which must not use that.
 */
void source_take_hash(Source *source);

/* Takes back the latest source, with all that was added for it. */
void model_drop_last_source(Model *model);

/* Its counts and duration start as not recorded. */
Population *model_add_population(Model *model, Source *source, PopulationKind kind,
                                 const char *pointer);

/* Adds to the population, or with NULL for that to the whole source. A blank value adds nothing. */
void model_add_fact(Model *model, Source *source, Population *population, Fact fact);

/* Likewise. Each value that is later computed from there, in one of its metrics, carries it. */
const Caveat *model_add_caveat(Model *model, Source *source, Population *population, Caveat caveat);

Claim *model_add_claim(Model *model, Claim claim);
void model_define(Model *model, Source *source, const Metric *metric, const char *text);
void model_cite(Model *model, Source *source, Citation citation);

/* The population's fact, else its source's, else its summary's: of these, the one with the best
 * origin. NULL when there is none. */
const Fact *population_fact(const Population *population, const char *field);

/* All of them, one a field, chosen in the same way. */
FactList population_facts(Arena *arena, const Population *population);

/* Whether it is an input, and no companion of others. */
bool source_has_results(const Source *source);

/* NULL when the source gives none. */
const char *source_definition(const Source *source, const char *metric_key);

/* Whether a file has both the cited base name and the cited hash. */
bool citation_is_met_by(const Citation *citation, const char *name, const char *sha256);

/* The fields that every report shows. NULL past the last. */
const char *identity_field_at(size_t index);

#endif
