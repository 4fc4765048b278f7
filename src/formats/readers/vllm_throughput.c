/* `vllm bench throughput`, which has no server: the line that it prints, and its --output-json. */
#include "base/text.h"
#include "caveats/console.h"
#include "formats/console/block.h"
#include "formats/harness/run.h"

#include <string.h>

/* Old versions print one rate of tokens, which includes the prompts. */
static const Phrasing LABELS[] = {
    {QUANTITY_TOTAL_RATE, "-", true},
    {QUANTITY_NONE, "throughput", 0},
    {QUANTITY_OK, "numrequests", 0},
    {QUANTITY_TOKEN_TOTAL, "totalnumtokens", 0},
    {QUANTITY_INPUT_TOTAL, "totalnumprompttokens", 0},
    {QUANTITY_OUTPUT_TOTAL, "totalnumoutputtokens", 0},
    {0},
};

/* ---- Printed ---- */

static size_t find_end(const Block *block) {
    const char *line = transcript_line(block->text, block->first);
    if (!text_starts_with(line, "Throughput: ") || !strstr(line, " requests/s, ") ||
        !text_ends_with(line, " tokens/s")) {
        return 0;
    }
    size_t end = block->first + 1;
    while (text_starts_with(transcript_line(block->text, end), "Total num ")) {
        end++;
    }
    return end;
}

static void read_block(Block *block) {
    const Line *line = &block->text->lines.items[block->first];
    Recap *recap = block_begin(block, line, (Dialect){.labels = LABELS});
    for (const char *at = strchr(line->text, ' '); *at != '\0';) {
        at += strspn(at, ", ");
        size_t size = strcspn(at, ", ");
        Entry entry = {.text = text_copy_size(block->arena, at, size), .mark = MARK_POINT};
        at += size + strspn(at + size, " ");
        entry.label = text_copy_size(block->arena, at, strcspn(at, ","));
        entry.pointer = transcript_pointer(block->arena, line, entry.label);
        at += strlen(entry.label);
        recap_take_figure(recap, &entry, meaning_of_label(block->arena, LABELS, entry.label, NULL));
    }

    block_take_lines(block, recap);

    block_finish(block, recap);
    reader_warn(block->reader, recap->run, (Caveat){.type = &CAVEAT_OFFLINE_THROUGHPUT});
}

const Tool TOOL_VLLM_THROUGHPUT = {
    "vllm bench throughput", "vllm bench throughput|benchmark_throughput.py", find_end, read_block};

/* ---- Saved ---- */

static Recognition recognise_run(const Json *root) {
    return (Recognition){
        .matches = record_has_all(
            root, "elapsed_time total_num_tokens requests_per_second tokens_per_second")};
}

static Recognition recognise(const Input *input) {
    return records_recognise(input, recognise_run);
}

static void read_runs(Reader *reader) {
    for (size_t i = 0; i < records_count(reader->input); i++) {
        const Json *root = records_at(reader->input, i);
        Recap *recap = recap_new(reader, json_pointer(reader->scratch, root),
                                 (Dialect){.labels = LABELS, .time_unit = key_unit_of_time("s")});
        recap_take_members(recap, root, "");
        settings_add(&recap->settings, FIELD_ENGINE, FACT_SYSTEM, "vLLM", recap->run->pointer);
        recap_finish(recap);
    }
    reader_warn(reader, NULL, (Caveat){.type = &CAVEAT_OFFLINE_THROUGHPUT});
}

const Format FORMAT_VLLM_THROUGHPUT = {
    .about = {"vllm-throughput", "vLLM offline", "The --output-json of vllm bench throughput"},
    .recognise = recognise,
    .read = read_runs};
