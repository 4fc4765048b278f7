/* The summary that MLPerf's load generator writes, in nanoseconds. */
#include "base/text.h"
#include "caveats/console.h"
#include "formats/console/block.h"

#include <math.h>
#include <string.h>

#define OPENING "MLPerf Results Summary"

static const Metric METRIC_SINCE_START = {
    .key = "latency_since_run_start",
    .title = "time from the start of the run",
    .unit = "ms",
    .definition = "From the start of an offline run, when every query is issued, to a query's end.",
    .better = BETTER_LOWER};

static const Metric METRIC_INFERRED_RATE = {
    .key = "inferred_token_rate",
    .title = "inferred token rate",
    .unit = "tokens/s",
    .definition = "Samples per second, times a number of tokens that is fixed for the model.",
    .better = BETTER_HIGHER};

static const Phrasing LABELS[] = {
    {QUANTITY_TPOT, "timetooutputtoken", 0},
    {QUANTITY_REQUEST_RATE, "completedsamplespersecond samplespersecond qpswperloadgenoverhead", 0},
    {QUANTITY_OUTPUT_RATE, "completedtokenspersecond tokenspersecond tpswperloadgenoverhead", 0},
    {QUANTITY_TOKEN_RATE, "completedtokenspersecondinferred tokenspersecondinferred", 0},
    {0},
};

static const Naming SETTINGS[] = {
    {"sutname", "system_name"},
    {"scenario", "scenario"},
    {"mode", "mlperf_mode"},
    {"resultis", "mlperf_result"},
    {"targetqps", NULL}, /* a load in one scenario only */
    {0},
};

static size_t find_end(const Block *block) {
    if (!strstr(transcript_line(block->text, block->first), OPENING)) {
        return 0;
    }
    size_t end = block_end_of_lines(block, OPENING);
    return block_find(block, block->first, end, "resultis").text ? end : 0;
}

static void warn(Recap *recap, const CaveatType *type, const char *pointer, const Metric *metric) {
    reader_warn(recap->reader, recap->run,
                (Caveat){.type = type, .pointer = pointer, .metrics = metric ? metric->key : NULL});
}

static void read_block(Block *block) {
    Recap *recap = block_begin(block, &block->text->lines.items[block->first],
                               (Dialect){.labels = LABELS, .settings = SETTINGS});
    recap->metrics[QUANTITY_TOKEN_RATE] = &METRIC_INFERRED_RATE;
    block_take_lines(block, recap);
    Entry scenario = block_find(block, block->first, block->end, "scenario");
    if (text_equal(scenario.text, "Offline")) {
        recap->metrics[QUANTITY_E2E] = &METRIC_SINCE_START;
        recap->metrics[QUANTITY_TTFT] = NULL;
        warn(recap, &CAVEAT_MLPERF_OFFLINE, scenario.pointer, &METRIC_SINCE_START);
    } else if (text_is_one_of(scenario.text ? scenario.text : "", "Server Interactive")) {
        Entry rate = block_find(block, block->first, block->end, "targetqps");
        settings_take(&recap->settings, &rate);
    }
    Entry result = block_find(block, block->first, block->end, "resultis");
    if (!text_equal(result.text, "VALID")) {
        warn(recap, &CAVEAT_MLPERF_INVALID, result.pointer, NULL);
    }
    Figure inferred = recap_figure(recap, QUANTITY_TOKEN_RATE, "value");
    if (!isnan(inferred.value)) {
        warn(recap, &CAVEAT_INFERRED_TOKEN_RATE, inferred.pointer, &METRIC_INFERRED_RATE);
    }
    block_finish(block, recap);
}

const Tool TOOL_MLPERF = {"MLPerf LoadGen", NULL, find_end, read_block};
