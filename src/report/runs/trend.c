/* How a figure moves along a sweep, in words that its two ends alone could make misleading. */
#include "base/text.h"
#include "report/quantity.h"
#include "report/runs/block.h"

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
    Trend trend = levels_trend(&block->pools, metric, stat);
    if (trend.first.pool == trend.last.pool) {
        prose(composer, parent, " is {value} at {text}, the only level that has it",
              trend.first.value, block_member_name(block, trend.first.pool));
        return;
    }
    if (reads_the_same(block, trend.first.value, trend.last.value)) {
        prose(composer, parent, " begins and ends at {range}", trend.first.value, trend.last.value);
    } else {
        prose(composer, parent, "{text} from {range}", verb, trend.first.value, trend.last.value);
    }
    write_end(block, parent, trend.last, block->pools.count - 1);
    if (trend.peak.pool) {
        prose(composer, parent, " (peaking at {value} at {text})", trend.peak.value,
              block_member_name(block, trend.peak.pool));
    }
}
