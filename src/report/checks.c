/* The audit: its counts, its contradictions, what it could not check, and the full list. */
#include "base/number.h"
#include "base/text.h"
#include "report/parts.h"
#include "report/table.h"
#include "report/topics.h"

#include <math.h>

/* Past these, a list is read by a program, and the JSON output has it all. */
enum {
    MAX_CONTRADICTIONS = 40,
    MAX_REASONS = 12,
    MAX_LISTED = 2000,
    SHOWN_HASH_SIZE = 12
};

static bool names_files(const Composer *composer) {
    return composer->analysis->model->sources.count > 1;
}

static void add_place(Composer *composer, Node *parent, const Check *check) {
    if (names_files(composer)) {
        prose(composer, parent, "{code} ", check->source->name);
    }
    prose(composer, parent, "{code}", *check->pointer != '\0' ? check->pointer : "/");
    compose_cite_source(composer, parent, check->source);
}

/* Few digits, but enough to show how a contradicted figure differs. */
static const char *figure_text(Arena *arena, const Check *check, double number) {
    if (check->is_flag) {
        return number != 0 ? "true" : "false";
    }
    if (number == floor(number)) {
        return number_fixed(arena, number, 0);
    }
    bool look_alike =
        text_equal(number_setting(arena, check->stated), number_setting(arena, check->recomputed));
    if (check->verdict == VERDICT_CONTRADICTED && look_alike) {
        return number_exact(arena, number);
    }
    return number_setting(arena, number);
}

static const char *stated_text(Arena *arena, const Check *check) {
    if (check->stated_hash) {
        return text_shortened(arena, check->stated_hash, SHOWN_HASH_SIZE);
    }
    return figure_text(arena, check, check->stated);
}

/* NULL when nothing was recomputed. */
static const char *recomputed_text(Arena *arena, const Check *check) {
    if (check->recomputed_hash) {
        return text_shortened(arena, check->recomputed_hash, SHOWN_HASH_SIZE);
    }
    return isnan(check->recomputed) ? NULL : figure_text(arena, check, check->recomputed);
}

static void add_figure_cell(Composer *composer, Table *table, const char *text) {
    Node *cell = table_cell(table);
    cell->is_numeric = true;
    if (text) {
        node_add_text(composer->arena, cell, text);
    } else {
        node_add_leaf(composer->arena, cell, NODE_MISSING, NUMBER_MISSING)->target =
            "cannot be recomputed";
    }
}

static Table *begin_check_table(Composer *composer, Node *parent, const char *id,
                                const char *caption) {
    Table *table = table_begin(composer, parent, id, caption);
    table_column(table, "Place");
    table_column(table, "Stated");
    table_column(table, "Recomputed");
    return table;
}

static void begin_check_row(Composer *composer, Table *table, const Check *check) {
    add_place(composer, table_cell(table), check);
    add_figure_cell(composer, table, stated_text(composer->arena, check));
    add_figure_cell(composer, table, recomputed_text(composer->arena, check));
}

static void add_verdict(Composer *composer, Node *parent, Verdict verdict) {
    Mood mood = verdict == VERDICT_CONTRADICTED ? MOOD_BAD : MOOD_NEUTRAL;
    compose_verdict(composer, parent, verdict_name(verdict), mood);
}

void audit_compose_counts(Composer *composer, Node *parent) {
    const Audit *audit = &composer->analysis->audit;
    if (audit->checks.count == 0) {
        prose(composer, parent, "no stated figure that could be checked");
        return;
    }
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        size_t count = audit->counts[verdict];
        prose(composer, parent, verdict > 0 ? ", {count} " : "{count} ", count);
        if (verdict == VERDICT_CONTRADICTED && count > 0) {
            add_verdict(composer, parent, verdict);
        } else {
            prose(composer, parent, "{text}", verdict_name(verdict));
        }
    }
}

static void write_contradicted(Composer *composer, Node *finding, const Finding *record) {
    size_t count = composer->analysis->audit.counts[VERDICT_CONTRADICTED];
    const Check *shown = record->subject;
    prose(composer, node_add(composer->arena, finding, NODE_STRONG),
          "The audit contradicts {counted}.", count, "stated figure");
    prose(composer, finding, count > 1 ? " One is " : " It is ");
    add_place(composer, finding, shown);
    prose(composer, finding, ", stated as {text}", stated_text(composer->arena, shown));
    const char *recomputed = recomputed_text(composer->arena, shown);
    if (recomputed) {
        prose(composer, finding, " but recomputed as {text}", recomputed);
    }
    prose(composer, finding, ". {text}", shown->detail);
}

