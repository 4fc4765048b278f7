/* How a figure moves along a sweep, in words that its two ends alone could make misleading. */
#include "base/text.h"
#include "report/quantity.h"
#include "report/runs/block.h"

#include <math.h>

/* A level that is this many times both ends is named. */
static const double PEAK_FACTOR = 1.25;

typedef struct Level {
    const Pool *pool;
    const Value *value;
} Level;

/* Among the levels that have the figure. */
typedef struct Trend {
    Level first;
    Level last;
    Level peak;
} Trend;

static Trend trend_of(const Block *block, const Metric *metric, const char *stat) {
    Trend trend = {0};
    for (size_t i = 0; i < block->pools.count; i++) {
        Level level = {block->pools.items[i], pool_value(block->pools.items[i], metric, stat)};
        if (value_is_known(level.value)) {
            trend.first = trend.first.value ? trend.first : level;
            trend.peak = value_number(trend.peak.value) >= level.value->number ? trend.peak : level;
            trend.last = level;
        }
    }
    return trend;
}

static bool reads_the_same(const Block *block, const Value *a, const Value *b) {
    Arena *arena = block->composer->arena;
    return text_equal(value_text(arena, a, PROSE_DIGITS), value_text(arena, b, PROSE_DIGITS));
}

static void write_end(const Block *block, Node *parent, Level level, size_t index) {
    if (level.pool && level.pool != block->pools.items[index]) {
        prose(block->composer, parent, " (at {text})", block_member_name(block, level.pool));
    }
}

void trend_compose(const Block *block, Node *parent, const Metric *metric, const char *stat,
                   const char *verb) {
    Composer *composer = block->composer;
    Trend trend = trend_of(block, metric, stat);
    if (trend.first.pool == trend.last.pool) {
        prose(composer, parent, " is {value}", trend.first.value);
        write_end(block, parent, trend.first, 0);
    } else if (reads_the_same(block, trend.first.value, trend.last.value)) {
        prose(composer, parent, " begins and ends at {range}", trend.first.value, trend.last.value);
    } else {
        prose(composer, parent, "{text} from {range}", verb, trend.first.value, trend.last.value);
    }
    if (trend.first.pool == block->pools.items[0] || trend.first.pool != trend.last.pool) {
        write_end(block, parent, trend.last, block->pools.count - 1);
    }
    double ends = fmax(value_number(trend.first.value), value_number(trend.last.value));
    if (metric->better == BETTER_LOWER && value_number(trend.peak.value) > PEAK_FACTOR * ends) {
        prose(composer, parent, " (peaking at {value} at {text})", trend.peak.value,
              block_member_name(block, trend.peak.pool));
    }
}
