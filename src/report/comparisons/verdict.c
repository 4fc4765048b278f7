/* The answer to "did it get better?", and the figures that stand for it. */
#include "base/text.h"
#include "report/comparisons/parts.h"
#include "report/topics.h"

enum {
    MAX_NAMED_METRICS = 3
};

static const Pair *first_shedding(const Comparisons *comparisons) {
    for (size_t i = 0; i < comparisons->pairs.count; i++) {
        if (comparisons->pairs.items[i]->shedder) {
            return comparisons->pairs.items[i];
        }
    }
    return NULL;
}

/* Where few figures carry the headline, it names them. */
static void write_scope(Composer *composer, Node *parent, const Comparisons *comparisons) {
    TextList metrics = {0};
    for (size_t i = 0; i < comparisons->all.count; i++) {
        if (comparisons->all.items[i]->stands) {
            text_list_add_once(composer->arena, &metrics, comparisons->all.items[i]->metric->title);
        }
    }
    if (metrics.count <= MAX_NAMED_METRICS) {
        prose(composer, parent, " in {text}", text_list_join(composer->arena, &metrics, " and "));
    }
}

void verdict_compose_headline(Composer *composer, Node *parent, const Comparisons *comparisons) {
    static const char *const HEADLINES[] = {
        [RULING_BETTER] = "The candidate is better",
        [RULING_WORSE] = "The candidate is worse",
        [RULING_MIXED] = "The candidate is better in some ways and worse in others",
        [RULING_UNCLEAR] = "No change is shown beyond the drift between runs",
        [RULING_INCOMPARABLE] = "The two sides cannot be compared"};
    const Pair *shedding = first_shedding(comparisons);
    if (comparisons->headline == RULING_BETTER || comparisons->headline == RULING_WORSE) {
        prose(composer, parent, "{text}", HEADLINES[comparisons->headline]);
        write_scope(composer, parent, comparisons);
    } else if (comparisons->headline != RULING_UNCLEAR) {
        prose(composer, parent, "{text}", HEADLINES[comparisons->headline]);
    } else if (shedding) {
        prose(composer, parent, "The {text} lost more requests, so its speed proves nothing",
              role_name(shedding->shedder->role));
    } else if (comparisons->tests == 0) {
        prose(composer, parent, "These runs cannot tell whether the candidate is better");
    } else {
        prose(composer, parent, "{text}", HEADLINES[RULING_UNCLEAR]);
    }
}

static const char *first_reason(const Comparisons *comparisons) {
    const char *reason = NULL;
    for (size_t i = 0; i < comparisons->pairs.count && !reason; i++) {
        reason = comparisons->pairs.items[i]->obstacle;
    }
    for (size_t i = 0; i < comparisons->all.count && !reason; i++) {
        reason = comparisons->all.items[i]->reason;
    }
    return reason ? reason : "they have no figure in common";
}

static void write_counts(Composer *composer, Node *finding, const Comparisons *comparisons) {
    size_t better = comparisons->standing[RULING_BETTER];
    size_t worse = comparisons->standing[RULING_WORSE];
    size_t alone = comparisons->counts[RULING_BETTER] + comparisons->counts[RULING_WORSE];
    if (better + worse > 0) {
        prose(composer, finding,
              ". Of {counted} tested, {count} {text} better and {count} worse, allowing for the "
              "number of tests.",
              comparisons->tests, "figure", better, better == 1 ? "is" : "are", worse);
    } else if (alone > 0) {
        prose(composer, finding,
              ". Taken alone, {count} of {counted} would differ, but chance could do that in so "
              "many tests.",
              alone, comparisons->tests, "figure");
    } else {
        prose(composer, finding, ", in {counted} tested.", comparisons->tests, "figure");
    }
}

