/* The boxes that GenAI-Perf and AIPerf draw: a row a metric, and a column a statistic. */
#include "base/text.h"
#include "caveats/aiperf.h"
#include "caveats/genai_perf.h"
#include "formats/console/command.h"

#include <math.h>
#include <string.h>

static const Phrasing LABELS[] = {
    {QUANTITY_TPOT, "intertokenlatency", 0},
    {QUANTITY_FIRST_VISIBLE, "timetofirstoutputtoken", 0},
    {QUANTITY_INPUT_LENGTH, "numinputtoken", 0},
    {QUANTITY_OUTPUT_LENGTH, "numoutputtoken", 0},
    {QUANTITY_OK, "requestcount requestcountcount", 0},
    {QUANTITY_FAILED, "errorrequestcount", 0},
    {QUANTITY_SENT, "completedrequestssuccesserror", 0},
    {0},
};

/* Side tables have the same columns, and other rows. */
static size_t find_main_table(const Block *block, const char *corner) {
    const Drawn *table = block->table;
    bool is_main =
        table && drawn_column(table, corner) == 0 && drawn_column(table, "avg") != CSV_NO_COLUMN &&
        (drawn_has_row(table, "Request latency") || drawn_has_row(table, "Request throughput"));
    return is_main ? table->end : 0;
}

static size_t find_aiperf(const Block *block) {
    return find_main_table(block, "Metric");
}

static size_t find_genai_perf(const Block *block) {
    return find_main_table(block, "Statistic");
}

static Recap *take_table(const Block *block, Dialect dialect) {
    Recap *recap = block_begin(block, block->table->rows.items[0].line, dialect);
    Grid grid = grid_turned(drawn_grid(block->arena, block->table));
    grid.mark = MARK_POINT;
    grid_take_statistics(&grid, recap);
    return recap;
}

/* Newer versions divide by a window that they do not print, so a duration may not be the rates'. */
static void take_duration(const Block *block, Recap *recap) {
    Entry entry = block_find(block, block->end, block->until, "benchmarkduration");
    Amount seconds = entry_peek_amount(&entry);
    Figure rate = recap_figure(recap, QUANTITY_OUTPUT_RATE, "value");
    Figure length = recap_figure(recap, QUANTITY_OUTPUT_LENGTH, "mean");
    double window = recap_figure(recap, QUANTITY_OK, "value").value * length.value / rate.value;
    if (fabs(window - seconds.value) <= seconds.rounding) {
        recap_take(recap, &entry);
    }
}

/* It prints its own command below the table, whatever stands above. */
static void take_own_command(Block *block) {
    for (size_t i = block->end; i < block->until; i++) {
        if (strstr(transcript_line(block->text, i), "CLI Command:")) {
            bool is_below = text_ends_with(transcript_line(block->text, i), ":");
            EntryList options =
                command_options(block, i + (is_below && i + 1 < block->until), block->until);
            block->options = options;
            return;
        }
    }
}

static void read_aiperf(Block *block) {
    Recap *recap = take_table(block, (Dialect){.labels = LABELS});
    double visible = recap_figure(recap, QUANTITY_FIRST_VISIBLE, "mean").value;
    if (fabs(visible - recap_figure(recap, QUANTITY_TTFT, "mean").value) > 0) {
        reader_warn(block->reader, recap->run,
                    (Caveat){.type = &CAVEAT_AIPERF_TTFT_STOPS_AT_REASONING, .metrics = "ttft"});
    } else {
        recap->metrics[QUANTITY_FIRST_VISIBLE] = NULL;
    }
    take_duration(block, recap);
    take_own_command(block);
    block_finish(block, recap);
    reader_warn(block->reader, recap->run,
                (Caveat){.type = &CAVEAT_AIPERF_RENAMED_METRIC, .metrics = "tpot"});
}

static void read_genai_perf(Block *block) {
    Recap *recap = take_table(block, (Dialect){.labels = LABELS, .counts_unanswered = true});
    block_finish(block, recap);
    reader_warn(block->reader, recap->run,
                (Caveat){.type = &CAVEAT_GENAI_PERF_RENAMED_METRIC, .metrics = "tpot"});
    reader_warn(block->reader, recap->run,
                (Caveat){.type = &CAVEAT_GENAI_PERF_FAILURES_COUNT_AS_REQUESTS,
                         .metrics = "requests request_throughput"});
}

const Tool TOOL_AIPERF = {"AIPerf", "aiperf profile", find_aiperf, read_aiperf};
const Tool TOOL_GENAI_PERF = {"GenAI-Perf", "genai-perf ", find_genai_perf, read_genai_perf};
