/* The audit as text: each contradiction in full, what could not be checked, then the counts. */
#include "render/render.h"

#include "analysis/diagnoses.h"
#include "analysis/objectives.h"
#include "analysis/write_up.h"
#include "base/number.h"
#include "base/text.h"
#include "render/terminal.h"

#include <math.h>

enum {
    PLACES_SHOWN = 3
};

/* The checks that lack the same thing. */
typedef struct Gap {
    const char *reason;
    const Check *examples[PLACES_SHOWN];
    size_t count;
} Gap;

typedef LIST(Gap *) GapList;

static const char *checked_text(Arena *arena, const Check *check, double number, const char *hash) {
    if (check->stated_hash) {
        return hash;
    }
    if (isnan(number)) {
        return NULL;
    }
    if (check->is_flag) {
        return number != 0 ? "true" : "false";
    }
    return number_exact(arena, number);
}

static void write_place(Buffer *out, const char *lead, const Check *check) {
    buffer_add_text(out, lead);
    terminal_write(out, check->source->name);
    if (!text_is_blank(check->pointer)) {
        buffer_add_text(out, " at ");
        terminal_write(out, check->pointer);
    }
    buffer_add_char(out, '\n');
}

static void write_field(Buffer *out, const char *lead, const char *text) {
    if (text) {
        buffer_add_text(out, lead);
        terminal_write(out, text);
        buffer_add_char(out, '\n');
    }
}

static void write_contradiction(Buffer *out, const Check *check) {
    Arena *arena = out->arena;
    write_place(out, "contradicted: ", check);
    write_field(out, "  stated      ",
                checked_text(arena, check, check->stated, check->stated_hash));
    write_field(out, "  recomputed  ",
                checked_text(arena, check, check->recomputed, check->recomputed_hash));
    write_field(out, "  rule        ", check->rule);
    write_field(out, "  ", check->detail);
    buffer_add_char(out, '\n');
}

static GapList find_gaps(Arena *arena, const Audit *audit) {
    GapList gaps = {0};
    Map by_reason = {0};
    for (size_t i = 0; i < audit->checks.count; i++) {
        const Check *check = audit->checks.items[i];
        if (check->verdict != VERDICT_UNCHECKABLE) {
            continue;
        }
        const char *reason = check->detail ? check->detail : "The file lacks what it would take.";
        Gap *gap = map_get(&by_reason, reason);
        if (!gap) {
            gap = ARENA_NEW(arena, Gap);
            gap->reason = reason;
            map_put(arena, &by_reason, reason, gap);
            LIST_PUSH(arena, &gaps, gap);
        }
        if (gap->count < PLACES_SHOWN) {
            gap->examples[gap->count] = check;
        }
        gap->count++;
    }
    return gaps;
}

static void write_gap(Buffer *out, const Gap *gap) {
    buffer_format(out, "uncheckable (%s)", number_count(out->arena, gap->count));
    write_field(out, ": ", gap->reason);
    for (size_t i = 0; i < gap->count && i < PLACES_SHOWN; i++) {
        write_place(out, "  ", gap->examples[i]);
    }
    if (gap->count > PLACES_SHOWN) {
        buffer_format(out, "  and %s more\n", number_count(out->arena, gap->count - PLACES_SHOWN));
    }
    buffer_add_char(out, '\n');
}

static void write_counts(Buffer *out, const Audit *audit) {
    size_t total = audit->checks.count;
    if (total == 0) {
        buffer_add_text(out, "0 checks: no stated number follows from others.\n");
        return;
    }
    buffer_format(out, "%s check%s:", number_count(out->arena, total), total == 1 ? "" : "s");
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        buffer_format(out, " %s %s%s", number_count(out->arena, audit->counts[verdict]),
                      verdict_name(verdict), verdict + 1 < VERDICT_COUNT ? "," : ".\n");
    }
}

static void write_bound(Buffer *out, const BoundResult *result) {
    buffer_add_char(out, ' ');
    terminal_write(out, result->bound->text);
    if (result->obstacle || result->is_lost) {
        buffer_add_text(out, result->is_lost ? " is missed: too many requests were lost."
                                             : " cannot be judged.");
        return;
    }
    buffer_format(out, " %s: %s is %s %s.", result->is_met ? "holds" : "is missed",
                  result->value->stat, number_significant(out->arena, result->value->number, 4),
                  result->value->metric->unit);
}

