/* Who meets the objectives, and up to what load. */
#include "report/objectives/parts.h"
#include "report/topics.h"

enum {
    MAX_SPELLED_OUT = 2
};

static size_t count_meeting(const AttainmentList *attainments) {
    size_t count = 0;
    for (size_t i = 0; i < attainments->count; i++) {
        count += attainments->items[i]->is_met;
    }
    return count;
}

void objectives_compose_headline(Composer *composer, Node *parent, const Objectives *objectives) {
    AttainmentList judged = attainments_judged(composer);
    size_t meeting = count_meeting(&judged);
    if (judged.count == 0) {
        prose(composer, parent, "The objectives cannot be judged");
    } else if (objectives->attainments.count == 1) {
        prose(composer, parent, "The objectives are {text}", meeting > 0 ? "met" : "missed");
    } else if (meeting == 0) {
        prose(composer, parent, "No set-up meets the objectives");
    } else {
        prose(composer, parent, "The objectives are met in {count} of {counted}", meeting,
              objectives->attainments.count,
              composer->analysis->runs->ladders.count < judged.count ? "case" : "set-up");
    }
}

static void write_passes(Composer *composer, Node *finding, const Attainment *attainment) {
    prose(composer, finding,
          "{bare} of {bare} requests pass ({value}; 95\u00a0% interval {interval})",
          attainment->passed, attainment->judged, attainment->rate, attainment->rate);
}

static void write_margin(Composer *composer, Node *finding, const Attainment *attainment) {
    if (attainment->margin->number == 0) {
        prose(composer, finding, ", with none to spare");
    } else {
        prose(composer, finding,
              attainment->meets_target ? ", {size} to spare" : ", {size} too few",
              attainment->margin);
    }
}

static void write_one(Composer *composer, Node *finding, const Attainment *attainment) {
    prose(composer, finding, ": ");
    write_passes(composer, finding, attainment);
    write_margin(composer, finding, attainment);
    prose(composer, finding, ".");
    if (attainment->is_close) {
        prose(composer, finding, " The interval holds the target, so this could go either way.");
    }
    if (value_is_known(attainment->goodput)) {
        prose(composer, finding, " Goodput is {value}.", attainment->goodput);
    }
}

static void write_several(Composer *composer, Node *finding, const AttainmentList *judged) {
    Span rates = {0};
    for (size_t i = 0; i < judged->count; i++) {
        const Attainment *attainment = judged->items[i];
        span_add(&rates, attainment->rate);
        if (judged->count <= MAX_SPELLED_OUT) {
            prose(composer, finding, ". For {text}, ", attainment_name(attainment));
            write_passes(composer, finding, attainment);
        }
    }
    if (judged->count > MAX_SPELLED_OUT) {
        prose(composer, finding, ", with pass rates of {range}", rates.least, rates.greatest);
    }
    prose(composer, finding, ".");
}

void bound_compose_result(Composer *composer, Node *parent, const Pool *pool,
                          const BoundResult *result) {
    if (result->is_lost) {
        prose(composer, parent, "too many requests are lost ({value} failed)",
              pool_value(pool, &METRIC_FAILURE_RATE, "value"));
    } else if (result->obstacle) {
        prose(composer, parent, "{text}", result->obstacle);
    } else {
        prose(composer, parent, "{text} is {value}",
              statistic_title(composer->arena, result->value->metric, result->value->stat),
              result->value);
    }
}

static void write_statistics(Composer *composer, Node *finding, const Attainment *attainment) {
    if (attainment->proven_rate) {
        prose(composer, finding,
              " No request is recorded, but the stated percentiles prove that {text} {value} pass.",
              attainment->meets_target ? "at least" : "at most", attainment->proven_rate);
    }
    for (size_t i = 0; i < attainment->bounds.count; i++) {
        const BoundResult *result = &attainment->bounds.items[i];
        const char *verdict = result->is_met ? "holds" : "is missed";
        prose(composer, finding, " {code} {text}: ", result->bound->text,
              result->obstacle ? "cannot be judged" : verdict);
        bound_compose_result(composer, finding, attainment->pool, result);
        prose(composer, finding, ".");
    }
}

static bool all_have_rates(const AttainmentList *judged) {
    for (size_t i = 0; i < judged->count; i++) {
        if (!judged->items[i]->rate) {
            return false;
        }
    }
    return true;
}

static void write_verdict(Composer *composer, Node *finding, const Finding *record) {
    const Objectives *objectives = record->subject;
    const AttainmentList *all = &objectives->attainments;
    AttainmentList judged = attainments_judged(composer);
    objectives_compose_headline(composer, finding, objectives);
    if (judged.count == 0) {
        prose(composer, finding, ": {text}.",
              all->count > 0 ? all->items[0]->obstacle : "the files hold no benchmark run");
        return;
    }
    if (objectives->slo.objectives.count > 0) {
        prose(composer, finding, " at a target of {number}\u00a0%", 100 * objectives->slo.target);
    }
    if (!all_have_rates(&judged)) {
        prose(composer, finding, ".");
    } else if (all->count == 1) {
        write_one(composer, finding, judged.items[0]);
    } else {
        write_several(composer, finding, &judged);
    }
    if (all->count == 1) {
        write_statistics(composer, finding, judged.items[0]);
    }
    if (judged.count < all->count) {
        prose(composer, finding, " {counted} could not be judged.", all->count - judged.count,
              "set-up");
    }
}

const Wording OBJECTIVE_WORDINGS[] = {{"objectives", write_verdict}, {0}};