static void write_left_out(Composer *composer, Node *finding, const Comparisons *comparisons) {
    size_t figures = comparisons->counts[RULING_INCOMPARABLE];
    size_t levels = 0;
    for (size_t i = 0; i < comparisons->pairs.count; i++) {
        const Pair *pair = comparisons->pairs.items[i];
        if (!pair->base || !pair->candidate) {
            figures -= pair->comparisons.count;
            levels++;
        }
    }
    if (figures > 0) {
        prose(composer, finding, " {counted} could not be compared.", figures, "figure");
    }
    if (levels > 0) {
        prose(composer, finding, " {counted} had no partner.", levels, "level");
    }
}

static void write_verdict(Composer *composer, Node *finding, const Finding *record) {
    const Comparisons *comparisons = record->subject;
    verdict_compose_headline(composer, node_add(composer->arena, finding, NODE_STRONG),
                             comparisons);
    if (comparisons->tests > 0) {
        write_counts(composer, finding, comparisons);
    } else if (comparisons->headline == RULING_UNCLEAR && first_shedding(comparisons)) {
        prose(composer, finding, ".");
    } else {
        const Comparison *lead = comparisons->lead;
        prose(composer, finding, ": {text}.",
              lead && lead->reason ? lead->reason : first_reason(comparisons));
    }
    if (comparisons->runs_needed) {
        prose(composer, finding,
              " That is no proof of none: {text} drifts by {value}, so finding a change of "
              "{number}\u00a0% in it takes {value} a side.",
              comparison_name(composer->arena, comparisons->drifting), comparisons->drift,
              (double)SMALL_CHANGE_PERCENT, comparisons->runs_needed);
    }
    if (comparisons->headline != RULING_INCOMPARABLE) {
        write_left_out(composer, finding, comparisons);
    }
}

static void write_losses(Composer *composer, Node *finding, const Finding *record) {
    const Pair *pair = record->subject;
    const Comparison *rate = pair_find(pair, METRIC_FAILURE_RATE.key, "value");
    prose(composer, finding, *pair->title != '\0' ? "At {text}, the" : "The", pair->title);
    prose(composer, finding,
          " candidate lost {number} of {number} requests and the base {number} of {number}: they "
          "failed, were cut off or came back empty. Latencies cover only the rest.",
          pair->candidate_losses.lost, pair->candidate_losses.sent, pair->base_losses.lost,
          pair->base_losses.sent);
    compose_cite(composer, finding, rate ? rate->change : NULL);
}

static const Comparison *throughput_beside(const Comparison *lead) {
    const Comparison *rate = pair_find(lead->pair, METRIC_OUTPUT_THROUGHPUT.key, "value");
    return rate && rate != lead && rate->ruling != RULING_INCOMPARABLE ? rate : NULL;
}

static void write_figure(Composer *composer, Node *finding, const char *lead_in,
                         const Comparison *comparison) {
    if (comparison) {
        prose(composer, finding, finding->first ? " {text}: " : "{text}: ", lead_in);
        comparison_compose_change(composer, finding, comparison);
        prose(composer, finding, ".");
    }
}

static void write_largest(Composer *composer, Node *finding, const Finding *record) {
    const Comparisons *comparisons = record->subject;
    const Comparison *lead = comparisons->lead;
    if (!lead->stands) {
        write_figure(composer, finding, "The largest change that was measured", lead);
    }
    bool gain_leads = lead == comparisons->gain;
    write_figure(composer, finding, "The largest gain", gain_leads ? lead : NULL);
    write_figure(composer, finding, "The largest loss", comparisons->loss);
    write_figure(composer, finding, "The largest gain", gain_leads ? NULL : comparisons->gain);
    const Comparison *rate = throughput_beside(lead);
    write_figure(composer, finding, "Beside it",
                 rate == comparisons->gain || rate == comparisons->loss ? NULL : rate);
}

const Wording COMPARISON_WORDINGS[] = {
    {"differences", differences_write},   {"verdict", write_verdict},
    {"side-lost-requests", write_losses}, {"gates", gates_write},
    {"largest-change", write_largest},    {0}};
