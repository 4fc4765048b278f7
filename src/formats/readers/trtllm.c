/* TensorRT-LLM's `trtllm-bench`: the sections that it prints, and its --report_json. */
#include "base/text.h"
#include "formats/console/block.h"
#include "formats/harness/run.h"

#include <math.h>
#include <string.h>

static const Phrasing LABELS[] = {
    {QUANTITY_DURATION, "totallatency", 0},
    {QUANTITY_OK, "numberofrequests numrequests", 0},
    {QUANTITY_IN_FLIGHT, "numberofconcurrentrequests numconcurrentrequests", 0},
    {QUANTITY_OUTPUT_RATE, "tokenthroughput nettokenthroughput systemoutputthroughput", 0},
    {QUANTITY_TOTAL_RATE, "systemtotalthroughput", 0},
    {QUANTITY_OUTPUT_PER_GPU, "pergpuoutputthroughputtpspergpu", 0},
    {0},
};

static const Naming SETTINGS[] = {
    {"dtype", "dtype"},
    {"kvcachedtype", "kv_cache_dtype"},
    {"backend", "runtime"},
    {"maxruntimebatchsize maxbatchsize", "max_batch_size"},
    {"maxruntimetokens maxnumtokens", "max_num_tokens"},
    {"schedulingpolicy", "scheduling_policy"},
    {"kvmemorypercentage kvcachepercentage", "kv_cache_share"},
    {"maxinputlength maxsequencelength modelpath", NULL}, /* limits, and no statistics */
    {0},
};

static Dialect dialect(void) {
    return (Dialect){.labels = LABELS, .settings = SETTINGS, .time_unit = key_unit_of_time("ms")};
}

/* It makes requests of the lengths that it is given, so their means are the workload. */
static void name_run(Recap *recap) {
    settings_add(&recap->settings, FIELD_ENGINE, FACT_SYSTEM, "TensorRT-LLM", recap->run->pointer);
    Asked *asked = &recap->settings.asked;
    asked->input_length = recap_figure(recap, QUANTITY_INPUT_LENGTH, "mean").value;
    asked->output_length = recap_figure(recap, QUANTITY_OUTPUT_LENGTH, "mean").value;
}

/* ---- Printed ---- */

static size_t find_end(const Block *block) {
    static const char *const SECTIONS[] = {"= ENGINE DETAILS", "= PYTORCH BACKEND",
                                           "= REQUEST DETAILS", "= WORLD + RUNTIME",
                                           "= PERFORMANCE OVERVIEW"};
    const char *line = transcript_line(block->text, block->first);
    for (size_t i = 0; strchr(line, '=') && i < COUNT_OF(SECTIONS); i++) {
        if (strstr(line, SECTIONS[i])) {
            size_t end = block_end_of_lines(block, SECTIONS[i]);
            return block_find(block, block->first, end, "totallatencyms").text ? end : 0;
        }
    }
    return 0;
}

static void read_block(Block *block) {
    Recap *recap = block_begin(block, &block->text->lines.items[block->first], dialect());
    block_take_lines(block, recap);
    name_run(recap);
    block_finish(block, recap);
}

const Tool TOOL_TRTLLM = {"trtllm-bench", "trtllm-bench ", find_end, read_block};

/* ---- Saved ---- */

static Recognition recognise_report(const Json *root) {
    return (Recognition){
        .matches = record_has_all(root, "request_info/num_requests performance/total_latency_ms")};
}

static Recognition recognise(const Input *input) {
    return records_recognise(input, recognise_report);
}

static void read_reports(Reader *reader) {
    static const char *const SECTIONS[][2] = {
        {"engine", ""},
        {"world_info", ""},
        {"request_info", ""},
        {"performance", ""},
        {"performance/request_latency_percentiles_ms", "e2e"},
        {"streaming_metrics", ""},
        {"streaming_metrics/ttft_percentiles", "ttft"},
        {"streaming_metrics/tpot_percentiles", "tpot"},
        {"dataset/isl_stats", "isl"},
    };
    for (size_t i = 0; i < records_count(reader->input); i++) {
        const Json *root = records_at(reader->input, i);
        Recap *recap = recap_new(reader, json_pointer(reader->scratch, root), dialect());
        for (size_t k = 0; k < COUNT_OF(SECTIONS); k++) {
            recap_take_members(recap, json_get(root, SECTIONS[k][0]), SECTIONS[k][1]);
        }
        reader_add_fact(reader, recap->run, FIELD_HARDWARE, FACT_SYSTEM,
                        json_get(root, "machine/name"));
        name_run(recap);
        recap_finish(recap);
    }
}

const Format FORMAT_TRTLLM = {
    .about = {"trtllm-bench", "trtllm-bench", "The --report_json of TensorRT-LLM's trtllm-bench"},
    .recognise = recognise,
    .read = read_reports};
