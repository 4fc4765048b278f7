/* Which parts of names count. A number is judged with those in its place in like names: 1, 2 and 3
 * number repeats, 8 and 16 may restate the concurrency, and 512 and 2048 are some setting. */
#include "base/buffer.h"
#include "base/number.h"
#include "base/text.h"
#include "campaign/lengths.h"
#include "campaign/names/name.h"

#include <math.h>
#include <string.h>

#define FILLER                                                                                     \
    "summary individual responses records per request lifecycle metrics profile export aiperf "    \
    "raw details detailed max inf infqps"
#define MILD_NUMBERED "result results bench benchmark base baseline candidate test sample s"
#define LOAD_WORDS "single serial sequential low medium mid high light heavy unlimited"

enum {
    SHORTEST_HASH = 6,
    SHORTEST_ID = 5,
    MOST_DEVICES = 16,
    FIRST_YEAR = 2015,
    LAST_YEAR = 2039
};

/* Tokenisers and chat templates move a length this far from the one that was asked for. */
static const double LENGTH_MARGIN = 0.2;

/* This share of a long numbering may be missing, as when a run crashed. */
static const double MISSING_SHARE = 0.25;

/* ---- Parts that are judged alone ---- */

static bool is_hash(const Part *part) {
    size_t size = strlen(part->text);
    size_t digits = 0;
    for (size_t i = 0; i < size; i++) {
        digits += ascii_is_digit(part->text[i]);
    }
    bool is_hex = strspn(part->text, "0123456789abcdef") == size;
    return is_hex && size >= SHORTEST_HASH && digits > 0 && digits < size;
}

/* Settings are round: 131072, 70000. */
static bool is_long_number(const Part *part) {
    size_t size = strspn(part->text, "0123456789");
    bool is_round = fmod(part->number, 1024) == 0 || fmod(part->number, 1000) == 0;
    bool is_padded_day = size == 4 && *part->text == '0';
    return part->text[size] == '\0' && part->cue == CUE_NONE &&
           ((size >= SHORTEST_ID && !is_round) || is_padded_day);
}

static bool is_month(const Part *year, const Part *month) {
    return year->is_bare && year->number >= FIRST_YEAR && year->number <= LAST_YEAR &&
           month->is_bare && strlen(month->text) == 2 && month->number <= 12;
}

static void judge_alone(Part *part, Part *before) {
    bool follows_job = before && text_is_one_of(before->text, "job id run") &&
                       strlen(part->text) >= SHORTEST_HASH && strpbrk(part->text, "0123456789");
    if (is_hash(part) || is_long_number(part) || (follows_job && isnan(part->number))) {
        part->fate = FATE_DROPPED;
    } else if (before && is_month(before, part)) {
        before->fate = FATE_DROPPED;
        part->fate = FATE_DROPPED;
    } else if (part->cue == CUE_REPEAT) {
        part->fate = FATE_REPEAT;
    } else if (isnan(part->number)) {
        Cue cue = cue_of_word(part->text);
        bool is_filler = cue == CUE_REPEAT || cue == CUE_CONCURRENCY || cue == CUE_RATE;
        part->fate = is_filler || text_is_one_of(part->text, FILLER) ? FATE_FILLER : FATE_COUNTS;
    }
}

/* " gemma 3 12b": lower case, with a space for all but letters and digits. */
static const char *as_words(Arena *arena, const char *text) {
    char *words = text_copy_size(arena, text, strlen(text));
    for (char *at = words; *at != '\0'; at++) {
        *at = ascii_is_letter(*at) || ascii_is_digit(*at) ? ascii_lower(*at) : ' ';
    }
    return words;
}

/* Past the part, if the words go on with it, whatever their spaces; else NULL. */
static const char *after_part(const char *words, const char *part) {
    for (; *part != '\0'; part++) {
        words += strspn(words, " ");
        if (*part != '.' && *words++ != *part) {
            return NULL;
        }
    }
    return words;
}