static void write_attainment(Buffer *out, const Attainment *attainment, double target) {
    Arena *arena = out->arena;
    const char *title = attainment->pool->title;
    const char *lead = attainment->is_met ? "objectives met" : "objectives missed";
    buffer_add_text(out, attainment->obstacle ? "objectives not judged" : lead);
    buffer_add_text(out, *title != '\0' ? ", " : "");
    terminal_write(out, title);
    if (attainment->obstacle) {
        write_field(out, ": ", attainment->obstacle);
        return;
    }
    buffer_add_char(out, ':');
    if (attainment->passed) {
        buffer_format(out, " %s of %s requests pass, and the target is %s %%.",
                      number_fixed(arena, attainment->passed->number, 0),
                      number_fixed(arena, attainment->judged->number, 0),
                      number_setting(arena, 100 * target));
    } else if (attainment->proven_rate) {
        buffer_format(out,
                      " the stated percentiles prove that %s %s %% pass, and the target is %s %%.",
                      attainment->meets_target ? "at least" : "at most",
                      number_significant(arena, attainment->proven_rate->number, 3),
                      number_setting(arena, 100 * target));
    }
    for (size_t i = 0; i < attainment->bounds.count; i++) {
        write_bound(out, &attainment->bounds.items[i]);
    }
    buffer_add_char(out, '\n');
}

static void write_objectives(Buffer *out, const Objectives *objectives) {
    if (objectives->attainments.count == 0) {
        buffer_add_text(out, "objectives not judged: the files hold no benchmark run.\n");
    }
    for (size_t i = 0; i < objectives->attainments.count; i++) {
        write_attainment(out, objectives->attainments.items[i], objectives->slo.target);
    }
}

static void write_diagnosis(Buffer *out, const Diagnosis *diagnosis) {
    buffer_format(out, "diagnosis %s: ", trap_code(diagnosis->trap));
    terminal_write(out, diagnosis->run->source->name);
    buffer_add_char(out, '\n');
    write_field(out, "  ", diagnosis->caveat->text);
    write_field(out, "  next run: ", caveat_remedy(diagnosis->caveat));
    write_field(out, "  option: ", diagnosis->flag);
    buffer_add_char(out, '\n');
}

/* A gate that could not look must not pass for one that found nothing. */
static void write_diagnoses(Buffer *out, const Diagnoses *diagnoses) {
    TextList unseen = {0};
    for (Trap trap = 0; trap < TRAP_COUNT; trap++) {
        for (size_t i = 0; i < diagnoses->found[trap].count; i++) {
            write_diagnosis(out, diagnoses->found[trap].items[i]);
        }
        bool is_blind =
            diagnoses->runs[trap][SIGHTING_CANNOT_TELL] > 0 || diagnoses->run_count == 0;
        if (diagnoses->is_gate[trap] && diagnoses->found[trap].count == 0 && is_blind) {
            LIST_PUSH(out->arena, &unseen, trap_code(trap));
        }
    }
    if (unseen.count > 0) {
        buffer_format(out, "gate not judged for every run, as too little is recorded: %s\n\n",
                      text_list_join(out->arena, &unseen, ", "));
    }
}

/* As a compiler gives it, so that editors and CI can go to the place. */
static void write_quote_place(Buffer *out, const WriteUp *write_up, const Quote *quote) {
    terminal_write(out, write_up->path);
    buffer_format(out, ":%zu:%zu: ", quote->line, quote->column);
}

static void write_quotes(Buffer *out, const WriteUp *write_up) {
    enum {
        MOST_LINES = 6
    };
    Arena *arena = out->arena;
    for (size_t i = 0; i < write_up->quotes.count; i++) {
        const Quote *quote = write_up->quotes.items[i];
        if (quote->verdict == QUOTE_CONTRADICTED) {
            write_quote_place(out, write_up, quote);
            write_field(out, "error: ",
                        text_format(arena, "%s is contradicted. %s", quote->text, quote->why));
        }
    }
    for (size_t i = 0; i < write_up->omissions.count; i++) {
        const Omission *omission = write_up->omissions.items[i];
        const char *lines = omission_lines(arena, omission, MOST_LINES);
        write_field(out, "left out of the write-up, ",
                    text_format(arena, "%s: %s", lines, omission->caveat->text));
    }
    size_t total = write_up->quotes.count;
    buffer_format(out,
                  "%zu number%s in the write-up: %zu supported, %zu contradicted, %zu untraced.\n",
                  total, total == 1 ? "" : "s", write_up->counts[QUOTE_SUPPORTED],
                  write_up->counts[QUOTE_CONTRADICTED], write_up->counts[QUOTE_UNTRACED]);
}

void checks_render(Buffer *out, const Analysis *analysis) {
    const Audit *audit = &analysis->audit;
    GapList gaps = find_gaps(out->arena, audit);
    for (size_t i = 0; i < analysis->model->unreadable.count; i++) {
        write_field(out, "not read: ", analysis->model->unreadable.items[i].message);
        buffer_add_char(out, '\n');
    }
    for (size_t i = 0; i < audit->checks.count; i++) {
        if (audit->checks.items[i]->verdict == VERDICT_CONTRADICTED) {
            write_contradiction(out, audit->checks.items[i]);
        }
    }
    for (size_t i = 0; i < gaps.count; i++) {
        write_gap(out, gaps.items[i]);
    }
    if (analysis->diagnoses) {
        write_diagnoses(out, analysis->diagnoses);
    }
    write_counts(out, audit);
    if (analysis->objectives) {
        write_objectives(out, analysis->objectives);
    }
    if (analysis->write_up) {
        write_quotes(out, analysis->write_up);
    }
}
