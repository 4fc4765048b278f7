/* Whether a number is a figure: by its digits, and by the words round it. */
#ifndef ANALYSIS_WRITE_UP_MATCH_H
#define ANALYSIS_WRITE_UP_MATCH_H

#include "analysis/write_up/evidence.h"
#include "analysis/write_up/post.h"

/* Closest last. */
typedef enum Closeness {
    CLOSENESS_FAR,
    CLOSENESS_NEAR,   /* too far to support it, and too near to blame it */
    CLOSENESS_COARSE, /* equal, if its last zeros are no digits: "1,200" for 1,205.9 */
    CLOSENESS_CUT,
    CLOSENESS_ROUNDED
} Closeness;

typedef struct Match {
    const Datum *datum;
    double scale; /* the datum's number times this is in the unit of the text */
    Closeness closeness;
} Match;

typedef LIST(Match) MatchList;

bool closeness_supports(Closeness closeness);

/* `figure` is in the unit of the text. */
Closeness closeness_of(const Numeral *numeral, double figure);

/* By whichever conversion brings them closest. Its scale is 0 when their units rule each other out.
 */
Match match_of(const Numeral *numeral, const Datum *datum);

/* The data that support its digits, whatever their names. None if there are more than `most`. */
MatchList matches_of(Arena *arena, const Evidence *evidence, const Numeral *numeral, size_t most);

/* How unlikely a chance match is, in bits: more for 62.64 than for 63, and least for 64 or 100. */
double numeral_bits(const Numeral *numeral, Closeness closeness);

/* The bits that it takes to pick one of `count`. */
double bits_to_choose(double count);

/* Among equal matches, a little more for the one that is better to cite. */
double match_preference(const Match *match);

/* What some words say of a measure. */
typedef struct Fit {
    bool conflicts;    /* they name another statistic, or another metric of its kind */
    bool names_metric; /* if only as "latency" */
    bool names_stat;
    bool is_loose; /* they say ITL and it is TPOT, or the reverse */
} Fit;

Fit measure_fit(const Measure *measure, const Gist *gist);

/* Whether the words, with the unit, leave out nothing of the measure's name. */
bool measure_is_named(const Measure *measure, const Gist *gist, const TextUnit *unit);

/* What some words say of each subject. It is reused, since there may be thousands of subjects. */
typedef struct Naming {
    const Evidence *evidence;
    const Gist *gist;
    uint64_t *by_subject; /* a bit for each of the words that it has and some other lacks */
    uint64_t mentioned;   /* all such bits */
    bool is_of_one;       /* some subject has them all */
} Naming;

Naming naming_new(Arena *arena, const Evidence *evidence);
void naming_read(Naming *naming, const Gist *gist);

/* How many of the words the subject has. */
size_t naming_count(const Naming *naming, const Subject *subject);

/* Whether the words give a load, and the subject ran at another. */
bool naming_excludes_by_load(const Naming *naming, const Subject *subject);

/* Whether one subject has all of the words, and this one lacks some. */
bool naming_prefers_another(const Naming *naming, const Subject *subject);

/* Whether there is a word that neither the vocabulary nor the files know. */
bool has_strange_words(const Evidence *evidence, const Gist *gist);

/* How many families have all the words that this subject has. */
size_t naming_peers(const Naming *naming, const Subject *subject);

/* Whether the words rule the subject out, by a load or by naming another. */
bool naming_rejects(const Naming *naming, const Subject *subject);

/* Whether it is a round number among words such as "under": a limit, though a figure be near. */
bool numeral_is_limit(const Numeral *numeral);

#endif