/* How many parts from `first` on spell whole words of the text, from `words` on. */
static size_t parts_spelling(const Name *name, size_t first, const char *words) {
    size_t whole = 0;
    for (size_t i = first; i < name->parts.count && words; i++) {
        words = after_part(words, name->parts.items[i].text);
        whole = words && (*words == ' ' || *words == '\0') ? i + 1 - first : whole;
    }
    return whole;
}

static void drop_restated(Arena *arena, Name *name, const char *recorded, Fate fate) {
    const char *words = as_words(arena, recorded ? recorded : "");
    for (size_t i = 0; i < name->parts.count; i++) {
        const Part *part = &name->parts.items[i];
        bool is_word = !part->is_bare && strlen(part->text) > 1 && part->fate != FATE_FILLER;
        for (const char *at = words; is_word && *at != '\0'; at += strcspn(at, " ")) {
            at += strspn(at, " ");
            for (size_t k = parts_spelling(name, i, at); k > 0; k--) {
                name->parts.items[i + k - 1].fate = fate;
            }
        }
    }
}

/* "baseline_single" is a level of a sweep, unless another run of its cell is named otherwise. */
static void soften_load_words(Name *name) {
    size_t last = name->parts.count > 0 ? name->parts.items[name->parts.count - 1].component : 0;
    bool names_load = false;
    for (size_t i = 0; i < name->parts.count; i++) {
        const Part *part = &name->parts.items[i];
        names_load |= part->component == last && text_is_one_of(part->text, LOAD_WORDS);
    }
    for (size_t i = 0; names_load && i < name->parts.count; i++) {
        Part *part = &name->parts.items[i];
        if (part->fate == FATE_COUNTS && text_is_one_of(part->text, LOAD_WORDS " baseline load")) {
            part->fate = FATE_IN_CELL;
        }
    }
}

/* ---- Numbers that are judged together ---- */

typedef struct Occupant {
    Name *name;
    Part *part;
    const Run *run;
} Occupant;

typedef LIST(Occupant) Slot;

static double run_number(const Run *run, const char *factor) {
    return run_factor(run, factor) ? run_factor(run, factor)->number : NAN;
}

static bool is_near_length(Arena *arena, const Occupant *occupant, const Metric *metric) {
    const Population *run = occupant->run->population;
    double measured = length_of(arena, run, metric).mean;
    if (isnan(measured) && run->summary) {
        measured = length_of(arena, run->summary, metric).mean;
    }
    double named = occupant->part->number;
    return named > MOST_DEVICES && fabs(measured - named) <= LENGTH_MARGIN * named;
}

static bool restates(Arena *arena, const Occupant *occupant, Cue cue) {
    const Counts *counts = &occupant->run->population->counts;
    double number = occupant->part->number;
    switch (cue) {
    case CUE_CONCURRENCY:
        return number == run_number(occupant->run, FACTOR_CONCURRENCY);
    case CUE_RATE:
        return number == run_number(occupant->run, FACTOR_RATE);
    case CUE_AMOUNT:
        return number == run_number(occupant->run, FACTOR_DEPTH) ||
               number == counts->ok + fmax(counts->failed, 0);
    default:
        return is_near_length(arena, occupant,
                              cue == CUE_INPUT ? &METRIC_INPUT_TOKENS : &METRIC_OUTPUT_TOKENS);
    }
}

static bool all_restate(Arena *arena, const Slot *slot, Cue cue) {
    for (size_t i = 0; i < slot->count; i++) {
        if (!restates(arena, &slot->items[i], cue)) {
            return false;
        }
    }
    return true;
}

static bool none_records_load(const Slot *slot) {
    for (size_t i = 0; i < slot->count; i++) {
        const Run *run = slot->items[i].run;
        if (run_factor(run, FACTOR_CONCURRENCY) || run_factor(run, FACTOR_RATE)) {
            return false;
        }
    }
    return true;
}

typedef struct Spread {
    size_t distinct;
    double least;
    double greatest;
    bool is_whole;
} Spread;

