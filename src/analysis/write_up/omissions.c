/* The grave caveats on the figures that a write-up quotes, less those that it gives. */
#include "analysis/diagnoses.h"
#include "analysis/write_up/solver.h"
#include "base/number.h"
#include "base/sort.h"
#include "base/text.h"
#include "caveats/write_up.h"

#include <string.h>

#define OF_FAILURES "many-failures some-failures"

typedef struct Omissions {
    const Solver *solver;
    CaveatBook *book;
    Arena *arena;
    WriteUp *write_up;
    Map by_note;
    bool *owns_up; /* by family: the write-up quotes its failures */
} Omissions;

static bool is_diagnosis(const Caveat *caveat, const Group *group) {
    for (size_t i = 0; group && i < group->diagnoses.count; i++) {
        if (group->diagnoses.items[i]->caveat == caveat) {
            return true;
        }
    }
    return false;
}

static bool is_grave(const Caveat *caveat, const Group *group) {
    Severity severity = caveat_severity(caveat);
    return severity == SEVERITY_SERIOUS || is_diagnosis(caveat, group) ||
           (caveat->kind == CAVEAT_IDENTITY && severity > SEVERITY_NOTE) ||
           text_is_one_of(caveat->code, "weak-percentile " OF_FAILURES);
}

static void add_caveat(Omissions *omissions, const Quote *quote, const Caveat *caveat) {
    const char *key = caveat->note->first->id;
    Omission *omission = map_get(&omissions->by_note, key);
    if (!omission) {
        omission = ARENA_NEW(omissions->arena, Omission);
        omission->caveat = caveat;
        map_put(omissions->solver->arena, &omissions->by_note, key, omission);
        if (!strstr(omissions->solver->post->plain_text, caveat->text)) {
            LIST_PUSH(omissions->arena, &omissions->write_up->omissions, omission);
        }
    }
    QuoteList *quotes = &omission->quotes;
    if (quotes->count == 0 || quotes->items[quotes->count - 1] != quote) {
        LIST_PUSH(omissions->arena, quotes, quote);
    }
}

/* A few failures earn a run no caveat, since the report shows them. A write-up may not. */
static void add_failures(Omissions *omissions, const Quote *quote, const Group *group) {
    double failed = value_number(group_find(group, METRIC_REQUESTS.key, "failed"));
    double ok = value_number(group_find(group, METRIC_REQUESTS.key, "ok"));
    for (size_t i = 0; i < group->caveats.count; i++) {
        failed = text_is_one_of(group->caveats.items[i]->code, OF_FAILURES) ? 0 : failed;
    }
    if (failed > 0 && ok > 0) {
        Arena *scratch = omissions->solver->arena;
        Caveat caveat = {.type = &CAVEAT_SOME_FAILURES,
                         .pointer = group->populations.items[0]->pointer};
        caveat.arguments[0] = number_fixed(scratch, failed, 0);
        caveat.arguments[1] = number_fixed(scratch, ok + failed, 0);
        add_caveat(omissions, quote, caveat_book_add(omissions->book, group->source, caveat));
    }
}

/* A figure that is no value of the report has the caveats that hold for its whole run. */
static void add_datum(Omissions *omissions, const Quote *quote, const Datum *datum) {
    const Group *group = datum->basis ? datum->basis->group : datum->subject->group;
    const CaveatList *caveats = group ? &group->caveats : &datum->source->caveats;
    caveats = datum->basis ? &datum->basis->caveats : caveats;
    bool is_result = !group || (datum->measure->topics & TOPICS_OF_METRIC);
    bool owns_up = omissions->owns_up[datum->subject->family->index];
    for (size_t i = 0; i < caveats->count; i++) {
        const Caveat *caveat = caveats->items[i];
        bool bears =
            caveat->kind == CAVEAT_IDENTITY || (is_result && (datum->basis || !caveat->metrics));
        bool is_given = owns_up && text_is_one_of(caveat->code, OF_FAILURES);
        if (bears && !is_given && is_grave(caveat, group)) {
            add_caveat(omissions, quote, caveat);
        }
    }
    if (group && is_result && !owns_up) {
        add_failures(omissions, quote, group);
    }
}

static int compare_by_gravity(const void *a, const void *b) {
    const Omission *first = *(const Omission *const *)a;
    const Omission *second = *(const Omission *const *)b;
    return (int)caveat_severity(second->caveat) - (int)caveat_severity(first->caveat);
}

void find_omissions(const Solver *solver, CaveatBook *book, WriteUp *write_up) {
    Omissions omissions = {solver, book, book->arena, write_up, {0}, NULL};
    omissions.owns_up = ARENA_ARRAY(solver->arena, bool, solver->evidence->subjects.count);
    for (size_t i = 0; i < write_up->quotes.count; i++) {
        const Datum *datum = solver_quoted(solver, solver->post->numerals.items[i]);
        if (datum && (datum->measure->topics & (TOPIC_FAILED | TOPIC_SUCCEEDED))) {
            omissions.owns_up[datum->subject->family->index] = true;
        }
    }
    for (size_t i = 0; i < write_up->quotes.count; i++) {
        const Ruling *ruling = &solver->rulings[i];
        if (ruling->verdict != QUOTE_UNTRACED) {
            add_datum(&omissions, write_up->quotes.items[i], ruling->datum);
        }
        if (ruling->verdict != QUOTE_UNTRACED && ruling->base) {
            add_datum(&omissions, write_up->quotes.items[i], ruling->base);
        }
    }
    sort_stable(solver->arena, (void *)write_up->omissions.items, write_up->omissions.count,
                sizeof(Omission *), compare_by_gravity);
}

const char *omission_lines(Arena *arena, const Omission *omission, size_t most) {
    TextList shown = {0};
    size_t count = 0;
    for (size_t i = 0; i < omission->quotes.count; i++) {
        size_t line = omission->quotes.items[i]->line;
        if ((i == 0 || line != omission->quotes.items[i - 1]->line) && count++ < most) {
            LIST_PUSH(arena, &shown, text_format(arena, "%zu", line));
        }
    }
    if (count > most) {
        LIST_PUSH(arena, &shown, text_format(arena, "%zu more", count - most));
    }
    return text_format(arena, "line%s %s", count > 1 ? "s" : "",
                       text_list_join(arena, &shown, " and "));
}
