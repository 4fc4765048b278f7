/* Which objective the misses broke: in sum, and request by request. */
#include "base/number.h"
#include "base/text.h"
#include "report/objectives/parts.h"

#include <math.h>

enum {
    MAX_LISTED = 200
};

typedef struct Totals {
    double broke[MAX_OBJECTIVES];
    double lost;
    double unjudged;
    double missed;
    size_t kept;
} Totals;

static Totals totals_of(const AttainmentList *judged, const Slo *slo) {
    Totals totals = {0};
    for (size_t i = 0; i < judged->count; i++) {
        const Attainment *attainment = judged->items[i];
        totals.missed += attainment->judged->number - attainment->passed->number;
        totals.lost += attainment->lost->number;
        totals.unjudged += fmax(value_number(attainment->unjudged), 0);
        totals.kept += attainment->misses.count;
        for (size_t k = 0; k < slo->objectives.count; k++) {
            totals.broke[k] += attainment->broke[k]->number;
        }
    }
    return totals;
}

static void write_heading(Composer *composer, Node *heading, const Slo *slo, const Totals *totals) {
    size_t most = 0;
    for (size_t k = 1; k < slo->objectives.count; k++) {
        most = totals->broke[k] > totals->broke[most] ? k : most;
    }
    prose(composer, heading, "Of {counted} that missed, ", (size_t)totals->missed, "request");
    if (totals->broke[most] >= fmax(totals->lost, totals->unjudged)) {
        prose(composer, heading, "{number} broke the objective on {code}", totals->broke[most],
              slo->objectives.items[most].left.text);
    } else if (totals->lost >= totals->unjudged) {
        prose(composer, heading, "{number} got no whole reply", totals->lost);
    } else {
        prose(composer, heading, "{number} lacked a field", totals->unjudged);
    }
}

static void add_causes(Composer *composer, Node *section, const AttainmentList *judged,
                       const Slo *slo, bool with_unjudged) {
    Table *table = table_begin(composer, section, "misses",
                               "Misses by cause. A request may break several objectives.");
    table_column(table, "Set-up");
    for (size_t k = 0; k < slo->objectives.count; k++) {
        table_column(table,
                     text_format(composer->arena, "Broke %s", slo->objectives.items[k].text));
    }
    table_column(table, "Failed, cut off or empty");
    if (with_unjudged) {
        table_column(table, "Lacked a field");
    }
    for (size_t i = 0; i < judged->count; i++) {
        const Attainment *attainment = judged->items[i];
        table_text(table, attainment_name(attainment));
        for (size_t k = 0; k < slo->objectives.count; k++) {
            table_value(table, attainment->broke[k]);
        }
        table_value(table, attainment->lost);
        if (with_unjudged) {
            table_number(table, fmax(value_number(attainment->unjudged), 0));
        }
    }
    table_end(table);
}

static const char *breaches_of(Arena *arena, const Slo *slo, const MissedRequest *miss) {
    TextList breaches = {0};
    for (size_t k = 0; k < slo->objectives.count; k++) {
        if (judgement_broke(miss->judgement, k)) {
            Sides sides = missed_request_sides(miss, slo, k);
            LIST_PUSH(arena, &breaches,
                      text_format(arena, "%s is %s against %s", slo->objectives.items[k].left.text,
                                  number_setting(arena, sides.left),
                                  number_setting(arena, sides.right)));
        }
    }
    return text_list_join(arena, &breaches, " and ");
}

/* Each set-up gets an equal part of the list. Returns how many it lists. */
static size_t add_requests(Composer *composer, Table *table, const Attainment *attainment,
                           const Slo *slo, size_t room) {
    size_t count = attainment->misses.count < room ? attainment->misses.count : room;
    for (size_t i = 0; i < count; i++) {
        const MissedRequest *miss = &attainment->misses.items[i];
        table_text(table, miss->run->source->name);
        prose(composer, table_cell(table), "{code}", missed_request_place(composer->arena, miss));
        Node *cell = table_cell(table);
        prose(composer, cell, "{text}", breaches_of(composer->arena, slo, miss));
        compose_cite(composer, cell, attainment->passed);
    }
    return count;
}

static Node *add_list(Composer *composer, const AttainmentList *judged, const Slo *slo,
                      const Totals *totals) {
    Node *section = compose_section(composer, "missed requests");
    section->role = SECTION_APPENDIX;
    prose(composer, section->first, "Requests that broke an objective");
    Table *table = table_begin(composer, section, "missed requests", "Each breach.");
    table_column(table, "File");
    table_column(table, "Request");
    table_column(table, "Breach");
    size_t room = totals->kept <= MAX_LISTED ? MAX_LISTED : MAX_LISTED / judged->count + 1;
    size_t listed = 0;
    for (size_t i = 0; i < judged->count; i++) {
        listed += add_requests(composer, table, judged->items[i], slo, room);
    }
    double breaking = totals->missed - totals->lost - totals->unjudged;
    if ((double)listed < breaking) {
        prose(composer, table_caption(table),
              " Listed are {count} of {number} requests, the first of each set-up.", listed,
              breaking);
    }
    return table_end(table);
}

void misses_compose(Composer *composer, const Objectives *objectives, AttainmentList judged) {
    const Slo *slo = &objectives->slo;
    Totals totals = totals_of(&judged, slo);
    if (totals.missed == 0) {
        return;
    }
    Node *section = compose_section(composer, "misses");
    write_heading(composer, section->first, slo, &totals);
    add_causes(composer, section, &judged, slo, totals.unjudged > 0);
    if (totals.kept > 0) {
        Node *list = add_list(composer, &judged, slo, &totals);
        prose(composer, compose_paragraph(composer, section), "{ref} gives them one by one.", list);
    }
}
