/* The requests that broke an objective, one by one. */
#include "analysis/objectives/steps.h"
#include "base/text.h"

enum {
    MAX_MISSES_KEPT = 1000
};

void attainment_keep_misses(Arena *arena, Attainment *attainment, const Judge *judge) {
    const Population *run = judge->population;
    for (size_t row = 0; row < judge->row_count && attainment->misses.count < MAX_MISSES_KEPT;
         row++) {
        Judgement judgement = judge_row(judge, row);
        if (judgement.standing == STANDING_MISSED) {
            LIST_PUSH(arena, &attainment->misses, (MissedRequest){run, row, judgement});
        }
    }
}

const char *missed_request_place(Arena *arena, const MissedRequest *miss) {
    const Population *run = miss->run;
    if (run->row_count == 0) {
        return text_format(arena, "%s, sample %zu", run->pointer ? run->pointer : "",
                           miss->row + 1);
    }
    const char *place = population_row_place(arena, run, miss->row);
    return place ? place : text_format(arena, "request %zu", miss->row + 1);
}

Sides missed_request_sides(const MissedRequest *miss, const Slo *slo, size_t objective) {
    Judge judge = judge_new(slo, miss->run);
    double fields[REQUEST_FIELD_COUNT];
    judge_read_fields(&judge, miss->row, fields);
    const Objective *broken = &slo->objectives.items[objective];
    return (Sides){expression_evaluate(&broken->left, fields),
                   expression_evaluate(&broken->right, fields)};
}