static Spread spread_of(Arena *arena, const Slot *slot) {
    Spread spread = {.least = INFINITY, .greatest = -INFINITY, .is_whole = true};
    Map seen = {0};
    for (size_t i = 0; i < slot->count; i++) {
        Part *part = slot->items[i].part;
        map_put(arena, &seen, number_exact(arena, part->number), part);
        spread.least = fmin(spread.least, part->number);
        spread.greatest = fmax(spread.greatest, part->number);
        spread.is_whole &= !strchr(part->text, '.');
    }
    spread.distinct = seen.count;
    return spread;
}

/* What the numbers restate; CUE_NONE if nothing. "tp2" beside "c2" is chance, and so may any one
 * number with a word of its own be. */
static Cue restated_by(Arena *arena, const Slot *slot, Spread spread) {
    const Part *part = slot->items[0].part;
    bool is_devices = part->cue == CUE_HARDWARE && spread.least <= MOST_DEVICES;
    if (text_equal(part->shape, "@") || is_devices) {
        return CUE_NONE;
    }
    bool gives_load = (part->cue == CUE_CONCURRENCY || part->cue == CUE_RATE) &&
                      spread.distinct > 1 && spread.least > 0 && none_records_load(slot);
    bool gives_length =
        (part->cue == CUE_INPUT || part->cue == CUE_OUTPUT) && spread.least > MOST_DEVICES;
    if (gives_load || gives_length) {
        return part->cue;
    }
    bool is_open = part->cue <= CUE_OUTPUT && (part->is_bare || part->cue != CUE_NONE);
    for (Cue cue = CUE_CONCURRENCY; cue <= CUE_OUTPUT; cue++) {
        bool may = is_open || (spread.distinct > 1 && (cue <= CUE_RATE || part->cue != CUE_NONE));
        if (may && all_restate(arena, slot, cue)) {
            return cue;
        }
    }
    return CUE_NONE;
}

static bool is_numbering(Arena *arena, const Part *part, Spread spread) {
    const char *word = text_copy_size(arena, part->shape, strcspn(part->shape, "#"));
    bool is_mild = text_is_one_of(word, MILD_NUMBERED) && text_ends_with(part->shape, "#");
    bool is_output = part->cue == CUE_OUTPUT;
    if (!(part->is_bare || is_mild || is_output) || part->cue >= CUE_SETTING || !spread.is_whole) {
        return false;
    }
    double span = spread.greatest - spread.least + 1;
    if (spread.distinct == 1) {
        return spread.least <= 1;
    }
    bool is_powers = spread.distinct < 4 && span > (double)spread.distinct;
    return spread.least <= MOST_DEVICES && !is_powers &&
           span - (double)spread.distinct <= MISSING_SHARE * span;
}

static const char *repeat_marks(Arena *arena, const Name *name) {
    Buffer marks = buffer_new(arena);
    for (size_t i = 0; i < name->parts.count; i++) {
        if (name->parts.items[i].fate == FATE_REPEAT) {
            buffer_format(&marks, "%s ", name->parts.items[i].text);
        }
    }
    return buffer_text(&marks);
}

/* In a/run-1, a/run-2, b/run-1 and b/run-2 the repeats are numbered already. */
static bool crosses_repeats(Arena *arena, const Slot *slot) {
    Map by_marks = {0};
    bool crosses = false;
    for (size_t i = 0; i < slot->count; i++) {
        const char *marks = repeat_marks(arena, slot->items[i].name);
        const Part *other = map_get(&by_marks, marks);
        crosses |= other && other->number != slot->items[i].part->number;
        map_put(arena, &by_marks, marks, slot->items[i].part);
    }
    return crosses && by_marks.count > 1;
}

