/* Who meets the objectives, and up to what load. */
#include "report/objectives/parts.h"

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
    AttainmentList judged = attainments_judged(composer->arena, objectives);
    size_t meeting = count_meeting(&judged);
    if (judged.count == 0) {
        prose(composer, parent, "The objectives cannot be judged");
    } else if (objectives->attainments.count == 1) {
        prose(composer, parent, "The objectives are {text}", meeting > 0 ? "met" : "missed");
    } else if (meeting == 0) {
        prose(composer, parent, "No set-up meets the objectives");
    } else {
        prose(composer, parent, "The objectives are met in {count} of {counted}", meeting,
              objectives->attainments.count, "set-up");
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
        prose(composer, finding, attainment->is_met ? ", {size} to spare" : ", {size} too few",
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

static void add_verdict(Composer *composer, const Objectives *objectives) {
    const AttainmentList *all = &objectives->attainments;
    AttainmentList judged = attainments_judged(composer->arena, objectives);
    Node *finding = compose_finding(composer, RANK_LEAD);
    objectives_compose_headline(composer, finding, objectives);
    if (judged.count == 0) {
        prose(composer, finding, ": {text}.",
              all->count > 0 ? all->items[0]->obstacle : "the files hold no benchmark run");
        return;
    }
    prose(composer, finding, " at a target of {number}\u00a0%", 100 * objectives->slo.target);
    if (all->count == 1) {
        write_one(composer, finding, judged.items[0]);
    } else {
        write_several(composer, finding, &judged);
    }
    if (judged.count < all->count) {
        prose(composer, finding, " {counted} could not be judged.", all->count - judged.count,
              "set-up");
    }
}

static void write_level(Composer *composer, Node *finding, const Capacity *capacity,
                        const Attainment *level) {
    const Label *load = labels_find(level->pool->labels, capacity->sweep->load);
    prose(composer, finding, "{text} ({value} pass)",
          labels_phrase(composer->arena, (Labels){load, 1}), level->rate);
}

static void add_capacity(Composer *composer, const Capacity *capacity) {
    Node *finding = compose_finding(composer, RANK_LEAD);
    const char *title = capacity->sweep->title;
    prose(composer, finding, *title != '\0' ? "For {text}, the" : "The", title);
    if (!capacity->highest) {
        prose(composer, finding, " target is missed at every tested load, from ");
        write_level(composer, finding, capacity, capacity->next);
        prose(composer, finding, " up.");
        return;
    }
    prose(composer, finding, " highest tested load that meets the target is ");
    write_level(composer, finding, capacity, capacity->highest);
    if (capacity->next) {
        prose(composer, finding, "; it is missed at ");
        write_level(composer, finding, capacity, capacity->next);
    } else {
        prose(composer, finding, "; the limit was not reached");
    }
    if (capacity->lower_miss) {
        prose(composer, finding, ". It is missed at a lower load too: ");
        write_level(composer, finding, capacity, capacity->lower_miss);
    }
    prose(composer, finding, ".");
}

void objectives_compose_findings(Composer *composer, const Objectives *objectives) {
    size_t sweeps = objectives->capacities.count;
    bool is_one_sweep = sweeps == 1 && objectives->capacities.items[0].levels.count ==
                                           objectives->attainments.count;
    if (!is_one_sweep) {
        add_verdict(composer, objectives);
    }
    for (size_t i = 0; i < sweeps && i < MAX_SPELLED_OUT; i++) {
        add_capacity(composer, &objectives->capacities.items[i]);
    }
}