const Wording AUDIT_WORDINGS[] = {{"contradicted", write_contradicted}, {0}};

static void add_contradictions(Composer *composer, Node *parent) {
    const Audit *audit = &composer->analysis->audit;
    Table *table = begin_check_table(composer, parent, "contradictions",
                                     "Contradicted figures, in the file’s own units.");
    table_column(table, "Why");
    size_t limit = composer->detail == DETAIL_FULL ? MAX_CONTRADICTIONS : MAX_REASONS;
    table_say_cut(table, limit, audit->counts[VERDICT_CONTRADICTED]);
    size_t shown = 0;
    for (size_t i = 0; i < audit->checks.count && shown < limit; i++) {
        const Check *check = audit->checks.items[i];
        if (check->verdict == VERDICT_CONTRADICTED) {
            begin_check_row(composer, table, check);
            prose(composer, table_cell(table), "Rule: {text}. {text}", check->rule, check->detail);
            shown++;
        }
    }
    table_end(table);
}

typedef struct Reason {
    const Check *first;
    size_t count;
} Reason;

static void add_uncheckable(Composer *composer, Node *parent) {
    const Audit *audit = &composer->analysis->audit;
    LIST(Reason *) reasons = {0};
    Map by_detail = {0};
    for (size_t i = 0; i < audit->checks.count; i++) {
        const Check *check = audit->checks.items[i];
        if (check->verdict != VERDICT_UNCHECKABLE) {
            continue;
        }
        Reason *reason = map_get(&by_detail, check->detail);
        if (!reason) {
            reason = ARENA_NEW(composer->arena, Reason);
            reason->first = check;
            map_put(composer->arena, &by_detail, check->detail, reason);
            LIST_PUSH(composer->arena, &reasons, reason);
        }
        reason->count++;
    }
    Table *table = table_begin(composer, parent, "uncheckable",
                               "What could not be checked, by what is missing.");
    table_column(table, "What is missing");
    table_column(table, "Figures");
    table_column(table, "The first of them");
    table_say_cut(table, MAX_REASONS, reasons.count);
    for (size_t i = 0; i < reasons.count && i < MAX_REASONS; i++) {
        table_text(table, reasons.items[i]->first->detail);
        table_number(table, (double)reasons.items[i]->count);
        add_place(composer, table_cell(table), reasons.items[i]->first);
    }
    table_end(table);
}

void part_audit(Composer *composer, Node *parent) {
    const Audit *audit = &composer->analysis->audit;
    Node *counts = compose_paragraph(composer, parent);
    if (audit->checks.count == 0) {
        prose(composer, counts, "The input states no figure that could be checked against others.");
        return;
    }
    prose(composer, counts, "{counted}: ", audit->checks.count, "check");
    audit_compose_counts(composer, counts);
    prose(composer, counts, ".");
    Node *key = compose_paragraph(composer, parent);
    key->is_small = true;
    prose(composer, key,
          "A recomputed figure follows from raw samples, by the source’s own method. A consistent "
          "one "
          "follows from other stated figures, which shows that the arithmetic holds, not that the "
          "measurements are right.");
    if (audit->counts[VERDICT_CONTRADICTED] > 0) {
        add_contradictions(composer, parent);
    }
    if (audit->counts[VERDICT_UNCHECKABLE] > 0 && composer->detail == DETAIL_FULL) {
        add_uncheckable(composer, parent);
    }
}

void part_checks(Composer *composer, Node *parent) {
    const Audit *audit = &composer->analysis->audit;
    if (audit->checks.count == 0) {
        return;
    }
    Node *section = compose_fixed_section(composer, parent, "checks", "Every check");
    section->role = SECTION_APPENDIX;
    Table *table = begin_check_table(
        composer, section, "checks",
        "Each stated figure that was examined, by verdict, in the file’s own units.");
    table_column(table, "Verdict");
    table_column(table, "Rule");
    table_say_cut(table, MAX_LISTED, audit->checks.count);
    size_t shown = 0;
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        for (size_t i = 0; i < audit->checks.count && shown < MAX_LISTED; i++) {
            const Check *check = audit->checks.items[i];
            if (check->verdict == verdict) {
                begin_check_row(composer, table, check);
                add_verdict(composer, table_cell(table), verdict);
                bool adds_detail = check->detail &&
                                   (verdict == VERDICT_RECOMPUTED || verdict == VERDICT_CONSISTENT);
                prose(composer, table_cell(table), adds_detail ? "{text}. {text}" : "{text}",
                      check->rule, check->detail);
                shown++;
            }
        }
    }
    table_end(table);
}