static void judge_slot(Arena *arena, const Slot *slot) {
    Spread spread = spread_of(arena, slot);
    Cue restated = restated_by(arena, slot, spread);
    Fate fate = restated != CUE_NONE ? FATE_DROPPED : FATE_COUNTS;
    if (fate == FATE_COUNTS && is_numbering(arena, slot->items[0].part, spread)) {
        fate = crosses_repeats(arena, slot) ? FATE_IN_CELL : FATE_REPEAT;
    }
    for (size_t i = 0; i < slot->count && fate != FATE_COUNTS; i++) {
        Part *part = slot->items[i].part;
        part->fate = fate;
        if (restated != CUE_NONE) {
            slot->items[i].name->told[restated] = part->number;
        }
        if (part->cue_word && restated != CUE_NONE) {
            part->cue_word->fate = FATE_DROPPED;
        }
    }
}

static bool is_open_number(const Part *part) {
    return part->fate == FATE_COUNTS && !isnan(part->number);
}

/* A letter that says what a number is, as in "x_4", is a word. */
static void settle_cue_words(Name *name) {
    for (size_t i = 0; i < name->parts.count; i++) {
        Part *word = name->parts.items[i].cue_word;
        if (word) {
            word->number = NAN;
            word->shape = word->text;
        }
    }
}

static const char *template_of(Arena *arena, const Name *name) {
    Buffer template = buffer_new(arena);
    for (size_t i = 0; i < name->parts.count; i++) {
        const Part *part = &name->parts.items[i];
        if (part->fate == FATE_COUNTS) {
            buffer_format(&template, "%s:%d ", part->shape, part->cue);
        }
    }
    return buffer_text(&template);
}

typedef LIST(Slot *) SlotList;

/* From the end of the name, so that of two numberings the later is judged first. */
static void enter_slots(Arena *arena, Map *by_key, SlotList *slots, Name *name, const Run *run) {
    const char *template = template_of(arena, name);
    size_t position = 0;
    for (size_t i = name->parts.count; i > 0; i--) {
        Part *part = &name->parts.items[i - 1];
        if (!is_open_number(part)) {
            continue;
        }
        const char *key = text_format(arena, "%zu %s", position++, template);
        Slot *slot = map_get(by_key, key);
        if (!slot) {
            slot = ARENA_NEW(arena, Slot);
            map_put(arena, by_key, key, slot);
            LIST_PUSH(arena, slots, slot);
        }
        LIST_PUSH(arena, slot, (Occupant){name, part, run});
    }
}

static const char *parts_with(Arena *arena, const Name *name, Fate fate) {
    Buffer key = buffer_new(arena);
    for (size_t i = 0; i < name->parts.count; i++) {
        const Part *part = &name->parts.items[i];
        if (part->fate == fate) {
            buffer_format(&key, "%s%s", key.size > 0 ? " " : "", part->text);
        }
    }
    return buffer_text(&key);
}

void name_settle(Arena *arena, Name *name) {
    name->key = parts_with(arena, name, FATE_COUNTS);
    name->in_cell = parts_with(arena, name, FATE_IN_CELL);
}

static void judge_words(Arena *arena, Name *name, const Run *run) {
    settle_cue_words(name);
    for (size_t i = 0; i < name->parts.count; i++) {
        judge_alone(&name->parts.items[i], i > 0 ? &name->parts.items[i - 1] : NULL);
    }
    drop_restated(arena, name, run_text(run, FIELD_MODEL), FATE_MODEL);
    drop_restated(arena, name, run_text(run, FIELD_WORKLOAD), FATE_DROPPED);
    soften_load_words(name);
}

void names_judge(Arena *arena, Name *const *names, RunList runs) {
    Map by_key = {0};
    SlotList slots = {0};
    for (size_t i = 0; i < runs.count; i++) {
        judge_words(arena, names[i], runs.items[i]);
        enter_slots(arena, &by_key, &slots, names[i], runs.items[i]);
    }
    for (size_t i = 0; i < slots.count; i++) {
        judge_slot(arena, slots.items[i]);
    }
    for (size_t i = 0; i < runs.count; i++) {
        name_settle(arena, names[i]);
    }
}
