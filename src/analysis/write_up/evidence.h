/* Every figure that a write-up may quote, as a sparse table: subjects by measures. */
#ifndef ANALYSIS_WRITE_UP_EVIDENCE_H
#define ANALYSIS_WRITE_UP_EVIDENCE_H

#include "analysis/analysis.h"
#include "analysis/write_up/gist.h"
#include "analysis/write_up/units.h"

typedef struct Subject Subject;
typedef struct Measure Measure;

/* Where several give the same number, the earlier is the one to cite. */
typedef enum Standing {
    STANDING_READ,     /* stated, and a value of the report */
    STANDING_STATED,   /* any other number in a file */
    STANDING_COMPUTED, /* a value of the report */
    STANDING_OTHER_WAY /* as its author may have worked it out */
} Standing;

/* A subject may have several of one measure: as stated, as computed, and by other rules. */
typedef struct Datum {
    Subject *subject;
    Measure *measure;
    double number; /* in the measure's unit */
    Standing standing;
    const Value *value; /* the report's value with this number; may be NULL */
    const Value *basis; /* whose caveats it carries; NULL for those of its subject */
    const Source *source;
    const char *pointer;
    const char *remark; /* "with the failed requests counted"; may be NULL */
} Datum;

typedef LIST(const Datum *) DatumList;

/* What is measured: "p99 TTFT", or a key that no reader knows. */
struct Measure {
    size_t index;
    size_t metric_index; /* shared by the statistics of one metric */
    size_t stat_index;
    const char *stat; /* NULL for a single figure */
    const char *title;
    const TextUnit *unit; /* may be NULL */
    Gist gist;            /* of its name, less the statistic */
    unsigned topics;      /* those of the gist, and those that they imply */
    DatumList data;
};

/* The ways in which figures differ. A table lays each along its rows or along its columns. */
typedef enum Axis {
    AXIS_MODEL,
    AXIS_SYSTEM,
    AXIS_WORKLOAD,
    AXIS_LOAD,
    AXIS_REPEAT,
    AXIS_METRIC,
    AXIS_STAT,
    AXIS_COUNT,
    SUBJECT_AXIS_COUNT = AXIS_METRIC
} Axis;

/* What is measured on: a run, its repeats together, or a record in a file of no known format. */
struct Subject {
    size_t index;
    const char *name;
    const Source *source;
    const Group *group;    /* may be NULL */
    const Subject *family; /* the pool that it is a repeat of; else itself */
    bool is_part; /* some side of a run, such as a diagnosis of it: a run's name never means this */
    TextList loads;                    /* as in a Gist */
    size_t places[SUBJECT_AXIS_COUNT]; /* no two subjects have the same */
    DatumList data;
};

typedef LIST(Subject *) SubjectList;

/* The data of one unit, by rising magnitude. */
typedef struct Shelf {
    const TextUnit *unit;
    DatumList data;
} Shelf;

typedef struct Evidence {
    Arena *arena;
    SubjectList subjects;
    LIST(Measure *) measures;
    LIST(Shelf) shelves;
    size_t family_count;
    size_t axis_sizes[AXIS_COUNT];
    Map measures_by_key;
    Map indexes;          /* of the places on each axis */
    Map subjects_by_word; /* to a SubjectList; loads are words too */
    Map measure_words;
} Evidence;

Evidence *evidence_gather(Arena *arena, const Analysis *analysis);

size_t datum_place(const Datum *datum, Axis axis);

/* The subject's foremost datum of the measure, or NULL. */
const Datum *subject_datum(const Subject *subject, const Measure *measure);

/* ---- For the steps that gather it ---- */

typedef struct Gathering {
    Evidence *evidence;
    const Analysis *analysis;
    Map subjects_by_place; /* by place_key: the runs that lie there */
    Map values_by_place;   /* the values that are stated there */
    Map taken;             /* the places whose numbers are data already */
} Gathering;

const char *place_key(Arena *arena, const Source *source, const char *pointer);

Subject *evidence_add_subject(Evidence *evidence, const char *name, const Source *source);

/* Lets the words of `text` name the subject. */
void subject_add_words(Evidence *evidence, Subject *subject, const char *text);

/* Gives it its place on each axis before that of the repeats. A text may be NULL. */
void subject_place(Evidence *evidence, Subject *subject, const char *const texts[AXIS_REPEAT]);

/* Lets "concurrency 16" name the subject, if the measure is such a load. */
void subject_add_load(Evidence *evidence, Subject *subject, const Measure *measure, double number);

/* `name` is a key or some words. A statistic among them counts when `stat` is NULL. The title is
 * that of the metric, and may be NULL. */
Measure *evidence_measure(Evidence *evidence, const char *name, const char *stat, const char *title,
                          const TextUnit *unit);
Measure *evidence_measure_of(Evidence *evidence, const Metric *metric, const char *stat);

/* Ignores a number that is not finite. Its source is the subject's, unless given. */
void evidence_add(Evidence *evidence, Datum datum);

/* The steps, in their order. */
void gather_runs(Gathering *gathering);
void gather_stated(Gathering *gathering, const Source *source);
void gather_observations(Gathering *gathering);
void gather_other_ways(Evidence *evidence, Subject *subject);
void gather_repeats(Evidence *evidence, Subject *pool, const SubjectList *runs);

#endif
