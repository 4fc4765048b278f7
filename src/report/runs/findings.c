/* A block's findings: the trend of a sweep, or the levels of one set-up or of several. */
#include "base/text.h"
#include "report/runs/block.h"
#include "report/topics.h"

#include <string.h>

/* A range would leave open which set-up has which figure. */
static bool names_each(const Block *block) {
    enum {
        MAX_NAMED = 3,
        MAX_NAME_SIZE = 48
    };
    if (block->sweep || block->pools.count < 2 || block->pools.count > MAX_NAMED) {
        return false;
    }
    for (size_t i = 0; i < block->pools.count; i++) {
        if (strlen(block_member_name(block, block->pools.items[i])) > MAX_NAME_SIZE) {
            return false;
        }
    }
    return true;
}

static void write_each(const Block *block, Node *parent, const Metric *metric, const char *stat) {
    for (size_t i = 0; i < block->pools.count; i++) {
        const Pool *pool = block->pools.items[i];
        const char *separator = i + 1 < block->pools.count ? ", " : " and ";
        prose(block->composer, parent, "{text}{value} for {text}", i > 0 ? separator : "",
              pool_value(pool, metric, stat), block_member_name(block, pool));
    }
}

static void write_level(const Block *block, Node *parent, const Metric *metric, const char *stat,
                        bool with_verb) {
    Composer *composer = block->composer;
    if (block->sweep) {
        trend_compose(block, parent, metric, stat, with_verb ? " goes" : "");
        return;
    }
    prose(composer, parent, with_verb ? " is " : " ");
    Span span = block_span(block, metric, stat);
    prose(composer, parent, "{range}", span.least, span.greatest);
    if (block->pools.count == 1 && interval_is_known(span.least->interval)) {
        prose(composer, parent, " (95 % interval over runs: {interval})", span.least);
    }
}

/* " is 12 ms, and p95 30 ms", after the name of the middle statistic. */
static void write_latency(const Block *block, Node *parent, const Metric *metric, bool with_tail) {
    const char *tail = with_tail ? pools_tail_stat(&block->pools, metric) : NULL;
    write_level(block, parent, metric, pools_middle_stat(&block->pools, metric), true);
    if (tail) {
        prose(block->composer, parent, " and {text}", tail);
        write_level(block, parent, metric, tail, false);
    }
}

static const char *middle_name(const Block *block, const Metric *metric) {
    return statistic_title(block->composer->arena, metric,
                           pools_middle_stat(&block->pools, metric));
}

static void begin_sweep_finding(const Block *block, Node *finding) {
    const Fact *hardware = population_fact(block->pools.items[0]->first, FIELD_HARDWARE);
    bool is_study = labels_find(block->pools.items[0]->labels, "study") != NULL;
    if (is_study && hardware) {
        prose(block->composer, finding, "On {text}, from ", hardware->value);
    } else {
        block_begin_sentence(block, finding, "from ");
    }
    sweep_compose_range(block, finding);
    prose(block->composer, finding, ", ");
}

static void say_latency(const Block *block, Node *finding, const Metric *metric) {
    if (names_each(block)) {
        block_begin_sentence(block, finding, middle_name(block, metric));
        prose(block->composer, finding, " is ");
        write_each(block, finding, metric, pools_middle_stat(&block->pools, metric));
        prose(block->composer, finding, ". They are not pooled.");
        return;
    }
    if (block->sweep) {
        begin_sweep_finding(block, finding);
        prose(block->composer, finding, "{text}", middle_name(block, metric));
    } else if (block->pools.count > 1) {
        block_begin_sentence(block, finding, "across ");
        prose(block->composer, finding, "{counted}, which are not pooled, {text}",
              block->pools.count, "case", middle_name(block, metric));
    } else {
        block_begin_sentence(block, finding, middle_name(block, metric));
    }
    write_latency(block, finding, metric, true);
    prose(block->composer, finding, ".");
}

static void write_first_latency(Composer *composer, Node *finding, const Finding *record) {
    Block block = block_of(composer, record->subject);
    say_latency(&block, finding, latency_at(pools_next_latency(&block.pools, 0)));
}

static void write_other_latencies(Composer *composer, Node *finding, const Finding *record) {
    Block block = block_of(composer, record->subject);
    size_t first = pools_next_latency(&block.pools, pools_next_latency(&block.pools, 0) + 1);
    for (size_t i = first; latency_at(i); i = pools_next_latency(&block.pools, i + 1)) {
        const char *name = middle_name(&block, latency_at(i));
        if (i == first) {
            block_begin_sentence(&block, finding, name);
        } else {
            prose(composer, finding, "; {text}", name);
        }
        write_latency(&block, finding, latency_at(i), false);
    }
    prose(composer, finding, ".");
}

static void say_throughput(const Block *block, Node *finding, bool follows_latency) {
    Composer *composer = block->composer;
    const Metric *rate = pools_rate_metric(&block->pools);
    const Value *first = pool_rate(block->pools.items[0], rate);
    const char *name = throughput_name(composer->arena, first);
    if (block->sweep && follows_latency) {
        prose(composer, finding, "Over the same range, {text}", name);
    } else if (block->sweep) {
        begin_sweep_finding(block, finding);
        prose(composer, finding, "{text}", name);
    } else {
        block_begin_sentence(block, finding, name);
    }
    if (names_each(block)) {
        prose(composer, finding, " is ");
        write_each(block, finding, rate, first->stat);
    } else {
        write_level(block, finding, rate, first->stat, true);
    }
    if (block->sweep && (block->sweep->plateau || value_number(block->sweep->gain) > 0)) {
        prose(composer, finding, ". It");
        throughput_compose_trend(block, finding);
    }
    prose(composer, finding, ".");
}

static void write_throughput(Composer *composer, Node *finding, const Finding *record) {
    Block block = block_of(composer, record->subject);
    bool has_latency = latency_at(pools_next_latency(&block.pools, 0)) != NULL;
    say_throughput(&block, finding, has_latency && record->rank != RANK_DETAIL);
}

const Wording RUN_WORDINGS[] = {
    {"latency", write_first_latency},
    {"throughput throughput-plateau throughput-collapse", write_throughput},
    {"other-latencies", write_other_latencies},
    {"contrast", contrast_write},
    {0}};
